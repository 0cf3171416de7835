"""NTRU+: its encodings, and the forged ciphertexts that flipping single bits cannot make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from m4kem.calls import Argument, Call, In, InOut, Out, require_success
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import Scheme, invalid_ciphertexts, require_rejection
from m4kem.kinds.probe import BOTH_ENDS, RANDOM, Draw, Probe, Subject, residues
from m4kem.kinds.seeds import SEED_BYTES

Q = 3457
INT16 = -(2**15), 2**15 - 1
_FIELD_BITS = 12
_FIELD_MAX = 2**_FIELD_BITS - 1

# Half of all messages have a constant term of 1 or -1, so this many miss the weakness of r1 once in 2^32 runs.
_FORGED_MESSAGES = 32


@dataclass(frozen=True)
class Parameters:
    n: int
    block: int
    radix3_layers: int
    radix2_layers: int
    root: int
    revision_1: bool

    @classmethod
    def of(cls, name: str) -> "Parameters":
        return cls(*macros(name, "N", "BLOCK", "RADIX3_LAYERS", "RADIX2_LAYERS", "ROOT", "REVISION_1 != 0"))

    @property
    def poly_bytes(self) -> int:
        return self.n * _FIELD_BITS // 8

    def _quads(self, count: int) -> Iterator[tuple[range, range]]:
        """The four coefficients that share 48 bits, and the three halfwords that hold those bits."""
        group = 64 if self.revision_1 else 4
        for first in range(0, count, group):
            columns, place = min(group, count - first) // 4, first * 3 // 4
            for j in range(columns):
                yield range(first + j, first + 4 * columns, columns), range(place + j, place + 3 * columns, columns)

    def pack(self, fields: Sequence[int]) -> bytes:
        """The fields are stored as they are, reduced or not."""
        packed = bytearray(len(fields) * 3 // 2)
        for indices, places in self._quads(len(fields)):
            bits = sum(fields[index] << _FIELD_BITS * row for row, index in enumerate(indices)).to_bytes(6, "little")
            for row, place in enumerate(places):
                packed[2 * place : 2 * place + 2] = bits[2 * row : 2 * row + 2]
        return bytes(packed)

    def unpack(self, packed: bytes) -> list[int]:
        fields = [0] * (len(packed) * 2 // 3)
        for indices, places in self._quads(len(fields)):
            bits = int.from_bytes(b"".join(packed[2 * place : 2 * place + 2] for place in places), "little")
            for row, index in enumerate(indices):
                fields[index] = bits >> _FIELD_BITS * row & _FIELD_MAX
        return fields

    def with_large_field(self, packed: bytes, rng: Random) -> bytes:
        """Another encoding of the same polynomial: q is added to one field that has room for it."""
        fields = self.unpack(packed)
        fields[rng.choice([i for i, field in enumerate(fields) if field + Q <= _FIELD_MAX])] += Q
        return self.pack(fields)

    def plus_constant(self, packed: bytes, constant: int) -> bytes:
        """A constant is its own remainder in every block of the transform."""
        return self.pack([(x + constant * (i % self.block == 0)) % Q for i, x in enumerate(self.unpack(packed))])


def _opens(kem: Kem, ct: bytes, sk: bytes, ss: bytes, what: str) -> bool:
    """Decapsulation gives either 0 and the honest secret, or 1 and zeros."""
    call = kem.decaps(ct, sk)
    if (call.value, call.outputs[0]) not in ((0, ss), (1, bytes(len(ss)))):
        raise CheckError(f"decaps: {what} gave neither the honest secret nor a return of 1 with a zeroed secret")
    return call.value == 0


class NtruPlus(Scheme):
    """The current revision must refuse every forgery. The 2022 one must accept them, as its vectors do."""

    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> Iterator[str]:
        for ct in invalid_ciphertexts(kem, pk, rng):
            require_rejection(kem, ct, sk, bytes(kem.sizes.ss), returns=1)
        params = Parameters.of(self.name)
        for what, accepted in (*self._other_encodings(kem, params, pk, sk, rng), self._sign(kem, params, pk, sk, rng)):
            if accepted and not params.revision_1:
                raise CheckError(f"{what} was accepted")
            if params.revision_1 and not accepted:
                raise CheckError(f"{what} was refused, but the 2022 revision is defined to accept it")
        if params.revision_1:
            yield "known weakness confirmed: ciphertexts with a changed sign or an unreduced field are accepted"

    @staticmethod
    def _other_encodings(kem: Kem, params: Parameters, pk: bytes, sk: bytes, rng: Random) -> Iterator[tuple[str, bool]]:
        seed = rng.randbytes(SEED_BYTES)
        kem.target.seed(seed)
        ct, ss = require_success(kem.encaps(pk), "encaps").outputs

        what = "a public key with a field of q or more"
        kem.target.seed(seed)
        call = kem.encaps(params.with_large_field(pk, rng))
        if (call.value, *call.outputs) not in ((0, ct, ss), (1, bytes(len(ct)), bytes(len(ss)))):
            raise CheckError(f"encaps: {what} gave neither the honest outputs nor a return of 1 with zeroed ones")
        yield what, call.value == 0

        what = "a ciphertext with a field of q or more"
        yield what, _opens(kem, params.with_large_field(ct, rng), sk, ss, what)

        for start in (0, params.poly_bytes):
            what = f"a secret key with a field of q or more in the polynomial at byte {start}"
            stop = start + params.poly_bytes
            yield what, _opens(kem, ct, sk[:start] + params.with_large_field(sk[start:stop], rng) + sk[stop:], ss, what)

    @staticmethod
    def _sign(kem: Kem, params: Parameters, pk: bytes, sk: bytes, rng: Random) -> tuple[str, bool]:
        """Adding 2 or -2 to a ciphertext changes a constant term of -1 or 1 in its message, but not the parity."""
        what = "a ciphertext with one sign of its message changed"
        kem.target.seed(rng.randbytes(SEED_BYTES))
        for _ in range(_FORGED_MESSAGES):
            ct, ss = require_success(kem.encaps(pk), "encaps").outputs
            if any(_opens(kem, params.plus_constant(ct, change), sk, ss, what) for change in (2, -2)):
                return what, True
        return what, False


def _verdict(call: Call) -> object:
    return [*call.outputs, call.value != 0]


def _chunk_probes(params: Parameters, centred: int, transform: Sequence[int], scale: int) -> Iterator[Probe]:
    """The kernels that chunked.c builds the steps from."""
    n, packed, string = params.n, params.poly_bytes, params.n // 4

    def halfwords(draw: Draw) -> Argument:
        return draw.secret(n, *INT16, "h")

    yield Probe("poly_intt", lambda d: [d.in_place(n, -centred, centred, "h"), scale])
    yield Probe("chunk_multiply", lambda d: [d.in_place(n, *INT16, "h"), d.secret(n, 0, _FIELD_MAX, "h"), 0, n])
    yield Probe(
        "chunk_invert",
        lambda d: [d.in_place(n, *INT16, "h"), Out(2 * n), 0, n],
        result=lambda call: call.value != 0 and call.outputs[0],
    )
    yield Probe("ternary_differs", lambda d: [halfwords(d), d.secret(string)], result=_verdict)
    yield Probe("poly_mod3", lambda d: [Out(string), d.secret(n, -centred, centred, "h")])
    yield Probe("poly_pack_sum", lambda d: [Out(packed), halfwords(d), n, scale, halfwords(d)])
    yield Probe("poly_unpack", lambda d: [Out(2 * n), d.secret(packed), n])
    yield Probe("poly_unpack_checked", lambda d: [Out(2 * n), d.secret(packed), n], result=_verdict)
    yield Probe("poly_unpack_minus", lambda d: [d.in_place(n, transform[0], transform[1], "h"), d.secret(packed), n])


def _step_probes(subject: Subject, centred: int, transform: Sequence[int], scale: int) -> Iterator[Probe]:
    params = Parameters.of(subject.name)
    n, (low, high) = params.n, transform

    def reduced(draw: Draw) -> bytes:
        return params.pack(draw.values(n, 0, Q - 1))

    def checked(draw: Draw) -> Argument:
        """One run is refused."""
        return In(draw.bytes(params.poly_bytes) if draw.index == BOTH_ENDS else reduced(draw), secret=True)

    def unless_refused(call: Call) -> object:
        return call.value != 0 or call.outputs[0]

    def invertible(draw: Draw) -> Sequence[Argument]:
        while True:
            arguments = Out(params.poly_bytes), Draw(RANDOM, draw.rng).in_place(n, low, high, "h"), scale
            if subject.call("poly_invert", *arguments).value:
                return arguments

    yield Probe("poly_invert", invertible, result=lambda call: call.outputs[0])
    yield Probe("poly_multiply", lambda d: [d.in_place(n, *INT16, "h"), In(reduced(d), secret=True)])
    yield Probe("poly_multiply_packed", lambda d: [Out(2 * n), checked(d), checked(d)], result=unless_refused)
    yield Probe(
        "poly_multiply_difference",
        lambda d: [d.in_place(n, low, high, "h"), checked(d), In(reduced(d), secret=True)],
        result=unless_refused,
    )
    yield Probe(
        "poly_encrypt",
        lambda d: [d.secret(n, 0, high, "h"), checked(d), InOut(reduced(d), secret=True)],
        result=unless_refused,
    )
    yield Probe("poly_recover", lambda d: [d.in_place(n, -centred, centred, "h"), Out(n // 4)])
    yield Probe(
        "poly_differs",
        lambda d: [d.in_place(n, -centred, centred, "h"), d.secret(n // 4)],
        result=lambda call: call.value != 0,
    )


def probes(subject: Subject) -> Iterator[Probe]:
    """Each kernel that the assembly of this revision has, on a whole polynomial."""
    params = Parameters.of(subject.name)
    n = params.n
    centred, ends, scale = macros(subject.name, "CENTRED_BOUND", "NTT_MIN, NTT_MAX", "SCALE(1)", header="kernels.h")

    yield Probe(
        "poly_ntt", lambda d: [d.in_place(n, 0, 2, "h"), *d.values(1, -centred, centred)], result=residues(Q, "h")
    )
    yield Probe("poly_sample", lambda d: [Out(2 * n), d.secret(n // 4)])
    yield Probe("poly_pack", lambda d: [Out(params.poly_bytes), d.secret(n, *INT16, "h"), n, scale])
    if params.revision_1:
        yield from _chunk_probes(params, centred, ends, scale)
    else:
        yield from _step_probes(subject, centred, ends, scale)
    # All of key generation: its one branch on a secret discards a candidate.
    yield Probe("crypto_kem_keypair", lambda _: [Out(subject.sizes.pk), Out(subject.sizes.sk)], runs=8, timed=False)
