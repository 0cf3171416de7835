"""The sponge, over more than one block, with aligned and misaligned buffers."""

from collections.abc import Iterator

from m4kem.calls import In, Out
from m4kem.kinds.probe import Probe, Subject

_SHAKE_SUFFIX = 0x1F


def _sponge(rate: int, offset: int) -> Probe:
    length = 2 * rate + 13
    return Probe(
        "sponge_hash",
        lambda d: [Out(length, offset), length, In(d.bytes(length), offset, secret=True), length, rate, _SHAKE_SUFFIX],
    )


def probes(subject: Subject) -> Iterator[Probe]:
    for rate, offset in ((168, 0), (136, 1), (72, 2)):
        yield _sponge(rate, offset)
