"""What an implementation asks of a chip."""

from typing import NamedTuple

from ..console import number
from ..firmware import catalogue
from ..kinds.kind import Kind
from .entries import Conditions, Entry
from .facts import facts_of


class Span(NamedTuple):
    """Bytes, as far as they are known."""

    least: int = 0
    most: int | None = None

    def __str__(self) -> str:
        if self.most is None:
            return number(self.least or None, at_least=True)
        return "≤" * (self.least < self.most) + number(self.most)


class Needs(NamedTuple):
    ram: Span
    flash: Span
    level: int | None
    fpu: bool | None
    set_aside: bool  # for comparison only, or below level 1
    chip: str


def _flash(entry: Entry, kind: type[Kind] | None) -> Span:
    """Operations share code, so two of three take something between the larger and the sum."""
    whole = entry.largest("flash_bytes")
    if whole is None or entry.first.cycles_source == "pqm4":  # whose figure leaves out the hashes
        return Span(whole or 0)
    if kind is None or len(entry.rows) == len(kind.operations):
        return Span(whole, whole)
    alone = [row.operation_flash_bytes for row in entry.rows.values()]
    return Span(max(each or 0 for each in alone), min(whole, sum(each or whole for each in alone)))


def is_set_aside(name: str) -> bool:
    return (found := catalogue.set_named(name)) is not None and (catalogue.comparison_only(name) or found.level == 0)


def needs_of(entry: Entry, kind: type[Kind] | None) -> Needs:
    """Of the operations that the entry has."""
    row, ram = entry.first, entry.largest("ram_bytes")
    facts = facts_of(row.scheme)
    ours = catalogue.set_named(row.scheme) and row.impl in catalogue.implementations()
    return Needs(
        ram=Span(ram or 0, None if entry.memory_is_lower_bound else ram),
        flash=_flash(entry, kind),
        level=facts.level if facts else None,
        fpu="fpu" in catalogue.words(f"impl.{row.impl}.needs") if ours else None,
        set_aside=is_set_aside(row.scheme),
        chip=Conditions.of(row).chip,
    )
