"""Pairs the rows of two runs, and finds what changed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..errors import UsageError
from ..firmware.catalogue import library_sets
from ..kinds import KINDS
from ..results.rows import Row
from .entries import Conditions

Pair = tuple[Row, Row]
Name = tuple[str, str]  # a set and an implementation

_NAMELESS = "extern"  # the implementation of an outside folder, whose set is then only the name of that folder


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


def counterparts(old: Sequence[Row], new: Sequence[Row]) -> dict[Name, Name]:
    """NEW's name for each implementation of OLD that it stands in for: where each file has one of a set; or one in
    all, and one of those is an outside folder that names no set.
    """
    before, after = (list(dict.fromkeys((row.scheme, row.impl) for row in rows)) for rows in (old, new))
    if len(before) == len(after) == 1 and _NAMELESS in (before[0][1], after[0][1]):
        lone = [(before, after)]
    else:
        lone = [([n for n in before if n[0] == s], [n for n in after if n[0] == s]) for s in dict(before)]
    return {a[0]: b[0] for a, b in lone if len(a) == len(b) == 1 and a != b}


def renamed(row: Row, names: Mapping[Name, Name]) -> Row:
    scheme, impl = names.get((row.scheme, row.impl), (row.scheme, row.impl))
    return replace(row, scheme=scheme, impl=impl)


def pair_rows(old: Sequence[Row], new: Sequence[Row]) -> Pairing:
    """By the four key columns. Where a file has one key under several conditions, by those that differ there too."""
    unstated = {(_key(row), c) for row in (*old, *new) for c in ("seed", "hashes") if getattr(row, c) is None}
    telling = {
        (key, column)
        for rows in (old, new)
        for key, found in _index(rows, _key).items()
        for column in Conditions._fields
        if column != "revision" and len({getattr(row, column) for row in found}) > 1
    } - unstated

    def key(row: Row) -> Hashable:
        return _key(row), tuple(getattr(row, c) for c in Conditions._fields if (_key(row), c) in telling)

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
    """The operations that OLD has and NEW lacks, of programs that NEW ran. Kernels come and go as code changes."""

    apart = {operation for each in library_sets().values() for operation in KINDS[each.kind].operations}

    def program(row: Row) -> Hashable:
        """A library's set may have a scheme's name."""
        return row.scheme, row.impl, row.platform, row.operation in apart, row.is_kernel

    new = [*(row for _, row in pairing.pairs), *pairing.only_new]
    ran, present = set(map(program, new)), set(map(_key, new))
    return [row for row in pairing.only_old if program(row) in ran and _key(row) not in present and not row.is_kernel]


def unmatched(pairing: Pairing) -> list[Row]:
    """NEW's rows that OLD has too, but only under other conditions, among which there is no choosing."""
    baselines = set(map(_key, pairing.only_old)) - {_key(row) for row, _ in pairing.pairs}
    return [row for row in pairing.only_new if _key(row) in baselines]


def pair_model_with_boards(rows: Sequence[Row]) -> list[Pair]:
    """Each measured row with the modelled one of its set, implementation and operation that is most like it."""

    def name(row: Row) -> Hashable:
        return row.scheme, row.impl, row.operation

    def likeness(model: Row, board: Row) -> tuple[bool, ...]:
        same_chip = model.platform.endswith(f"-{board.platform}") and model.clock_hz == board.clock_hz
        return model.ram_code == board.ram_code, same_chip, not model.clock_hz, model.flags == board.flags

    modelled = _index([row for row in rows if row.cycles_source == "model"], name)
    measured = [row for row in rows if row.cycles_source not in (None, "model") and name(row) in modelled]
    return [(max(modelled[name(row)], key=partial(likeness, board=row)), row) for row in measured]


def differing_conditions(pairs: Sequence[Pair]) -> list[str]:
    """One line for each distinct difference."""
    columns = (*Conditions._fields, "iterations")
    differences = ((name, getattr(old, name), getattr(new, name)) for old, new in pairs for name in columns)
    changed = [(name, *("not stated" if v is None else v for v in (a, b))) for name, a, b in differences if a != b]
    lines = [f"{name} differs: {a} -> {b}" for name, a, b in dict.fromkeys(changed)]
    edits = {
        (b.scheme, b.impl): (a.source, b.source) for a, b in pairs if a.source and b.source and a.source != b.source
    }
    if len(edits) > 1:
        return [*lines, f"source differs in {len(edits)} implementations"]
    return lines + [f"source differs: {a} -> {b}" for a, b in edits.values()]
