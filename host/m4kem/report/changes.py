"""What `compare` says of two runs, and whether the second passes."""

import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..console import number
from ..errors import UsageError
from ..firmware import catalogue
from ..kinds import retries
from ..results.rows import Row, describe_warnings
from . import comparison, gate
from .comparison import Pair, Pairing, describe
from .document import Chart, Document, Table, without_empty_columns
from .entries import SOURCE_WORDS, Conditions, typical_cycles
from .gate import Change
from .profiles import Breakdowns, add_difference, labels_of, speed_up, speed_up_text

_NAMED_MAX = 6
_STEADY = 1.02  # cycles whose range is within this factor hardly depend on the inputs


class Judgement(NamedTuple):
    document: Document
    passed: bool


class Rules(NamedTuple):
    threshold: float
    cycles: bool  # whether they are judged
    require_all: bool


def _percent(change: Change) -> str:
    percent = f"{change.percent:+.2f}%" if change.new != change.old else "="
    return f"({percent})" if change.doubt else percent


def _cells(change: Change | None) -> list[str]:
    return [number(change.new), _percent(change)] if change else ["-"] * 2


def _explain(pairs: Sequence[Pair]) -> list[str]:
    notes = catalogue.notes_on(new.scheme for _, new in pairs)
    return [*comparison.differing_conditions(pairs), *describe_warnings(row for pair in pairs for row in pair), *notes]


def _list(heading: str, rows: Sequence[Row]) -> list[str]:
    names = ", ".join(map(describe, rows[:_NAMED_MAX])) + (", ..." if len(rows) > _NAMED_MAX else "")
    return [f"{heading} ({len(rows)}): {names}"] if rows else []


def _failures(rows: Sequence[Row]) -> list[str]:
    return [f"FAILED: {row.scheme} ({row.impl}) on {row.platform}: {row.warnings}" for row in rows if row.failed]


def _conditions(rows: Sequence[Row]) -> str:
    return " ".join(list(dict.fromkeys(Conditions.of(row).description for row in rows))[:_NAMED_MAX])


def _error_of(model: Row, board: Row) -> Change | None:
    equal = gate.on_equal_inputs(board, model)
    measured, modelled = map(typical_cycles, equal or (board, model))
    if measured is None or modelled is None:
        return None
    steady = all((row.cycles_max or 0) <= _STEADY * (row.cycles_min or 0) for row in (model, board))
    return Change(measured, modelled, doubt=None if equal or steady else "other inputs")


def model_error(rows: Sequence[Row], threshold: float | None) -> Judgement:
    pairs = comparison.pair_model_with_boards(rows)
    found = [(board, change) for model, board in pairs if (change := _error_of(model, board))]
    if not found:
        raise UsageError("the files have no operation with both modelled and measured cycles")
    headers = ["Set", "Impl.", "Board", "Operation", "Measured", "Modelled", "Model's error"]
    lines = [[r.scheme, r.impl, r.platform, r.operation, number(c.old), *_cells(c)] for r, c in found]
    document = Document([Table("The model's error", _conditions([r for r, _ in found]), headers, lines, 4, "error")])
    document.records += [labels_of(r) | {"measured": c.old, "modelled": c.new, "doubt": c.doubt} for r, c in found]
    errors = [abs(change.percent) for _, change in found if not change.doubt]
    if errors:
        document.notes.append(
            f"The model's error is {statistics.fmean(errors):.2f}% on average, at most {max(errors):.2f}%."
        )
    if doubtful := len(errors) < len(found):
        document.notes.append(
            "An error in brackets is not judged: the cycles spread, and the runs differ in -i or --seed."
        )
    document.notes += _explain(pairs) + (failures := _failures(rows))
    return Judgement(document, threshold is None or not (failures or doubtful or max(errors) > threshold))


def _verdict(changes: Mapping[str, Change]) -> str:
    found = {
        "REGRESSION": [figure for figure, change in changes.items() if change.grew],
        "NOT JUDGED": [figure for figure, change in changes.items() if change.doubt],
    }
    return "; ".join(f"{word}: {', '.join(figures)}" for word, figures in found.items() if figures)


def _typical(row: Row, changes: Mapping[str, Change]) -> Change | None:
    order = ("mean", "median") if retries(row.operation) else ("median", "mean")
    return next((changes[name] for name in order if name in changes), None)


def _speed_up(change: Change | None) -> str:
    text = speed_up_text(change.old, change.new) if change else "-"
    return f"({text})" if change and change.doubt else text


def _table(judged: Sequence[tuple[Row, Mapping[str, Change]]], for_print: bool) -> Table:
    """In print there is room for one figure of cycles, before and after."""
    platforms = len({Conditions.of(row).chip for row, _ in judged}) > 1
    figures = gate.MEMORY if for_print else gate.FIGURES
    lines = []
    for row, changes in judged:
        cycles = _typical(row, changes)
        cells = [row.scheme, row.impl, Conditions.of(row).chip if platforms else "", row.operation]
        cells += [number(cycles.old), number(cycles.new)] if cycles and for_print else ["-"] * 2
        cells += [_speed_up(cycles), *(cell for figure in figures for cell in _cells(changes.get(figure)))]
        lines.append([*cells, _verdict(changes)])
    what = "Kernel" if all(row.is_kernel for row, _ in judged) else "Operation"
    headers = ["Set", "Impl.", "Platform", what, "Old cycles", "New cycles", "Speed-up"]
    headers += [*(text for name in figures for text in (name[0].upper() + name[1:], "Change")), ""]
    caption = f"{_conditions([row for row, _ in judged])} A speed-up is the old cycles over the new: the means where"
    caption += " an operation retries, and otherwise the medians. Memory is in bytes."
    return without_empty_columns(Table("Changes from OLD to NEW", caption, headers, lines, 4, "changes"))


