"""Thumb-2 kernels and their probes, on a library added to a copy of the suite."""

import re
import shutil

import pytest
from support import ROOT, m4kem
from test_ct_leaks import pytestmark

__all__ = ["pytestmark"]

KERNELS = """#include "macros.inc"
function steady
    ldr     r1, [r0]
    bx      lr
endfunction steady
function leaky
    ldrb    r1, [r0]
    cbz     r1, 1f
    nop
1:  bx      lr
endfunction leaky
function indexed
    ldrb    r1, [r0]
    ldrb    r1, [r0, r1]
    bx      lr
endfunction indexed
ct_exempt indexed, address, "the table is in SRAM"
"""
SECRET = "lambda d: [In(d.bytes(256), secret=True)]"
STEADY, LEAKY, INDEXED = (f'Probe("{name}", {SECRET})' for name in ("steady", "leaky", "indexed"))


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    root = tmp_path_factory.mktemp("suite")
    for name in ("mk", "asm", "common", "platforms", "host"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copy(ROOT / "Makefile", root)
    (root / "common/demo").mkdir()
    (root / "common/demo/library.mk").write_text("demo.m4 := asm/demo.S\n")
    (root / "asm/demo.S").write_text(KERNELS)

    def run(*probes, status):
        source = "from m4kem.calls import In\nfrom m4kem.kinds.probe import Probe\n"
        (root / "common/demo/host.py").write_text(f"{source}def probes(subject): return [{', '.join(probes)}]\n")
        env = {"PYTHONPATH": str(root / "host"), "PYTHONDONTWRITEBYTECODE": "1"}
        return m4kem("ct", "demo", "--impl", "m4", "--no-valgrind", status=status, env=env)

    return run


def test_a_kernel_without_a_probe_fails(check):
    output = check(STEADY, INDEXED, status=1)
    assert set(re.findall(r"untraced Thumb-2 in (.*)", output)) == {"leaky (asm/demo.S:7)"}


def test_a_single_run_covers_nothing(check):
    assert "untraced Thumb-2 in leaky" in check(STEADY, INDEXED, f'Probe("leaky", {SECRET}, runs=1)', status=1)


def test_a_leak_in_a_kernel_is_named(check):
    assert "secret branch in leaky (asm/demo.S:8)" in check(STEADY, LEAKY, INDEXED, status=1)


def test_exempt_and_public_kernels_are_listed(check):
    output = check(STEADY, INDEXED, f'Probe("leaky", {SECRET}, public="it parses pk")', status=0)
    assert "3 of 3 kernels covered" in output
    assert "exempt address in indexed: the table is in SRAM" in output
    assert "only public data in leaky: it parses pk" in output


def test_a_probe_must_vary_its_inputs(check):
    assert "every run has the same inputs" in check('Probe("leaky", lambda d: [In(b"x")])', status=1)
