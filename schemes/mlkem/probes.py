"""ML-KEM's kernels with their arguments, at the bounds of kernels.h."""

from collections.abc import Iterator

from m4kem.calls import In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Draw, Probe, Subject, residues

N, Q = 256, 3329
ANY = (-(2**15), 2**15 - 1)
PACKED_BYTES = 384
SEED_BYTES = 32
BLOCK_BYTES = 168
_STATE_BYTES = 200
_LANES = BLOCK_BYTES // 8
_RESIDUES = residues(Q, "h")


def state_holding(subject: Subject, block: bytes) -> bytes:
    """A Keccak state, in the implementation's encoding, that starts with this block of SHAKE128."""
    return subject.output("keccak_xor_lanes", InOut(bytes(_STATE_BYTES)), 0, In(block), _LANES)


def block_of(subject: Subject, state: bytes) -> bytes:
    return subject.output("keccak_read_lanes", In(state), 0, Out(BLOCK_BYTES), _LANES)


def prepared(subject: Subject, seed: bytes) -> bytes:
    return subject.output("stream_prepare", Out(SEED_BYTES), In(seed))


def started(subject: Subject, seed: bytes, tail: int, last_lane: int) -> bytes:
    """The block that stream_start makes of a prepared seed."""
    return block_of(subject, subject.output("stream_start", Out(_STATE_BYTES), In(seed), tail, last_lane))


def _arithmetic(subject: Subject) -> Iterator[Probe]:
    eta, bound = macros(subject.name, "ETA1", "PRODUCT_BOUND", header="kernels.h")
    yield Probe("poly_forward", lambda d: [d.in_place(N, 0, Q - 1, "h")], result=_RESIDUES)
    yield Probe("poly_forward_noise", lambda d: [d.in_place(N, 0, 2 * eta, "h")], result=_RESIDUES)
    yield Probe("poly_inverse", lambda d: [d.in_place(N, -bound, bound, "h")])
    for ending in ("", "_add"):
        yield Probe(
            f"part_multiply{ending}",
            lambda d: [d.in_place(N, *ANY, "h"), d.secret(N, 0, 0xFFF, "h"), d.secret(N, *ANY, "h"), 0, N],
            result=_RESIDUES,
        )
        yield Probe(
            f"packed_multiply{ending}",
            lambda d: [d.in_place(N, *ANY, "h"), d.secret(PACKED_BYTES), d.secret(N, *ANY, "h")],
            result=_RESIDUES,
        )


def _encodings(subject: Subject) -> Iterator[Probe]:
    rank, u, v, bound = macros(subject.name, "RANK", "U_BYTES", "V_BYTES", "COMPRESS_BOUND", header="kernels.h")
    yield Probe("poly_pack", lambda d: [Out(PACKED_BYTES), d.secret(N, *ANY, "h")])
    yield Probe(
        "packed_out_of_range", lambda d: [In(d.bytes(rank * PACKED_BYTES))], result=lambda call: call.value != 0
    )
    yield Probe("poly_compress_u", lambda d: [Out(u), d.secret(N, -bound, bound, "h")])
    yield Probe("poly_compress_v", lambda d: [Out(v), d.secret(N, -bound, bound, "h")])
    yield Probe("poly_decompress_u", lambda d: [Out(2 * N), d.secret(u)])
    yield Probe("poly_add_message", lambda d: [d.in_place(N, -Q, Q, "h"), d.secret(SEED_BYTES)])
    yield Probe("poly_read_message", lambda d: [Out(SEED_BYTES), d.secret(N, -Q, Q, "h"), d.secret(v)])


def _samplers(subject: Subject) -> Iterator[Probe]:
    def state(draw: Draw) -> In:
        return In(state_holding(subject, draw.bytes(BLOCK_BYTES)), secret=True)

    yield Probe(
        "stream_prepare",
        lambda d: [Out(SEED_BYTES), d.secret(SEED_BYTES)],
        result=lambda call: started(subject, call.outputs[0], 0, _LANES - 1),
    )
    yield Probe(
        "stream_start",
        lambda d: [Out(_STATE_BYTES), In(prepared(subject, d.bytes(SEED_BYTES)), secret=True), 0x1F0203, _LANES - 1],
        result=lambda call: block_of(subject, call.outputs[0]),
    )
    yield Probe(
        "sample_uniform",
        lambda d: [Out(BLOCK_BYTES * 4 // 3), In(state_holding(subject, d.rng.randbytes(BLOCK_BYTES))), N],
        public="the matrix comes from the public key",
        result=lambda call: call.outputs[0][: 2 * call.value],
    )
    yield Probe("sample_binomial", lambda d: [Out(2 * N), state(d)])
    yield Probe("sample_binomial_add", lambda d: [d.in_place(N, -Q, Q, "h"), state(d)])


def probes(subject: Subject) -> Iterator[Probe]:
    for group in (_arithmetic, _encodings, _samplers):
        yield from group(subject)
