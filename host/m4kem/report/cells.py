"""Reads a row's values, as JSON holds them or as a spreadsheet has written them."""

import math
import re
from collections.abc import Mapping
from dataclasses import fields
from decimal import Decimal
from typing import Any

from ..results.rows import COLUMNS, CSV_SAMPLES, KEY_COLUMNS, Row, spreadsheet_text

TEXT_COLUMNS = {column.name for column in fields(Row) if column.type in (str, str | None)}
SOURCES = ("model", "dwt", "pqm4")
_ABSENT = ("", "null", "none", "n/a", "na", "nan", "-")
_LARGEST = 1 << 63

_WHOLE = re.compile(
    r"""\+?(?: (?P<grouped>[1-9]\d{0,2} (?P<mark>[.,'’_ ]) (?:\d{2,3}(?P=mark))* \d{3}) (?:(?!(?P=mark))[.,]0+)?
             | (?P<plain>\d+) (?:[.,]0+)? )""",
    re.VERBOSE | re.ASCII,
)
_SCIENTIFIC = re.compile(r"(\d(?:[.,]\d+)?)[eE]\+?(\d\d?)", re.ASCII)
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?) ?%?", re.ASCII)


class CellError(ValueError):
    """The caller adds the file and the line."""


def _tidy(text: str) -> str:
    return " ".join(text.split()).removeprefix("'")  # split also knows the no-break spaces


def whole_number(text: str, column: str) -> int | None:
    """Every count is whole, so a mark before three digits separates thousands."""
    if text.isascii() and text.isdigit() and len(text) < 19:
        return int(text)
    text = _tidy(text)
    if text.lower() in _ABSENT:
        return None
    if len(text) < 40:
        if match := _WHOLE.fullmatch(text):
            return int(match["plain"] or match["grouped"].replace(match["mark"], ""))
        if re.fullmatch(r"0[xX][0-9a-fA-F]+", text):
            return int(text, 16)
        if match := _SCIENTIFIC.fullmatch(text):
            if len(match[1]) - 2 < int(match[2]):
                raise CellError(f"{column} is '{text}', which has lost digits; format the column as a number")
            if (value := Decimal(text.replace(",", "."))) == int(value):
                return int(value)
    raise CellError(f"{column} is not a whole number: '{text[:40]}'")


def percentage(text: str, column: str) -> float | None:
    text = _tidy(text)
    if text.lower() in _ABSENT:
        return None
    if match := _PERCENT.fullmatch(text):
        return float(match[1].replace(",", "."))
    raise CellError(f"{column} is not a percentage: '{text[:40]}'")


def plain_text(cell: str) -> str:
    """Undoes `spreadsheet_text`."""
    return cell[1:] if spreadsheet_text(cell[1:]) == cell else cell.strip()


def from_cell(column: str, cell: str) -> str | int | float | list[int | None] | None:
    if column == CSV_SAMPLES:
        return [whole_number(part, column) for part in cell.split("/")] if _tidy(cell).lower() not in _ABSENT else None
    if column in TEXT_COLUMNS:
        return plain_text(cell) or None
    return percentage(cell, column) if column == "hash_percent" else whole_number(cell, column)


def _checked(column: str, value: object) -> object:
    if value is None:
        if column in KEY_COLUMNS:
            raise CellError(f"{column} is missing")
    elif column in TEXT_COLUMNS:
        if not isinstance(value, str) or (not value and column in KEY_COLUMNS):
            raise CellError(f"{column} must be text, and is {str(value)[:40]!r}")
    elif isinstance(value, bool) or not isinstance(value, int | float):
        raise CellError(f"{column} must be a number, and is {str(value)[:40]!r}")
    elif not 0 <= value <= (100 if column == "hash_percent" else _LARGEST):
        raise CellError(f"{column} is out of range: {str(value)[:40]}")
    elif column != "hash_percent":
        return value if isinstance(value, int) else math.floor(value + 0.5)
    return value


def _is_count(value: object) -> bool:
    return (type(value) is int and value >= 0) or (type(value) is float and value >= 0 and value.is_integer())


def make_row(values: Mapping[str, object]) -> Row:
    """Names that are not columns are passed over."""
    checked: dict[str, Any] = {column: _checked(column, values.get(column)) for column in COLUMNS}
    samples = values.get("samples") or values.get(CSV_SAMPLES) or []
    if not isinstance(samples, list) or not all(map(_is_count, samples)):
        raise CellError("samples must be a list of whole numbers")
    row = Row(**checked, samples=list(map(int, samples)))
    has_cycles = row.cycles_median is not None or row.cycles_mean is not None
    if row.cycles_source not in SOURCES and (has_cycles or row.cycles_source):
        raise CellError(f"cycles_source must be one of {', '.join(SOURCES)}, and is '{row.cycles_source or ''}'")
    return row
