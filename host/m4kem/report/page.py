"""Renders a document and its plots as one HTML page that loads nothing."""

import html
from collections.abc import Sequence
from importlib.resources import files

from ..results.rows import Row
from . import plots
from .markup import one_line
from .tables import Document, Table


def _text(text: str) -> str:
    return html.escape(one_line(text))


def _table(table: Table) -> str:
    def row(cells: Sequence[str], template: str) -> str:
        kinds = ["" if index < table.text_columns else ' class="n"' for index in range(len(cells))]
        return (
            f"<tr>{''.join(template.format(kind, _text(cell)) for kind, cell in zip(kinds, cells, strict=True))}</tr>"
        )

    heading = row(table.headers, '<th scope="col"{}><button type="button">{}</button></th>')
    body = "\n".join(row(cells, "<td{}>{}</td>") for cells in table.rows)
    return (
        f'<h2>{_text(table.title)}</h2>\n<p class="conditions">{_text(table.caption)}</p>\n'
        f'<div class="wide"><table><thead>{heading}</thead><tbody>\n{body}\n</tbody></table></div>'
    )


def to_html(document: Document, rows: Sequence[Row]) -> str:
    parts = [*map(_table, document.tables), *(f'<p class="conditions">{_text(note)}</p>' for note in document.notes)]
    entries, left_out = plots.choose(rows)
    if left_out:
        parts.append(f"<p>The plots show the first {len(entries)} implementations and leave out {left_out:,}.</p>")
    for plot in plots.draw(entries):
        parts.append(f'<h2>{_text(plot.title)}</h2>\n<div class="wide">{plot.svg}</div>')
    return files(__package__).joinpath("page.html").read_text(encoding="utf-8").replace("<!--body-->", "\n".join(parts))
