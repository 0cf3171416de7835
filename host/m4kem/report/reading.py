"""Reads result files: our JSON, our CSV in the ways that spreadsheets save it, and pqm4's CSV. And profiles."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

from ..errors import UsageError
from ..files import read_text
from ..results.rows import COLUMNS, CSV_SAMPLES, FAILED, FORMAT, KEY_COLUMNS, Row
from . import pqm4
from .cells import CellError, from_cell, make_row
from .profiles import Breakdowns, parse_profile

FILE_MAX = 64 << 20
_DELIMITERS = ",;\t|"
_WORKBOOKS = "PK\x03\x04", "\xd0\xcf\x11\xe0"
_TITLE_LINES_MAX = 50

Lines = Iterator[tuple[int, list[str]]]
Item = TypeVar("Item")


def read_results(paths: Sequence[Path]) -> list[Row]:
    """The rows of all the files. Only a row that is the same in every column is dropped as a repeat."""
    return list(dict.fromkeys(row for path in paths for row in parse_results(read_text(path, FILE_MAX), path)))


def read_files(paths: Sequence[Path]) -> tuple[list[list[Row]], list[Breakdowns]]:
    """The rows of each file, or else the profiles of each."""
    found = [_parse(read_text(path, FILE_MAX), path) for path in paths]
    rows = {index: each for index, each in enumerate(found) if isinstance(each, list)}
    profiles = {index: each for index, each in enumerate(found) if isinstance(each, dict)}
    if rows and profiles:
        message = f"{paths[min(profiles)]} is a profile, and {paths[min(rows)]} holds results"
        raise UsageError(message, "profiles go only with other profiles")
    return list(rows.values()), list(profiles.values())


def parse_results(text: str, path: Path) -> list[Row]:
    if isinstance(found := _parse(text, path), dict):
        raise UsageError(f"{path} is a profile, and not a result file")
    return found


def _parse(text: str, path: Path) -> list[Row] | Breakdowns:
    if text.startswith(_WORKBOOKS):
        raise UsageError(f"{path} is a workbook or an archive", "save the sheet as CSV")
    text = text.removesuffix("\x1a")
    found = _parse_json(text, path) if text.lstrip().startswith(("{", "[")) else _parse_csv(text, path)
    if not found:
        raise UsageError(f"{path} holds no results")
    return found


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError("an object has the same name twice")
    return found


def _each(objects: Sequence[object], parse: Callable[[Mapping[str, object]], Item], place: str) -> Iterator[Item]:
    for number, values in enumerate(objects, start=1):
        try:
            if not isinstance(values, dict):
                raise CellError("expected an object")
            yield parse(values)
        except CellError as error:
            raise UsageError(f"{place} {number}: {error}") from None


def _parse_json(text: str, path: Path) -> list[Row] | Breakdowns:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid JSON: {error}") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is int and version > FORMAT:
        raise UsageError(f"{path} has format {version}, and this m4kem reads format {FORMAT}", "upgrade m4kem")
    if version == FORMAT and isinstance(document.get("profiles"), list):
        return dict(_each(document["profiles"], parse_profile, f"{path}, profile"))
    if version != FORMAT or version is True or not isinstance(document.get("results"), list):
        raise UsageError(f'{path} is not a result file: expected {{"format": {FORMAT}, "results": [...]}}')
    if not isinstance(failures := document.get(FAILED, []), list):
        raise UsageError(f'{path}: "{FAILED}" must be a list')
    return list(_each([*document["results"], *failures], make_row, f"{path}, result"))


def _lines(text: str, delimiter: str, path: Path) -> Lines:
    """Each row that is not empty, with the number of the line on which it starts."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(f"{path}, line {start}: not valid CSV: {error}") from None


def _column_names(cells: Sequence[str]) -> list[str]:
    return ["_".join(cell.strip("\ufeff").lower().split()) for cell in cells]


def _find_heading(text: str, path: Path) -> tuple[list[str], Lines]:
    """The heading under the delimiter that gives one, and the lines below it."""
    nearest = 0, 1, list(KEY_COLUMNS)
    for delimiter in _DELIMITERS:
        lines = _lines(text, delimiter, path)
        try:
            for number, cells in islice(lines, _TITLE_LINES_MAX):
                missing = [column for column in KEY_COLUMNS if column not in _column_names(cells)]
                if not missing or (len(cells) > 1 and cells[0].strip() in pqm4.SECTIONS):
                    return cells, lines
                nearest = max(nearest, (len(KEY_COLUMNS) - len(missing), number, missing), key=lambda each: each[0])
        except UsageError:
            continue  # the quotes do not fit this delimiter
    message = f"{path}, line {nearest[1]}: expected a heading, but found no column {', '.join(nearest[2])}"
    raise UsageError(message, "a result file is m4kem's JSON or CSV, or pqm4's benchmarks.csv")


def _parse_csv(text: str, path: Path) -> list[Row]:
    if not text.strip():
        raise UsageError(f"{path} is empty")
    heading, lines = _find_heading(text, path)
    if heading[0].strip() in pqm4.SECTIONS:
        return pqm4.parse(heading[0].strip(), lines, path)
    names = _column_names(heading)
    if repeated := [column for column in COLUMNS if names.count(column) > 1]:
        raise UsageError(f"{path}: the heading has the column {repeated[0]} twice")
    known = [(index, name) for index, name in enumerate(names) if name in (*COLUMNS, CSV_SAMPLES)]
    rows = []
    for number, cells in lines:
        try:
            # An unquoted separator pushes cells to the right, and the last columns are often empty.
            shifted = len(cells) > len(names) and (not cells[len(names) - 1] or "".join(cells[len(names) :]).strip())
            if len(cells) <= known[-1][0] or shifted:
                raise CellError(f"the row has {len(cells)} cells, and the heading {len(names)}")
            if cells[known[0][0]] != heading[known[0][0]] or _column_names(cells) != names:  # files joined with cat
                rows.append(make_row({name: from_cell(name, cells[index]) for index, name in known}))
        except CellError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
    return rows
