"""Pairs the rows of two runs, and finds what changed."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ..errors import UsageError
from ..results import Row
from .entries import Conditions, typical_cycles

Pair = tuple[Row, Row]


class Pairing(NamedTuple):
    pairs: list[Pair]
    only_old: list[Row]
    only_new: list[Row]


class Change(NamedTuple):
    figure: str
    old: int
    new: int
    judged: bool = True

    @property
    def percent(self) -> float:
        return 100 * (self.new - self.old) / self.old if self.old else float("inf") if self.new else 0

    def exceeds(self, threshold: float) -> bool:
        return self.judged and self.percent > threshold


def describe(row: Row) -> str:
    return f"{row.scheme} ({row.impl}) {row.operation} on {row.platform}"


def _index(rows: Sequence[Row], key: Callable[[Row], Hashable]) -> dict[Hashable, list[Row]]:
    found: dict[Hashable, list[Row]] = {}
    for row in rows:
        found.setdefault(key(row), []).append(row)
    return found


def pair_rows(old: Sequence[Row], new: Sequence[Row]) -> Pairing:
    """By the four key columns. Where a file has one key under several builds or clocks, by those too."""

    def name(row: Row) -> Hashable:
        return row.scheme, row.impl, row.platform, row.operation

    repeated = {key for rows in (old, new) for key, found in _index(rows, name).items() if len(found) > 1}

    unstated = {(name(row), c) for row in (*old, *new) for c in ("seed", "hashes") if getattr(row, c) is None}

    def key(row: Row) -> Hashable:
        conditions = (c for c in Conditions._fields if c != "revision" and (name(row), c) not in unstated)
        return name(row), tuple(getattr(row, c) for c in conditions if name(row) in repeated)

    before, after = _index(old, key), _index(new, key)
    for side, index in (("OLD", before), ("NEW", after)):
        for first, *others in index.values():
            if others:
                raise UsageError(f"{side} has {describe(first)} more than once", "compare one run with one run")
    return Pairing(
        [(rows[0], after[key][0]) for key, rows in before.items() if key in after],
        [rows[0] for key, rows in before.items() if key not in after],
        [rows[0] for key, rows in after.items() if key not in before],
    )


def pair_model_with_boards(rows: Sequence[Row]) -> list[Pair]:
    """Each measured row with a modelled one of the same set, implementation and operation, and flags if possible."""

    def name(row: Row) -> Hashable:
        return row.scheme, row.impl, row.operation

    modelled = [row for row in rows if row.cycles_source == "model"]
    by_name, by_flags = _index(modelled, name), _index(modelled, lambda row: (name(row), row.flags))
    measured = [row for row in rows if row.cycles_source not in (None, "model") and name(row) in by_name]
    return [(by_flags.get((name(row), row.flags), by_name[name(row)])[0], row) for row in measured]


def _spreads(row: Row) -> bool:
    return bool(row.cycles_min and row.cycles_max and row.cycles_max > 1.02 * row.cycles_min)


def cycle_change(old: Row, new: Row) -> Change | None:
    """Of the median; of key generation's mean if that grew more. Unequal samples of a spread are not judged."""
    judged = old.iterations == new.iterations or not (_spreads(old) or _spreads(new))
    figures = [(old.cycles_median, new.cycles_median), (typical_cycles(old), typical_cycles(new))]
    found = [Change("cycles", a, b, judged) for a, b in figures if a is not None and b is not None]
    return max(found, key=lambda change: change.percent, default=None)


def changes(old: Row, new: Row) -> list[Change]:
    """Of cycles, RAM and flash. A figure that has gone is an error, since the guard would pass without it."""
    found = []
    for figure, before, after in (
        ("cycles", typical_cycles(old), typical_cycles(new)),
        ("RAM", old.ram_bytes, new.ram_bytes),
        ("flash", old.flash_bytes, new.flash_bytes),
    ):
        if before is not None and after is None:
            raise UsageError(f"NEW has no {figure} for {describe(new)}, and OLD has")
        if before is not None and after is not None:
            found.append((figure == "cycles" and cycle_change(old, new)) or Change(figure, before, after))
    return found


def differing_conditions(pairs: Sequence[Pair]) -> list[str]:
    """One line for each distinct difference."""
    columns = (*Conditions._fields, "iterations")
    differences = ((name, getattr(old, name), getattr(new, name)) for old, new in pairs for name in columns)
    changed = [(name, *("not stated" if v is None else v for v in (a, b))) for name, a, b in differences if a != b]
    return [f"{name} differs: {a} -> {b}" for name, a, b in dict.fromkeys(changed)]
