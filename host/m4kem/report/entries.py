"""Gathers rows by their conditions, and an implementation's operations into one entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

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
    def title(self) -> str:
        if self.cycles_source == "pqm4":
            return f"pqm4, {self.revision}"
        placement = f", {self.ram_code} code in RAM" if self.ram_code else ""
        return f"{self.platform}{placement}, {SOURCE_WORDS[self.cycles_source]} cycles"

    @property
    def description(self) -> str:
        clock = "any with zero wait states" if self.cycles_source == "model" else None
        parts = {
            "Platform": self.platform,
            "clock": f"{self.clock_hz / 1e6:g} MHz" if self.clock_hz else clock,
            **({} if self.flash_acr is None else {"FLASH_ACR": f"{self.flash_acr:#x}"}),
            "compiler": self.compiler,
            "flags": self.flags,
            "revision": self.revision,
            **{name: value for name, value in (("hashes", self.hashes), ("seed", self.seed)) if value},
        }
        stated = "; ".join(f"{name} {value or 'not stated'}" for name, value in parts.items())
        return f"{_SOURCE_SENTENCES[self.cycles_source]} {stated}."


def typical_cycles(row: Row) -> int | None:
    """The mean for key generation, which retries at random; otherwise the median."""
    order = [row.cycles_median, row.cycles_mean]
    if retries(row.operation):
        order.reverse()
    return next((cycles for cycles in order if cycles is not None), None)


@dataclass
class Entry:
    """One implementation under one set of conditions."""

    rows: dict[str, Row] = field(default_factory=dict)  # by operation

    @property
    def first(self) -> Row:
        return next(iter(self.rows.values()))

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
    """A second run under the same conditions makes a second entry."""
    wanted = set(operations)
    entries: dict[object, Entry] = {}
    runs: Counter[object] = Counter()
    for row in rows:
        if row.operation in wanted:
            key = row.scheme, row.impl, Conditions.of(row)
            runs[key, row.operation] += 1
            entries.setdefault((key, runs[key, row.operation]), Entry()).rows[row.operation] = row
    return list(entries.values())


def by_kind(rows: Iterable[Row]) -> dict[type[Kind] | None, list[Row]]:
    """A row belongs to the kind that has most of its implementation's operations; a protocol's step to none."""
    rows, operations = list(rows), defaultdict(set)
    for row in rows:
        operations[row.scheme, row.impl].add(row.operation)
    groups: dict[type[Kind] | None, list[Row]] = {kind: [] for kind in (*KINDS.values(), None)}
    for row in rows:
        kinds, ran = (
            (kind for kind in KINDS.values() if row.operation in kind.operations),
            operations[row.scheme, row.impl],
        )
        groups[max(kinds, key=lambda kind: len(ran.intersection(kind.operations)), default=None)].append(row)
    return {kind: group for kind, group in groups.items() if group}
