"""A report's plots, drawn by matplotlib as SVG."""

import io
import itertools
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from ..firmware.catalogue import comparison_only, implementation
from ..kinds.kind import Kind
from ..results.rows import Row, describe_warnings
from .document import Chart
from .entries import SOURCE_WORDS, Conditions, Entry, by_kind, gather
from .facts import facts_of
from .markup import one_line
from .needs import Needs, needs_of
from .spread import too_few_runs, varies

ENTRIES_MAX = 60
_CONDITIONS_MAX = 6
_HASHING, _REST, _UNSPLIT = "#e69f00", "#0072b2", "#999999"
_OUTLIER = 5  # a bar this many times the median would flatten the others, so it is cut
_STYLE: dict[Any, Any] = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 8.5, "svg.hashsalt": "m4kem"}
_STYLE |= {"axes.spines.top": False, "axes.spines.right": False, "figure.constrained_layout.hspace": 0.12}


class Plot(NamedTuple):
    title: str
    svg: str
    needs: Sequence[Needs] = ()  # of its items

    def tagged(self, attributes: Callable[[Needs], str]) -> str:
        """With these attributes on all that is drawn of each item."""
        return re.sub(r'<g id="p\d+-item(\d+)-\d+"', lambda tag: tag[0] + attributes(self.needs[int(tag[1])]), self.svg)


class _Item(NamedTuple):
    entry: Entry
    label: str
    needs: Needs
    exchange: int  # the cycles of all operations but the first, as far as the entry has them
    ids: Iterator[str]

    @property
    def level(self) -> int | None:
        return self.needs.level

    def claim(self, *artists: Artist | None) -> None:
        for artist in filter(None, artists):
            artist.set_gid(next(self.ids))


def _level_name(level: int | None) -> str:
    return "Level not known" if level is None else f"Level {level}" if level else "Below level 1"


def _plain(text: str) -> str:
    return one_line(text).replace("\ufffe", "").replace("\uffff", "")


def _short(text: str) -> str:
    text = _plain(text)
    return text if len(text) <= 32 else f"…{text[-31:]}"


