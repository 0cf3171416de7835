"""Traces experiments in QEMU, and explains each difference between the runs of one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from ..calls import Call
from ..errors import CheckError
from ..firmware.image import Image
from ..kinds.experiment import Experiment, Run
from ..run.plugins import Plugin
from ..target import Target
from .findings import Finding, locate
from .markers import EXEMPTIONS, Marker
from .trace import Difference, Trace, first_difference

Launch = Callable[[Sequence[Plugin]], AbstractContextManager[Target]]
_MOST_FINDINGS = 6  # differences in one experiment; each costs two more starts of the emulator


class Inconclusive(CheckError):
    """No two runs could be compared to their end."""


@dataclass
class Tally:
    """What the experiments so far have found and covered."""

    findings: list[Finding] = field(default_factory=list)
    code: set[tuple[int, ...]] = field(default_factory=set)  # from runs that were compared to their end
    whole: int = 0  # runs that equal another
    partial: int = 0  # runs that a public decision set apart from all others
    instructions: int = 0
    exempt: int = 0

    def add(self, finding: Finding) -> None:
        if finding not in self.findings:
            self.findings.append(finding)


def trace_of(call: Call) -> Trace:
    return Trace.parse(call.reports["trace"])


class Tracer:
    """With `warm_up`, a function's first call is not compared: outside code may set up static data in it."""

    def __init__(self, image: Image, markers: Sequence[Marker], launch: Launch, warm_up: bool = False) -> None:
        self.tally = Tally()
        self._image = image
        self._markers = markers
        self._launch = launch
        self._warm_up = warm_up

    def open(self, muted: Sequence[Marker] = (), window: int | None = None) -> AbstractContextManager[Target]:
        options = [] if window is None else [("window", str(window))]
        for option, kind in (("declassify", "flag"), *((kind, kind) for kind in EXEMPTIONS)):
            if addresses := [f"{marker.address:x}" for marker in (*self._markers, *muted) if marker.kind == kind]:
                options.append((option, ":".join(addresses)))
        return self._launch([Plugin("trace", options)])

    def note_divisions(self, experiment: Experiment, traces: Sequence[Trace]) -> None:
        for pc, *callers in sorted({division for trace in traces for division in trace.divisions}):
            evidence = f"{experiment.name} runs a udiv or sdiv at {pc:#x}, whose time depends on its operands"
            self.tally.add(Finding("division", locate(self._image, pc, callers), evidence))

    def check(self, target: Target, experiment: Experiment) -> None:
        """`target` comes from `open`."""
        calls = self._perform(target, experiment, experiment.runs)
        traces = [trace_of(call) for call in calls]
        if experiment.public:
            self.tally.code.update(traces[0].code)
            return
        self.note_divisions(experiment, traces)
        first, *rest = experiment.runs
        if not rest:
            return
        if all(run.arguments == first.arguments for run in rest) and not any(call.random_bytes for call in calls):
            raise CheckError(f"{experiment.name}: every run has the same inputs, so their traces show nothing")
        if not self._find_leaks(experiment, traces):
            self._count(experiment, traces)

    def _perform(self, target: Target, experiment: Experiment, runs: Sequence[Run]) -> list[Call]:
        if self._warm_up:
            experiment.perform(target, experiment.runs[0])
        return [experiment.perform(target, run) for run in runs]

    def _retrace(
        self, experiment: Experiment, runs: Sequence[Run], muted: Sequence[Marker], window: int | None = None
    ) -> list[Trace]:
        with self.open(muted, window) as target:
            return [trace_of(call) for call in self._perform(target, experiment, runs)]

    def _find_leaks(self, experiment: Experiment, traces: Sequence[Trace]) -> bool:
        """After each leak, its function is muted as if it were exempt, to bring out the next."""
        muted: list[Marker] = []
        while leak := self._first_leak(experiment, traces, muted):
            (kind, what, event), one, other = leak
            evidence = f"{experiment.name} differs at {event.pc:#x} between {one.label} and {other.label}"
            self.tally.add(Finding(what, locate(self._image, event.pc, event.callers), evidence))
            function = self._image.function_at(event.pc)
            mute = Marker(kind, "", "", function.address) if function else None
            if mute is None or mute in muted or len(muted) + 1 == _MOST_FINDINGS:
                return True
            muted.append(mute)
            traces = self._retrace(experiment, experiment.runs, muted)
        return bool(muted)

    def _first_leak(
        self, experiment: Experiment, traces: Sequence[Trace], muted: Sequence[Marker]
    ) -> tuple[Difference, Run, Run] | None:
        """Traces may part at a public decision and nowhere else. Each is held against those that it follows longest."""
        seen: dict[tuple[int, ...], tuple[Trace, Run]] = {}
        for trace, run in zip(traces, experiment.runs, strict=True):
            if trace.hashes in seen:
                continue
            windows = [(trace.parting_window(earlier), other) for earlier, other in seen.values()]
            window = max((number for number, _ in windows), default=0)
            if nearest := [other for number, other in windows if number == window]:
                mine, *theirs = self._retrace(experiment, [run, *nearest], muted, window)
                for other, again in zip(nearest, theirs, strict=True):
                    difference = first_difference(again.events, mine.events)
                    if difference is None:
                        raise CheckError(
                            f"{experiment.name}: {other.label} and {run.label} gave different traces, but not twice",
                            "does it keep state between calls, or read memory that it has not written?",
                        )
                    if difference.kind != "decision":
                        return difference, other, run
            seen[trace.hashes] = trace, run
        return None

    def _count(self, experiment: Experiment, traces: Sequence[Trace]) -> None:
        groups = defaultdict(list)
        for trace in traces:
            groups[trace.hashes].append(trace)
        whole = [trace for group in groups.values() if len(group) > 1 for trace in group]
        if not whole:
            raise Inconclusive(
                f"{experiment.name}: public decisions part all {len(traces)} runs, so none was compared to its end",
                "put a loop of such decisions in a function of its own, with CT_EXEMPT(function, branch, reason)",
            )
        self.tally.whole += len(whole)
        self.tally.partial += len(traces) - len(whole)
        for trace in whole:
            self.tally.code.update(trace.code)
            self.tally.instructions += trace.instructions
            self.tally.exempt += trace.exempt
