"""The tables of a report on result rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..console import number
from ..firmware import catalogue
from ..kinds.kind import Kind
from ..results.rows import Row, describe_warnings
from .baseline import Baseline
from .document import Chart, Document, Table, with_columns, without_empty_columns
from .entries import SOURCE_WORDS, Conditions, Entry, by_conditions, by_kind, gather, typical_cycles
from .facts import level_text
from .needs import needs_of
from .spread import STABLE_MEAN_SAMPLES, deviation_text, error_of_mean, too_few_runs, varies
from .times import Times

_FEW = f"* marks a mean of too few runs; use -i {STABLE_MEAN_SAMPLES}."


@dataclass(frozen=True)
class View:
    """How to show some of a report's rows."""

    everything: Sequence[Row]  # before any filter: they tell a row's kind, and its cycles at another clock
    clock_hz: float | None = None
    baseline: Baseline | None = None
    for_print: bool = (
        False  # cycles, times and memory in tables of their own, which leaves room for each operation's stack
    )


def name_cells(entry: Entry) -> list[str]:
    return [entry.first.scheme + "†" * catalogue.comparison_only(entry.first.scheme), entry.impl]


def memory_cells(row: Row) -> list[str]:
    """Stack, RAM and flash."""
    bound = row.memory_is_lower_bound
    return [number(row.stack_bytes, bound), number(row.ram_bytes, bound), number(row.flash_bytes)]


def notes_on(rows: Sequence[Row]) -> list[str]:
    names = dict.fromkeys(row.scheme for row in rows)
    flagged = catalogue.notes_on(filter(catalogue.comparison_only, names))
    notes = [f"† {line}" for line in flagged]
    notes += catalogue.notes_on(name for name in names if not catalogue.comparison_only(name))
    ours = catalogue.implementations()
    programs = {*catalogue.scheme_sets(), *catalogue.library_sets(), *catalogue.words("LIBRARIES")}
    outside = (row for row in rows if row.source and not (row.scheme in programs and row.impl in ours))
    if sources := dict.fromkeys(f"{row.scheme} ({row.impl}) {row.source}" for row in outside):
        notes.append(f"The revision is m4kem's. Digests of the outside sources: {', '.join(sources)}.")
    return notes + describe_warnings(rows)


def _cycles(row: Row | None) -> str:
    if row is None:
        return "-"
    return f"{number(typical_cycles(row))}{'*' * too_few_runs(row)} {deviation_text(row)}".rstrip()


def _cycles_caption(kind: type[Kind], rows: Sequence[Row], view: View) -> str:
    sentences = [f"Cycles are the mean for {' and '.join(kind.retrying)}"]
    sentences[0] += ", and otherwise the median." if len(kind.operations) > len(kind.retrying) else "."
    if counts := sorted({row.iterations for row in rows if row.iterations}):
        sentences.append(f"Iterations: {' or '.join(map(str, counts[:8]))}.")
    sentences += ["± is the standard deviation."] if any(map(varies, rows)) else []
    sentences += [_FEW] if any(map(too_few_runs, rows)) else []
    sentences += [view.baseline.caption] if view.baseline else []
    return " ".join(sentences)


def _kind_tables(kind: type[Kind], conditions: Conditions, rows: Sequence[Row], view: View) -> list[Table]:
    entries = gather(rows, kind.operations)
    operations = [name for name in kind.operations if any(name in entry.rows for entry in entries)]
    times = Times(view.everything, view.clock_hz) if view.clock_hz else None
    needs = [needs_of(entry, kind) for entry in entries]

    speed = [text for name in operations for text in ([name, "Ratio"] if view.baseline else [name])]
    speed += ["Hash %", *(f"{name} ms" for name in operations if times)]
    stacks = [f"{name} stack" for name in operations] if view.for_print else ["Stack"]
    lines = []
    for entry, need in zip(entries, needs, strict=True):
        each, bound = [entry.rows.get(name) for name in operations], entry.memory_is_lower_bound
        cells = [*name_cells(entry), level_text(need.level)]
        for row in each:
            cells += [_cycles(row), view.baseline.ratio(row)] if view.baseline else [_cycles(row)]
        cells.append("/".join("-" if row.hash_percent is None else f"{row.hash_percent:.0f}" for row in each if row))
        cells += [times.cell(row) for row in each] if times else []
        if view.for_print:
            cells += [memory_cells(row)[0] if row else "-" for row in each]
        else:
            cells.append(number(entry.largest("stack_bytes"), bound))
        lines.append([*cells, str(need.ram), number(entry.largest("scheme_flash_bytes")), str(need.flash)])

    on_speed, on_times = _cycles_caption(kind, rows, view), times.caption(rows) if times else ""
    on_memory = (
        "Memory is in bytes. RAM is the most of any operation, with the caller's buffers. Code is the whole scheme"
        " without its hashes, and flash all that the operations shown link."
    )
    title, label = f"{kind.title} on {conditions.title}", kind.title
    headers = ["Set", "Impl.", "Level", *speed, *stacks, "RAM", "Code", "Flash"]
    caption = " ".join(filter(None, (conditions.description, on_speed, on_times, on_memory)))
    whole = Table(title, caption, headers, lines, 2, label, needs)
    if not view.for_print:
        return [whole]
    first_time, first_stack = headers.index("Hash %") + 1, 3 + len(speed)
    parts = {
        "cycles": (on_speed, range(first_time)),
        **({"times": (on_times, [0, 1, *range(first_time, first_stack)])} if times else {}),
        "memory": (on_memory, [0, 1, *range(first_stack, len(headers))]),
    }
    return [
        with_columns(
            whole,
            columns,
            title=f"{title}: {part}",
            caption=f"{conditions.description} {text}",
            label=f"{label} {part}",
        )
        for part, (text, columns) in parts.items()
    ]


