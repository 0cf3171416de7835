"""The trace plugin's report on one call, and the point at which two traces part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

_CALLERS = 4  # TRACE_CALLERS in host/plugins/trace.h
JUMP, ACCESS = range(2)  # enum trace_kind


class Event(NamedTuple):
    kind: int
    pc: int
    address: int
    marker: int = 0
    callers: Sequence[int] = ()


class Difference(NamedTuple):
    kind: str  # "branch" or "address", as in an exemption; or "decision", for a declassified branch
    what: str
    event: Event


def _rows(flat: Sequence[int], width: int) -> list[tuple[int, ...]]:
    return [tuple(flat[i : i + width]) for i in range(0, len(flat), width)]


@dataclass(frozen=True)
class Trace:
    instructions: int
    exempt: int
    hashes: tuple[int, ...]
    events: Sequence[Event]
    divisions: Sequence[tuple[int, ...]]  # pc, then the callers
    code: Sequence[tuple[int, ...]]  # start, end

    @classmethod
    def parse(cls, report: Mapping[str, Any]) -> "Trace":
        return cls(
            instructions=report["instructions"],
            exempt=report["exempt"],
            hashes=tuple(report["hashes"]),
            events=[Event(r[0], r[1], r[2], r[3], r[4:]) for r in _rows(report["events"], 4 + _CALLERS)],
            divisions=_rows(report["divisions"], 1 + _CALLERS),
            code=_rows(report["code"], 2),
        )

    def parting_window(self, other: "Trace") -> int:
        """The first window in which two unequal traces differ."""
        pairs = list(zip(self.hashes, other.hashes, strict=False))
        return next((i for i, (mine, theirs) in enumerate(pairs) if mine != theirs), len(pairs))


def first_difference(one: Sequence[Event], other: Sequence[Event]) -> Difference | None:
    for a, b in zip(one, other, strict=False):
        if a[:3] == b[:3]:
            continue
        if a.kind == b.kind == ACCESS and a.pc == b.pc:
            return Difference("address", "secret address", a)
        # Both runs went straight on from their last common event, so the one that stopped sooner did something that
        # the other passed over: it took a branch, or made an access that an IT block had made conditional.
        event = min(a, b, key=lambda each: each.pc)
        what = "secret branch" if event.kind == JUMP else "secret condition on a load or store"
        return Difference("decision" if event.marker else "branch", what, event)
    return None
