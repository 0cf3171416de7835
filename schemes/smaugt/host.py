"""SMAUG-T's own checks: the two things that a round trip cannot show."""

import hashlib
import struct
from collections.abc import Iterator
from random import Random

from m4kem.calls import Argument, In, InOut, Out
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import Scheme, invalid_ciphertexts, require_rejection
from m4kem.kinds.probe import Draw, Probe, Subject, first_bytes, residues

_SEED_BYTES = 32
_SECRET_POLYNOMIAL_BYTES = 64
_N = 256
_SPARES = 52
_DISCARDS = (1, 100, 253)  # positions at which the candidate 0 is discarded


class SmaugT(Scheme):
    def _g(self, secret: bytes, public: bytes) -> bytes:
        if macros(self.name, "AES_AND_SHA2") == (1,):
            return hashlib.sha512(secret + hashlib.sha256(public).digest()).digest()
        return hashlib.shake_256(secret + hashlib.sha3_256(public).digest()).digest(64)

    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> Iterator[str]:
        rank, wanted, signed, slip = macros(self.name, "RANK", "WEIGHT", "SECRET_CODES_SIGNED", "REJECTION_KEY_SLIP")
        zero_code = 0 if signed else 1
        for index in range(rank):
            codes = sk[index * _SECRET_POLYNOMIAL_BYTES : (index + 1) * _SECRET_POLYNOMIAL_BYTES]
            weight = sum(byte >> shift & 3 != zero_code for byte in codes for shift in (0, 2, 4, 6))
            if weight != wanted:
                raise CheckError(f"keygen: secret polynomial {index} has weight {weight}, not {wanted}")

        rejection_key = sk[rank * _SECRET_POLYNOMIAL_BYTES + slip :][:_SEED_BYTES]
        for ct in invalid_ciphertexts(kem, pk, rng):
            require_rejection(kem, ct, sk, self._g(rejection_key, ct)[32:])
        if slip:
            yield f"as in the authors' programs, {slip} bytes of the rejection key are public"


def _secret_arguments(draw: Draw) -> list[Argument]:
    def kept(position: int) -> int:
        left = _N - position
        while True:
            candidate = draw.rng.randrange(1 << 16)
            if candidate * left % (1 << 16) >= (1 << 16) % left:
                return candidate

    words = [0 if position in _DISCARDS else kept(position) for position in range(_N)]
    spares = [0, *map(kept, _DISCARDS)]  # the first is discarded too
    words += spares + [0] * (_SPARES - len(spares))
    return [Out(_N // 4), In(struct.pack(f"<{len(words)}H", *words) + draw.bytes(_N // 8), secret=True)]


def _products(subject: Subject) -> Iterator[Probe]:
    names = "NTT_Q", "NTT_WIDE_BOUND", "NTT_TERNARY_BOUND", "3 * NTT_PRODUCT_BOUND", "Q_BYTES", "P_BYTES"
    q, wide, small, three_products, q_bytes, p_bytes = macros(subject.name, *names, header="kernels.h")
    out, modulo_q = Out(4 * _N), residues(q, "i")

    def factors(draw: Draw) -> list[Argument]:
        return [draw.secret(_N, -bound, bound, "i") for bound in (wide, small)]

    def product(draw: Draw) -> InOut:
        a = subject.output("ntt_from_q_fields", out, draw.secret(q_bytes))
        b = subject.output("ntt_from_ternary", out, draw.secret(_N // 4))
        return InOut(subject.output("ntt_multiply", out, In(a), In(b)), secret=True)

    def accumulation(draw: Draw) -> list[Argument]:
        return [draw.in_place(_N, -three_products, three_products, "i"), *factors(draw)]

    yield Probe("ntt_forward", lambda d: [d.in_place(_N, 0, 2**11 - 1, "i")], result=modulo_q)
    yield Probe("ntt_from_q_fields", lambda d: [out, d.secret(q_bytes)], result=modulo_q)
    yield Probe("ntt_from_p_fields", lambda d: [out, d.secret(p_bytes)], result=modulo_q)
    yield Probe("ntt_from_ternary", lambda d: [out, d.secret(_N // 4)], result=modulo_q)
    yield Probe("ntt_multiply", lambda d: [out, *factors(d)], result=modulo_q)
    yield Probe("ntt_multiply_add", accumulation, result=modulo_q)
    yield Probe("ntt_inverse", lambda d: [product(d)])
    yield Probe("ntt_to_p_fields", lambda d: [Out(p_bytes), product(d)], result=first_bytes(p_bytes))


def probes(subject: Subject) -> Iterator[Probe]:
    """The kernels, and the steps that only key generation runs. The secret's sampler always meets the same discards."""
    (q_bytes,) = macros(subject.name, "Q_BYTES")

    def poly(draw: Draw) -> InOut:
        return draw.in_place(_N, 1 - 2**21, 2**21 - 1, "i")

    yield from _products(subject)
    yield Probe("sample_secret", _secret_arguments, runs=8)
    yield Probe("sample_error_minus", lambda d: [poly(d), d.secret(10 * _N // 8)], runs=8)
    yield Probe("encode_secret", lambda d: [Out(_N // 4), d.secret(_N // 4)])
    yield Probe("encode_q", lambda d: [Out(q_bytes), poly(d)], result=first_bytes(q_bytes))
