"""A copy of an image that reads sp after each move of it: see platforms/qemu/traps.c."""

import contextlib
import struct
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..firmware.image import Image
from ..firmware.linker_map import sections

_UNDEFINED = b"\x00\xde"  # udf #0
_TRAP = struct.Struct("<I6sH")


def can_trap(image: Image, moves: Iterable[int]) -> bool:
    return "core_traps" in image.symbols and len(set(moves)) < image.symbol("core_traps").size // _TRAP.size


@contextlib.contextmanager
def trapped(image: Image, moves: Iterable[int]) -> Iterator[Image]:
    """`moves` are the addresses that the cycle model reports. The copy's calls measure stack, and nothing else."""
    harness = [s.extent for s in sections(image) if s.source in image.toolchain.harness]
    contents, elf = bytearray(image.elf.read_bytes()), image.parse()

    def write(address: int, data: bytes) -> None:
        (offset,) = elf.address_offsets(address, len(data))
        contents[offset : offset + len(data)] = data

    table = b""
    for site in sorted(set(moves)):
        if not any(site in extent for extent in harness):
            size = 4 if image.read(site, 2)[1] >= 0xE8 else 2
            table += _TRAP.pack(site, image.read(site, size) + _UNDEFINED, size)
            write(site, _UNDEFINED)
    write(image.symbol("core_traps").address, table)
    with tempfile.TemporaryDirectory(prefix="m4kem-") as folder:
        copy = Path(folder) / image.elf.name
        copy.write_bytes(contents)
        patched = Image(copy, image.toolchain)
        patched.outside, patched.aliases = image.outside, image.aliases
        yield patched
