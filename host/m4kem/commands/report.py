"""Turn result files into a table, a page or a list of what fits a chip."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import console, files
from ..campaign import outputs
from ..errors import UsageError, suggestion
from ..firmware import catalogue
from ..firmware.sources import shipped_root
from ..kinds.kem import KemKind
from ..report import markup, pqm4, tables
from ..report.entries import gather
from ..report.reading import read_results
from ..results.rows import FAILED, Row, describe_warnings, to_csv, to_json

FORMATS = ("text", "csv", "json", "pqm4-csv", "md", "latex", "html", "svg")
_BY_SUFFIX = {".tex": "latex", ".htm": "html"} | {f".{name}": name for name in ("csv", "json", "md", "html", "svg")}
_QUANTITY = r"([0-9]{1,12}(?:\.[0-9]{1,9})?) ?([kmg]?)"


def _bytes(text: str) -> int:
    match = re.fullmatch(_QUANTITY + "(?:i?b)?", text.strip().lower())
    if match is None or ("." in match[1] and not match[2]) or not float(match[1]):
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 16K or 16384")
    return int(float(match[1]) * 1024 ** " kmg".index(match[2] or " "))


def _hertz(text: str) -> float:
    match = re.fullmatch(_QUANTITY + "(hz)?", text.strip().lower())
    if match is None or not float(match[1]):
        raise argparse.ArgumentTypeError(f"'{text}' is not a clock such as 64MHz")
    unit = match[2] or ("m" if float(match[1]) < 1000 and not match[3] else " ")
    return float(match[1]) * 1000.0 ** " kmg".index(unit)


def _names(text: str) -> list[str]:
    return text.split(",")


def configure(parser: argparse.ArgumentParser) -> None:
    def add_list(*flags: str, text: str) -> None:
        parser.add_argument(*flags, type=_names, action="extend", default=[], metavar="A,B", help=text)

    add = parser.add_argument
    add("results", nargs="*", type=Path, metavar="RESULTS", help="JSON or CSV (default: the published benchmarks.csv)")
    add("--format", choices=FORMATS, help="default: by the suffix of --output, or else text")
    add("--output", type=Path, metavar="FILE", help="default: standard output")
    add("--fits", type=_bytes, metavar="BYTES", help="list what fits this much RAM, such as 16K (K is 1024)")
    add("--clock", type=_hertz, metavar="HZ", help="show times at this clock, such as 64MHz")
    add_list("--operations", "--operation", text="keep these operations, such as encaps")
    add_list("--sets", text="keep these sets, schemes or globs")
    add_list("--impl", text="keep these implementations")


def _keep(rows: list[Row], column: str, wanted: Sequence[str]) -> list[Row]:
    present = list(dict.fromkeys(getattr(row, column) for row in rows))
    for name in wanted:
        if name not in present:
            hint = suggestion(name, present) or f"they have: {' '.join(present[:20])}"
            raise UsageError(f"the results have no {column} '{name}'", hint)
    kept = {*wanted, FAILED} if column == "operation" else wanted  # a failure is one of every operation
    return [row for row in rows if getattr(row, column) in kept] if wanted else rows


def _select(rows: list[Row], options: argparse.Namespace) -> list[Row]:
    if options.sets:
        known = catalogue.families({**catalogue.library_sets(), **catalogue.scheme_sets()})
        groups = {row.scheme: known.get(row.scheme, row.scheme) for row in rows}
        chosen = set(catalogue.select(groups, options.sets))
        rows = [row for row in rows if row.scheme in chosen]
    return _keep(_keep(rows, "impl", options.impl), "operation", options.operations)


def _pqm4_csv(rows: Sequence[Row]) -> str:
    entries = [entry for entry in gather(rows, KemKind.operations) if len(entry.rows) == len(KemKind.operations)]
    if not entries:
        raise UsageError("pqm4's format needs all of keygen, encaps and decaps, and no implementation has them")
    if len({(entry.first.scheme, entry.first.impl) for entry in entries}) < len(entries):
        message = "an implementation has several runs or platforms, which pqm4's format cannot tell apart"
        raise UsageError(message, "write one file for each run")
    if any(entry.first.cycles_source == "model" for entry in entries):
        console.note("these cycles are modelled, which pqm4's format cannot say: say so wherever it goes", "warning")
    if left_out := len(rows) - len(KemKind.operations) * len(entries):
        console.note(f"{left_out} rows are left out: pqm4's format has only whole KEMs", "warning")
    for line in describe_warnings(rows):
        console.note(line, "pqm4's format cannot hold this")
    return pqm4.render(entries)


def _plot(rows: Sequence[Row]) -> str:
    from ..report import plots

    drawn = plots.draw(plots.choose(rows)[0])
    if not drawn:
        raise UsageError("the results have no KEM cycles to plot")
    return drawn[0].svg


def _render(form: str, rows: Sequence[Row], options: argparse.Namespace) -> str:
    if options.fits:
        operations = list(dict.fromkeys(options.operations)) or list(KemKind.operations)
        document = tables.fits_document(rows, options.fits, operations, options.clock)
        if not document.tables:
            raise UsageError(f"no implementation has the RAM of all of {', '.join(operations)}", "see --operations")
        fitting = (entry for entry in gather(rows, operations) if tables.fits(entry, operations, options.fits))
        rows = [row for entry in fitting for row in entry.rows.values()]
    data_formats = {"csv": to_csv, "json": to_json, "pqm4-csv": _pqm4_csv, "svg": _plot}
    if form in data_formats:
        return data_formats[form](rows)
    if not options.fits:
        document = tables.result_document(rows, options.clock)
    if form == "html":
        from ..report import page

        return page.to_html(document, rows)
    return {"text": markup.to_text, "md": markup.to_markdown, "latex": markup.to_latex}[form](document)


def run(options: argparse.Namespace) -> int:
    output, paths = options.output, options.results or [shipped_root() / "benchmarks.csv"]
    outputs.check_outputs({"--output": output}, paths)
    rows = _select(read_results(paths), options)
    form = options.format or (_BY_SUFFIX.get(output.suffix.lower(), "text") if output else "text")
    text = _render(form, rows, options)
    if output:
        files.write_text(output, text)
    else:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
    return 0
