"""Which functions of an image are written in assembly, and which of those no trace went through."""

from collections.abc import Collection, Iterable

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ..firmware.image import Image, Symbol
from ..firmware.sources import firmware_root


def kernels(image: Image, objects: Iterable[str]) -> list[Symbol]:
    """The functions that the image holds of those `objects` that come from assembly."""
    defined = set()
    for name in objects:
        if name.lower().endswith(".s.o"):
            with (firmware_root() / name).open("rb") as file:
                table = ELFFile(file).get_section_by_name(".symtab")
                entries = table.iter_symbols() if isinstance(table, SymbolTableSection) else ()
                defined |= {(e.name, e["st_size"]) for e in entries if e["st_info"]["type"] == "STT_FUNC"}
    return [symbol for symbol in image.all_symbols if symbol.is_function and (symbol.name, symbol.size) in defined]


def untraced(functions: Iterable[Symbol], code: Collection[tuple[int, ...]]) -> list[Symbol]:
    def ran(function: Symbol) -> bool:
        return any(start < function.address + max(function.size, 1) and function.address < end for start, end in code)

    return [function for function in functions if not ran(function)]
