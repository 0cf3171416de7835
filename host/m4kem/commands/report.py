"""Turn result, kernel or profile files into tables, a page, or a list of what fits a chip."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from .. import console
from ..campaign import outputs
from ..errors import UsageError
from ..firmware.sources import shipped_root
from ..kinds import KINDS
from ..report import pqm4
from ..report.baseline import Baseline
from ..report.chooser import Limits, choose
from ..report.entries import by_kind
from ..report.needs import is_set_aside
from ..report.profiles import Breakdowns, grouped, profile_document
from ..report.reading import read_files
from ..report.tables import View, result_document
from ..results.rows import Row, describe_warnings, to_csv, to_json
from ._reports import FOR_PRINT, FORMATS, add_report_options, format_of, render, select_rows, sets_matching, write

_QUANTITY = r"([0-9]{1,12}(?:\.[0-9]{1,9})?) ?([kmg]?)"
_PUBLISHED_PLATFORM = "qemu"  # the one that has every set


def _bytes(text: str) -> int:
    match = re.fullmatch(_QUANTITY + "(?:i?b)?", re.sub(r",(?=[0-9]{3}\b)", "", text.strip().lower()))
    if match is None or ("." in match[1] and not match[2]) or not float(match[1]):
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 16K or 16384")
    return max(1, int(float(match[1]) * 1024 ** " kmg".index(match[2] or " ")))


def _hertz(text: str) -> float:
    match = re.fullmatch(_QUANTITY + "(hz)?", text.strip().lower())
    if match is None or not float(match[1]):
        raise argparse.ArgumentTypeError(f"'{text}' is not a clock such as 64MHz")
    unit = match[2] or ("m" if float(match[1]) < 1000 and not match[3] else " ")
    return float(match[1]) * 1000.0 ** " kmg".index(unit)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", nargs="*", type=Path, metavar="RESULTS", help="JSON or CSV (default: the published benchmarks.csv)")
    add_report_options(parser, (*FORMATS, "pqm4-csv"))
    add("--kind", choices=KINDS, help="keep this kind")
    add("--baseline", metavar="NAME", help="add ratios to an implementation, a set, or SET:IMPL")
    add("--clock", type=_hertz, metavar="HZ", help="show times at this clock, such as 64MHz")
    add("--fits", type=_bytes, metavar="BYTES", help="list what fits this much RAM, such as 16K (K is 1024)")
    add("--flash", type=_bytes, metavar="BYTES", help="list what fits this much flash")
    add("--level", type=int, choices=range(1, 6), metavar="N", help="list what has at least this NIST level")
    add("--no-fpu", action="store_true", help="list what runs without an FPU")


def _pqm4_csv(rows: Sequence[Row]) -> str:
    entries = pqm4.whole_entries(rows)
    if not entries:
        raise UsageError("pqm4's format needs all three operations of a KEM or a signature, and nothing has them")
    if len({(entry.first.scheme, entry.first.impl) for entry in entries}) < len(entries):
        message = "an implementation has several runs or platforms, which pqm4's format cannot tell apart"
        raise UsageError(message, "write one file for each run, or choose with --platform")
    if any(entry.first.cycles_source == "model" for entry in entries):
        console.note("these cycles are modelled, which pqm4's format cannot say: say so wherever it goes", "warning")
    if left_out := len(rows) - sum(len(entry.rows) for entry in entries):
        console.note(f"{left_out} rows are left out: pqm4's format has only whole KEMs and signatures", "warning")
    firsts = (entry.first for entry in entries)
    if unsplit := [f"{row.scheme} ({row.impl})" for row in firsts if row.flash_bytes and not row.scheme_flash_bytes]:
        console.note(f"the size of {len(unsplit)} of them, such as {unsplit[0]}, includes the hashes, unlike pqm4's")
    for line in describe_warnings(rows):
        console.note(line, "pqm4's format cannot hold this")
    return pqm4.render(entries)


def _named(rows: Sequence[Row], patterns: Sequence[str]) -> set[str]:
    """A scheme or a glob does not name the sets that the chooser leaves out, unless it matches no other."""
    matches = (sets_matching(rows, [pattern]) for pattern in patterns)
    return {name for names in matches if all(map(is_set_aside, names)) for name in names}


def _of_rows(everything: Sequence[Row], limits: Limits, options: argparse.Namespace) -> str:
    form, rows = format_of(options), select_rows(everything, options)
    if options.group:
        raise UsageError("--group is for the files of m4kem profile --json")
    if options.kind:
        if not (of_kind := by_kind(rows, everything).get(KINDS[options.kind])):
            raise UsageError(f"the results have nothing of the kind {options.kind}")
        rows = of_kind + [row for row in rows if row.failed]
    choosing = limits != Limits()
    if choosing and options.baseline:
        raise UsageError("--baseline is for tables of results, and not for a list of what fits")
    if not options.results and not options.platform and (choosing or form in ("svg", "pqm4-csv")):
        rows = [row for row in rows if row.platform == _PUBLISHED_PLATFORM]
    baseline = Baseline(options.baseline, everything) if options.baseline else None
    view = View(everything, options.clock, baseline, form in FOR_PRINT)

    data_formats = {"csv": to_csv, "json": to_json, "pqm4-csv": _pqm4_csv}
    if not choosing:
        if form in data_formats:
            return data_formats[form](rows)
        return render(result_document(rows, view), options, "", rows, everything)
    document, rows, remarks = choose(rows, limits, options.operations, _named(everything, options.sets), view)
    for line in remarks if form in (*data_formats, "svg") or options.output else ():
        console.note(line)
    return data_formats[form](rows) if form in data_formats else render(document, options, "", rows, everything)


def _of_profiles(profiles: Breakdowns, limits: Limits, options: argparse.Namespace) -> str:
    if limits != Limits() or options.baseline or options.clock or options.kind or format_of(options) == "pqm4-csv":
        hint = (
            "limits, --kind, --clock, --baseline and pqm4's format need the file of bench; compare takes two profiles"
        )
        raise UsageError("a profile has only the cycles of functions", hint)
    (kept,) = grouped([{row: profiles[row] for row in select_rows(list(profiles), options)}], options.group)
    return render(profile_document(kept), options, "functions")


def run(options: argparse.Namespace) -> int:
    paths = options.results or [shipped_root() / "benchmarks.csv"]
    outputs.check_outputs({"--output": options.output}, paths)
    limits = Limits(options.fits, options.flash, options.level, options.no_fpu)
    rows, profiles = read_files(paths)
    if profiles:
        text = _of_profiles({row: each for file in profiles for row, each in file.items()}, limits, options)
    else:
        text = _of_rows(list(dict.fromkeys(row for file in rows for row in file)), limits, options)
    write(text, options.output)
    return 0
