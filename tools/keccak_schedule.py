"""Find the order of the half-planes in asm/sha3/keccak.S, and the effects to keep, that need the fewest reloads.

    python -m tools.keccak_schedule

A round starts with theta's ten effects in registers, does the five planes of half 0 and then those of half 1, and
needs five effects for each. One that is not in a register is reloaded, at a cycle. The search is exhaustive.
"""

import functools
from itertools import combinations
from typing import NamedTuple

from common.sha3.tables import rho

Effects = frozenset[str]  # D, the column, the half

# Of 13 registers chi takes five and the sums five. In a half's first plane the outputs are the sums.
KEPT, KEPT_AFTER_FIRST = 3, 5


class Step(NamedTuple):
    half: int
    plane: int
    reloaded: Effects
    kept: Effects  # for the next step


@functools.cache
def needed(half: int, plane: int) -> Effects:
    """Pi takes input x of a plane from lane (x + 3 plane, x), and an odd rotation from the other half."""
    columns = [(x + 3 * plane) % 5 for x in range(5)]
    return frozenset(f"D{column}{half ^ rho()[column + 5 * x] & 1}" for x, column in enumerate(columns))


def reloads(steps: tuple[Step, ...]) -> int:
    return sum(len(step.reloaded) for step in steps)


@functools.cache
def best(half: int, left: frozenset[int], held: Effects) -> tuple[Step, ...]:
    """The cheapest way through the planes that are `left` of this half, and through the half after it."""
    if not left:
        return () if half else best(1, frozenset(range(5)), held)
    room = KEPT_AFTER_FIRST if len(left) == 5 else KEPT
    ways = (
        (Step(half, plane, needed(half, plane) - held, kept), *best(half, left - {plane}, kept))
        for plane in sorted(left)
        for kept in map(frozenset, combinations(sorted(held | needed(half, plane)), room))
    )
    return min(ways, key=reloads)


def schedule() -> tuple[Step, ...]:
    return best(0, frozenset(range(5)), frozenset(f"D{column}{half}" for column in range(5) for half in (0, 1)))


if __name__ == "__main__":
    for step in schedule():
        print(f"half {step.half}, plane {step.plane}: reload", *sorted(step.reloaded), "; keep", *sorted(step.kept))
    print(reloads(schedule()), "reloads")
