"""A linked firmware image: its symbols, its entry table and its weight."""

import io
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import NoteSection, SymbolTableSection

from ..errors import BuildError, UsageError, suggestion
from .toolchain import Toolchain, run_tool

# The harness supplies these, so they weigh nothing in a footprint; so does its heap, whose symbols are weak.
_SUPPLIED = ("randombytes", "_exit", "_sbrk", "stdin", "stdout", "stderr", "__aeabi_read_tp")
_HEAP = ("malloc", "calloc", "realloc", "aligned_alloc", "memalign", "posix_memalign", "free")


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int  # without the Thumb bit
    size: int
    is_function: bool
    is_global: bool
    is_weak: bool


class Footprint(NamedTuple):
    flash_bytes: int
    static_bytes: int


class Image:
    """`elf` has two neighbours: the linker's map, and the list of the measured object files."""

    def __init__(self, elf: Path, toolchain: Toolchain) -> None:
        self.elf = elf
        self.map = elf.with_suffix(".map")
        self.toolchain = toolchain
        self.aliases: Mapping[str, str] = {}  # where api.h has renamed a function
        self.outside = False  # whether it holds somebody else's code
        self.hashes = "m4kem"  # whose hash code it holds

    @cached_property
    def _contents(self) -> bytes:
        return self.elf.read_bytes()

    def parse(self) -> ELFFile:
        """A parser of its own for each caller, since threads cannot share one."""
        return ELFFile(io.BytesIO(self._contents))

    @cached_property
    def thumb_bit(self) -> int:
        return int(self.parse()["e_machine"] == "EM_ARM")

    @cached_property
    def all_symbols(self) -> Sequence[Symbol]:
        """Static functions of one name each have their entry here."""
        table = self.parse().get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        found = []
        for entry in table.iter_symbols():
            kind, bind = entry["st_info"]["type"], entry["st_info"]["bind"]
            if entry.name[:1] not in ("", "$") and kind != "STT_FILE" and entry["st_shndx"] != "SHN_UNDEF":
                is_function = kind == "STT_FUNC"
                address = entry["st_value"] & ~(self.thumb_bit if is_function else 0)
                scope = bind != "STB_LOCAL", bind == "STB_WEAK"
                found.append(Symbol(entry.name, address, entry["st_size"], is_function, *scope))
        return found

    @cached_property
    def symbols(self) -> Mapping[str, Symbol]:
        """By name; a global symbol hides static ones."""
        return {symbol.name: symbol for symbol in sorted(self.all_symbols, key=lambda symbol: symbol.is_global)}

    def symbol(self, name: str) -> Symbol:
        if name not in self.symbols:
            raise UsageError(f"{self.elf.name} has no symbol '{name}'", suggestion(name, self.symbols))
        return self.symbols[name]

    def function_for(self, name: str) -> str | None:
        """What a function of the interface is called here, if there is one."""
        name = self.aliases.get(name, name)
        return name if name in self.symbols else None

    def function_at(self, address: int) -> Symbol | None:
        """Assembly without .size is taken to reach the next function."""
        before = [symbol for symbol in self.all_symbols if symbol.is_function and symbol.address <= address]
        nearest = max(before, key=lambda symbol: (symbol.address, symbol.size), default=None)
        return nearest if nearest and (nearest.size == 0 or address < nearest.address + nearest.size) else None

    def read(self, address: int, size: int) -> bytes:
        """Constant bytes of the image."""
        for offset in self.parse().address_offsets(address, size):
            return self._contents[offset : offset + size]
        raise BuildError(f"{self.elf.name} holds nothing at {address:#x}")

    @cached_property
    def build_id(self) -> bytes:
        section = self.parse().get_section_by_name(".note.gnu.build-id")
        return bytes.fromhex(next(section.iter_notes())["n_desc"]) if isinstance(section, NoteSection) else b""

    def entry_table(self, kind: str, sizes: int, operations: int) -> tuple[list[int], list[str]]:
        """What common/harness/KIND_api.c tells of api.h: sizes, and the names that the operations have here."""
        table = self.symbol(f"harness_{kind}")
        data, width = self.read(table.address, table.size), table.size // (sizes + operations)
        words = [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]
        names = {s.address: s.name for s in sorted(self.symbols.values(), key=lambda s: (s.is_global, s.is_function))}
        return words[:sizes], [names[address & ~self.thumb_bit] for address in words[sizes:]]

    def source_of(self, object_file: str) -> str | None:
        """The suite's source that make has compiled to OUT/FOLDER/SOURCE.o."""
        path, out = Path(object_file), self.toolchain.folder
        own = path.is_relative_to(out) and path.suffix == ".o"
        return "/".join(path.relative_to(out).with_suffix("").parts[1:]) if own else None

    @property
    def objects(self) -> list[str]:
        """The measured object files, relative to the firmware's folder."""
        return self.elf.with_suffix(".objects").read_text().splitlines()

    def extent(self, name: str) -> range:
        """From a symbol of the linker scripts up to NAME_end."""
        return range(self.symbol(name).address, self.symbol(f"{name}_end").address)

    def ram_code_bytes(self, weight: Footprint) -> int:
        """The image also holds functions that only tests call, which a footprint leaves out."""
        return min(len(self.extent("core_ram_code")), weight.flash_bytes)

    def footprint(self, roots: Iterable[str], only: Sequence[str] | None = None) -> Footprint:
        """Link the given functions alone, with all that they need of the hashes and of libc, and weigh that.

        With `only`, what the other objects define weighs nothing."""
        chain, names = self.toolchain, list(roots)
        heap = [name for name in _HEAP if name in self.symbols and self.symbols[name].is_weak]
        with tempfile.TemporaryDirectory() as scratch:
            script, linked = Path(scratch) / "weigh.ld", Path(scratch) / "weigh.elf"
            script.write_text(_weighing_script(names[0], [*_SUPPLIED, *heap], () if only is None else self.symbols))
            keep = [f"-Wl,--entry={names[0]}", *(f"-Wl,--require-defined={name}" for name in names)]
            run_tool(
                [*chain.bare_link, "-T", script, *keep, *(self.objects if only is None else only), "-lm", "-o", linked]
            )
            sections = list(ELFFile(io.BytesIO(linked.read_bytes())).iter_sections())
        loaded = [section for section in sections if section["sh_flags"] & SH_FLAGS.SHF_ALLOC]
        return Footprint(
            flash_bytes=sum(section["sh_size"] for section in loaded if section["sh_type"] != "SHT_NOBITS"),
            static_bytes=sum(section["sh_size"] for section in loaded if section["sh_flags"] & SH_FLAGS.SHF_WRITE),
        )


def _weighing_script(root: str, supplied: Sequence[str], if_missing: Iterable[str]) -> str:
    """What is not weighed becomes another name of a function: newer linkers refuse a call of a plain number."""
    outputs = ".text : { *(.text .text.*) } .rodata : { *(.rodata .rodata.*) } .ARM.exidx : { *(.ARM.exidx*) }"
    outputs += " .data : { *(.data .data.*) } .bss : { *(.bss .bss.* COMMON) }"
    names = [f'"{name}" = "{root}";\n' for name in supplied]
    names += [f'PROVIDE("{name}" = "{root}");\n' for name in if_missing if name not in (root, *supplied)]
    return "".join(names) + f"SECTIONS {{ {outputs} }}\n"
