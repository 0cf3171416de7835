"""The plugin follows the stack pointer, so it sees frames that painting cannot."""

import pytest
import snippets
from support import bench, toy

FRAME = "sub sp, #400; add sp, #400;"
DEPTHS = {
    "untouched": ("", 0),
    "narrow": (FRAME, 400),
    "wide": ("sub sp, #19968; subw sp, sp, #36; addw sp, sp, #36; add sp, #19968", 20004),
    "overshoot": ("add sp, #0xFF000000; add sp, #0xFF0000; add sp, #0xC000; b 1f; 1: add sp, #0x4000", 0x4000),
    "pushes": ("push {r4}; push {r4-r11}; vpush {s16-s18}; vpop {s16-s18}; pop {r4-r11}; pop {r4}", 48),
    "indexed": ("str r4, [sp, #-8]!; strd r4, r5, [sp, #-16]!; ldrd r4, r5, [sp], #16; ldr r4, [sp], #8", 24),
    "one_after_another": (f"push {{r4, lr}}; bl narrow; bl pushes; {FRAME} pop {{r4, lr}}", 408),
    "tail_call": ("push {r4, lr}; pop {r4, lr}; b narrow", 400),
    "frame_pointer": ("push {r7}; mov r7, sp; sub sp, #100; mov sp, r7; pop {r7}", 104),
    "variable_length": ("push {r7}; movs r7, #64; sub sp, sp, r7; add sp, r7; pop {r7}", 4),
    "exact_after_frame_pointers": (
        "push {r4, lr}; .rept 9; bl frame_pointer; bl variable_length; .endr; bl narrow; pop {r4, lr}",
        408,
    ),
    "tail_call_after_frame_pointer": ("mov r12, sp; sub sp, #100; mov sp, r12; b narrow", 400),
    "return_not_taken": (f"push {{r4, lr}}; cmp r2, #0; it ne; popne {{r4, pc}}; {FRAME} pop {{r4, lr}}", 408),
    "frame_skipped": ("cmp r2, #0; itt ne; subne sp, #400; addne sp, #400", 0),
    "around_randombytes": ("push {r4, lr}; movs r1, #32; bl randombytes; bl narrow; pop {r4, lr}", 408),
    "recursion": ("cmp r2, #5120; it eq; bxeq lr; push {r4, lr}; adds r2, #1; bl recursion; pop {r4, lr}", 8 * 5120),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    image = snippets.build(tmp_path_factory.mktemp("stack"), {name: body for name, (body, _) in DEPTHS.items()})
    with snippets.runner(image) as run:
        yield run


@pytest.mark.parametrize("name", DEPTHS)
def test_depth(run, name):
    assert run(name)["stack_bytes"] == DEPTHS[name][1]


def test_an_unknown_move_of_sp_is_reported(run):
    assert "stack_moves" not in run("narrow")
    assert run("variable_length")["stack_moves"]


@pytest.mark.parametrize("opt", ["speed", "debug"])
def test_a_frame_that_is_never_written_counts(tmp_path, opt):
    snippets.require_plugins()
    rows = []
    for size in (1000, 21000):
        helper = f'__attribute__((noinline)) static void hoard(void) {{ char a[{size}]; __asm__("" :: "r"(a)); }}'
        folder = toy(tmp_path, f"toy{size}", GLOBALS=helper, AFTER_DECAPS="hoard();")
        rows.append(bench(tmp_path, "--extern", folder, "-o", opt))
    assert rows[1]["decaps"]["ram_bytes"] - rows[0]["decaps"]["ram_bytes"] == 20000
    assert rows[1]["encaps"]["ram_bytes"] == rows[0]["encaps"]["ram_bytes"]
