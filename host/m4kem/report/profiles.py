"""The files of `m4kem profile --json`: their tables, and the difference between two."""

import math
import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..console import number
from ..errors import UsageError, suggestion
from ..results.rows import Row
from .cells import CellError, make_row
from .document import Chart, Document, Table
from .entries import Conditions

_COPY = re.compile(r"(?:\.(?:constprop|isra|part|lto_priv|cold)(?:\.\d+)?)*(?:@[0-9a-f]+)?$")


class Cost(NamedTuple):
    """Of one function in one operation, without its callees."""

    calls: float = 0
    cycles: int = 0
    stall_cycles: int = 0

    @property
    def per_call(self) -> float | None:
        return self.cycles / self.calls if self.calls else None

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.calls + other.calls, self.cycles + other.cycles, self.stall_cycles + other.stall_cycles)


Functions = Mapping[str, Cost]
Breakdowns = dict[Row, Functions]  # a row has the labels, the conditions and the total


class Group(NamedTuple):
    name: str
    patterns: Sequence[str]

    def takes(self, function: str) -> bool:
        return any(fnmatchcase(function, pattern) for pattern in self.patterns)


def parse_profile(values: Mapping[str, object]) -> tuple[Row, Functions]:
    """The copies that a compiler makes of a function, whose names change from build to build, count as one."""
    row = make_row({"platform": "qemu", **values, "cycles_mean": values.get("cycles")})
    listed = values.get("functions")
    if not row.cycles_mean or not isinstance(listed, list):
        raise CellError("expected cycles and a list of functions")
    functions: dict[str, Cost] = {}
    for each in listed:
        figures = [each.get(name) for name in Cost._fields] if isinstance(each, dict) else [None]
        numbers = [n for n in figures if isinstance(n, int | float) and not isinstance(n, bool) and 0 <= n < 2**63]
        if len(numbers) < len(Cost._fields) or not isinstance(each.get("name"), str):
            raise CellError(f"each function needs a name, and the numbers {', '.join(Cost._fields)}")
        name = _COPY.sub("", each["name"][:1000], count=1)
        functions[name] = functions.get(name, Cost()).plus(Cost(numbers[0], round(numbers[1]), round(numbers[2])))
    return row, functions


def grouped(files: Sequence[Breakdowns], groups: Sequence[Group]) -> list[Breakdowns]:
    """A function joins the first group that takes it."""
    known = {name for file in files for functions in file.values() for name in functions}
    for group in groups:
        if not any(map(group.takes, known)):
            hint = suggestion(group.patterns[0].strip("*"), known) or "a pattern is a glob, such as '*basemul*'"
            raise UsageError(f"--group: no function matches '{','.join(group.patterns)}'", hint)

    def merged(functions: Functions) -> Functions:
        found: dict[str, Cost] = {}
        for function, cost in functions.items():
            name = next((group.name for group in groups if group.takes(function)), function)
            found[name] = found.get(name, Cost()).plus(cost)
        return dict(sorted(found.items(), key=lambda item: -item[1].cycles))

    return [{row: merged(functions) for row, functions in file.items()} for file in files]


def _calls(cost: Cost) -> str:
    return f"{cost.calls:,.2f}".rstrip("0").rstrip(".") if cost.calls else "-"


def labels_of(row: Row) -> dict[str, object]:
    return {"scheme": row.scheme, "impl": row.impl, "platform": row.platform, "operation": row.operation}


def _title(row: Row) -> str:
    return f"{row.scheme} ({row.impl}) {row.operation} on {Conditions.of(row).title}"


def _caption(row: Row) -> str:
    source = f" Source {row.source}." if row.source else ""
    runs = f"Cycles are a function's own, as the mean of {row.iterations or 1} runs."
    return f"{Conditions.of(row).description}{source} {runs}"


def profile_document(profiles: Breakdowns) -> Document:
    document = Document()
    for row, functions in profiles.items():
        whole = row.cycles_mean or 1
        lines = [
            [name, number(c.cycles), f"{c.cycles / whole:.1%}", number(c.stall_cycles), _calls(c), number(c.per_call)]
            for name, c in functions.items()
        ]
        lines.append(
            ["total", number(whole), "100.0%", number(sum(c.stall_cycles for c in functions.values())), "", ""]
        )
        headers = ["Function", "Cycles", "Share", "Stalls", "Calls", "A call"]
        document.tables.append(Table(_title(row), _caption(row), headers, lines, 1, f"{row.scheme} {row.operation}"))
        document.records += [labels_of(row) | {"function": name, **c._asdict()} for name, c in functions.items()]
        bars = [(name, cost.cycles, number(cost.cycles)) for name, cost in functions.items()]
        document.chart = document.chart or Chart("modelled cycles", f"{_title(row)}. {_caption(row)}", bars)
    return document


def speed_up(old: float, new: float) -> float | None:
    return old / new if old and new else None


def speed_up_text(old: float, new: float) -> str:
    return "-" if (factor := speed_up(old, new)) is None else f"{factor:.{3 if abs(math.log(factor)) < 0.05 else 2}f}×"


def add_difference(document: Document, old: Row, before: Functions, new: Row, after: Functions) -> None:
    """The functions that changed most come first."""
    pairs = {name: (before.get(name, Cost()), after.get(name, Cost())) for name in {**after, **before}}
    pairs = dict(sorted(pairs.items(), key=lambda item: -abs(item[1][1].cycles - item[1][0].cycles)))
    total = Cost(cycles=old.cycles_mean or 0), Cost(cycles=new.cycles_mean or 0)
    lines = []
    for name, (a, b) in (*pairs.items(), ("total", total)):
        cycles = number(a.cycles or None), number(b.cycles or None)
        difference = f"{b.cycles - a.cycles:+,}" if a.cycles != b.cycles else "="
        lines.append([name, _calls(a), _calls(b), *cycles, difference, speed_up_text(a.cycles, b.cycles)])
        figures = {"old_calls": a.calls, "new_calls": b.calls, "old_cycles": a.cycles, "new_cycles": b.cycles}
        document.records.append(
            labels_of(new) | {"function": name, **figures, "speed_up": speed_up(a.cycles, b.cycles)}
        )
    headers = ["Function", "Old calls", "New calls", "Old cycles", "New cycles", "Difference", "Speed-up"]
    document.tables.append(Table(_title(new), _caption(new), headers, lines, 1, f"{new.scheme} {new.operation}"))
    bars = [
        (name, speed_up(a.cycles, b.cycles) or 0, speed_up_text(a.cycles, b.cycles)) for name, (a, b) in pairs.items()
    ]
    document.chart = document.chart or Chart("speed-up", f"{_title(new)}. {_caption(new)}", bars)
