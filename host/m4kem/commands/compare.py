"""Show the change in cycles, RAM and flash between two result files; exit 1 on a regression."""

import argparse
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

from .. import catalogue, console
from ..console import number
from ..errors import UsageError
from ..report import comparison
from ..report.comparison import Change, Pair
from ..report.entries import SOURCE_WORDS
from ..report.reading import read_results
from ..results import Row

DEFAULT_THRESHOLD = 1.0
_NAMED_MAX = 6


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
    add("--require-all", action="store_true", help="exit 1 also if NEW lacks a row of OLD")
    add("--model-error", action="store_true", help="set modelled cycles beside measured ones, and show the error")


def _cells(change: Change | None) -> list[str]:
    if change is None:
        return ["-"] * 3
    percent = f"{change.percent:+.2f}%" if change.new != change.old else "="
    return [number(change.old), number(change.new), percent if change.judged else f"({percent})"]


def _model_error(rows: Sequence[Row], threshold: float | None) -> int:
    pairs = comparison.pair_model_with_boards(rows)
    found = [(board, change) for model, board in pairs if (change := comparison.cycle_change(board, model))]
    if not found:
        raise UsageError("the files have no operation with both modelled and measured cycles")
    headers = ["set", "impl", "board", "operation", "measured", "modelled", "model's error"]
    console.show_table(headers, ([r.scheme, r.impl, r.platform, r.operation, *_cells(c)] for r, c in found), (4, 5, 6))
    errors = [abs(change.percent) for _, change in found if change.judged]
    if errors:
        console.say(f"\nThe model's error is {statistics.fmean(errors):.2f}% on average, at most {max(errors):.2f}%.")
    _explain(pairs, [change for _, change in found])
    return int(threshold is not None and any(error > threshold for error in errors))


def _explain(pairs: Sequence[Pair], changes: Sequence[Change]) -> None:
    for line in comparison.differing_conditions(pairs):
        console.say(line)
    for line in catalogue.notes_on(new.scheme for _, new in pairs):
        console.say(line)
    if not all(change.judged for change in changes):
        console.say("A change in brackets is not judged: the cycles spread, and the runs differ in their iterations.")


def _list_unpaired(side: str, rows: Sequence[Row]) -> None:
    if rows:
        names = ", ".join(map(comparison.describe, rows[:_NAMED_MAX])) + (", ..." if len(rows) > _NAMED_MAX else "")
        console.say(f"Only in {side}, and not compared ({len(rows)}): {names}")


def run(options: argparse.Namespace) -> int:
    old, new = read_results([options.old]), read_results([options.new])
    if options.model_error:
        return _model_error([*old, *new], options.threshold)
    pairs, only_old, only_new = comparison.pair_rows(old, new)
    mixed = any(len({a.cycles_source, b.cycles_source} - {None}) > 1 for a, b in pairs)
    if mixed or (not pairs and comparison.pair_model_with_boards([*old, *new])):
        raise UsageError("modelled and measured cycles do not compare", "--model-error shows how far the model is off")
    if not pairs:
        raise UsageError("the files have no set, implementation, platform and operation in common")

    threshold = DEFAULT_THRESHOLD if options.threshold is None else options.threshold
    every_change: list[Change] = []
    table, regressions = [], 0
    for before, after in pairs:
        changes = {change.figure: change for change in comparison.changes(before, after)}
        worse = [figure for figure, change in changes.items() if change.exceeds(threshold)]
        figures = [cell for figure in ("cycles", "RAM", "flash") for cell in _cells(changes.get(figure))]
        verdict = f"REGRESSION: {', '.join(worse)}" if worse else ""
        table.append([after.scheme, after.impl, after.platform, after.operation, *figures, verdict])
        every_change += changes.values()
        regressions += bool(worse)
    if not any(change.judged for change in every_change):
        raise UsageError("the rows in common have no figure to compare")
    headers = [text for figure in ("cycles", "RAM", "flash") for text in (f"old {figure}", "new", "change")]
    console.show_table(["set", "impl", "platform", "operation", *headers, ""], table, range(4, 13))
    sources = " and ".join(dict.fromkeys(SOURCE_WORDS[after.cycles_source] for _, after in pairs))
    console.say(f"\n{regressions} of {len(pairs)} rows grew by more than {threshold:g}% ({sources} cycles).")
    _explain(pairs, every_change)
    _list_unpaired("OLD", only_old)
    _list_unpaired("NEW", only_new)
    return int(regressions > 0 or bool(options.require_all and only_old))
