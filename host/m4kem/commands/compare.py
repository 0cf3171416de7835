"""Show the change in cycles, stack, RAM and flash between two result files; exit 1 unless nothing grew."""

import argparse
import math
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import console
from ..console import number
from ..errors import UsageError
from ..firmware import catalogue
from ..report import comparison, gate
from ..report.comparison import Pair, describe
from ..report.entries import SOURCE_WORDS, typical_cycles
from ..report.gate import Change
from ..report.reading import read_results
from ..results.rows import Row, describe_warnings

DEFAULT_THRESHOLD = 1.0
_NAMED_MAX = 6
_STEADY = 1.02  # cycles whose range is within this factor hardly depend on the inputs


def _percent(text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage of 0 or more")
    return value


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", type=Path, metavar="OLD", help="the baseline")
    add("new", type=Path, metavar="NEW")
    add("--threshold", type=_percent, metavar="PERCENT", help=f"the growth allowed (default: {DEFAULT_THRESHOLD:g})")
    add("--require-all", action="store_true", help="exit 1 also if NEW lacks a set or an implementation of OLD")
    add("--memory-only", action="store_true", help="judge no cycles, as for files that have none")
    add("--model-error", action="store_true", help="set modelled cycles beside measured ones, and show the error")


def _cells(change: Change | None) -> list[str]:
    if change is None:
        return ["-"] * 2
    percent = f"{change.percent:+.2f}%" if change.new != change.old else "="
    return [number(change.new), f"({percent})" if change.doubt else percent]


def _explain(pairs: Sequence[Pair]) -> None:
    notes = catalogue.notes_on(new.scheme for _, new in pairs)
    for line in (*comparison.differing_conditions(pairs), *describe_warnings(r for p in pairs for r in p), *notes):
        console.say(line)


def _list(heading: str, rows: Sequence[Row]) -> None:
    if rows:
        names = ", ".join(map(describe, rows[:_NAMED_MAX])) + (", ..." if len(rows) > _NAMED_MAX else "")
        console.say(f"{heading} ({len(rows)}): {names}")


def _show_failures(rows: Sequence[Row]) -> bool:
    failures = [row for row in rows if row.failed]
    for row in failures:
        console.say(f"FAILED: {row.scheme} ({row.impl}) on {row.platform}: {row.warnings}")
    return bool(failures)


def _error_of(model: Row, board: Row) -> Change | None:
    equal = gate.on_equal_inputs(board, model)
    measured, modelled = map(typical_cycles, equal or (board, model))
    if measured is None or modelled is None:
        return None
    steady = all((row.cycles_max or 0) <= _STEADY * (row.cycles_min or 0) for row in (model, board))
    return Change(measured, modelled, doubt=None if equal or steady else "other inputs")


def _model_error(rows: Sequence[Row], threshold: float | None) -> int:
    pairs = comparison.pair_model_with_boards(rows)
    found = [(board, change) for model, board in pairs if (change := _error_of(model, board))]
    if not found:
        raise UsageError("the files have no operation with both modelled and measured cycles")
    headers = ["set", "impl", "board", "operation", "measured", "modelled", "model's error"]
    table = ([r.scheme, r.impl, r.platform, r.operation, number(c.old), *_cells(c)] for r, c in found)
    console.show_table(headers, table, (4, 5, 6))
    errors = [abs(change.percent) for _, change in found if not change.doubt]
    if errors:
        console.say(f"\nThe model's error is {statistics.fmean(errors):.2f}% on average, at most {max(errors):.2f}%.")
    if doubtful := len(errors) < len(found):
        console.say("An error in brackets is not judged: the cycles spread, and the runs differ in -i or --seed.")
    _explain(pairs)
    failed = _show_failures(rows)
    return int(threshold is not None and (failed or doubtful or max(errors) > threshold))


def _verdict(changes: Mapping[str, Change]) -> str:
    found = {
        "REGRESSION": [figure for figure, change in changes.items() if change.grew],
        "NOT JUDGED": [figure for figure, change in changes.items() if change.doubt],
    }
    return "; ".join(f"{word}: {', '.join(figures)}" for word, figures in found.items() if figures)


def _gate(pairs: Sequence[Pair], threshold: float, cycles: bool) -> bool:
    """Show the table, and return whether every row passed."""
    judged = [(new, gate.judge(old, new, threshold, cycles)) for old, new in pairs]
    figures = gate.FIGURES if cycles else gate.MEMORY
    headers = ["set", "impl", "platform", "operation", *(text for name in figures for text in (name, "change")), ""]
    table = []
    reasons: dict[str, dict[Row, None]] = {}
    for row, changes in judged:
        cells = [cell for figure in figures for cell in _cells(changes.get(figure))]
        table.append([row.scheme, row.impl, row.platform, row.operation, *cells, _verdict(changes)])
        for change in changes.values():
            if change.doubt or change.remark:
                reason = f"Not judged, as {change.doubt}" if change.doubt else f"Cycles judged {change.remark}"
                reasons.setdefault(reason, {})[row] = None
    console.show_table(headers, table, range(4, len(headers) - 1))

    grown = sum(any(change.grew for change in changes.values()) for _, changes in judged)
    doubtful = sum(any(change.doubt for change in changes.values()) for _, changes in judged)
    sources = " and ".join(dict.fromkeys(SOURCE_WORDS[new.cycles_source if cycles else None] for _, new in pairs))
    summary = f"\n{grown} of {len(pairs)} rows grew by more than {threshold:g}% ({sources} cycles)"
    console.say(summary + (f", and {doubtful} could not be judged." if doubtful else ".") + " The figures are NEW's.")
    for reason, rows in reasons.items():
        _list(reason, list(rows))
    _explain(pairs)
    return not grown and not doubtful


def run(options: argparse.Namespace) -> int:
    old, new = read_results([options.old]), read_results([options.new])
    if options.model_error:
        return _model_error([*old, *new], options.threshold)
    pairing = comparison.pair_rows([row for row in old if not row.failed], [row for row in new if not row.failed])
    pairs = pairing.pairs
    mixed = any(len({a.cycles_source, b.cycles_source} - {None}) > 1 for a, b in pairs)
    if mixed or (not pairs and comparison.pair_model_with_boards([*old, *new])):
        raise UsageError("modelled and measured cycles do not compare", "--model-error shows how far the model is off")
    if not pairs and not any(row.failed for row in new):
        raise UsageError("the files have no set, implementation, platform and operation in common")

    threshold = DEFAULT_THRESHOLD if options.threshold is None else options.threshold
    passed = bool(pairs) and _gate(pairs, threshold, cycles=not options.memory_only)
    _list("Only in OLD, and not compared", pairing.only_old)
    _list("Only in NEW, and not compared", pairing.only_new)
    vanished, unmatched = comparison.vanished(pairing), comparison.unmatched(pairing)
    _list("FAILED: NEW has the set, but has lost the operation", vanished)
    _list("NOT JUDGED: none of the several runs of these rows has the other file's conditions", unmatched)
    failed = _show_failures(new)
    return int(not passed or failed or bool(vanished or unmatched or (options.require_all and pairing.only_old)))
