"""The samplers; and for each set the solver with every test, on different pairs that pass them all."""

from collections.abc import Iterator

from common.ntrugen.families import SETS
from m4kem.calls import Argument, In, InOut, Out, require_success
from m4kem.kinds.probe import Draw, Probe, Subject, outputs_and_value

__all__ = ["SETS", "probes"]

_PAIRS = 2


def _set_probes(subject: Subject, name: str) -> Iterator[Probe]:
    table, n = subject.address(f"ntrugen_{name.replace('-', '_')}"), int(name.rpartition("-")[2])
    outputs: list[Argument] = [table, Out(n), Out(n), Out(20 * n)]
    pairs = [require_success(subject.call("ntrugen_keypair", *outputs), name).outputs for _ in range(_PAIRS)]
    arguments: list[list[Argument]] = [
        [table, In(f, secret=True), In(g, secret=True), Out(20 * n)] for f, g, _ in pairs
    ]
    yield Probe.on("ntrugen_complete", arguments, result=outputs_and_value, case=name)
    if n == 256:  # the sets of a family share the code that draws and retries
        yield Probe.on("ntrugen_keypair", [outputs], timed=False)


def probes(subject: Subject) -> Iterator[Probe]:
    thresholds = subject.address("ntrugen_gaussian_falcon_256")
    yield Probe(
        "ntrugen_chacha8", lambda d: [Out(128), 2, InOut(d.bytes(32) + bytes(8), secret=[(0, 32)])], case="128B"
    )
    yield Probe(
        "ntrugen_gaussian_parity",
        lambda d: [d.in_place(512, 0, 65535, "H"), 256, thresholds],
        result=outputs_and_value,
        case="falcon-256",
    )

    def sampling(draw: Draw) -> list[Argument]:
        noted = subject.call("ntrugen_gaussian_parity", InOut(draw.bytes(1024)), 256, thresholds)
        return [Out(256), In(noted.outputs[0], secret=True), 256, thresholds]

    yield Probe("ntrugen_gaussian", sampling, case="falcon-256")
    yield Probe(
        "ntrugen_squared_norm", lambda d: [d.secret(256, -128, 127, "b"), 256], result=outputs_and_value, case="256"
    )
    for name in SETS:
        yield from _set_probes(subject, name)
