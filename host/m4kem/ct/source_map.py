"""From an address in a Cortex-M4 image to functions and source lines, by its DWARF.

addr2line will not do. The records of functions that the linker dropped stay at address 0, where they overlap the
code of an image that starts there, and it takes them for real. No live function is at 0: the vectors are.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..firmware.image import Image
from ..firmware.sources import firmware_root

Dwarf = Any  # pyelftools' units, entries and line programs


@dataclass(frozen=True)
class SourceFrame:
    function: str
    file: str = ""  # empty without debugging information
    line: int = 0

    def __str__(self) -> str:
        path, root = Path(self.file), firmware_root()
        shown = path.relative_to(root) if path.is_relative_to(root) else path
        return f"{self.function} ({shown}:{self.line})" if self.file else f"{self.function} (no source line)"


def _value(entry: Dwarf, name: str) -> Any:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return attribute.value if attribute else None


def _name(entry: Dwarf) -> str:
    while _value(entry, "name") is None and _value(entry, "abstract_origin"):
        entry = entry.get_DIE_from_attribute("DW_AT_abstract_origin")
    return os.fsdecode(_value(entry, "name") or b"?")


def _ranges(entry: Dwarf) -> Iterator[range]:
    low, high = _value(entry, "low_pc"), entry.attributes.get("DW_AT_high_pc")
    if low and high:
        yield range(low, high.value if high.form == "DW_FORM_addr" else low + high.value)
    elif (offset := _value(entry, "ranges")) is not None:
        base = _value(entry.cu.get_top_DIE(), "low_pc") or 0
        for item in entry.dwarfinfo.range_lists().get_range_list_at_offset(offset, entry.cu):
            if hasattr(item, "base_address"):
                base = item.base_address
            else:
                shift = 0 if item.is_absolute else base
                yield range(shift + item.begin_offset, shift + item.end_offset)


def _inlined(parent: Dwarf, address: int) -> list[Dwarf]:
    """The inlined calls below an entry that hold the address, innermost first."""
    for entry in parent.iter_children():
        if entry.tag == "DW_TAG_lexical_block":
            if found := _inlined(entry, address):
                return found
        elif any(address in each and each.start for each in _ranges(entry)):
            return _inlined(entry, address) + [entry] * (entry.tag == "DW_TAG_inlined_subroutine")
    return []


def _file(unit: Dwarf, program: Dwarf, number: int) -> str:
    home = _value(unit.get_top_DIE(), "comp_dir") or b""
    modern = program["version"] >= 5  # earlier tables count from 1
    entry = program["file_entry"][number if modern else number - 1]
    folders = [*([] if modern else [home]), *program["include_directory"]]
    return os.path.normpath(os.fsdecode(os.path.join(home, folders[entry.dir_index], entry.name)))


def _row(program: Dwarf, address: int) -> Dwarf | None:
    sequence = []
    for state in (entry.state for entry in program.get_entries() if entry.state):
        sequence.append(state)
        if state.end_sequence:
            for row, following in pairwise(sequence if sequence[0].address else ()):
                if row.address <= address < following.address:
                    return row
            sequence = []
    return None


class SourceMap:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._dwarf: Dwarf = image.parse().get_dwarf_info()

    def frames(self, address: int) -> list[SourceFrame]:
        """The function at an address, after those that were inlined into it there."""
        symbol = self._image.function_at(address)
        function = symbol.name.partition(".")[0] if symbol else f"{address:#x}"
        table = self._dwarf.get_aranges()
        for span in table.entries if table else ():
            if 0 < span.begin_addr <= address < span.begin_addr + span.length:
                unit = self._dwarf.get_CU_at(span.info_offset)
                program = self._dwarf.line_program_for_CU(unit)
                if program and (row := _row(program, address)):
                    calls = _inlined(unit.get_top_DIE(), address)
                    places = [(row.file, row.line), *((_value(c, "call_file"), _value(c, "call_line")) for c in calls)]
                    return [
                        SourceFrame(name, _file(unit, program, file), line)
                        if file is not None and line
                        else SourceFrame(name)
                        for name, (file, line) in zip([*map(_name, calls), function], places, strict=True)
                    ]
        return [SourceFrame(function)]
