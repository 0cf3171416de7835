"""The kernels; then both hashes over more than one block, and both counter modes, aligned and misaligned."""

from collections.abc import Iterator

from m4kem.calls import In, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Probe, Subject

_MESSAGE_BYTES = 269
_STREAM_BYTES = 160


def _hash(name: str, offset: int) -> Iterator[Probe]:
    yield Probe(
        f"{name}_hash",
        lambda d: [Out(32, offset), 32, In(d.bytes(_MESSAGE_BYTES), offset, secret=True), _MESSAGE_BYTES],
        timed=False,
    )
    yield Probe(
        f"{name}_expand",
        lambda d: [Out(_STREAM_BYTES, offset), _STREAM_BYTES, In(d.bytes(32), offset, secret=True), 32, 1],
        timed=False,
    )


def probes(subject: Subject) -> Iterator[Probe]:
    short, long = macros("blake2", "BLAKE2S_BLOCK_BYTES", "BLAKE2B_BLOCK_BYTES", header="blake2/kernels.h")
    yield Probe("blake2s_compress", lambda d: [d.in_place(32), d.secret(short), short, 0], case=f"{short}B")
    yield Probe("blake2b_compress", lambda d: [d.in_place(64), d.secret(long), long, 0], case=f"{long}B")
    yield Probe("blake2s_expand_blocks", lambda d: [Out(256), 4, d.secret(32), 32, 1, 2], case="256B")
    for name in ("blake2s", "blake2b"):
        for offset in (0, 1):
            yield from _hash(name, offset)
