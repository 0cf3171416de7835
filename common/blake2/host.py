"""Both hashes over more than one block, and both counter modes, with aligned and misaligned buffers."""

from collections.abc import Iterator

from m4kem.calls import In, Out
from m4kem.kinds.probe import Probe, Subject

_MESSAGE_BYTES = 269
_STREAM_BYTES = 160


def _hash(name: str, offset: int) -> Iterator[Probe]:
    yield Probe(
        f"{name}_hash",
        lambda d: [Out(32, offset), 32, In(d.bytes(_MESSAGE_BYTES), offset, secret=True), _MESSAGE_BYTES],
    )
    yield Probe(
        f"{name}_expand",
        lambda d: [Out(_STREAM_BYTES, offset), _STREAM_BYTES, In(d.bytes(32), offset, secret=True), 32, 1],
    )


def probes(subject: Subject) -> Iterator[Probe]:
    for name in ("blake2s", "blake2b"):
        for offset in (0, 1):
            yield from _hash(name, offset)
