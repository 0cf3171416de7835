"""What a report says, as plain text that every format renders in its own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .needs import Needs


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int  # those after them hold numbers, but for one that has no heading
    label: str = ""  # for references to it
    needs: Sequence[Needs] = ()  # of each row, for the page's filters

    @property
    def numeric(self) -> list[int]:
        return [index for index, header in enumerate(self.headers) if index >= self.text_columns and header]


class Chart(NamedTuple):
    """One bar for each line of a table."""

    axis: str
    caption: str
    bars: Sequence[tuple[str, float, str]]  # a name, a length, and that as text


@dataclass
class Document:
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    chart: Chart | None = None
    records: list[Mapping[str, object]] = field(default_factory=list)  # its figures, where they are not result rows


def with_columns(table: Table, columns: Sequence[int], **changes: str) -> Table:
    """A narrower table."""
    rows = [[cells[index] for index in columns] for cells in table.rows]
    texts = {"title": table.title, "caption": table.caption, "label": table.label} | changes
    headers, text_columns = [table.headers[i] for i in columns], sum(i < table.text_columns for i in columns)
    return Table(texts["title"], texts["caption"], headers, rows, text_columns, texts["label"], table.needs)


def without_empty_columns(table: Table) -> Table:
    used = [i for i in range(len(table.headers)) if any(cells[i] not in ("", "-") for cells in table.rows)]
    return with_columns(table, used)
