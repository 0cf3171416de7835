"""Turns measured calls into result rows."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..calls import Call
from ..errors import CheckError
from ..firmware.image import Footprint
from ..firmware.sources import revision
from ..kinds import retries
from ..kinds.implementation import Implementation
from ..kinds.kind import Kind
from ..kinds.seeds import derive_seed
from ..results.rows import WARNING_SEPARATOR, Row, median
from ..run.jobs import Advance
from ..run.traps import can_trap, trapped
from ..target import Target, emulate
from .doubts import doubts

STABLE_MEAN_SAMPLES = 100


def summarise(
    subject: Implementation, operation: str, calls: Sequence[Call], target: Target, weight: Footprint, seed: str
) -> Row:
    """Memory is the most that any call used."""
    samples = [call.cycles for call in calls if call.cycles is not None]
    if 0 in samples:
        raise CheckError(f"{operation}: no cycles were counted: the DWT cycle counter does not run, or was set back")
    instructions = [call.instructions for call in calls if call.instructions is not None]
    # Code in which no hash function was recognised has an unknown share, not none.
    hashing = sum(call.hash_cycles or 0 for call in calls)
    stack, heap = max(call.stack_bytes for call in calls), max(call.heap_bytes for call in calls)
    buffers = max(call.buffer_bytes for call in calls)
    hello, chain = target.hello, target.image.toolchain
    ram_code = target.image.ram_code_bytes(weight)
    return Row(
        scheme=subject.name,
        impl=subject.impl,
        platform=chain.platform,
        operation=operation,
        iterations=len(calls),
        cycles_min=min(samples, default=None),
        cycles_median=median(samples) if samples else None,
        cycles_mean=round(statistics.mean(samples)) if samples else None,
        cycles_max=max(samples, default=None),
        cycles_stdev=round(statistics.stdev(samples)) if len(samples) > 1 else None,
        cycles_source=("dwt" if hello.clock_hz else "model") if samples else None,
        instructions=median(instructions) if instructions else None,
        hash_percent=max(round(100 * hashing / sum(samples), 1), 0.1) if hashing else None,
        stack_bytes=stack,
        static_bytes=weight.static_bytes,
        heap_bytes=heap,
        buffer_bytes=buffers,
        scratch_bytes=max((call.scratch_bytes for call in calls if call.scratch_bytes), default=None),
        ram_bytes=stack + weight.static_bytes + heap + buffers + ram_code,
        flash_bytes=weight.flash_bytes,
        compiler=chain.compiler,
        flags=f"{chain.opt}: {chain.flags}",
        clock_hz=chain.clock_hz,
        flash_acr=chain.flash_acr,
        revision=revision(),
        seed=seed,
        hashes=target.image.hashes,
        ram_code=None if chain.ram_code == "none" else chain.ram_code,
        ram_code_bytes=None if chain.ram_code == "none" else ram_code,
        warnings=WARNING_SEPARATOR.join(doubts(calls, target)) or None,
        samples=samples,
    )


def _with_exact_stack(running: Kind, trips: list[Sequence[Call]], seed: str) -> list[Sequence[Call]]:
    """Where sp has moved by an amount in a register, as for a variable-length array, run again and read it."""
    image = running.target.image
    moves = {site for trip in trips for call in trip for site in call.reports.get("cycles", {}).get("stack_moves", ())}
    if not moves or not can_trap(image, moves):
        return trips
    with trapped(image, moves) as copy, emulate(copy, timeout=running.target.link.timeout) as target:
        watched = type(running)(target, running.chosen)
        again = [watched.round_trip(derive_seed(seed, index)) for index in range(len(trips))]
    return [
        [
            replace(a, stack_bytes=max(a.stack_bytes, b.stack_bytes), stack_is_exact=True)
            for a, b in zip(*pair, strict=True)
        ]
        for pair in zip(trips, again, strict=True)
    ]


def bench_operations(subject: Implementation, running: Kind, iterations: int, seed: str, advance: Advance) -> list[Row]:
    """Each iteration is a round trip from a seed of its own."""
    target, trips = running.target, []
    for index in range(iterations):
        trips.append(running.round_trip(derive_seed(seed, index)))
        advance()
    if target.image.outside:
        trips = _with_exact_stack(running, trips, seed)
    weight = target.image.footprint(running.interface(target.image, subject.chosen).roots)
    by_operation = zip(running.operations, zip(*trips, strict=True), strict=True)
    return [summarise(subject, operation, calls, target, weight, seed) for operation, calls in by_operation]


def bench_protocols(subject: Implementation, running: Kind, iterations: int, seed: str) -> list[Row]:
    """The flash of a step's row is that of its protocol: all steps whose names share their first word."""
    target = running.target
    calls: dict[str, list[Call]] = defaultdict(list)
    functions: dict[str, set[str]] = defaultdict(set)
    for index in range(iterations):
        target.seed(derive_seed(seed, index))
        for step in running.protocol_steps():
            calls[step.operation].append(step.call)
            functions[_protocol(step.operation)].add(step.function)
    weights = {protocol: target.image.footprint(sorted(roots)) for protocol, roots in functions.items()}
    return [summarise(subject, name, calls[name], target, weights[_protocol(name)], seed) for name in calls]


def _protocol(operation: str) -> str:
    return operation.replace("-", "_").partition("_")[0]


def varies_widely(row: Row) -> bool:
    """Whether the row's mean rests on too few samples for the way that they spread."""
    if row.cycles_mean is None or (row.iterations or 0) >= STABLE_MEAN_SAMPLES:
        return False
    if row.cycles_stdev is None:
        return retries(row.operation)
    return row.cycles_stdev > row.cycles_mean / 20
