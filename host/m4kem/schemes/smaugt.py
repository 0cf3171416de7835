"""SMAUG-T's own checks: the two things that a round trip cannot show."""

import hashlib
from collections.abc import Iterator
from random import Random

from ..errors import CheckError
from ..kem import Kem
from . import Scheme, invalid_ciphertexts, require_rejection

_SEED_BYTES = 32
_SECRET_POLYNOMIAL_BYTES = 64
_WEIGHT_BY_RANK = {2: 70, 3: 88, 4: 87}


class SmaugT(Scheme):
    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> Iterator[str]:
        v4 = "v4" in self.name.split("-")
        rank = (len(sk) - len(pk) - _SEED_BYTES) // _SECRET_POLYNOMIAL_BYTES

        zero_code = 0 if v4 else 1
        for index in range(rank):
            codes = sk[index * _SECRET_POLYNOMIAL_BYTES : (index + 1) * _SECRET_POLYNOMIAL_BYTES]
            weight = sum(byte >> shift & 3 != zero_code for byte in codes for shift in (0, 2, 4, 6))
            if weight != _WEIGHT_BY_RANK[rank]:
                raise CheckError(f"keygen: secret polynomial {index} has weight {weight}, not {_WEIGHT_BY_RANK[rank]}")

        slip = 2 * rank if v4 else 0
        rejection_key = sk[rank * _SECRET_POLYNOMIAL_BYTES + slip :][:_SEED_BYTES]
        for ct in invalid_ciphertexts(kem, pk, rng):
            expected = hashlib.shake_256(rejection_key + hashlib.sha3_256(ct).digest()).digest(64)[32:]
            require_rejection(kem, ct, sk, expected)
        if slip:
            yield f"as in the authors' programs, {slip} bytes of the rejection key are public"
