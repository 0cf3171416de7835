"""Turns measured calls into result rows."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..calls import Call
from ..errors import CheckError
from ..firmware.image import Footprint, Image
from ..firmware.sources import revision
from ..kinds.implementation import Implementation
from ..kinds.kind import Kind
from ..kinds.seeds import derive_seed
from ..results.rows import WARNING_SEPARATOR, Row, median
from ..run.jobs import Advance
from ..run.traps import can_trap, trapped
from ..target import Target, emulate
from .doubts import doubts
from .weights import scheme_flash, source_digest

_EMPTY_FUNCTION_BYTES = 4  # such a kernel costs no more than the timer, whose cost is taken off


def labelled(subject: Implementation, image: Image, seed: str) -> Row:
    """What all rows of a run share: its names and its conditions."""
    chain = image.toolchain
    return Row(
        scheme=subject.name,
        impl=subject.impl,
        platform=chain.platform,
        operation="",
        compiler=chain.compiler,
        flags=f"{chain.opt}: {chain.flags}",
        clock_hz=chain.clock_hz,
        flash_acr=chain.flash_acr,
        revision=revision(),
        source=source_digest(subject),
        seed=seed,
        hashes=image.hashes,
        ram_code=None if chain.ram_code == "none" else chain.ram_code,
    )


def summarise(labels: Row, operation: str, calls: Sequence[Call], target: Target, weight: Footprint) -> Row:
    """Memory is the most that any call used."""
    samples = [call.cycles for call in calls if call.cycles is not None]
    if 0 in samples and weight.flash_bytes > _EMPTY_FUNCTION_BYTES:
        raise CheckError(f"{operation}: no cycles were counted: the DWT cycle counter does not run, or was set back")
    instructions = [call.instructions for call in calls if call.instructions is not None]
    # Code in which no hash function was recognised has an unknown share, not none.
    hashing = sum(call.hash_cycles or 0 for call in calls)
    stack, heap = max(call.stack_bytes for call in calls), max(call.heap_bytes for call in calls)
    buffers = max(call.buffer_bytes for call in calls)
    ram_code = target.image.ram_code_bytes(weight)
    return replace(
        labels,
        operation=operation,
        iterations=len(calls),
        cycles_min=min(samples, default=None),
        cycles_median=median(samples) if samples else None,
        cycles_mean=round(statistics.mean(samples)) if samples else None,
        cycles_max=max(samples, default=None),
        cycles_stdev=round(statistics.stdev(samples)) if len(samples) > 1 else None,
        cycles_source=("dwt" if target.hello.clock_hz else "model") if samples else None,
        instructions=median(instructions) if instructions else None,
        hash_percent=max(round(100 * hashing / sum(samples), 1), 0.1) if hashing else None,
        stack_bytes=stack,
        static_bytes=weight.static_bytes,
        heap_bytes=heap,
        buffer_bytes=buffers,
        scratch_bytes=max((call.scratch_bytes for call in calls if call.scratch_bytes), default=None),
        ram_bytes=stack + weight.static_bytes + heap + buffers + ram_code,
        flash_bytes=weight.flash_bytes,
        ram_code_bytes=ram_code if labels.ram_code else None,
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
    image, labels = target.image, labelled(subject, target.image, seed)
    roots = running.interface(image, subject.chosen).roots
    weight = image.footprint(roots)
    # The roots of a kind with several operations are their functions, in order.
    alone = [image.footprint([root]) for root in roots] if len(running.operations) > 1 else [weight]
    labels = replace(labels, scheme_flash_bytes=scheme_flash(subject, image, roots))
    return [
        summarise(replace(labels, operation_flash_bytes=own.flash_bytes), operation, calls, target, weight)
        for operation, calls, own in zip(running.operations, zip(*trips, strict=True), alone, strict=True)
    ]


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
    labels = labelled(subject, target.image, seed)
    return [summarise(labels, name, calls[name], target, weights[_protocol(name)]) for name in calls]


def _protocol(operation: str) -> str:
    return operation.replace("-", "_").partition("_")[0]
