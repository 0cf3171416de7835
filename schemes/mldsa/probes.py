"""ML-DSA's kernels with their arguments, at the bounds of their headers."""

from collections.abc import Iterator

from m4kem.calls import Call, In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Draw, Probe, Subject, outputs_and_value, residues

N, Q = 256, 8380417
POLY_BYTES = 4 * N
BLOCK_BYTES = 168
_STATE_BYTES = 200
_MODULO_Q = residues(Q, "i")


def state_holding(subject: Subject, block: bytes) -> bytes:
    """A Keccak state, in the implementation's encoding, that starts with this block of SHAKE128."""
    return subject.output("keccak_xor_lanes", InOut(bytes(_STATE_BYTES)), 0, In(block), BLOCK_BYTES // 8)


def _given(draw: Draw, bound: int, count: int = N) -> In:
    return draw.secret(count, -bound, bound, "i")


def _changed(draw: Draw, bound: int, count: int = N) -> InOut:
    return draw.in_place(count, -bound, bound, "i")


def _kept(call: Call) -> bytes:
    return call.outputs[0][: 4 * call.value]


def _arithmetic(subject: Subject) -> Iterator[Probe]:
    names = "ROWS", "MATRIX_WORDS", "FORWARD_BOUND", "WIDE_BOUND", "SUM_BOUND"
    rows, words, forward, wide, sums = macros(subject.name, *names, header="kernels.h")
    yield Probe("poly_forward", lambda d: [_changed(d, Q)], result=_MODULO_Q)
    yield Probe("poly_inverse", lambda d: [_changed(d, sums)], result=_MODULO_Q)
    if subject.has("quarter_forward"):
        yield Probe("quarter_forward", lambda d: [_changed(d, Q, N // 4), 3], result=_MODULO_Q)
        return
    for function in ("part_multiply", "part_multiply_add"):
        yield Probe(function, lambda d: [_changed(d, sums), _given(d, Q), _given(d, wide), N], result=_MODULO_Q)
    yield Probe(
        "matrix_apply", lambda d: [_changed(d, forward, rows * N), _given(d, wide, words * N)], result=_MODULO_Q
    )
    yield Probe(
        "sample_uniform",
        lambda d: [Out(BLOCK_BYTES // 3 * 4), In(state_holding(subject, d.rng.randbytes(BLOCK_BYTES))), N],
        public="the matrix comes from the public key",
        result=_kept,
    )


def _steps(subject: Subject) -> Iterator[Probe]:
    """Those of an attempt at signing, which whole traces reach only until their attempts part."""
    names = "INVERSE_BOUND", "GAMMA2", "Z_BYTES", "W1_BYTES", "T0_BYTES", "COMMITMENT_BYTES", "OMEGA"
    inverse, gamma2, z, w1, t0, commitment, omega = macros(subject.name, *names, header="kernels.h")

    def decomposed(draw: Draw) -> InOut:
        return draw.in_place(N, 0, 128 * gamma2, "i")

    yield Probe("unpack_response", lambda d: [Out(POLY_BYTES), d.secret(z)])
    yield Probe("decompose", lambda d: [_changed(d, inverse)])
    yield Probe("pack_high", lambda d: [Out(w1), d.secret(N, 0, 15, "i")])
    yield Probe("sample_challenge", lambda d: [Out(POLY_BYTES), d.secret(commitment)])
    yield Probe("unpack_pair", lambda d: [Out(POLY_BYTES), d.secret(subject.sizes.sk), 0])
    yield Probe("add_to_mask", lambda d: [d.in_place(z), _given(d, Q // 3)], result=outputs_and_value)
    yield Probe("subtract_from_low", lambda d: [decomposed(d), _given(d, Q // 3)], result=outputs_and_value)
    yield Probe("unpack_t0", lambda d: [Out(POLY_BYTES), d.secret(t0)])
    room = InOut(omega.to_bytes(4, "little"))
    yield Probe("make_hints", lambda d: [decomposed(d), _given(d, gamma2), room], result=outputs_and_value)


def _streamed_steps(subject: Subject) -> Iterator[Probe]:
    """Only `small` has these, and Valgrind never sees them."""
    rows, z, omega = macros(subject.name, "ROWS", "Z_BYTES", "OMEGA")
    (challenge,) = macros(subject.name, "N / 4 + READ_AHEAD", header="streamed/matrix.h")
    narrow, seed, room = 3 * N, 66, InOut(omega.to_bytes(4, "little"))

    def below_q(draw: Draw, count: int) -> InOut:
        values = draw.values(count, -Q // 2, Q // 2)
        return InOut(b"".join(value.to_bytes(3, "little", signed=True) for value in values), secret=True)

    yield Probe("draw_mask", lambda d: [Out(POLY_BYTES), d.secret(seed)])
    yield Probe("column_multiply_add", lambda d: [d.in_place(rows * narrow), In(bytes(32)), 0, _given(d, Q)])
    yield Probe("hash_rows", lambda d: [InOut(bytes(POLY_BYTES)), d.in_place(rows * narrow), d.secret(64)])
    yield Probe("pack_challenge", lambda d: [Out(challenge), _given(d, 1)])
    yield Probe("multiply_by_challenge", lambda d: [_changed(d, Q), d.secret(challenge)])
    yield Probe("subtract_from_row", lambda d: [below_q(d, N), _given(d, Q // 3)])
    yield Probe("respond_to_mask", lambda d: [Out(z), _changed(d, Q // 3), d.secret(seed)])
    yield Probe("make_row_hints", lambda d: [below_q(d, N), _given(d, 2**18), room])


def probes(subject: Subject) -> Iterator[Probe]:
    yield from _arithmetic(subject)
    yield from _steps(subject)
    if subject.has("draw_mask"):
        yield from _streamed_steps(subject)
