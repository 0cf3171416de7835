"""Both hashes over several blocks, and the chain of digests, on misaligned buffers."""

from collections.abc import Iterator

from m4kem.calls import In, Out
from m4kem.kinds.probe import Probe, Subject


def probes(subject: Subject) -> Iterator[Probe]:
    yield Probe("sha2_256", lambda d: [Out(32, 1), In(d.bytes(190), 1, secret=True), 190])
    yield Probe("sha2_512", lambda d: [Out(64, 1), In(d.bytes(380), 1, secret=True), 380])
    yield Probe("sha2_256_chain", lambda d: [Out(96, 1), 3, In(d.bytes(32), 1, secret=True)])
