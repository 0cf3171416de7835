"""What the commands print: results on standard output, all else on standard error. No text is read as markup."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import starmap

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from .errors import M4kemError

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

_PADDING_MAX = 80
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that would steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "") -> None:
    out.print(printable(text))


def note(text: str, label: str = "note") -> None:
    styles = {"error": "bold red", "warning": "bold yellow"}
    err.print(Text.assemble((f"{label}: ", styles.get(label, "bold")), printable(text)))


def show_error(error: M4kemError, subject: str | None = None) -> None:
    note(f"{subject}: {error}" if subject else str(error), "error")
    if error.hint:
        note(error.hint, "hint")


def number(value: float | None, at_least: bool = False) -> str:
    return "-" if value is None else f"{'≥' * at_least}{round(value):,}"


def format_table(headers: Sequence[str], rows: Iterable[Sequence[str]], right: Collection[int] = ()) -> str:
    """The columns in `right` hold numbers. Unlike rich's tables, this cuts no cell and is quick on a huge report."""
    lines = [[printable(cell).replace("\n", " ") for cell in cells] for cells in (headers, *rows)]
    lines = [cells + [""] * (len(headers) - len(cells)) for cells in lines]
    widths = [min(max(map(cell_len, column)), _PADDING_MAX) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width if header else "" for header, width in zip(headers, widths, strict=True)])

    def pad(index: int, cell: str) -> str:
        padding = " " * (widths[index] - cell_len(cell))
        return padding + cell if index in right else cell + padding

    return "\n".join("  ".join(starmap(pad, enumerate(cells))).rstrip() for cells in lines)


def show_table(headers: Sequence[str], rows: Iterable[Sequence[str]], right: Collection[int] = ()) -> None:
    print(format_table(headers, rows, right), file=out.file, flush=True)
