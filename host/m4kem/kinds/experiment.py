"""Calls that differ only in secrets, and whose traces must therefore agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ..calls import Argument, Call
from ..target import Target
from .hosts import host_of
from .probe import Draw, Probe, Subject
from .seeds import SEED_BYTES, derive_seed

_LONGEST_HEADER = 4  # bytes at the start of pk that its copy in sk may lack


@dataclass(frozen=True)
class Run:
    label: str
    arguments: Sequence[Argument]
    seed: bytes = bytes(SEED_BYTES)
    random: bytes = b""


@dataclass(frozen=True)
class Experiment:
    """One with a single run compares nothing, and is searched for divisions alone."""

    name: str
    function: str
    runs: Sequence[Run]
    public: str = ""  # as in a Probe
    retries: bool = False  # public decisions may well part all its runs

    def perform(self, target: Target, run: Run) -> Call:
        target.seed(run.seed)
        return target.call(self.function, *run.arguments, random=run.random, label=f"{self.name}, {run.label}")


def _probe_experiment(probe: Probe, stream: str) -> Experiment:
    stream = f"{stream}/{probe.function}"
    runs = []
    for index in range(1 if probe.public else probe.runs):
        seed = derive_seed(stream, index)
        runs.append(Run(f"input {index + 1}", probe.arguments(Draw(index, Random(seed))), seed))
    return Experiment(probe.function, probe.function, runs, probe.public)


def probe_experiments(owner: str, subject: Subject, stream: str) -> Iterator[tuple[Probe, Experiment]]:
    """The list in a host.py. A probe may refer to a loop variable there, so use each before asking for the next."""
    subject.target.seed(derive_seed(f"{stream}/probes", 0))
    for probe in getattr(host_of(owner), "probes", lambda _: ())(subject):
        yield probe, _probe_experiment(probe, stream)


def secret_ranges(pk: bytes, sk: bytes) -> list[tuple[int, int]]:
    """All of sk but its copy of pk."""
    for header in range(min(_LONGEST_HEADER, len(pk) // 2) + 1):
        start = sk.find(pk[header:])
        if start >= 0:
            return [(a, b) for a, b in ((0, start), (start + len(pk) - header, len(sk))) if a < b]
    return [(0, len(sk))]


def with_secret_of(sk: bytes, other: bytes, ranges: Iterable[tuple[int, int]]) -> bytes:
    spliced = bytearray(sk)
    for start, stop in ranges:
        spliced[start:stop] = other[start:stop]
    return bytes(spliced)
