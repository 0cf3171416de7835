"""What the runner knows of a scheme beyond its KEM interface.

A scheme that needs more than the defaults has a subclass of Scheme in its host.py.
"""

from collections.abc import Iterable, Iterator
from random import Random

from ...calls import require_success
from ...errors import CheckError
from ...firmware.catalogue import ParameterSet
from ...results.rsp import difference
from ..hosts import subclass_of
from ..kind import Step
from ..records import RecordKind
from .operations import Kem


class Scheme:
    """The defaults, which suit any KEM."""

    def __init__(self, name: str) -> None:
        self.name = name  # of the set

    def record_kinds(self, kem: Kem) -> list[RecordKind[Kem]]:
        """Kinds of .rsp record to try before those of every KEM."""
        return []

    def protocol_steps(self, kem: Kem) -> Iterable[Step]:
        """Run each further protocol once and check that its parties agree. The generator is already seeded."""
        return ()

    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> Iterable[str]:
        """The scheme's own part of `m4kem test`, given a good key pair. Raises CheckError; yields remarks to show."""
        return ()


def invalid_ciphertexts(kem: Kem, pk: bytes, rng: Random) -> Iterator[bytes]:
    """Random bytes; then honest ciphertexts with one bit flipped, which mostly still decrypt to their message."""
    yield rng.randbytes(kem.sizes.ct)
    for position in (0, rng.randrange(kem.sizes.ct), kem.sizes.ct - 1):
        altered = bytearray(require_success(kem.encaps(pk), "encaps").outputs[0])
        altered[position] ^= 1
        yield bytes(altered)


def require_rejection(kem: Kem, ct: bytes, sk: bytes, secret: bytes, returns: int = 0) -> None:
    """An invalid ciphertext must give the secret and the return value that the specification defines."""
    call = kem.decaps(ct, sk)
    if problem := difference("ret", returns, call.value) or difference("ss", secret, call.outputs[0]):
        raise CheckError(f"decaps: an invalid ciphertext does not give the specified rejection secret: {problem}")


def scheme_of(chosen: ParameterSet | None) -> Scheme:
    return subclass_of(Scheme, chosen)(chosen.name if chosen else "")
