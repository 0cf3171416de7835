"""The format of pqm4's benchmarks.csv: four sections, and 11 fields on every line."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import UsageError
from ..results.rows import AT_LEAST, Row, csv_text
from .cells import CellError, make_row, percentage, plain_text, whole_number
from .entries import Entry, gather
from .facts import facts_of

SPEED, MEMORY, HASHING, SIZE = SECTIONS = tuple(f"{name} Evaluation" for name in ("Speed", "Memory", "Hashing", "Size"))
_KINDS = {  # their operations, and what pqm4 calls each
    "Key Encapsulation Schemes": {"keygen": "Key Generation", "encaps": "Encapsulation", "decaps": "Decapsulation"},
    "Signature Schemes": {"keygen": "Key Generation", "sign": "Sign", "verify": "Verify"},
}
_KEMS = next(iter(_KINDS))
_FIELDS = 11
_STATISTICS = ("mean", "min", "max")
_EXECUTIONS = re.compile(r"(.*) \(([0-9]{1,9}) executions?\)", re.DOTALL)


def _headings(section: str, kind: str) -> list[str]:
    operations = _KINDS[kind].values()
    if section == SPEED:
        return [f"{operation} [cycles] ({statistic})" for operation in operations for statistic in _STATISTICS]
    if section == SIZE:
        return [f"{part} [bytes]" for part in (".text", ".data", ".bss", "Total")]
    return [f"{operation} [{'bytes' if section == MEMORY else '%'}]" for operation in operations]


def _figures(section: str, rows: Sequence[Row]) -> list[float | None]:
    if section == SPEED:
        return [getattr(row, f"cycles_{statistic}") for row in rows for statistic in _STATISTICS]
    if section == MEMORY:
        stacks = [None if row.memory_is_lower_bound else row.stack_bytes for row in rows]  # it could not say "at least"
        return [None if stack is None else stack + (r.heap_bytes or 0) for stack, r in zip(stacks, rows, strict=True)]
    if section == HASHING:
        return [row.hash_percent for row in rows]
    # Rows do not tell .data from .bss. Initial values are within the flash, so static data is given as .bss.
    flash, static = rows[0].scheme_flash_bytes or rows[0].flash_bytes, rows[0].static_bytes or 0
    return [flash, 0, static, None if flash is None else flash + static]


def whole_entries(rows: Sequence[Row]) -> list[Entry]:
    """Those that the format can hold."""
    return [entry for each in _KINDS.values() for entry in gather(rows, each) if len(entry.rows) == len(each)]


def render(entries: Sequence[Entry]) -> str:
    """A section lists the entries of which it has every figure."""
    lines: list[list[object]] = []
    for section in SECTIONS:
        lines.append([section])
        for kind, operations in _KINDS.items():
            lines += [[kind], ["Scheme", "Implementation", *_headings(section, kind)]]
            for entry in (entry for entry in entries if entry.rows.keys() == operations.keys()):
                figures = _figures(section, [entry.rows[operation] for operation in operations])
                executions = f" ({entry.first.iterations or 1} executions)" if section == SPEED else ""
                if None not in figures:
                    lines.append([entry.first.scheme + executions, entry.first.impl, *figures])
    return csv_text(line + [""] * (_FIELDS - len(line)) for line in lines)


def _read_figures(section: str, kind: str, cells: Sequence[str], values: Sequence[dict[str, object]]) -> None:
    """Into the values of each operation."""
    headings = _headings(section, kind)
    if len(cells) < len(headings) or not all(cell.strip() for cell in cells[: len(headings)]):
        raise CellError(f"a row of '{section}' needs {len(headings)} figures")
    read = percentage if section == HASHING else whole_number
    figures = [read(cell, heading) for cell, heading in zip(cells, headings, strict=False)]
    for index, found in enumerate(values):
        if section == SPEED:
            found |= {f"cycles_{name}": figures[3 * index + i] for i, name in enumerate(_STATISTICS)}
            found["cycles_source"] = "pqm4"
        elif section == SIZE:
            text, data, bss, _ = (figure or 0 for figure in figures)
            found |= {"flash_bytes": text + data, "scheme_flash_bytes": text + data, "static_bytes": data + bss}
        else:
            found["stack_bytes" if section == MEMORY else "hash_percent"] = figures[index]


def _finish(values: dict[str, object]) -> Row:
    facts, stack = facts_of(str(values["scheme"])), values.get("stack_bytes")
    static = values.get("static_bytes", 0)
    if facts and values["operation"] in facts.kind.buffers and isinstance(stack, int) and isinstance(static, int):
        buffers = facts.buffer_bytes(str(values["operation"]))
        values |= {"buffer_bytes": buffers, "ram_bytes": stack + static + buffers}
        if "static_bytes" not in values:
            values["warnings"] = f"{AT_LEAST}the file does not give its static data"
    return make_row(values)


def parse(section: str, lines: Iterable[tuple[int, list[str]]], path: Path) -> list[Row]:
    """The rows below the first section's title, labelled with the file that they come from."""
    found: dict[tuple[str, str, str], list[dict[str, object]]] = {}
    origin = {"platform": "pqm4", "revision": f"from {path.name}"}
    kind, seen, number = _KEMS, set(), 1
    try:
        for number, cells in lines:  # noqa: B007 (the handler names the line)
            first, impl, *figures = [plain_text(cell) for cell in cells] + [""] * (2 - len(cells))
            if not impl and first in (*SECTIONS, *_KINDS):
                section, kind = (first, _KEMS) if first in SECTIONS else (section, first)
            elif (first, impl) == ("Scheme", "Implementation"):
                expected = _headings(section, kind)
                if figures[: len(expected)] != expected:
                    raise CellError(f"pqm4's columns are, in this order: {', '.join(expected)}")
            else:
                runs = _EXECUTIONS.fullmatch(first) if section == SPEED else None
                name = runs[1] if runs else first
                if (section, kind, name, impl) in seen:
                    raise CellError(f"{name} ({impl}) stands twice in '{section}'")
                seen.add((section, kind, name, impl))
                labels = {"scheme": name, "impl": impl, "iterations": int(runs[2]) if runs else None, **origin}
                values = found.setdefault((kind, name, impl), [{"operation": each, **labels} for each in _KINDS[kind]])
                _read_figures(section, kind, figures, values)
                make_row(values[0])  # to fail at this line
        return [_finish(values) for rows in found.values() for values in rows]
    except CellError as error:
        raise UsageError(f"{path}, line {number}: {error}") from None