def _record(row: Row, changes: Mapping[str, Change]) -> dict[str, object]:
    record, cycles = labels_of(row), _typical(row, changes)
    for figure, column in gate.FIGURES.items():
        change = changes.get(figure)
        record |= {f"old_{column}": change and change.old, f"new_{column}": change and change.new}
    return record | {"speed_up": cycles and speed_up(cycles.old, cycles.new), "verdict": _verdict(changes) or "ok"}


def _summary(pairs: Sequence[Pair], judged: Sequence[tuple[Row, Mapping[str, Change]]], rules: Rules) -> list[str]:
    grown = sum(any(change.grew for change in changes.values()) for _, changes in judged)
    doubtful = sum(any(change.doubt for change in changes.values()) for _, changes in judged)
    words = " and ".join(dict.fromkeys(SOURCE_WORDS[row.cycles_source if rules.cycles else None] for row, _ in judged))
    summary = f"{grown} of {len(judged)} rows grew by more than {rules.threshold:g}% ({words} cycles)"
    notes = [summary + (f", and {doubtful} could not be judged." if doubtful else ".") + " The figures are NEW's."]
    reasons: dict[str, dict[Row, None]] = {}
    for row, changes in judged:
        for change in changes.values():
            if change.doubt or change.remark:
                reason = f"Not judged, as {change.doubt}" if change.doubt else f"Cycles judged {change.remark}"
                reasons.setdefault(reason, {})[row] = None
    return notes + [line for reason, rows in reasons.items() for line in _list(reason, list(rows))] + _explain(pairs)


def _pair(old: Sequence[Row], new: Sequence[Row], rules: Rules) -> tuple[Pairing, dict[Row, Row], list[str]]:
    """With OLD's rows under the names of their counterparts, the way back to them, and a line for each such name."""
    names = {} if rules.require_all else comparison.counterparts(old, new)
    renamed = {comparison.renamed(row, names): row for row in old if not row.failed}
    pairing = comparison.pair_rows(list(renamed), [row for row in new if not row.failed])
    mixed = any(len({a.cycles_source, b.cycles_source} - {None}) > 1 for a, b in pairing.pairs)
    if mixed or (not pairing.pairs and comparison.pair_model_with_boards([*old, *new])):
        raise UsageError("modelled and measured cycles do not compare", "--model-error shows how far the model is off")
    if not pairing.pairs and not _failures(new):
        hint = "--sets and --impl can leave one implementation in each file, and those are paired"
        if len({row.is_kernel for row in old} | {row.is_kernel for row in new}) > 1:
            hint = "a file of kernels compares with another of kernels"
        raise UsageError("the files have no set, implementation, platform and operation in common", hint)
    return pairing, renamed, [f"OLD is {a} ({b}), and NEW is {c} ({d})." for (a, b), (c, d) in names.items()]


def _finish(
    document: Document,
    pairing: Pairing,
    judged: Sequence[tuple[Row, Mapping[str, Change]]],
    new: Sequence[Row],
    rules: Rules,
) -> Judgement:
    document.notes += _summary(pairing.pairs, judged, rules) if judged else []
    document.notes += _list("Only in OLD, and not compared", pairing.only_old)
    document.notes += _list("Only in NEW, and not compared", pairing.only_new)
    faults = _list("FAILED: NEW has the set, but has lost the operation", comparison.vanished(pairing))
    unmatched = "NOT JUDGED: none of the several runs of these rows has the other file's conditions"
    faults += _list(unmatched, comparison.unmatched(pairing)) + _failures(new)
    document.notes += faults
    failed = faults or any(_verdict(changes) for _, changes in judged) or (rules.require_all and pairing.only_old)
    return Judgement(document, not failed)


def compare_rows(old: Sequence[Row], new: Sequence[Row], rules: Rules, for_print: bool) -> Judgement:
    pairing, _, notes = _pair(old, new, rules)
    judged = [(b, gate.judge(a, b, rules.threshold, rules.cycles)) for a, b in pairing.pairs]
    document = Document([_table(judged, for_print)] if judged else [], notes)
    document.records += [_record(row, changes) for row, changes in judged]
    cycles = [(row, change) for row, changes in judged if (change := _typical(row, changes))]
    if bars := [(describe(row), speed_up(c.old, c.new) or 0, _speed_up(c)) for row, c in cycles]:
        document.chart = Chart("speed-up", " ".join([*notes, _conditions([row for row, _ in cycles])]), bars)
    return _finish(document, pairing, judged, new, rules)


def compare_profiles(old: Breakdowns, new: Breakdowns, rules: Rules) -> Judgement:
    """Only an operation's total is judged, as work may move from one function to another."""
    pairing, originals, notes = _pair(list(old), list(new), rules)
    document = Document(notes=notes)
    for a, b in pairing.pairs:
        add_difference(document, a, old[originals[a]], b, new[b])
    judged = [(b, {"mean": gate.judge_total(a, b, rules.threshold)}) for a, b in pairing.pairs]
    for row, changes in judged:
        document.notes += [f"{_verdict(changes)} of {describe(row)}"] if _verdict(changes) else []
    return _finish(document, pairing, judged, list(new), rules)