def _spread_table(kind: type[Kind], conditions: Conditions, rows: Sequence[Row]) -> Table:
    found = [(entry, row) for entry in gather(rows, kind.operations) for row in entry.rows.values() if varies(row)]
    headers = ["Set", "Impl.", "Operation", "Runs", "Mean", "Error", "Median", "Deviation", "Least", "Most"]
    lines = []
    for entry, row in found:
        mean = number(row.cycles_mean) + "*" * too_few_runs(row), error_of_mean(row)
        rest = map(number, (row.cycles_median, row.cycles_stdev, row.cycles_min, row.cycles_max))
        lines.append([*name_cells(entry), row.operation, number(row.iterations), *mean, *rest])
    caption = "Error is the mean's standard error." + f" {_FEW}" * any(too_few_runs(row) for _, row in found)
    title, needs = f"{kind.title} on {conditions.title}: cycles that vary", [needs_of(e, kind) for e, _ in found]
    return without_empty_columns(Table(title, caption, headers, lines, 3, f"{kind.title} spread", needs))


def _each_row(rows: Sequence[Row]) -> Iterable[tuple[Entry, Row]]:
    """By set and then operation, so that the implementations of one stand together."""
    places = {key: place for place, key in enumerate(dict.fromkeys((row.scheme, row.operation) for row in rows))}
    sets = {name: place for place, name in enumerate(dict.fromkeys(row.scheme for row in rows))}
    found = ((entry, row) for entry in gather(rows, {row.operation for row in rows}) for row in entry.rows.values())
    return sorted(found, key=lambda each: (sets[each[1].scheme], places[each[1].scheme, each[1].operation]))


def _list_table(conditions: Conditions, rows: Sequence[Row], view: View) -> Table:
    """Of kernels, or of the steps of protocols."""
    kernels, baseline = rows[0].is_kernel, view.baseline
    what, label = ("Kernel", "Kernels") if kernels else ("Operation", "Other operations")
    lines, needs = [], []
    for entry, row in _each_row(rows):
        stack, ram, flash = memory_cells(row)
        ratio, runs = baseline.ratio(row) if baseline else "-", "-" if kernels else number(row.iterations)
        lines.append([*name_cells(entry), row.operation, runs, _cycles(row), ratio, stack, ram])
        lines[-1] += [number(row.code_bytes), flash]
        needs.append(needs_of(Entry({row.operation: row}), None))
    caption = f"{conditions.description} Cycles are the median of single calls. Memory is in bytes."
    if kernels:
        caption += " Code is the function itself, and flash has its callees and tables too."
        caption += " Cycles from a profile are the mean." * any(row.cycles_median is None for row in rows)
    caption += f" {baseline.caption}" if baseline else ""
    headers = ["Set", "Impl.", what, "Runs", "Cycles", "Ratio", "Stack", "RAM", "Code", "Flash"]
    title = f"{label} on {conditions.title}"
    return without_empty_columns(Table(title, caption, headers, lines, 3, label, () if kernels else needs))


def _kernel_chart(rows: Sequence[Row]) -> Chart | None:
    groups = by_conditions(row for row in rows if row.is_kernel and typical_cycles(row))
    bars = [
        (
            f"{row.scheme} {row.operation} {entry.impl}" + f" ({conditions.chip})" * (len(groups) > 1),
            cycles,
            number(cycles),
        )
        for conditions, group in groups.items()
        for entry, row in _each_row(group)
        if (cycles := typical_cycles(row))
    ]
    unit = " and ".join(dict.fromkeys(SOURCE_WORDS[conditions.cycles_source] for conditions in groups))
    return Chart(f"{unit} cycles a call", " ".join(each.description for each in groups), bars) if bars else None


def result_document(rows: Sequence[Row], view: View) -> Document:
    document = Document(notes=notes_on(rows), chart=_kernel_chart(rows))
    kinds = {row: kind for kind, group in by_kind(rows, view.everything).items() for row in group}
    for conditions, group in by_conditions(row for row in kinds if not row.failed).items():
        for kind in dict.fromkeys(kinds[row] for row in group):
            of_kind = [row for row in group if kinds[row] is kind]
            if kind:
                document.tables += _kind_tables(kind, conditions, of_kind, view)
                document.tables += [_spread_table(kind, conditions, of_kind)] if any(map(varies, of_kind)) else []
                continue
            for part in ([r for r in of_kind if r.is_kernel], [r for r in of_kind if not r.is_kernel]):
                document.tables += [_list_table(conditions, part, view)] if part else []
    return document
