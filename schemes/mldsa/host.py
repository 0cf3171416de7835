"""ML-DSA's own checks, and its kernels."""

from collections.abc import Iterable, Iterator
from random import Random

from m4kem.calls import require_success
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.sign import Signer, SignScheme, written
from schemes.mldsa.probes import probes

__all__ = ["MlDsa", "probes"]


def malformed_hints(hints: bytes, omega: int) -> Iterator[tuple[str, bytes]]:
    """Encodings that HintBitUnpack refuses. The first three would decode to the very same hints."""
    places, ends = hints[:omega], list(hints[omega:])
    starts = [0, *ends[:-1]]
    row = max(range(len(ends)), key=lambda each: ends[each] - starts[each])
    at = starts[row]
    yield "two places swapped", places[:at] + bytes([places[at + 1], places[at]]) + hints[at + 2 :]
    if ends[-1] < omega:
        yield "a place twice", places[: at + 1] + places[at:-1] + bytes([*ends[:row], *(end + 1 for end in ends[row:])])
        yield "padding that is not zero", places[:-1] + b"\1" + bytes(ends)
    yield "a count that falls", places + bytes([*ends[:-1], 0])
    yield "a count beyond omega", places + bytes([*ends[:-1], 255])


class MlDsa(SignScheme):
    def further_checks(self, signer: Signer, pk: bytes, sk: bytes, rng: Random) -> Iterable[str]:
        omega, hints_at = macros(self.name, "OMEGA", "SIG_HINTS_AT")
        message = rng.randbytes(8)
        sig, again = (written(require_success(signer.signature(message, b"", sk), "signature")) for _ in range(2))
        if sig == again:
            raise CheckError("signing is not hedged: one message gives the same signature twice")
        for what, hints in malformed_hints(sig[hints_at:], omega):
            if signer.verify(sig[:hints_at] + hints, message, b"", pk).value == 0:
                raise CheckError(f"a signature whose hints have {what} was accepted")
        return ()
