"""Profiles as tables on the terminal."""

from collections.abc import Sequence

from .. import console
from ..console import number
from .listing import ListedInstruction, cycles_by_cause
from .loops import overflowing_loops
from .profile import EXECUTE, FunctionCost, Profile


def _mean(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def show_functions(profile: Profile, top: int | None = None) -> None:
    """The cycles column always adds up to the total: what `top` leaves out shares one row."""
    costs, whole = profile.by_function(), profile.mean_cycles
    shown, rest = costs[:top], costs[top:] if top else []

    stalls = {"stalls": "stalls"}
    if profile.flash_bytes:
        stalls |= {"for code": "code_stalls", "for tables": "table_stalls"}

    def cells(name: str, group: Sequence[FunctionCost]) -> list[str]:
        own = sum(c.own for c in group)
        stalled = (number(sum(getattr(c, column) for c in group)) for column in stalls.values())
        return [name, number(own), f"{100 * own / whole:.1f}%", *stalled]

    rows = [
        [*cells(c.name, [c]), _mean(c.calls), number(c.own / c.calls if c.calls else None), number(c.total)]
        for c in shown
    ]
    if rest:
        rows.append(cells(f"({len(rest)} more)", rest))
    rows.append(cells("total", costs))
    headers = ["function", "cycles", "share", *stalls, "calls", "a call", "with callees"]
    console.show_table(headers, rows, right=range(1, len(headers)))
    if loops := overflowing_loops(profile):
        console.say(f"\nLoops that overflow the instruction cache of {profile.cache_bytes:,} bytes:\n")
        rows = [
            [name, f"{start:x}-{stop:x}", number(size), number(called), _mean(repeats)]
            for name, start, stop, size, called, repeats in loops[:top]
        ]
        console.show_table(["in function", "addresses", "bytes", "of callees", "repeats"], rows, right=range(2, 5))


def _line_cells(line: ListedInstruction) -> list[str]:
    place = [f"{line.address:x}", str(line.size)]
    if not line.runs:
        return [*place, "", "", "", "", line.text]
    cycles = sum(line.cycles.values())
    stalls = " ".join(f"{cause} {_mean(spent / line.runs)}" for cause, spent in line.cycles.items() if cause != EXECUTE)
    return [*place, _mean(line.runs), _mean(cycles), _mean(cycles / line.runs), stalls, line.text]


def show_listing(lines: Sequence[ListedInstruction]) -> None:
    headers = ["address", "bytes", "runs", "cycles", "a run", "stalls a run", "instruction"]
    console.show_table(headers, map(_line_cells, lines), right=range(5))
    causes = cycles_by_cause(lines)
    parts = ", ".join(f"{cause} {number(cycles)}" for cause, cycles in causes)
    console.say(f"\n{number(sum(cycles for _, cycles in causes))} modelled cycles: {parts or 'it never ran'}")
