"""Ranks what fits a chip, each kind apart."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..console import number
from ..errors import UsageError
from ..kinds.kind import Kind
from ..results.rows import Row
from .document import Document, Table, without_empty_columns
from .entries import Conditions, Entry, by_conditions, by_kind, gather
from .facts import facts_of, level_text
from .needs import Needs, Span, is_set_aside, needs_of
from .tables import View, name_cells, notes_on
from .times import Times

DEFAULT_CLOCK_HZ = 24_000_000  # pqm4's, at which the STM32F407 has no wait states
FITS, MISSES, DOUBTFUL = "Fits", "Does not fit", "Not known to fit"
_NEAREST = 3
_NAMED_MAX = 12


@dataclass(frozen=True)
class Limits:
    ram: int | None = None
    flash: int | None = None
    level: int | None = None
    no_fpu: bool = False

    def __str__(self) -> str:
        sizes = [f"{limit:,} bytes of {name}" for name, limit in (("RAM", self.ram), ("flash", self.flash)) if limit]
        parts = [f"in {' and '.join(sizes)}"] * bool(sizes) + [f"at level {self.level} or more"] * bool(self.level)
        return ", ".join(parts + ["without an FPU"] * self.no_fpu)

    def _memories(self, needs: Needs) -> Iterator[tuple[str, Span, int]]:
        for name, span, limit in (("RAM", needs.ram, self.ram), ("flash", needs.flash, self.flash)):
            if limit:
                yield name, span, limit

    def _unsuitable(self, needs: Needs) -> list[str]:
        weak = self.level and needs.level is not None and needs.level < self.level
        return [f"is of level {level_text(needs.level)}"] * bool(weak) + ["needs an FPU"] * (
            self.no_fpu and bool(needs.fpu)
        )

    def misses(self, needs: Needs) -> list[str]:
        excess = ((name, span.least - limit, span) for name, span, limit in self._memories(needs))
        over = [f"needs {number(by, s.most != s.least)} more bytes of {name}" for name, by, s in excess if by > 0]
        return over + self._unsuitable(needs)

    def verdict(self, needs: Needs) -> str:
        if self.misses(needs):
            return MISSES
        unsure = any(span.most is None or span.most > limit for _, span, limit in self._memories(needs))
        return (
            DOUBTFUL if unsure or (self.level and needs.level is None) or (self.no_fpu and needs.fpu is None) else FITS
        )

    def distance(self, needs: Needs) -> tuple[int, float]:
        """More memory is easier to find than another level or another core."""
        ratios = (span.least / limit for _, span, limit in self._memories(needs))
        return len(self._unsuitable(needs)), max(ratios, default=-(needs.level or 0))


class Choice(NamedTuple):
    document: Document
    rows: list[Row]  # those that fit
    remarks: list[str]  # what was left out, and where nothing fits; the document has them too


def _listed(names: Collection[str]) -> str:
    return ", ".join(list(names)[:_NAMED_MAX]) + ", ..." * (len(names) > _NAMED_MAX)


@dataclass(frozen=True)
class _Ranking:
    """Of one kind under one set of conditions."""

    kind: type[Kind] | None
    operations: Sequence[str]
    conditions: Conditions
    limits: Limits
    times: Times

    @property
    def subject(self) -> str:
        return f"{self.kind.title if self.kind else 'Other operations'} on {self.conditions.title}"

    def _duration(self, entry: Entry) -> float:
        times = map(self.times.of, entry.rows.values())
        return sum(time.milliseconds if time else float("inf") for time in times)

    def judge(self, entries: Sequence[Entry]) -> dict[str, list[tuple[Entry, Needs]]]:
        """What misses comes nearest first, and all else fastest first."""
        found: dict[str, list[tuple[Entry, Needs]]] = {FITS: [], MISSES: [], DOUBTFUL: []}
        for entry in sorted(entries, key=self._duration):
            needs = needs_of(entry, self.kind)
            found[self.limits.verdict(needs)].append((entry, needs))
        found[MISSES].sort(key=lambda each: self.limits.distance(each[1]))
        return found

    def table(self, verdict: str, found: Sequence[tuple[Entry, Needs]]) -> Table:
        sizes = [name for name in self.kind.size_names if name in (*self.kind.on_the_wire, "sk")] if self.kind else []
        lines = []
        for entry, needs in found:
            facts = facts_of(entry.first.scheme)
            known = dict(zip(facts.kind.size_names, facts.sizes, strict=True)) if facts else {}
            cells = [*name_cells(entry), level_text(needs.level), str(needs.ram), str(needs.flash)]
            cells += [self.times.cell(entry.rows[name]) for name in self.operations]
            cells += [*(number(known.get(name)) for name in sizes), {True: "yes", False: "no", None: "?"}[needs.fpu]]
            lines.append([*cells, "; ".join(self.limits.misses(needs))])
        headers = [
            "Set",
            "Impl.",
            "Level",
            "RAM",
            "Flash",
            *(f"{name} ms" for name in self.operations),
            *sizes,
            "FPU",
            "",
        ]
        caption = f"{self.conditions.description} Sizes are in bytes. RAM, with the caller's buffers, and flash are"
        caption += f" those of {', '.join(self.operations)}."
        caption += f" {self.times.caption(row for entry, _ in found for row in entry.rows.values())}"
        title, needed = f"{verdict} {self.limits}: {self.subject}", [needs for _, needs in found]
        table = Table(title, caption, headers, lines, 2, f"{self.kind.title if self.kind else ''} {verdict}", needed)
        return without_empty_columns(table)

    def nearest(self, missing: Sequence[tuple[Entry, Needs]]) -> str:
        misses = (f"{e.first.scheme} ({e.impl}) {' and '.join(self.limits.misses(n))}" for e, n in missing[:_NEAREST])
        return f"Nothing fits {self.limits} ({self.subject})." + f" Nearest: {'; '.join(misses)}." * bool(missing)


def choose(rows: Sequence[Row], limits: Limits, wanted: Sequence[str], named: Collection[str], view: View) -> Choice:
    """With no `wanted` operations, a kind that is a whole scheme is ranked on all of its own."""
    groups = by_kind((row for row in rows if not row.failed and not row.is_kernel), view.everything)
    groups = {kind: group for kind, group in groups.items() if wanted or (kind and kind.on_the_wire)}
    present = dict.fromkeys(row.scheme for group in groups.values() for row in group)
    aside = [name for name in present if is_set_aside(name) and name not in named]
    tables, fitting, remarks, partial = [], [], [], []
    for kind, of_kind in groups.items():
        own = kind.operations if kind else [row.operation for row in of_kind]
        operations = [name for name in dict.fromkeys(wanted or own) if name in own]
        for conditions, group in by_conditions(row for row in of_kind if row.scheme not in aside).items():
            times = Times(view.everything, view.clock_hz or conditions.clock_hz or DEFAULT_CLOCK_HZ)
            ranking, entries = _Ranking(kind, operations, conditions, limits, times), gather(group, operations)
            partial += [f"{e.first.scheme} ({e.impl})" for e in entries if len(e.rows) < len(operations)]
            judged = ranking.judge([entry for entry in entries if len(entry.rows) == len(operations)])
            tables += [ranking.table(verdict, found) for verdict, found in judged.items() if found]
            fitting += [row for entry, _ in judged[FITS] for row in entry.rows.values()]
            if not judged[FITS] and (judged[MISSES] or judged[DOUBTFUL]):
                remarks.append(ranking.nearest(judged[MISSES]))
    if aside:
        count = f"{len(aside)} {'set' if len(aside) == 1 else 'sets'}"
        remarks.append(f"Left out, as for comparison only or below level 1: {count} ({_listed(aside)}).")
        remarks[-1] += " Name one with --sets to rank it."
    if partial:
        remarks.append(f"Not judged, as an operation is missing: {_listed(dict.fromkeys(partial))}.")
    if not tables:
        hint = " ".join(remarks) or "it takes the files of bench; for key pairs, add --operations ntrugen"
        raise UsageError("the results have no whole implementation to choose from", hint)
    shown = [row for row in rows if row.scheme not in aside and (row.failed or row.scheme in present)]
    return Choice(Document(tables, remarks + notes_on(shown)), fitting, remarks)
