"""The loops that do not fit a chip's instruction cache, and so fetch their code from flash in every pass."""

from collections import defaultdict
from typing import NamedTuple

from .functions import Function
from .profile import Profile


class Loop(NamedTuple):
    function: str
    start: int
    stop: int
    bytes: int  # of all the code in flash that ran in it
    callee_bytes: int  # the part of that in other functions
    repeats: float  # how often it branches back, in one call of the operation


def overflowing_loops(profile: Profile) -> list[Loop]:
    """The innermost only, as the loops around them overflow too. Those that fetch the most come first."""
    in_flash: dict[Function, dict[int, int]] = defaultdict(dict)  # each instruction's size, by its address
    for address, instruction in profile.instructions.items():
        if address < profile.flash_bytes:
            in_flash[profile.functions.at(address)][address] = instruction.size

    ends: dict[int, int] = {}  # several branches to one place make one loop
    repeats: dict[int, int] = defaultdict(int)
    for (branch, start), times in profile.back_branches.items():
        ends[start] = max(branch + profile.instructions[branch].size, ends.get(start, 0))
        repeats[start] += times

    found: dict[Loop, set[Function]] = {}
    for start, stop in ends.items():
        function = profile.functions.at(start)
        sites = (site for site in profile.callees if start <= site < stop)
        callees = {callee for site in sites for callee in profile.callees[site]} - {function}
        own = sum(size for address, size in in_flash[function].items() if start <= address < stop)
        called = sum(size for callee in callees for size in in_flash[callee].values())
        if own + called > profile.cache_bytes:
            found[Loop(function.name, start, stop, own + called, called, repeats[start] / profile.iterations)] = callees

    def holds(outer: Loop, inner: Loop) -> bool:
        nested = inner != outer and outer.start <= inner.start and inner.stop <= outer.stop
        return nested or profile.functions.at(inner.start) in found[outer]

    innermost = (loop for loop in found if not any(holds(loop, other) for other in found))
    return sorted(innermost, key=lambda loop: (-loop.bytes * loop.repeats, loop.start))