def _groups(kind: type[Kind], rows: Sequence[Row]) -> list[list[Entry]]:
    """Portable code is left out beside its tuned twin. Chips share a plot while it has room."""
    entries = [entry for entry in gather(rows, kind.operations) if any(map(entry.cycles, kind.operations))]
    tuned = {entry.first.scheme for entry in entries if entry.first.impl == implementation("fastest")}
    entries = [e for e in entries if e.first.impl != implementation("portable") or e.first.scheme not in tuned]
    chips: dict[object, list[Entry]] = {}
    for entry in entries:
        chips.setdefault(len(entries) > ENTRIES_MAX // 2 and Conditions.of(entry.first).chip, []).append(entry)
    return list(chips.values())


def _items(kind: type[Kind], entries: Sequence[Entry]) -> list[_Item]:
    several_chips = len({Conditions.of(entry.first).chip for entry in entries}) > 1
    items = []
    for index, entry in enumerate(entries):
        row, needs = entry.first, needs_of(entry, kind)
        label = _short(row.scheme) + ("†" if comparison_only(row.scheme) else "")
        label += "" if entry.impl == implementation("fastest") else f" {_short(entry.impl)}"
        label += f" ({_short(needs.chip)})" if several_chips else ""
        label += " (!)" if any(each.warnings for each in entry.rows.values()) else ""
        exchange = sum(entry.cycles(operation) or 0 for operation in kind.operations[1:])
        items.append(_Item(entry, label, needs, exchange, map(f"item{index}-{{}}".format, itertools.count())))
    return items


def _unit(items: Sequence[_Item]) -> str:
    return " and ".join(dict.fromkeys(SOURCE_WORDS[item.entry.first.cycles_source] for item in items)) + " cycles"


def _draw_bars(axes: Axes, items: Sequence[_Item], places: Sequence[int], operation: str) -> None:
    totals = [item.entry.cycles(operation) or 0 for item in items]
    median = sorted(totals)[len(totals) // 2]
    longest = max((total for total in totals if total <= _OUTLIER * median), default=0) or max(*totals, 1)
    for item, place, total in zip(items, places, totals, strict=True):
        if total:
            shown, row = min(total, 1.1 * longest), item.entry.rows[operation]
            item.claim(*axes.barh(place, shown, color=_UNSPLIT if row.hash_percent is None else _REST, height=0.72))
            item.claim(*axes.barh(place, shown * (row.hash_percent or 0) / 100, color=_HASHING, height=0.72))
            text, end = f"{total / 1e6:.1f}M" if total >= 1e7 else f"{total / 1e3:,.0f}k", shown
            if varies(row) and row.cycles_stdev and shown == total:
                end = min(total + row.cycles_stdev, 1.2 * longest)
                item.claim(*axes.plot([max(total - row.cycles_stdev, 0), end], [place] * 2, color="black", lw=0.8))
            text += "*" * too_few_runs(row) + (" (cut)" if shown < total else "")
            item.claim(axes.text(end, place, f" {text}", va="center", fontsize=7.5))
    axes.set(xlim=(0, 1.5 * longest), title=operation, xlabel=_unit(items))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.locator_params(axis="x", nbins=4)
    axes.tick_params(axis="y", length=0)


def _bars(kind: type[Kind], items: Sequence[_Item]) -> Figure:
    labels: list[str] = []
    places, headings = [], []
    for index, item in enumerate(items):
        if index == 0 or item.level != items[index - 1].level:
            headings.append(len(labels))
            labels.append(_level_name(item.level))
        places.append(len(labels))
        labels.append(item.label)
    operations = [name for name in kind.operations if any(item.entry.cycles(name) for item in items)]
    figure = Figure(figsize=(10, 1.3 + 0.21 * len(labels)), layout="constrained")
    panels = figure.subplots(1, len(operations), sharey=True, squeeze=False)[0]
    for axes, operation in zip(panels, operations, strict=True):
        _draw_bars(axes, items, places, operation)
    panels[0].set_yticks(range(len(labels)), labels)
    panels[0].set_ylim(len(labels) - 0.4, -0.6)
    for index in headings:
        panels[0].get_yticklabels()[index].set_fontweight("bold")
    for item, place in zip(items, places, strict=True):
        item.claim(panels[0].get_yticklabels()[place])
    keys = {"hashing": _HASHING, "the rest": _REST}
    if any(row.hash_percent is None for item in items for row in item.entry.rows.values()):
        keys["share not known"] = _UNSPLIT
    handles = [Line2D([], [], color=colour, linewidth=7) for colour in keys.values()]
    figure.legend(handles, list(keys), loc="outside upper right", ncols=len(keys), frameon=False)
    return figure


def _draw_points(axes: Axes, points: Sequence[tuple[int, _Item]]) -> None:
    """The names stand in a column on the right, in the order of their points, so that none covers another."""
    for index, (x, item) in enumerate(points):
        line = {"arrowstyle": "-", "color": "#cccccc", "linewidth": 0.6, "relpos": (0, 0.5)}
        point, place = (x, item.exchange), (1.02, (index + 0.5) / len(points))
        name = axes.annotate(item.label, point, place, textcoords="axes fraction", va="center", arrowprops=line)
        item.claim(name, name.arrow_patch, *axes.plot(*point, "o", color=_REST, markersize=4.5, zorder=3))
    low, high = points[0][1].exchange, points[-1][1].exchange
    if high > 5 * low:  # a narrower range would have too few ticks on this scale
        axes.set(yscale="log", ylim=(low / 1.4, high * 1.4))
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
        axes.yaxis.set_minor_formatter(NullFormatter())
    else:
        axes.set(ylim=(0, 1.15 * high))
    axes.set(xlim=(0, 1.08 * max(x for x, _ in points) + 1))
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes.locator_params(axis="x", nbins=5)


def _scatter(items: Sequence[_Item], across: Callable[[Entry], int | None], name: str) -> Figure | None:
    levels: dict[int | None, list[tuple[int, _Item]]] = {}
    for item in items:
        if (x := across(item.entry)) and item.exchange:
            levels.setdefault(item.level, []).append((x, item))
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


def _footnotes(kind: type[Kind], entries: Sequence[Entry], left_out: int, bars: bool) -> list[str]:
    rows = [row for entry in entries for row in entry.rows.values()]
    notes = list(dict.fromkeys(Conditions.of(row).description for row in rows))
    notes[_CONDITIONS_MAX:] = ["The tables have the other conditions."] * (len(notes) > _CONDITIONS_MAX)
    notes.append(f"Means for {' and '.join(kind.retrying)}, and otherwise medians.")
    notes[-1] += " A black line spans one standard deviation each way." * (bars and any(map(varies, rows)))
    notes[-1] += " * marks a mean of too few runs." * (bars and any(map(too_few_runs, rows)))
    notes[-1] += " † marks a set that is for comparison only." * any(comparison_only(row.scheme) for row in rows)
    notes[-1] += f" {left_out:,} more implementations are not shown." * bool(left_out)
    return notes + [f"(!) {text}" for text in describe_warnings(rows)]


def _with_footnotes(figure: Figure, notes: Sequence[str]) -> Figure:
    """A plot is often shown without its tables."""
    lines = [line for text in notes for line in textwrap.wrap(_plain(text), 170, max_lines=4)]
    figure.set_figheight(figure.get_figheight() + 0.13 * len(lines))
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", fontsize=7.5)
    return figure


def _chart(chart: Chart) -> Figure:
    bars, left_out = chart.bars[:ENTRIES_MAX], len(chart.bars[ENTRIES_MAX:])
    figure = Figure(figsize=(10, 0.8 + 0.21 * len(bars)), layout="constrained")
    axes = figure.subplots()
    drawn = axes.barh(range(len(bars)), [length for _, length, _ in bars], color=_REST, height=0.72)
    axes.bar_label(drawn, [text for _, _, text in bars], padding=3, fontsize=7.5)
    axes.set_yticks(range(len(bars)), [_plain(name)[:70] for name, _, _ in bars])
    axes.set(xlabel=chart.axis, ylim=(len(bars) - 0.4, -0.6), xmargin=0.1)
    return _with_footnotes(figure, [chart.caption, f"{left_out:,} more are not shown." * bool(left_out)])


def _figures(kind: type[Kind], rows: Sequence[Row]) -> Iterator[tuple[str, Figure, list[Needs]]]:
    """Bars for each chip; for the first, cycles against RAM, flash and bytes on the wire too."""
    groups = _groups(kind, rows)
    for group in groups:
        entries, left_out = group[:ENTRIES_MAX], len(group[ENTRIES_MAX:])
        items = _items(kind, entries)
        needs = [item.needs for item in items]
        items.sort(key=lambda item: (item.level is None, item.level, item.exchange))
        title = kind.title + f" on {needs[0].chip}" * (len(groups) > 1)
        bars = _with_footnotes(_bars(kind, items), _footnotes(kind, entries, left_out, bars=True))
        yield f"{title}: cycles per operation", bars, needs
        exchange = " + ".join(name for name in kind.operations[1:] if any(entry.cycles(name) for entry in entries))
        axes: list[tuple[str, Callable[[Entry], int | None], str]] = [
            ("RAM", lambda entry: entry.largest("ram_bytes"), "RAM"),
            ("flash", lambda entry: entry.largest("flash_bytes"), "flash"),
            ("bytes on the wire", _wire_bytes, " + ".join(kind.on_the_wire)),
        ]
        for what, across, name in axes if group is groups[0] else ():
            if figure := _scatter(items, across, f"{name}, bytes"):
                figure = _with_footnotes(figure, _footnotes(kind, entries, left_out, bars=False))
                yield f"{title}: cycles ({exchange}) against {what}", figure, needs


def _svg(figure: Figure, prefix: str) -> str:
    """Without the XML heading, and with ids that do not clash with those of the page's other plots."""
    output = io.StringIO()
    figure.savefig(output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = output.getvalue()
    return re.sub(
        r"<[^>]*>", lambda tag: re.sub(r' id="|href="#|url\(#', rf"\g<0>{prefix}", tag[0]), svg[svg.index("<svg") :]
    )


def draw(rows: Sequence[Row], among: Sequence[Row], chart: Chart | None, first_only: bool) -> list[Plot]:
    """The plots of each kind that is a whole scheme, or failing those of any kind; and then the chart."""
    kinds = {kind: group for kind, group in by_kind(rows, among).items() if kind}
    kinds = {kind: group for kind, group in kinds.items() if kind.on_the_wire} or kinds
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser's fonts draw the text
        figures = itertools.chain(
            (figure for kind, group in kinds.items() for figure in _figures(kind, group)),
            ((each.axis.capitalize(), _chart(each), list[Needs]()) for each in [chart] if each),
        )
        wanted = enumerate(itertools.islice(figures, 1 if first_only else None))
        return [Plot(title, _svg(figure, f"p{index}-"), needs) for index, (title, figure, needs) in wanted]
