"""Adds up the plugin's reports. host/plugins/profile.h describes them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .functions import Function, Functions

Stack = tuple[Function, ...]  # the outermost first

EXECUTE = "execute"  # the one cause of cycles that is not a stall
FOR_CODE, FOR_TABLES = ("flash", "bus"), "table"  # the stalls that a chip's memories add


@dataclass
class InstructionCost:
    size: int = 0
    runs: int = 0
    cycles: Counter[str] = field(default_factory=Counter)  # by cause


class FunctionCost(NamedTuple):
    """Means over the profiled calls. `own` includes `stalls`, and `total` includes the callees."""

    name: str
    calls: float
    own: int
    stalls: int
    total: int
    code_stalls: int  # these two are among `stalls`
    table_stalls: int


class _Pass(NamedTuple):
    """One way through a block."""

    cycles: Mapping[Function, int]
    jumps_into: Sequence[Function]  # by a tail call, or by running off the end of the function before
    last: int
    next: int


class Profile:
    """The sum of some calls of one operation."""

    def __init__(self, functions: Functions) -> None:
        self.functions = functions
        self.iterations = 0
        self.cycles: Counter[Stack] = Counter()  # spent in the stack's last function
        self.calls: Counter[Stack] = Counter()
        self.instructions: dict[int, InstructionCost] = defaultdict(InstructionCost)
        self.back_branches: Counter[tuple[int, int]] = Counter()  # times taken, by their address and their target
        self.callees: dict[int, set[Function]] = defaultdict(set)  # all that ran during the call at an address
        self.flash_bytes = self.cache_bytes = 0  # of a modelled chip

    def add(self, report: Mapping[str, Any]) -> None:
        """Take in `call.reports["cycles"]` of a target that runs `cycle_plugin(image, profile=True)`."""
        at = self.functions.at
        stacks: dict[int, Stack] = {0: (at(report["entry"]),)}
        callees = {}
        for path, caller, site, target in sorted(report["paths"]):
            outer, callee = _within(stacks[caller], at(site)), at(target)
            is_local_subroutine = callee == outer[-1] and target != callee.start
            stacks[path] = outer if is_local_subroutine else (*outer, callee)
            callees[caller, site, target] = None if is_local_subroutine else stacks[path]
        self.flash_bytes, self.cache_bytes = report.get("flash_bytes", 0), report.get("cache_bytes", 0)
        self.iterations += 1
        self.calls[stacks[0]] += 1

        passes = {edge: self._summarise(rows, following) for edge, following, rows in report["edges"]}
        runs: Counter[int] = Counter()
        ran: dict[int, set[Function]] = defaultdict(set)  # by path
        for path, edge, times in report["runs"]:
            runs[edge] += times
            one = passes[edge]
            ran[path].update(one.cycles)
            for function, cycles in one.cycles.items():
                self.cycles[_within(stacks[path], function)] += cycles * times
            if called := callees.get((path, one.last, one.next)):
                self.calls[called] += times
            for function in one.jumps_into:
                if not called or function != called[-1]:
                    self.calls[_within(stacks[path], function)] += times
        for path, caller, site, _ in sorted(report["paths"], reverse=True):
            ran[caller] |= ran[path]
            self.callees[site] |= ran[path]

        sites = {site for _, site, _ in callees}
        for edge, following, rows in report["edges"]:
            last = rows[-1][0]
            if following <= last and at(following) == at(last) and last not in sites:
                self.back_branches[last, following] += runs[edge]
            for address, size, *costs in rows:
                instruction = self.instructions[address]
                instruction.size = size
                instruction.runs += runs[edge]
                for cause, cycles in zip(report["causes"], costs, strict=True):
                    if cycles:
                        instruction.cycles[cause] += cycles * runs[edge]
        for path, address, cause, cycles in report["extras"]:
            self.cycles[_within(stacks[path], at(address))] += cycles
            self.instructions[address].cycles[report["causes"][cause]] += cycles

    def _summarise(self, rows: Sequence[Sequence[int]], following: int) -> _Pass:
        cycles: Counter[Function] = Counter()
        jumps_into = []
        for (address, _, *costs), after in zip(rows, [*(row[0] for row in rows[1:]), following], strict=True):
            function, successor = self.functions.at(address), self.functions.at(after)
            cycles[function] += sum(costs)
            if successor != function and after == successor.start:
                jumps_into.append(successor)
        return _Pass(cycles, jumps_into, rows[-1][0], following)

    @property
    def mean_cycles(self) -> int:
        return round(self.cycles.total() / self.iterations)

    def by_function(self) -> list[FunctionCost]:
        """The dearest first. Their own cycles are rounded so as to add up to `mean_cycles` exactly."""
        own: Counter[Function] = Counter()
        total: Counter[Function] = Counter()
        calls: Counter[Function] = Counter()
        causes: dict[Function, Counter[str]] = defaultdict(Counter)
        for stack, cycles in self.cycles.items():
            own[stack[-1]] += cycles
            for function in set(stack):
                total[function] += cycles
        for stack, times in self.calls.items():
            calls[stack[-1]] += times
        for address, instruction in self.instructions.items():
            causes[self.functions.at(address)].update(instruction.cycles)

        count, so_far, costs = self.iterations, 0, []
        for function in sorted(own, key=lambda function: (-own[function], function.name)):
            share = round((so_far + own[function]) / count) - round(so_far / count)
            so_far += own[function]
            below = round((total[function] - own[function]) / count)
            spent = causes[function]
            stalled = round((spent.total() - spent[EXECUTE]) / count)
            waits = round(sum(spent[cause] for cause in FOR_CODE) / count), round(spent[FOR_TABLES] / count)
            costs.append(FunctionCost(function.name, calls[function] / count, share, stalled, share + below, *waits))
        return costs


def _within(stack: Stack, function: Function) -> Stack:
    """A function that runs without having been called was jumped to, and counts as a callee."""
    return stack if stack[-1] == function else (*stack, function)
