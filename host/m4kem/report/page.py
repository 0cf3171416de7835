"""Renders a document and its plots as one HTML page that loads nothing."""

import html
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from .document import Document, Table
from .markup import one_line
from .needs import Needs
from .plots import Plot


def _text(text: str) -> str:
    return html.escape(one_line(text))


def attributes(needs: Needs) -> str:
    """What the page's filters go by. One that is missing is not known, and meets no limit."""
    values = {"chip": needs.chip, "ram": needs.ram.most, "flash": needs.flash.most, "level": needs.level}
    values |= {"fpu": None if needs.fpu is None else int(needs.fpu), "aside": 1 if needs.set_aside else None}
    return "".join(f' data-{name}="{_text(str(value))}"' for name, value in values.items() if value is not None)


def _table(table: Table) -> str:
    numeric = table.numeric

    def row(cells: Sequence[str], template: str, tags: str = "") -> str:
        kinds = [' class="n"' if index in numeric else "" for index in range(len(cells))]
        inner = "".join(template.format(kind, _text(cell)) for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr{tags}>{inner}</tr>"

    heading = row(table.headers, '<th scope="col"{}><button type="button">{}</button></th>')
    tags = list(map(attributes, table.needs)) or [""] * len(table.rows)
    body = "\n".join(row(cells, "<td{}>{}</td>", each) for cells, each in zip(table.rows, tags, strict=True))
    return (
        f'<section><h2>{_text(table.title)}</h2>\n<p class="conditions">{_text(table.caption)}</p>\n'
        f'<div class="wide"><table><thead>{heading}</thead><tbody>\n{body}\n</tbody></table></div></section>'
    )


def to_html(document: Document, plots: Sequence[Plot]) -> str:
    parts = [*map(_table, document.tables), *(f'<p class="conditions">{_text(note)}</p>' for note in document.notes)]
    for plot in plots:
        parts.append(
            f'<section><h2>{_text(plot.title)}</h2>\n<div class="wide">{plot.tagged(attributes)}</div></section>'
        )
    chips = dict.fromkeys(_text(needs.chip) for table in document.tables for needs in table.needs)
    options = "".join(f'<option value="{chip}">{chip}</option>' for chip in chips)
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    script = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
    return template.substitute(body="\n".join(parts), chips=options, script=script)
