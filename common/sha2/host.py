"""One block of each kernel; then both hashes and the chain of digests over several, on misaligned buffers."""

from collections.abc import Iterator

from m4kem.calls import In, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Probe, Subject


def probes(subject: Subject) -> Iterator[Probe]:
    short, long = macros("sha2", "SHA2_256_BLOCK", "SHA2_512_BLOCK", header="sha2/kernels.h")
    yield Probe("sha2_256_compress", lambda d: [d.in_place(32), d.secret(short), 1], case=f"{short}B")
    yield Probe("sha2_512_compress", lambda d: [d.in_place(64), d.secret(long), 1], case=f"{long}B")
    yield Probe("sha2_256_chain", lambda d: [Out(256, 1), 8, In(d.bytes(32), 1, secret=True)], case="256B")
    yield Probe("sha2_256", lambda d: [Out(32, 1), In(d.bytes(190), 1, secret=True), 190], timed=False)
    yield Probe("sha2_512", lambda d: [Out(64, 1), In(d.bytes(380), 1, secret=True), 380], timed=False)
