"""A function's disassembly, with the cycles and stalls of each instruction."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import tools
from ..firmware.image import Image
from ..firmware.toolchain import run_tool
from .functions import Function
from .profile import Profile

_INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t([0-9a-f ]+)\t(.*)$", re.MULTILINE)


class ListedInstruction(NamedTuple):
    address: int
    size: int
    text: str
    runs: float
    cycles: dict[str, float]  # by cause


def _disassemble(image: Image, function: Function) -> Iterator[tuple[int, int, str]]:
    objdump = tools.require(os.environ.get("CROSS_COMPILE", "arm-none-eabi-") + "objdump", "binutils-arm-none-eabi")
    extent = f"--start-address={function.start}", f"--stop-address={function.stop}"
    for address, encoding, text in _INSTRUCTION.findall(run_tool([objdump, "-dz", *extent, image.elf])):
        yield int(address, 16), len(encoding.replace(" ", "")) // 2, text.expandtabs(8)


def annotate(image: Image, function: Function, profiles: Sequence[Profile]) -> list[ListedInstruction]:
    """Each figure is the sum over `profiles` of its mean."""
    lines = []
    for address, size, text in _disassemble(image, function):
        runs, cycles = 0.0, dict[str, float]()
        for profile in profiles:
            if instruction := profile.instructions.get(address):
                runs += instruction.runs / profile.iterations
                for cause, spent in instruction.cycles.items():
                    cycles[cause] = cycles.get(cause, 0) + spent / profile.iterations
        lines.append(ListedInstruction(address, size, text, runs, cycles))
    return lines


def cycles_by_cause(lines: Sequence[ListedInstruction]) -> list[tuple[str, float]]:
    """The largest first."""
    totals: Counter[str] = Counter()
    for line in lines:
        totals.update(line.cycles)
    return list(totals.most_common())
