"""Pairs the rows of two runs, and finds what changed."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ..errors import UsageError
from ..firmware.catalogue import library_sets
from ..kinds import KINDS
from ..results.rows import Row
from .entries import Conditions

Pair = tuple[Row, Row]


class Pairing(NamedTuple):
    pairs: list[Pair]
    only_old: list[Row]
    only_new: list[Row]


def describe(row: Row) -> str:
    return f"{row.scheme} ({row.impl}) {row.operation} on {row.platform}"


def _key(row: Row) -> Hashable:
    return row.scheme, row.impl, row.platform, row.operation


def _index(rows: Sequence[Row], key: Callable[[Row], Hashable]) -> dict[Hashable, list[Row]]:
    found: dict[Hashable, list[Row]] = {}
    for row in rows:
        found.setdefault(key(row), []).append(row)
    return found


def pair_rows(old: Sequence[Row], new: Sequence[Row]) -> Pairing:
    """By the four key columns. Where a file has one key under several builds or clocks, by those too."""

    repeated = {key for rows in (old, new) for key, found in _index(rows, _key).items() if len(found) > 1}

    unstated = {(_key(row), c) for row in (*old, *new) for c in ("seed", "hashes") if getattr(row, c) is None}

    def key(row: Row) -> Hashable:
        conditions = (c for c in Conditions._fields if c != "revision" and (_key(row), c) not in unstated)
        return _key(row), tuple(getattr(row, c) for c in conditions if _key(row) in repeated)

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


def vanished(pairing: Pairing) -> list[Row]:
    """The operations that OLD has and NEW lacks, of programs that NEW ran."""

    apart = {operation for each in library_sets().values() for operation in KINDS[each.kind].operations}

    def program(row: Row) -> Hashable:
        return row.scheme, row.impl, row.platform, row.operation in apart  # a library's set may have a scheme's name

    new = [*(row for _, row in pairing.pairs), *pairing.only_new]
    ran, present = set(map(program, new)), set(map(_key, new))
    return [row for row in pairing.only_old if program(row) in ran and _key(row) not in present]


def unmatched(pairing: Pairing) -> list[Row]:
    """NEW's rows that OLD has too, but only under other conditions, among which there is no choosing."""
    baselines = set(map(_key, pairing.only_old)) - {_key(row) for row, _ in pairing.pairs}
    return [row for row in pairing.only_new if _key(row) in baselines]


def pair_model_with_boards(rows: Sequence[Row]) -> list[Pair]:
    """Each measured row with a modelled one of the same set, implementation and operation, and flags if possible."""

    def name(row: Row) -> Hashable:
        return row.scheme, row.impl, row.operation

    modelled = [row for row in rows if row.cycles_source == "model"]
    by_name, by_flags = _index(modelled, name), _index(modelled, lambda row: (name(row), row.flags))
    measured = [row for row in rows if row.cycles_source not in (None, "model") and name(row) in by_name]
    return [(by_flags.get((name(row), row.flags), by_name[name(row)])[0], row) for row in measured]


def differing_conditions(pairs: Sequence[Pair]) -> list[str]:
    """One line for each distinct difference."""
    columns = (*Conditions._fields, "iterations")
    differences = ((name, getattr(old, name), getattr(new, name)) for old, new in pairs for name in columns)
    changed = [(name, *("not stated" if v is None else v for v in (a, b))) for name, a, b in differences if a != b]
    return [f"{name} differs: {a} -> {b}" for name, a, b in dict.fromkeys(changed)]
