"""Builds an export into the firmware beside this file, as a user would, and reads what that reports."""

import functools
import io
import re
import struct
import subprocess
from dataclasses import dataclass

from support import ROOT

from m4kem import tools
from m4kem.build import Config, build_image
from m4kem.firmware.catalogue import scheme_sets
from m4kem.firmware.toolchain import toolchain
from m4kem.kinds.kem import KemKind
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.known_answers import nist_inputs
from m4kem.target import emulate

FIRMWARE = ROOT / "tests/common/wipe/firmware"
SOURCES = [FIRMWARE / "main.c", FIRMWARE / "core.S", ROOT / "common/harness/drbg.c"]
STACK_BYTES = 49152
REGISTERS = ["r0", "r1", "r2", "r3", "r12", "lr", "APSR", "FPSCR", *(f"s{i}" for i in range(16))]
OPERATIONS = ["keygen", "encaps", "decaps", "rejection"]

# QEMU's machine, the address it boots from, and the FPU.
CORES = {
    "m4": ("mps2-an386", 0, "fpv4-sp-d16"),
    "m7": ("mps2-an500", 0, "fpv5-d16"),
    "m33": ("mps2-an505", 0x10000000, "fpv5-sp-d16"),
}


@dataclass(frozen=True)
class Seen:
    registers: tuple
    interrupts: int
    given_to_generator: int
    late_frame: int
    stack: bytes
    outputs: list


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compiler(family):
    return list(toolchain(Config(variables=(f"CC_FAMILY={family}",))).cc)


def core_flags(core):
    return [f"-mcpu=cortex-{core}", "-mthumb", "-mfloat-abi=hard", f"-mfpu={CORES[core][2]}"]


def firmware_flags(export):
    """For the firmware's own sources. An export's folder has the name of its prefix."""
    return [f"-I{ROOT / 'common/harness'}", f"-DWIPE_RETURN={export.name}_wipe_return"]


def link_flags(core):
    script = [f"-Wl,--defsym=BOOT_ADDRESS={CORES[core][1]}", f"-T{FIRMWARE / 'memory.ld'}"]
    return ["-nostartfiles", *script, "-Wl,--gc-sections"]


def build(folder, export, build_line, core):
    """With the README's plain line, so the image is not fitted. `build_line` is like "gcc -O2 -flto"."""
    family, *options = build_line.split()
    flags = [*options, *core_flags(core), "-fshort-enums", "-ffunction-sections"]
    sources = sorted(path for path in export.iterdir() if path.suffix in (".c", ".S"))
    run(*compiler(family), *flags, "-Wall", "-Wextra", "-Werror", "-c", *sources, cwd=folder)
    run(*compiler(family), *flags, f"-I{export}", *firmware_flags(export), "-c", *SOURCES, cwd=folder)
    run(*compiler("gcc"), *flags, *link_flags(core), *sorted(folder.glob("*.o")), "-o", folder / "firmware.elf")
    return folder / "firmware.elf"


def objdump():
    return tools.cross_compiler().removesuffix("gcc") + "objdump"


def fit(export, elf, dump=None):
    """The depth that each operation now wipes, and the one that it had."""
    report = run("env", f"OBJDUMP={dump or objdump()}", "sh", export / "fit-wipe.sh", elf)
    found = re.findall(r"crypto_kem_(\w+) wipes (\d+) bytes of stack \(was (\d+)\)", report)
    assert {"keypair", "enc", "dec"} <= {name for name, *_ in found}
    return {name: (int(now), int(before)) for name, now, before in found}


def observe(elf, name, core):
    """Two records, each with a Seen for each of OPERATIONS."""
    options = ["-display", "none", "-icount", "shift=5", "-semihosting-config", "enable=on,target=native"]
    command = [tools.qemu(), "-M", CORES[core][0], *options, "-kernel", elf]
    stream = io.BytesIO(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300).stdout)

    def read(*sizes):
        words = struct.unpack("<26IQ", stream.read(112))
        return Seen(words[:24], *words[24:], stream.read(STACK_BYTES), [stream.read(size) for size in sizes])

    pk, sk, ct, ss = scheme_sets()[name].sizes
    return [[read(pk, sk), read(ct, ss), read(ss), read(ss)] for _ in range(2)]


@functools.cache
def known_answers(name):
    """The results of the suite's own image, whose 100 records are pinned."""
    with emulate(build_image(Config(), name, "m4")) as target:
        kem, records = Kem(target), []
        for seed in (inputs["seed"] for inputs in nist_inputs(KemKind(kem.target))[:2]):
            keygen, encaps, _ = calls = kem.round_trip(seed)
            ct = encaps.outputs[0]
            rejection = kem.decaps(ct[:-1] + bytes([ct[-1] ^ 1]), keygen.outputs[1])
            records.append([(call.value & 0xFFFFFFFF, list(call.outputs)) for call in (*calls, rejection)])
    return records


def leaks(records):
    """Two records share no key or message, so whatever is the same in both is no secret."""
    first, second = records
    pairs = list(zip(OPERATIONS, first, second, strict=True))
    if first[2].registers[0] == first[3].registers[0]:
        pairs.append(("implicit rejection", first[2], first[3]))
    found = []
    for operation, one, other in pairs:
        differing = zip(REGISTERS, one.registers, other.registers, strict=True)
        found += [f"{operation} leaves {register}" for register, a, b in differing if a != b]
        late = {seen.late_frame + at for seen in (one, other) if seen.late_frame for at in range(104)}
        if depths := [
            STACK_BYTES - at for at in range(STACK_BYTES) if one.stack[at] != other.stack[at] and at not in late
        ]:
            found.append(f"{operation} leaves the stack from {min(depths)} to {max(depths)} bytes deep")
        if one.given_to_generator or other.given_to_generator:
            found.append(f"{operation} gives registers to randombytes")
    return found


def check(elf, name, core):
    records = observe(elf, name, core)
    assert [[(seen.registers[0], seen.outputs) for seen in record] for record in records] == known_answers(name)
    assert all(seen.interrupts > 50 for record in records for seen in record)
    assert leaks(records) == []
