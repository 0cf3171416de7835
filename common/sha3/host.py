"""The permutation and its lanes; then the sponge over more than one block, with aligned and misaligned buffers."""

from collections.abc import Iterator

from m4kem.calls import Call, In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Draw, Probe, Subject

_SHAKE_SUFFIX = 0x1F


def _sponge(rate: int, offset: int) -> Probe:
    length = 2 * rate + 13
    return Probe(
        "sponge_hash",
        lambda d: [Out(length, offset), length, In(d.bytes(length), offset, secret=True), length, rate, _SHAKE_SUFFIX],
        timed=False,
    )


def probes(subject: Subject) -> Iterator[Probe]:
    names = "KECCAK_LANES * KECCAK_LANE_BYTES", "KECCAK_RATE_LANES", "KECCAK_RATE_LANES * KECCAK_LANE_BYTES"
    size, lanes, rate, block = macros("sha3", *names, "KECCAK_BLOCK_LANES * KECCAK_LANE_BYTES", header="sha3/kernels.h")

    def state(draw: Draw) -> InOut:
        return InOut(subject.output("keccak_xor_lanes", InOut(bytes(size)), 0, draw.secret(rate), lanes), secret=True)

    def plain(call: Call) -> bytes:
        return subject.output("keccak_read_lanes", In(call.outputs[0]), 0, Out(rate), lanes)

    yield Probe("keccak_permute", lambda d: [state(d)], result=plain)
    yield Probe("keccak_xor_lanes", lambda d: [state(d), 0, d.secret(rate), lanes], result=plain, case=f"{rate}B")
    yield Probe(
        "keccak_absorb_blocks", lambda d: [state(d), d.secret(4 * block), 4], result=plain, case=f"{4 * block}B"
    )
    yield Probe("keccak_read_lanes", lambda d: [In(state(d).data, secret=True), 0, Out(rate), lanes], case=f"{rate}B")
    yield Probe(
        "keccak_start", lambda d: [Out(size), d.secret(32), *d.values(1, 0, 2**31 - 1), lanes - 1], result=plain
    )
    yield Probe("keccak_flip_top_bit", lambda d: [state(d), lanes - 1], result=plain)
    yield Probe("sponge_hash", lambda d: [Out(32), 32, d.secret(32), 32, rate, _SHAKE_SUFFIX], case="shake128-32B")
    yield from (_sponge(*each) for each in ((168, 0), (136, 1), (72, 2)))
