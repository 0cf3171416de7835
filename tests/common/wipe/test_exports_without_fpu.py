"""Exports of `small` run on a core whose FPU is absent, and give the bytes of the suite's portable code."""

import subprocess

import pytest
from exports import FIRMWARE, compiler, core_flags, link_flags, objdump, run
from support import ROOT, m4kem

from m4kem import tools
from m4kem.firmware.catalogue import scheme_sets
from m4kem.kinds.kem import Kem
from m4kem.kinds.sign import Signer, written

HARNESS = ROOT / "common/harness"
SOFT = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=soft"]


def build(folder, name, impl, line, flags):
    family, *options = line.split()
    m4kem("export", name, folder / "export", "--impl", impl)
    sources = [path for path in (folder / "export").iterdir() if path.suffix in (".c", ".S")]
    options += [*flags, "-fshort-enums", "-ffunction-sections"]
    sources += [FIRMWARE / "no_fpu.c", HARNESS / "drbg.c"]
    run(*compiler(family), *options, "-Wall", "-Werror", "-Iexport", f"-I{HARNESS}", "-c", *sources, cwd=folder)
    run(*compiler("gcc"), *options, *link_flags("m4"), *sorted(folder.glob("*.o")), "-o", folder / "firmware.elf")
    run("env", f"OBJDUMP={objdump()}", "sh", folder / "export/fit-wipe.sh", folder / "firmware.elf")
    return folder / "firmware.elf"


def without_fpu(elf):
    command = [tools.qemu(), "-M", "mps2-an386", "-global", "armv7m.vfp=off", "-display", "none"]
    command += ["-semihosting-config", "enable=on,target=native", "-kernel", elf]
    return subprocess.run(command, stdout=subprocess.PIPE, check=False, timeout=120)


def expected(running, kind):
    if kind == "kem":
        return b"".join(output for call in Kem(running).round_trip(bytes(48)) for output in call.outputs)
    keygen, sign, verify = Signer(running).round_trip(bytes(48), b"m")
    return b"".join([*keygen.outputs, written(sign), written(verify)])


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("ml-kem-768", "gcc -Os"),
        ("ntruplus-864", "clang -O2"),
        ("timer", "gcc -O3"),
        ("ml-dsa-65", "clang -Os"),
        ("bat-257-512", "gcc -Os"),
    ],
)
def test_small_runs(tmp_path, target, name, line):
    done = without_fpu(build(tmp_path, name, "small", line, SOFT))
    assert (done.returncode, done.stdout) == (0, expected(target(name, "ref"), scheme_sets()[name].kind))


def test_m4_faults_there(tmp_path):
    done = without_fpu(build(tmp_path, "ml-kem-512", "m4", "gcc -Os", core_flags("m4")))
    assert (done.returncode, done.stdout) == (1, b"")
