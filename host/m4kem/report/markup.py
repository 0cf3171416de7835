"""Renders a document as plain text, Markdown or LaTeX. Every cell stays text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..console import format_table, printable
from .tables import Document, Table


def one_line(text: str) -> str:
    return printable(re.sub(r"[\t\r\n]", " ", text))


def to_text(document: Document) -> str:
    blocks = [
        "\n".join([one_line(table.title), one_line(table.caption), ""])
        + "\n"
        + format_table(table.headers, table.rows, range(table.text_columns, len(table.headers)))
        for table in document.tables
    ]
    return "\n\n".join([*blocks, *map(one_line, document.notes)]) + "\n"


_MARKDOWN = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {mark: f"\\{mark}" for mark in "\\`*_[]|~$#@"})


def _markdown(text: str) -> str:
    return re.sub(r":(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text).translate(_MARKDOWN))  # no automatic links


def to_markdown(document: Document) -> str:
    blocks = []
    for table in document.tables:
        rule = ["---" if index < table.text_columns else "---:" for index in range(len(table.headers))]
        lines = [f"| {' | '.join(map(_markdown, cells))} |" for cells in (table.headers, rule, *table.rows)]
        blocks += [f"## {_markdown(table.title)}", _markdown(table.caption), "\n".join(lines)]
    return "\n\n".join([*blocks, *map(_markdown, document.notes)]) + "\n"


_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {mark: f"{{{mark}}}" for mark in "[]*"}
_LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "`": r"\`{}", "†": r"\dag{}"}
_LATEX |= {"≥": r"\ensuremath{\geq}"}
_LATEX_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))
_LATEX_ROWS = 44  # what a page holds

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


def _latex_tables(table: Table) -> Iterator[str]:
    columns = "l" * table.text_columns + "r" * (len(table.headers) - table.text_columns)
    for start in range(0, len(table.rows), _LATEX_ROWS):
        caption = f"{table.title}{', continued' if start else ''}. {table.caption}"
        yield "\n".join(
            [
                r"\begin{table}[htbp]",
                rf"\caption{{{_latex(caption)}}}",
                r"\centering\footnotesize\setlength\tabcolsep{4pt}",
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


def to_latex(document: Document) -> str:
    floats = [text for table in document.tables for text in _latex_tables(table)]
    # LaTeX holds back only so many floats.
    blocks = [text + ("\n\\clearpage" if count % 10 == 0 else "") for count, text in enumerate(floats, start=1)]
    blocks += [rf"\noindent{{\footnotesize {_latex(note)}\par}}" for note in document.notes]
    return "\n".join([_LATEX_START, *blocks, r"\endmfourkem"]) + "\n"
