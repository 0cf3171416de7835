"""Gathers rows by their conditions, and an implementation's operations into one entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..firmware.catalogue import scheme_sets
from ..kinds import KINDS, retries
from ..kinds.kind import Kind
from ..results.rows import Row

SOURCE_WORDS = {"model": "modelled", "dwt": "measured", "pqm4": "pqm4's", None: "no"}
_SOURCE_SENTENCES = {
    "model": "Cycles are modelled, not measured on a board.",
    "dwt": "Cycles are measured with the board's DWT counter.",
    "pqm4": "The figures come from a file in pqm4's format, which does not say if cycles are measured or modelled."
    " pqm4's own flash figures leave out the hashes.",
    None: "No cycles were counted.",
}


class Conditions(NamedTuple):
    """Rows that differ in these are never merged."""

    platform: str
    cycles_source: str | None
    compiler: str | None
    flags: str | None
    clock_hz: int | None
    flash_acr: int | None
    revision: str | None
    hashes: str | None
    seed: str | None
    ram_code: str | None

    @classmethod
    def of(cls, row: Row) -> "Conditions":
        return cls._make(getattr(row, name) for name in cls._fields)

    @property
    def chip(self) -> str:
        return self.platform + (f", {self.ram_code} code in RAM" if self.ram_code else "")

    @property
    def title(self) -> str:
        if self.cycles_source == "pqm4":
            return f"pqm4, {self.revision}"
        return f"{self.chip}, {SOURCE_WORDS[self.cycles_source]} cycles"

    @property
    def description(self) -> str:
        clock = "any with zero wait states" if self.cycles_source == "model" else None
        parts = {
            "Platform": self.platform,
            "clock": f"{self.clock_hz / 1e6:g} MHz" if self.clock_hz else clock,
            **({} if self.flash_acr is None else {"FLASH_ACR": f"{self.flash_acr:#x}"}),
            **({"code in RAM": self.ram_code} if self.ram_code else {}),
            "compiler": self.compiler,
            "flags": self.flags,
            "revision": self.revision,
            **{name: value for name, value in (("hashes", self.hashes), ("seed", self.seed)) if value},
        }
        stated = "; ".join(f"{name} {value or 'not stated'}" for name, value in parts.items())
        return f"{_SOURCE_SENTENCES[self.cycles_source]} {stated}."


def typical_cycles(row: Row) -> int | None:
    """The mean for an operation that retries at random; otherwise the median."""
    order = [row.cycles_median, row.cycles_mean]
    if retries(row.operation):
        order.reverse()
    return next((cycles for cycles in order if cycles is not None), None)


@dataclass
class Entry:
    """One implementation under one set of conditions."""

    rows: dict[str, Row] = field(default_factory=dict)  # by operation
    has_namesake: bool = False  # of other sources

    @property
    def first(self) -> Row:
        return next(iter(self.rows.values()))

    @property
    def impl(self) -> str:
        """As a table names it."""
        return self.first.impl + (f" @{self.first.source[:6]}" if self.has_namesake and self.first.source else "")

    @property
    def memory_is_lower_bound(self) -> bool:
        return any(row.memory_is_lower_bound for row in self.rows.values())

    def cycles(self, operation: str) -> int | None:
        return typical_cycles(self.rows[operation]) if operation in self.rows else None

    def largest(self, column: str) -> int | None:
        """None unless every operation has the figure."""
        values = [getattr(row, column) for row in self.rows.values()]
        return None if None in values else int(max(values))


def by_conditions(rows: Iterable[Row]) -> dict[Conditions, list[Row]]:
    groups: dict[Conditions, list[Row]] = {}
    for row in rows:
        groups.setdefault(Conditions.of(row), []).append(row)
    return groups


def gather(rows: Iterable[Row], operations: Iterable[str]) -> list[Entry]:
    """Other sources make another entry, and so does a second run under the same conditions."""
    wanted = set(operations)
    entries: dict[object, Entry] = {}
    runs: Counter[object] = Counter()
    sources = defaultdict(set)
    for row in rows:
        if row.operation in wanted:
            name = row.scheme, row.impl, Conditions.of(row)
            sources[name].add(row.source)
            runs[name, row.source, row.operation] += 1
            key = name, row.source, runs[name, row.source, row.operation]
            entries.setdefault(key, Entry()).rows[row.operation] = row
    for entry in entries.values():
        entry.has_namesake = len(sources[entry.first.scheme, entry.first.impl, Conditions.of(entry.first)]) > 1
    return list(entries.values())


def by_kind(rows: Iterable[Row], among: Iterable[Row] = ()) -> dict[type[Kind] | None, list[Row]]:
    """Kinds share the names of operations. So a row is of the kind that has most of its implementation's, here and
    `among` the rows that these were chosen from, or else of its set's kind. A kernel or a protocol's step is of none.
    """
    rows, operations = list(rows), defaultdict(set)
    for row in (*rows, *among):
        operations[row.scheme, row.impl].add(row.operation)
    groups: dict[type[Kind] | None, list[Row]] = {kind: [] for kind in (*KINDS.values(), None)}
    for row in rows:
        ran, declared = operations[row.scheme, row.impl], scheme_sets().get(row.scheme)
        scores = {
            kind: (len(ran.intersection(kind.operations)), bool(declared and declared.kind == name))
            for name, kind in KINDS.items()
            if row.operation in kind.operations and not row.is_kernel
        }
        groups[max(scores, key=scores.__getitem__, default=None)].append(row)
    return {kind: group for kind, group in groups.items() if group}
