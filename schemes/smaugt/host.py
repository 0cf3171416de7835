"""SMAUG-T's own checks: the two things that a round trip cannot show."""

import hashlib
import struct
from collections.abc import Iterator
from random import Random

from m4kem.calls import Argument, Call, In, InOut, Out
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import Scheme, invalid_ciphertexts, require_rejection
from m4kem.kinds.probe import Draw, Probe, Subject, first_bytes

_SEED_BYTES = 32
_SECRET_POLYNOMIAL_BYTES = 64
_N = 256
_POLY_BYTES = 4 * _N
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
    return [Out(_N // 4), InOut(struct.pack(f"<{len(words)}H", *words) + draw.bytes(_N // 8), secret=True)]


def _transforms(subject: Subject) -> Iterator[Probe]:
    """The form of a transform is private, so each is compared after a product and the inverse."""
    log_q, fraction, q_bytes, p_bytes = macros(subject.name, "LOG_Q", "FRACTION_BITS", "Q_BYTES", "P_BYTES")
    out = Out(_POLY_BYTES)

    def wide(data: bytes) -> bytes:
        return subject.output("transform_q_fields", out, In(data))

    def small(data: bytes) -> bytes:
        """No code is that of -2."""
        return subject.output("transform_ternary", out, In(bytes(byte | byte >> 1 & 0x55 for byte in data)))

    def product(a: bytes, b: bytes) -> bytes:
        return subject.output("transform_multiply", InOut(bytes(_POLY_BYTES) + a), In(b))[:_POLY_BYTES]

    def drawn_product(draw: Draw) -> bytes:
        return product(wide(draw.bytes(q_bytes)), small(draw.bytes(_N // 4)))

    def factors(draw: Draw) -> list[Argument]:
        pair = drawn_product(draw) + wide(draw.bytes(q_bytes))
        return [InOut(pair, secret=True), In(small(draw.bytes(_N // 4)), secret=True)]

    def integers(data: bytes) -> object:
        return [(value >> fraction) % 2**log_q for (value,) in struct.iter_unpack("<i", data)]

    def inverted(total: bytes) -> object:
        return integers(subject.output("transform_inverse", InOut(total[:_POLY_BYTES]), 0))

    def of_wide(call: Call) -> object:
        return inverted(product(call.outputs[0], small(b"\1".ljust(_N // 4, b"\0"))))

    def of_small(call: Call) -> object:
        return inverted(product(wide(b"\1".ljust(q_bytes, b"\0")), call.outputs[0]))

    yield Probe("transform_forward", lambda d: [d.in_place(_POLY_BYTES), log_q], result=of_wide)
    yield Probe("transform_q_fields", lambda d: [out, d.secret(q_bytes)], result=of_wide)
    yield Probe("transform_p_fields", lambda d: [out, d.secret(p_bytes)], result=of_wide)
    yield Probe("transform_ternary", lambda d: [out, d.secret(_N // 4)], result=of_small)
    for name in ("transform_multiply", "transform_multiply_add"):
        yield Probe(name, factors, result=lambda call: inverted(call.outputs[0]))
    yield Probe(
        "encode_b",
        lambda d: [Out(q_bytes), InOut(drawn_product(d), secret=True), d.secret(10 * _N // 8)],
        result=first_bytes(q_bytes),
        timed=False,
    )
    yield Probe(
        "transform_inverse",
        lambda d: [InOut(drawn_product(d), secret=True), 1],
        result=lambda call: integers(call.outputs[0]),
    )


def probes(subject: Subject) -> Iterator[Probe]:
    """The kernels, and the steps that only key generation runs. The secret's sampler always meets the same discards."""
    names = "Q_BYTES", "P_BYTES", "V_BYTES", "MESSAGE_BYTES", "ERROR_STREAM_BYTES", "ERROR_PLANES_OF_64"
    q_bytes, p_bytes, v_bytes, message, stream, v4 = macros(subject.name, *names)

    def numbers(draw: Draw, count: int = _N) -> InOut:
        return draw.in_place(count, 1 - 2**30, 2**30 - 1, "i")

    yield from _transforms(subject)
    yield Probe("sample_secret", _secret_arguments, runs=8)
    never_discarded, progress = In(bytes(_N)), InOut(struct.pack("<2I", _N // 2, _N))
    yield Probe("place_zeros", lambda d: [Out(_N // 4), d.secret(2 * _N), never_discarded, progress])
    yield Probe("encode_secret", lambda d: [Out(_N // 4), d.secret(_N // 4)])
    if not v4:
        yield Probe(
            "pack_error_minus", lambda d: [Out(q_bytes), numbers(d), d.secret(stream)], result=first_bytes(q_bytes)
        )
    yield Probe("pack_u", lambda d: [Out(p_bytes), numbers(d)])
    yield Probe("pack_v", lambda d: [Out(v_bytes), numbers(d), d.secret(message)], result=first_bytes(v_bytes))
    yield Probe(
        "unpack_message",
        lambda d: [d.secret(v_bytes), numbers(d, 2 * _N), Out(message)],
        result=lambda call: call.outputs[1],
    )
