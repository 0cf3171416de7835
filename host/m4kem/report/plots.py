"""A report's plots, drawn by matplotlib as SVG."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from ..firmware.catalogue import comparison_only, implementation
from ..kinds.kem import KemKind
from ..results.rows import Row, describe_warnings
from .entries import SOURCE_WORDS, Entry, gather
from .facts import facts_of
from .markup import one_line

ENTRIES_MAX = 60
_HASHING, _REST, _UNSPLIT = "#e69f00", "#0072b2", "#999999"
_OUTLIER = 5  # a bar this many times the median would flatten the others, so it is cut
_STYLE: dict[Any, Any] = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 8.5, "svg.hashsalt": "m4kem"}
_STYLE |= {"axes.spines.top": False, "axes.spines.right": False, "figure.constrained_layout.hspace": 0.12}


class Plot(NamedTuple):
    title: str
    svg: str


class _Item(NamedTuple):
    entry: Entry
    label: str
    level: int | None


def _level_name(level: int | None) -> str:
    return "Level not known" if level is None else f"Level {level}" if level else "Below level 1"


def _plain(text: str) -> str:
    return one_line(text).replace("\ufffe", "").replace("\uffff", "")


def _short(text: str) -> str:
    text = _plain(text)
    return text if len(text) <= 32 else f"…{text[-31:]}"


def choose(rows: Sequence[Row]) -> tuple[list[Entry], int]:
    """The entries to plot, and how many more there are. Portable code is left out beside its tuned twin."""
    entries = [entry for entry in gather(rows, KemKind.operations) if any(map(entry.cycles, KemKind.operations))]
    tuned = {entry.first.scheme for entry in entries if entry.first.impl == implementation("fastest")}
    entries = [
        entry for entry in entries if entry.first.impl != implementation("portable") or entry.first.scheme not in tuned
    ]
    return entries[:ENTRIES_MAX], max(len(entries) - ENTRIES_MAX, 0)


def _items(entries: Sequence[Entry]) -> list[_Item]:
    several_platforms = len({entry.first.platform for entry in entries}) > 1
    items = []
    for entry in entries:
        row, facts = entry.first, facts_of(entry.first.scheme)
        label = _short(row.scheme) + ("†" if comparison_only(row.scheme) else "")
        label += "" if row.impl == implementation("fastest") else f" {_short(row.impl)}"
        label += f" ({_short(row.platform)})" if several_platforms else ""
        label += " (!)" if any(each.warnings for each in entry.rows.values()) else ""
        items.append(_Item(entry, label, facts.level if facts else None))
    return sorted(items, key=lambda item: (item.level is None, item.level, _exchange(item.entry) or 0))


def _exchange(entry: Entry) -> int | None:
    """The cycles of encapsulation and decapsulation, as far as the entry has them."""
    return sum(entry.cycles(operation) or 0 for operation in KemKind.operations[1:]) or None


def _unit(items: Sequence[_Item]) -> str:
    return " and ".join(dict.fromkeys(SOURCE_WORDS[item.entry.first.cycles_source] for item in items)) + " cycles"


def _draw_bars(axes: Axes, items: Sequence[_Item], places: Sequence[int], operation: str) -> None:
    totals = [item.entry.cycles(operation) or 0 for item in items]
    median = sorted(totals)[len(totals) // 2]
    longest = max((total for total in totals if total <= _OUTLIER * median), default=0) or max(*totals, 1)
    for item, place, total in zip(items, places, totals, strict=True):
        if total:
            shown, percent = min(total, 1.1 * longest), item.entry.rows[operation].hash_percent
            axes.barh(place, shown, color=_UNSPLIT if percent is None else _REST, height=0.72)
            axes.barh(place, shown * (percent or 0) / 100, color=_HASHING, height=0.72)
            text = f"{total / 1e6:.1f}M" if total >= 1e7 else f"{total / 1e3:,.0f}k"
            axes.text(shown, place, f" {text}" + (" (cut)" if shown < total else ""), va="center", fontsize=7.5)
    axes.set(xlim=(0, 1.5 * longest), title=operation, xlabel=_unit(items))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.locator_params(axis="x", nbins=4)
    axes.tick_params(axis="y", length=0)


def _bars(items: Sequence[_Item]) -> Figure:
    labels: list[str] = []
    places, headings = [], []
    for index, item in enumerate(items):
        if index == 0 or item.level != items[index - 1].level:
            headings.append(len(labels))
            labels.append(_level_name(item.level))
        places.append(len(labels))
        labels.append(item.label)
    operations = [name for name in KemKind.operations if any(item.entry.cycles(name) for item in items)]
    figure = Figure(figsize=(10, 1.3 + 0.21 * len(labels)), layout="constrained")
    panels = figure.subplots(1, len(operations), sharey=True, squeeze=False)[0]
    for axes, operation in zip(panels, operations, strict=True):
        _draw_bars(axes, items, places, operation)
    panels[0].set_yticks(range(len(labels)), labels)
    panels[0].set_ylim(len(labels) - 0.4, -0.6)
    for index in headings:
        panels[0].get_yticklabels()[index].set_fontweight("bold")
    keys = {"hashing": _HASHING, "the rest": _REST}
    if any(row.hash_percent is None for item in items for row in item.entry.rows.values()):
        keys["share not known"] = _UNSPLIT
    handles = [Line2D([], [], color=colour, linewidth=7) for colour in keys.values()]
    figure.legend(handles, list(keys), loc="outside upper right", ncols=len(keys), frameon=False)
    return figure


def _draw_points(axes: Axes, points: Sequence[tuple[int, int, str]]) -> None:
    """The names stand in a column on the right, in the order of their points, so that none covers another."""
    points = sorted(points, key=lambda point: point[1])
    axes.scatter([x for x, _, _ in points], [y for _, y, _ in points], color=_REST, s=22, zorder=3)
    for index, (x, y, label) in enumerate(points):
        line = {"arrowstyle": "-", "color": "#cccccc", "linewidth": 0.6, "relpos": (0, 0.5)}
        place = 1.02, (index + 0.5) / len(points)
        axes.annotate(label, (x, y), place, textcoords="axes fraction", va="center", arrowprops=line)
    axes.set(yscale="log", ylim=(points[0][1] / 1.4, points[-1][1] * 1.4), xlim=(0, 1.08 * max(points)[0] + 1))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 5, 7) if points[-1][1] < 30 * points[0][1] else (1,)))
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes.locator_params(axis="x", nbins=5)
    axes.yaxis.set_minor_formatter(NullFormatter())


def _scatter(items: Sequence[_Item], across: Callable[[Entry], int | None], name: str) -> Figure | None:
    levels: dict[int | None, list[tuple[int, int, str]]] = {}
    for item in items:
        if (x := across(item.entry)) and (y := _exchange(item.entry)):
            levels.setdefault(item.level, []).append((x, y, item.label))
    if not levels:
        return None
    rows, height = (len(levels) + 1) // 2, max(2.8, 0.9 + 0.17 * max(map(len, levels.values())))
    figure = Figure(figsize=(10, rows * height), layout="constrained")
    for index, (level, points) in enumerate(levels.items(), start=1):
        axes = figure.add_subplot(rows, min(len(levels), 2), index)
        axes.set(title=_level_name(level), xlabel=name, ylabel=_unit(items))
        _draw_points(axes, points)
    return figure


def _wire_bytes(entry: Entry) -> int | None:
    facts = facts_of(entry.first.scheme)
    return facts.wire_bytes if facts else None


def _add_warnings(figure: Figure, entries: Sequence[Entry]) -> None:
    """Below the plot, which is often shown without its tables."""
    found = describe_warnings(row for entry in entries for row in entry.rows.values())
    lines = [line for text in found for line in textwrap.wrap(f"(!) {_plain(text)}", 170, max_lines=3)]
    if lines:
        figure.set_figheight(figure.get_figheight() + 0.13 * len(lines))
        figure.supxlabel("\n".join(lines), x=0.01, ha="left", fontsize=7.5)


def _svg(figure: Figure, prefix: str) -> str:
    """Without the XML heading, and with ids that do not clash with those of the page's other plots."""
    output = io.StringIO()
    figure.savefig(output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = output.getvalue()
    return re.sub(
        r"<[^>]*>", lambda tag: re.sub(r' id="|href="#|url\(#', rf"\g<0>{prefix}", tag[0]), svg[svg.index("<svg") :]
    )


def draw(entries: Sequence[Entry]) -> list[Plot]:
    if not entries:
        return []
    items = _items(entries)
    exchange = " + ".join(name for name in KemKind.operations[1:] if any(entry.cycles(name) for entry in entries))
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser's fonts draw the text
        figures = {
            "Cycles per operation": _bars(items),
            f"Cycles ({exchange}) against RAM": _scatter(items, lambda e: e.largest("ram_bytes"), "RAM, bytes"),
            f"Cycles ({exchange}) against bytes on the wire": _scatter(items, _wire_bytes, "pk + ct, bytes"),
        }
        for figure in filter(None, figures.values()):
            _add_warnings(figure, entries)
        return [Plot(title, _svg(figure, f"p{i}-")) for i, (title, figure) in enumerate(figures.items()) if figure]
