"""Pins each timing rule of docs/cycle-model.md."""

import pytest
import snippets

from m4kem.profiling.functions import Functions
from m4kem.profiling.profile import Profile

WIDE = "add.w r2, r2, #1;"
# 257 cycles, which end 4 bytes short of a page boundary. QEMU cuts its blocks there.
TO_PAGE_END = "b.w 9f; .balign 1024; 9: .rept 255; mov.w r12, #0; .endr;"

# The statements, and their cycles without the return.
RULES = {
    "nothing": ("", 0),
    "alu": ("adds r2, r3; eors r2, r3; lsls r2, #1; mov r12, r2; add r2, r3, r2, ror #3; ubfx r2, r2, #1, #4", 6),
    "long_alu_run": (".rept 2000; eor r2, r3, r2, ror #1; .endr", 2000),
    "multiplies": ("mul r2, r3, r2; mla r2, r3, r2, r2; umaal r2, r3, r2, r2; smlal r2, r3, r2, r2", 4),
    "dsp": ("smlad r2, r3, r3, r2; sadd16 r2, r2, r3; pkhbt r2, r2, r3; smulwb r2, r2, r3; usat r2, #8, r3", 5),
    "division": ("udiv r2, r3, r3; sdiv r2, r3, r3", 14),
    "vmov": ("vmov s0, r2; vmov r3, s0; vmov s1, s0", 3),
    "vmov_pairs": ("vmov s0, s1, r2, r3; vmov r2, r3, d0", 4),
    "floats": ("vadd.f32 s0, s0, s0; vmul.f32 s0, s0, s0; vmla.f32 s0, s0, s0; vfma.f32 s0, s0, s0", 8),
    "float_division": ("vdiv.f32 s0, s0, s1; vsqrt.f32 s0, s0", 28),
    "load": ("ldr r2, [r0]", 2),
    "load_then_use": ("ldr r2, [r0]; adds r2, r2", 3),
    "paired_loads": ("ldr r2, [r0]; ldr r3, [r1]", 3),
    "loads_of_every_kind": ("ldrb r3, [r0]; ldrsh r3, [r0, r2]; ldr.w r3, [sp]; vldr s0, [r0]; ldr r3, =0x1234567", 6),
    "separated_loads": ("ldr r2, [r0]; adds r3, r3; ldr r3, [r1]", 5),
    "load_supplies_address": ("ldr r2, [r0]; ldr r3, [r1, r2]", 4),
    "write_back_to_one_base": ("ldr r2, [r0], #4; ldr r3, [r0], #4", 4),
    "write_back_to_two_bases": ("ldr r2, [r0], #4; ldr r3, [r1], #4", 3),
    "nop_behind_load": ("ldr r2, [r0]; nop; nop", 3),
    "stores": ("str r2, [r0]; strh r2, [r0, #4]; strb.w r2, [r1], #1; vstr s0, [r0]", 4),
    "stores_writing_back": ("str r2, [r0], #4; str r2, [r0], #4", 3),
    "indexed_store": ("str r3, [r0, r2]", 2),
    "store_behind_load": ("ldr r3, [r1]; str r3, [r0]", 3),
    "indexed_store_behind_load": ("ldr r3, [r1]; str r3, [r0, r2]", 3),
    "load_behind_store": ("str r3, [r0]; ldr r3, [r1]", 4),
    "load_apart_from_store": ("str r3, [r0]; adds r2, r2; ldr r3, [r1]", 4),
    "ldm_behind_store": ("str r3, [r0]; ldm r1!, {r2, r3}", 5),
    "ldm": ("ldm r0!, {r1-r3, r12}; ldm r0, {r0-r3}", 10),
    "stm": ("stm r0!, {r1-r3, r12}; stmdb r0!, {r1-r3}", 9),
    "push_pop": ("push {r4-r7}; pop {r4-r7}; vpush {d8}; vpop {s16-s17}", 16),
    "dual": ("ldrd r2, r3, [r0]; strd r2, r3, [r1]; vldr d0, [r0]", 9),
    "vldm": ("vldm r0, {s0-s7}; vstm r1!, {s0-s2}", 13),
    "no_pairing_with_dual": ("ldr.w r2, [r0]; ldrd r2, r3, [r1]; ldr r2, [r0]", 7),
    "computed_address": ("adds r0, #4; ldr r2, [r0]", 4),
    "computed_index": ("movs r2, #4; str r3, [r0, r2]", 4),
    "address_from_vmov": ("vmov s0, r0; vmov r1, s0; str r3, [r1]", 4),
    "address_from_long_product": ("umull r2, r12, r2, r2; ldr r3, [r0, r2]", 4),
    "address_computed_early": ("adds r0, #4; adds r3, r3; ldr r2, [r0]", 4),
    "compared_address": ("cmp r0, #4; ldr r2, [r0]; tst.w r0, #1; ldr r2, [r0]", 6),
    "word_at_1": ("ldr r2, [r0, #1]", 4),
    "word_at_2": ("ldr r2, [r0, #2]", 3),
    "word_stored_at_3": ("str r2, [r0, #3]", 3),
    "halfwords": ("ldrh r2, [r0, #1]; ldrh r2, [r0, #2]", 4),
    "misaligned_on_stack": ("ldr r2, [sp, #2]", 3),
    "misaligned_index": ("ldr r2, [r0, r3]; ldr r2, [r0]", 5),
    "misaligned_by_write_back": ("ldr r2, [r0], #1; mov.w r3, #0; ldr r2, [r0, #1]!; mov r3, r2; ldr r2, [r0]", 10),
    "misaligned_by_new_base": ("ldr r2, [r0]; adds r0, #1; movs r3, #0; ldr r2, [r0]", 8),
    "folded_it": ("cmp r2, #0; it eq; moveq r3, r2", 2),
    "it_behind_wide": ("cmp.w r2, #0; it eq; moveq r3, r2", 3),
    "skipped_loads": ("cmp r2, #0; itt ne; ldrne r3, [r0]; ldmne r0!, {r2, r3}", 3),
    "conditional_loads": ("cmp r2, #0; itt eq; ldreq r3, [r0]; ldmeq r0!, {r2, r3}", 6),
    "branch_not_taken": ("cmp r2, #0; bne 1f; cbz r3, 1f; nop; 1:", 4),
    "branch_taken": ("cmp r2, #0; beq 1f; nop; 1:", 4),
    "cbz_taken": ("cbz r2, 1f; nop; 1:", 3),
    "jump": (f"b 1f; nop; 1: {WIDE}", 3),
    "jump_to_straddling": (f"b 1f; nop.w; 1: {WIDE * 4}", 7),
    "loop": ("movs r2, #100; 1: subs r2, #1; bne 1b", 1 + 99 * 4 + 2),
    "call_and_pop": ("mov r12, lr; bl 1f; mov lr, r12; b 2f; 1: push {r4, lr}; pop {r4, pc}; 2:", 15),
    "load_pc": ("adr r2, 1f + 1; push {r2}; ldr pc, [sp], #4; .balign 4; 1:", 8),
    "table_branch": ("tbb [pc, r2]; .byte 1, 0", 6),
    "two_straddling": (f"nop; {WIDE * 2}", 3),
    "many_straddling": (f"nop; {WIDE * 9}", 11),
    "straddling_around_loads": (f"nop; {WIDE * 3} ldr.w r3, [r0]; {WIDE * 3}", 11),
    "loads_pair_across_pages": (f"{TO_PAGE_END} ldr.w r2, [r0]; ldr r3, [r1]", 257 + 3),
    "it_across_pages": (f"{TO_PAGE_END} cmp r2, #0; it ne; ldmne r0!, {{r1-r3}}", 257 + 2),
}


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return snippets.build(tmp_path_factory.mktemp("rules"), {name: body for name, (body, _) in RULES.items()})


@pytest.fixture(scope="module")
def run(image):
    with snippets.runner(image) as run:
        yield run


def expected(name):
    return RULES[name][1] + snippets.RETURN_CYCLES


@pytest.mark.parametrize("name", RULES)
def test_rule(run, name):
    assert [run(name)["cycles"] for _ in range(2)] == [expected(name)] * 2


def test_instructions_include_the_folded_and_the_skipped(run):
    assert run("skipped_loads")["instructions"] == 5
    assert run("loop")["instructions"] == 202


def test_a_profile_accounts_for_every_cycle(image):
    functions = Functions(image.all_symbols)
    with snippets.runner(image, profile=True) as run:
        for name in RULES:
            profile = Profile(functions)
            profile.add(run(name))
            assert [(cost.name, cost.calls, cost.own) for cost in profile.by_function()] == [(name, 1, expected(name))]
            assert sum(cost.cycles.total() for cost in profile.instructions.values()) == expected(name)
