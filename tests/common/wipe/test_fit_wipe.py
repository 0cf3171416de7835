"""mk/fit-wipe.sh gives the exact depth of small programs, and refuses those that it cannot bound."""

import re
import shutil
import subprocess

import pytest
from exports import compiler, core_flags, objdump, run
from support import ROOT

FRAME = 104
DUMPERS = [
    objdump(),
    pytest.param("llvm-objdump", marks=pytest.mark.skipif(not shutil.which("llvm-objdump"), reason="no LLVM")),
]
LEAF = "sub sp, #400; add sp, #400; bx lr"


def link(folder, source, *flags):
    command = [*compiler("gcc"), *core_flags("m4"), f"-I{ROOT / 'common'}", "-nostartfiles", "-Wl,-e,run", *flags]
    return [*command, source, "-o", folder / "image.elf"]


def assembled(folder, **functions):
    text = ".syntax unified; .thumb; .global run; .section .rodata; wipe_depth_of_run: .word 7, 0; .text\n"
    text += "".join(f".type {name}, %function; {name}: {code}\n" for name, code in functions.items())
    (folder / "program.s").write_text(text)
    return link(folder, folder / "program.s")


def fit_wipe(*arguments, dumper=None):
    command = ["env", f"OBJDUMP={dumper or objdump()}", "sh", ROOT / "mk/fit-wipe.sh", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("dumper", DUMPERS)
@pytest.mark.parametrize(
    ("code", "depth"),
    [
        ("push {r4-r11, lr}; vpush {d8-d15}; vpush {s0-s2}; sub.w sp, #4096; bl leaf; udf #0", 36 + 64 + 12 + 4496),
        ("strd r0, r1, [sp, #-16]!; str lr, [sp, #-4]!; subw sp, sp, #1001; bl leaf; udf #0", 20 + 1001 + 400),
        ("push {r4, lr}; pop {r4, lr}; b leaf", 400),
        ("push {r4, lr}; cmp r0, #0; it eq; popeq {r4, pc}; bl leaf; pop {r4, pc}", 408),
        ("cbz r0, 1f; bx lr; 1: push {r4, lr}; 2: bl leaf; cmp r0, #0; bls 2b; pop {r4, pc}", 408),
        ("push {r4, lr}; tbb [pc, r0]; .byte 1, 2; pop {r4, pc}; bl leaf; pop {r4, pc}", 408),
        ("push {r7, lr}; mov r7, sp; bl leaf; mov sp, r7; pop {r7, pc}", 408),
        ("push {r4, lr}; wipe_may_call.leaf.1: blx r0; pop {r4, pc}", 408),
        (
            "sub sp, #80; 1: wipe_slides.1: add sp, #8; bcs 2f; wipe_slides.2: sub sp, #8; 2: bne 1b; bl leaf; udf #0",
            480,
        ),
        ("bx lr", 24),
    ],
)
def test_the_depth_is_that_of_the_deepest_path(tmp_path, code, depth, dumper):
    run(*assembled(tmp_path, run=code, leaf=LEAF))
    wanted = -(-depth // 8) * 8 + FRAME
    for before in (7, wanted):
        done = fit_wipe(tmp_path / "image.elf", dumper=dumper)
        assert done.stdout + done.stderr == f"run wipes {wanted} bytes of stack (was {before})\n"


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("push {r4, lr}; bl run; pop {r4, pc}", "is recursive"),
        ("1: push {r0}; subs r0, #1; bne 1b; bx lr", "lowers sp in a loop"),
        ("sub sp, sp, r0; bx lr", "moves sp by an unknown amount"),
        ("push {r7, lr}; mov sp, r0; str r1, [r0]; pop {r7, pc}", "moves sp by an unknown amount"),
        ("ldr sp, [r0]; bx lr", "moves sp by an unknown amount"),
        ("push {r4, lr}; blx r0; pop {r4, pc}", "calls through a pointer"),
        ("bx r0", "calls through a pointer"),
        ("ldr pc, [r0]", "calls through a pointer"),
    ],
)
def test_a_link_that_cannot_be_bounded_fails_and_leaves_no_image(tmp_path, code, reason):
    done = fit_wipe("--link", *assembled(tmp_path, run="push {r4, lr}; bl helper; pop {r4, pc}", helper=code))
    assert done.returncode == 1
    assert re.search(f"run reaches (helper|run), which {reason}", done.stderr), done.stderr
    assert not (tmp_path / "image.elf").exists()


@pytest.mark.parametrize("strip", ["-s", "-Wl,-x"])
def test_a_stripped_image_is_refused(tmp_path, strip):
    done = fit_wipe("--link", *assembled(tmp_path, run=LEAF), strip)
    assert (done.returncode, "strip the image only afterwards" in done.stderr) == (1, True)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_an_operation_may_have_eight_arguments_but_no_variable_array(tmp_path, level):
    for size, status in (("1000", 0), ("h", 1)):
        (tmp_path / "program.c").write_text(
            '#include "wipe/wipe.c"\n'
            "WIPE_OPERATION(run, (int a, int b, int c, int d, int e, int f, int g, int h), (a, b, c, d, e, f, g, h))"
            f"{{ volatile int x[{size}]; x[a] = b + c + d + e + f + g; return x[h]; }}"
        )
        done = fit_wipe("--link", *link(tmp_path, tmp_path / "program.c", level))
        assert done.returncode == status, done.stderr
        if status == 0:
            assert 4000 + FRAME <= int(fit_wipe(tmp_path / "image.elf").stdout.split()[2]) <= 4100 + FRAME
