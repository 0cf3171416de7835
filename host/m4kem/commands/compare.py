"""Show the change between two result, kernel or profile files; exit 1 unless nothing grew."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from ..campaign import outputs
from ..errors import UsageError
from ..report import changes, markup
from ..report.profiles import grouped
from ..report.reading import read_files
from ..results.rows import Row
from ._reports import FOR_PRINT, add_report_options, format_of, render, select_rows, write

DEFAULT_THRESHOLD = 1.0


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
    add_report_options(parser)


def _selected(files: Sequence[Sequence[Row]], options: argparse.Namespace) -> list[list[Row]]:
    """A name need only be in one of the files."""
    kept = set(select_rows([row for rows in files for row in rows], options))
    return [[row for row in rows if row in kept] for rows in files]


def _judge(options: argparse.Namespace) -> changes.Judgement:
    rows, profiles = read_files([options.old, options.new])
    threshold = DEFAULT_THRESHOLD if options.threshold is None else options.threshold
    rules = changes.Rules(threshold, not options.memory_only, options.require_all)
    if profiles:
        if options.memory_only or options.model_error:
            raise UsageError("a profile has only modelled cycles", "--memory-only and --model-error need results")
        chosen = zip(profiles, _selected([list(file) for file in profiles], options), strict=True)
        before, after = grouped([{row: file[row] for row in kept} for file, kept in chosen], options.group)
        return changes.compare_profiles(before, after, rules)
    if options.group:
        raise UsageError("--group is for the files of m4kem profile --json")
    old, new = _selected(rows, options)
    if options.model_error:
        return changes.model_error([*old, *new], options.threshold)
    return changes.compare_rows(old, new, rules, format_of(options) in FOR_PRINT)


def run(options: argparse.Namespace) -> int:
    outputs.check_outputs({"--output": options.output}, [options.old, options.new])
    document, passed = _judge(options)
    if options.output:  # a log should still say why the command failed
        write(markup.to_text(document), None)
    write(render(document, options, "changes"), options.output)
    return int(not passed)
