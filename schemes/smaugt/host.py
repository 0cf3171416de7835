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
from m4kem.kinds.probe import Draw, Probe, Subject

_SEED_BYTES = 32
_SECRET_POLYNOMIAL_BYTES = 64
_N = 256
_SPARES = 52
_DISCARDS = (1, 100, 253)  # positions at which the candidate 0 is discarded


class SmaugT(Scheme):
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
            expected = hashlib.shake_256(rejection_key + hashlib.sha3_256(ct).digest()).digest(64)[32:]
            require_rejection(kem, ct, sk, expected)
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


def probes(subject: Subject) -> Iterator[Probe]:
    """The steps that only key generation runs. The secret's sampler meets the same discards in every run."""

    def poly(draw: Draw) -> InOut:
        return InOut(draw.ints(_N, 1 - 2**21, 2**21 - 1, "i"), secret=True)

    yield Probe("sample_secret", _secret_arguments)
    yield Probe("sample_error_minus", lambda draw: [poly(draw), In(draw.bytes(10 * _N // 8), secret=True)])
    yield Probe("encode_secret", lambda draw: [Out(_N // 4), In(draw.bytes(_N // 4), secret=True)])
    yield Probe("encode_q", lambda draw: [Out(subject.sizes.pk), poly(draw)])
    # Each revision leaves some of these unused.
    yield Probe("ntt_forward", lambda draw: [InOut(draw.ints(_N, 0, 2047, "i"), secret=True)])
    yield Probe("ntt_to_p_fields", lambda draw: [Out(9 * _N // 8), poly(draw)])
    for function in ("ntt_from_q_fields", "ntt_from_p_fields"):
        yield Probe(function, lambda draw: [Out(4 * _N), In(draw.bytes(11 * _N // 8), secret=True)])
