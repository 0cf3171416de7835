"""What the runner knows of a scheme beyond its KEM interface.

A scheme that needs more than the defaults has a module of its name here, with one subclass of Scheme.
"""

import importlib
import importlib.util
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from ..calls import Call
from ..catalogue import KemSet
from ..errors import CheckError
from ..kem import Kem, require_success
from ..records import RecordKind
from ..rsp import difference


class Step(NamedTuple):
    """One measured step of a protocol."""

    operation: str  # the name of its row
    function: str
    call: Call


class Scheme:
    """The defaults, which suit any KEM."""

    def __init__(self, name: str) -> None:
        self.name = name  # of the set

    def record_kinds(self, kem: Kem) -> list[RecordKind]:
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


def scheme_of(kem_set: KemSet) -> Scheme:
    name = f"{__name__}.{kem_set.scheme}"
    if importlib.util.find_spec(name) is None:
        return Scheme(kem_set.name)
    members = vars(importlib.import_module(name)).values()
    (found,) = (m for m in members if isinstance(m, type) and issubclass(m, Scheme) and m.__module__ == name)
    return found(kem_set.name)
