"""The cost of one call of a kernel: of each that a host.py lists, or of any function in a profile."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from random import Random

from ..errors import UsageError, suggestion
from ..kinds.experiment import probe_experiments
from ..kinds.implementation import Implementation
from ..kinds.probe import RANDOM, Draw
from ..kinds.seeds import derive_seed
from ..profiling.functions import Functions
from ..profiling.profile import Profile
from ..results.rows import Row
from ..target import Target
from .measure import labelled, summarise


def listed_kernels(subject: Implementation, target: Target, iterations: int, seed: str) -> Iterator[Row]:
    """On random arguments, which are the same in every implementation."""
    image, labels, seen = target.image, labelled(subject, target.image, seed), set()
    weigh = functools.cache(lambda function: image.footprint([function]))
    for probe, _ in probe_experiments(subject.owner, subject.probed(target), seed):
        if not probe.timed or probe.name in seen:
            continue
        seen.add(probe.name)
        calls = []
        for index in range(iterations):
            stream = derive_seed(f"{seed}/{probe.name}", index)
            arguments = probe.arguments(Draw(min(RANDOM, probe.runs - 1), Random(stream)))
            target.seed(stream)
            calls.append(target.call(probe.function, *arguments, label=probe.name))
        row = summarise(labels, probe.name, calls, target, weigh(probe.function))
        yield replace(row, code_bytes=image.symbol(probe.function).size, ram_bytes=None, ram_code_bytes=None)


def profiled_kernels(
    subject: Implementation, target: Target, patterns: Sequence[str], iterations: int, seed: str
) -> Iterator[Row]:
    """The mean over all the calls that round trips make, callees included. `target` runs the profiling plugin."""
    image, running = target.image, subject.running(target)
    profile = Profile(Functions(image.all_symbols))
    for index in range(iterations):
        for call in running.round_trip(derive_seed(seed, index)):
            profile.add(call.reports["cycles"])
    called = dict.fromkeys(stack[-1] for stack in profile.calls)
    matching = {p: [f for f in called if f.is_called(p) or fnmatchcase(f.name, p)] for p in patterns}
    for pattern in (pattern for pattern, found in matching.items() if not found):
        hint = suggestion(pattern.strip("*"), (f.name for f in called)) or "the compiler may have inlined it"
        raise UsageError(f"--function: no operation calls '{pattern}'", hint)
    labels = labelled(subject, image, seed)
    for function in dict.fromkeys(function for found in matching.values() for function in found):
        calls = sum(times for stack, times in profile.calls.items() if stack[-1] == function)
        cycles = sum(spent for stack, spent in profile.cycles.items() if function in stack)
        is_global = function.name in image.symbols and image.symbols[function.name].is_global
        yield replace(
            labels,
            operation=function.name,
            iterations=calls,
            cycles_mean=round(cycles / calls),
            cycles_source="model",
            code_bytes=function.stop - function.start,
            flash_bytes=image.footprint([function.name]).flash_bytes
            if is_global and function.name != "randombytes"
            else None,
        )
