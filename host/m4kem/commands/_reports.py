"""What `report` and `compare` share: choosing rows, and writing a document in a format."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .. import console, files
from ..errors import UsageError, suggestion
from ..firmware import catalogue
from ..report import markup
from ..report.document import Document
from ..report.profiles import Group
from ..results.rows import FAILED, FORMAT, Row, csv_text

FORMATS = ("text", "csv", "json", "md", "latex", "html", "svg")
FOR_PRINT = ("md", "latex")
_BY_SUFFIX = {".tex": "latex", ".htm": "html"} | {f".{name}": name for name in ("csv", "json", "md", "html", "svg")}


def _group(text: str) -> Group:
    name, _, patterns = text.rpartition("=")
    if not all(patterns.split(",")):
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=GLOB, such as 'basemul=*basemul*'")
    return Group(name or patterns, patterns.split(","))


def add_report_options(parser: argparse.ArgumentParser, formats: Sequence[str] = FORMATS) -> None:
    def add_list(*flags: str, text: str) -> None:
        add(*flags, type=lambda names: names.split(","), action="extend", default=[], metavar="A,B", help=text)

    add = parser.add_argument
    add("--format", choices=formats, help="default: by the suffix of --output, or else text")
    add("--output", type=Path, metavar="FILE", help="default: standard output")
    add_list("--operations", "--operation", text="keep these operations or kernels, such as encaps")
    add_list("--sets", text="keep these sets, schemes or globs")
    add_list("--impl", text="keep these implementations")
    add_list("--platform", text="keep these platforms")
    group_help = "in profiles, count the functions that match as one; may be repeated"
    add("--group", type=_group, action="append", default=[], metavar="NAME=GLOB,...", help=group_help)


def format_of(options: argparse.Namespace) -> str:
    by_suffix = _BY_SUFFIX.get(options.output.suffix.lower(), "text") if options.output else "text"
    return str(options.format or by_suffix)


def _keep(rows: Sequence[Row], column: str, wanted: Sequence[str]) -> list[Row]:
    present = list(dict.fromkeys(getattr(row, column) for row in rows))
    for name in wanted:
        if name not in present:
            hint = suggestion(name, present) or f"they have: {' '.join(present[:20])}"
            raise UsageError(f"the results have no {column} '{name}'", hint)
    kept = {*wanted, FAILED} if column == "operation" else wanted  # a failure is one of every operation
    return [row for row in rows if not wanted or getattr(row, column) in kept]


def sets_matching(rows: Sequence[Row], patterns: Sequence[str]) -> list[str]:
    known = catalogue.families({**catalogue.library_sets(), **catalogue.scheme_sets()})
    return catalogue.select({row.scheme: known.get(row.scheme, row.scheme) for row in rows}, patterns)


def select_rows(rows: Sequence[Row], options: argparse.Namespace) -> list[Row]:
    if options.sets:
        chosen = set(sets_matching(rows, options.sets))
        rows = [row for row in rows if row.scheme in chosen]
    rows = _keep(_keep(rows, "platform", options.platform), "impl", options.impl)
    return _keep(rows, "operation", options.operations)


def _records(document: Document, form: str, key: str) -> str:
    for line in document.notes:
        console.note(line)
    if form == "csv":
        return csv_text(
            [list(record) for record in document.records[:1]] + [list(r.values()) for r in document.records]
        )
    return json.dumps({"format": FORMAT, key: document.records}, indent=1) + "\n"


def render(
    document: Document, options: argparse.Namespace, key: str, rows: Sequence[Row] = (), among: Sequence[Row] = ()
) -> str:
    """`key` names the document's records in JSON. `rows` are plotted, and have their kinds from `among`."""
    form = format_of(options)
    if form in ("csv", "json"):
        return _records(document, form, key)
    if form == "latex":
        return markup.to_latex(document, options.output.stem if options.output else "m4kem")
    if form not in ("html", "svg"):
        writers: dict[str, Callable[[Document], str]] = {"text": markup.to_text, "md": markup.to_markdown}
        return writers[form](document)
    from ..report import page, plots  # matplotlib takes long to load

    drawn = plots.draw(rows, among, document.chart, first_only=form == "svg")
    if form == "html":
        return page.to_html(document, drawn)
    if not drawn:
        raise UsageError("there are no cycles to plot")
    return drawn[0].tagged(lambda _: "")


def write(text: str, output: Path | None) -> None:
    if output:
        files.write_text(output, text)
    else:
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
