"""Renders a document as plain text, Markdown or LaTeX. Every cell stays text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from ..console import format_table, printable
from .document import Document, Table


def one_line(text: str) -> str:
    return printable(re.sub(r"[\t\r\n]", " ", text))


def to_text(document: Document) -> str:
    blocks = [
        "\n".join([one_line(table.title), one_line(table.caption), ""])
        + "\n"
        + format_table(table.headers, table.rows, table.numeric)
        for table in document.tables
    ]
    return "\n\n".join(filter(None, [*blocks, "\n".join(map(one_line, document.notes))])) + "\n"


_MARKDOWN = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {mark: f"\\{mark}" for mark in "\\`*_[]|~$#@"})


def _markdown(text: str) -> str:
    return re.sub(r":(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text).translate(_MARKDOWN))  # no automatic links


def to_markdown(document: Document) -> str:
    blocks = []
    for table in document.tables:
        rule = ["---:" if index in table.numeric else "---" for index in range(len(table.headers))]
        lines = [f"| {' | '.join(map(_markdown, cells))} |" for cells in (table.headers, rule, *table.rows)]
        blocks += [f"## {_markdown(table.title)}", _markdown(table.caption), "\n".join(lines)]
    return "\n\n".join([*blocks, *map(_markdown, document.notes)]) + "\n"


_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {mark: f"{{{mark}}}" for mark in "[]*"}
_LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "`": r"\`{}", "†": r"\dag{}"}
_LATEX |= {sign: rf"\ensuremath{{\{name}}}" for sign, name in {"≥": "geq", "≤": "leq", "±": "pm", "×": "times"}.items()}
_LATEX_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))
_LATEX_ROWS = 44  # what a page holds
_LATEX_WIDE = 100  # characters in a line, beyond which a table gets a smaller font

# The file works in two ways: \input into a paper that loads booktabs, or compiled as it is.
_LATEX_START = r"""% \input this file (it needs the booktabs package), or compile it as it is.
\makeatletter
\ifx\@nodocument\relax\let\endmfourkem\relax\expandafter\@gobble\else\expandafter\@firstofone\fi
{\documentclass{article}\usepackage{booktabs}\setlength\textwidth{18cm}\setlength\oddsidemargin{-1cm}%
\def\endmfourkem{\end{document}}\begin{document}}
\makeatother
"""


def _latex_character(character: str) -> str:
    if character.isascii() or character in _LATEX:
        return _LATEX.get(character, character)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _LATEX_ACCENTS:
        return f"\\{_LATEX_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"  # pdflatex stops at a character that its fonts lack


def _latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", "".join(map(_latex_character, one_line(text))))


def _latex_row(cells: Sequence[str]) -> str:
    return " & ".join(map(_latex, cells)) + r" \\"


def _latex_tables(table: Table, label: str) -> Iterator[str]:
    columns = "".join("r" if index in table.numeric else "l" for index in range(len(table.headers)))
    width = sum(max(map(len, column)) + 1 for column in zip(table.headers, *table.rows, strict=True))
    size = "scriptsize" if width > _LATEX_WIDE else "footnotesize"
    for start in range(0, len(table.rows), _LATEX_ROWS):
        caption = f"{table.title}{', continued' if start else ''}. {table.caption}"
        yield "\n".join(
            [
                r"\begin{table}[htbp]",
                rf"\caption{{{_latex(caption)}}}" + ("" if start else rf"\label{{{label}}}"),
                rf"\centering\{size}\setlength\tabcolsep{{4pt}}",
                rf"\begin{{tabular}}{{{columns}}}",
                r"\toprule",
                _latex_row(table.headers),
                r"\midrule",
                *map(_latex_row, table.rows[start : start + _LATEX_ROWS]),
                r"\bottomrule",
                r"\end{tabular}",
                r"\end{table}",
            ]
        )


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))


def to_latex(document: Document, name: str) -> str:
    """The labels are tab:NAME:TABLE, with a number from the second of one kind of table on."""
    floats: list[str] = []
    uses: Counter[str] = Counter()
    for table in document.tables:
        label = f"tab:{_slug(name)}:{_slug(table.label)}"
        uses[label] += 1
        floats += _latex_tables(table, label + f":{uses[label]}" * (uses[label] > 1))
    # LaTeX holds back only so many floats.
    blocks = [text + ("\n\\clearpage" if count % 10 == 0 else "") for count, text in enumerate(floats, start=1)]
    blocks += [rf"\noindent{{\footnotesize {_latex(note)}\par}}" for note in document.notes]
    return "\n".join([_LATEX_START, *blocks, r"\endmfourkem"]) + "\n"
