"""A report's tables, as plain text that every format renders in its own way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..console import number
from ..firmware import catalogue
from ..kinds.kind import Kind
from ..results.rows import Row, describe_warnings
from .entries import Conditions, Entry, by_conditions, by_kind, gather, typical_cycles
from .facts import facts_of, level_text

DEFAULT_CLOCK_HZ = 24_000_000  # pqm4's, at which the STM32F407 has no wait states


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int  # those after them hold numbers


@dataclass
class Document:
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _name(row: Row) -> list[str]:
    return [row.scheme + ("†" if catalogue.comparison_only(row.scheme) else ""), row.impl]


def _level(row: Row) -> str:
    facts = facts_of(row.scheme)
    return level_text(facts.level if facts else None)


def _milliseconds(cycles: int | None, clock_hz: float) -> str:
    return "-" if cycles is None else f"{1000 * cycles / clock_hz:,.2f}"


def _hashing(rows: Iterable[Row]) -> str:
    return "/".join("-" if row.hash_percent is None else f"{row.hash_percent:.0f}" for row in rows)


def _notes(rows: Sequence[Row]) -> list[str]:
    names = dict.fromkeys(row.scheme for row in rows)
    flagged = catalogue.notes_on(filter(catalogue.comparison_only, names))
    others = catalogue.notes_on(name for name in names if not catalogue.comparison_only(name))
    return [f"† {line}" for line in flagged] + others + describe_warnings(rows)


def _kind_table(kind: type[Kind], conditions: Conditions, entries: Sequence[Entry], clock_hz: float | None) -> Table:
    operations = [name for name in kind.operations if any(name in entry.rows for entry in entries)]
    headers = ["Set", "Impl.", "Level", *operations, "Hash %", "Stack", "RAM", "Flash"]
    caption = f"Cycles are the mean for {' and '.join(kind.retrying)}"
    caption += ", and otherwise the median." if len(kind.operations) > len(kind.retrying) else "."
    caption += " Memory is in bytes, the most of any operation; RAM includes the caller's buffers."
    counts = sorted({row.iterations for entry in entries for row in entry.rows.values() if row.iterations})
    caption += f" Iterations: {' or '.join(map(str, counts[:8]))}." if counts else ""
    cells = []
    for entry in entries:
        cycles = [entry.cycles(name) for name in operations]
        memory = [number(entry.largest(column), entry.memory_is_lower_bound) for column in ("stack_bytes", "ram_bytes")]
        memory.append(number(entry.largest("flash_bytes")))
        hashing = _hashing(entry.rows[name] for name in operations if name in entry.rows)
        times = [_milliseconds(each, clock_hz) for each in cycles] if clock_hz else []
        cells.append([*_name(entry.first), _level(entry.first), *map(number, cycles), hashing, *memory, *times])
    if clock_hz:
        headers += [f"{name} ms" for name in operations]
        caption += f" {_clock_sentence(clock_hz)}"
    return Table(f"{kind.title} on {conditions.title}", f"{conditions.description} {caption}", headers, cells, 2)


def memory_cells(row: Row) -> list[str]:
    """Stack, RAM and flash."""
    bound = row.memory_is_lower_bound
    return [number(row.stack_bytes, bound), number(row.ram_bytes, bound), number(row.flash_bytes)]


def _cycle_cells(row: Row) -> list[str]:
    return [number(each) for each in (row.iterations, typical_cycles(row), row.cycles_stdev)]


def _other_table(conditions: Conditions, rows: Sequence[Row]) -> Table:
    headers = ["Set", "Impl.", "Operation", "Runs", "Cycles", "Deviation", "Stack", "RAM", "Flash"]
    cells = [[*_name(row), row.operation, *_cycle_cells(row), *memory_cells(row)] for row in rows]
    caption = f"{conditions.description} Cycles are the median. Memory is in bytes."
    return Table(f"Other operations on {conditions.title}", caption, headers, cells, 3)


def result_document(rows: Sequence[Row], clock_hz: float | None = None) -> Document:
    document = Document(notes=_notes(rows))
    for conditions, group in by_conditions(rows).items():
        for kind, of_kind in by_kind(row for row in group if not row.failed).items():
            if kind:
                document.tables.append(_kind_table(kind, conditions, gather(of_kind, kind.operations), clock_hz))
            else:
                document.tables.append(_other_table(conditions, of_kind))
    return document


def _clock_sentence(clock_hz: float) -> str:
    sentence = f"Times are in milliseconds at {clock_hz / 1e6:g} MHz."
    return sentence + (" Flash wait states at that clock would add to them." if clock_hz > 30e6 else "")


def ram_needed(entry: Entry, operations: Sequence[str]) -> int | None:
    """None where an operation or its RAM is not known."""
    return entry.largest("ram_bytes") if len(entry.rows) == len(operations) else None


def fits(entry: Entry, operations: Sequence[str], budget: int) -> bool:
    ram = ram_needed(entry, operations)
    return ram is not None and ram <= budget and not entry.memory_is_lower_bound


def fits_document(rows: Sequence[Row], budget: int, operations: Sequence[str], clock_hz: float | None) -> Document:
    """What fits, the fastest first; then what does not, the nearest first; then what has only a lower bound."""
    document, names = Document(notes=_notes(rows)), ", ".join(operations)
    unknown = []
    for conditions, group in by_conditions(rows).items():
        clock = clock_hz or conditions.clock_hz or DEFAULT_CLOCK_HZ
        fitting, missing, doubtful = [], [], []
        for entry in gather(group, operations):
            ram, cycles = ram_needed(entry, operations), [entry.cycles(name) for name in operations]
            if ram is None:
                unknown.append(f"{entry.first.scheme} ({entry.first.impl})")
                continue
            bound = entry.memory_is_lower_bound
            gap = None if bound and ram <= budget else abs(budget - ram)
            cells = [*_name(entry.first), _level(entry.first), number(ram, bound), number(gap, bound)]
            cells += [number(entry.largest("flash_bytes")), *(_milliseconds(each, clock) for each in cycles)]
            if fits(entry, operations, budget):
                fitting.append((sum(each or 0 for each in cycles), cells))
            elif ram <= budget:
                doubtful.append((ram, cells))
            else:
                missing.append((ram, cells))
        caption = f"{conditions.description} RAM is the most that {names} needs, with the caller's buffers."
        caption += f" {_clock_sentence(clock)}"
        for verdict, margin, found in (
            ("Fits", "Spare", fitting),
            ("Does not fit", "Misses by", missing),
            ("Not known to fit", "Spare", doubtful),
        ):
            title = f"{verdict} in {budget:,} bytes ({conditions.title})"
            headers = ["Set", "Impl.", "Level", "RAM", margin, "Flash", *(f"{name} ms" for name in operations)]
            if found:
                document.tables.append(Table(title, caption, headers, [cells for _, cells in sorted(found)], 2))
        if missing and not fitting and not doubtful:
            document.notes.insert(0, f"Nothing fits in {budget:,} bytes ({conditions.title}).")
    if unknown:
        document.notes.append(f"Not judged, as the RAM of {names} is not known: {', '.join(unknown)}.")
    return document
