"""What the runner knows of a signature scheme beyond its interface."""

from collections.abc import Iterable
from random import Random

from ..experiment import secret_ranges
from .operations import Signer


class SignScheme:
    """The defaults, which suit any signature. A scheme that needs more has a subclass in its host.py."""

    def __init__(self, name: str) -> None:
        self.name = name  # of the set

    def secret_ranges(self, pk: bytes, sk: bytes) -> list[tuple[int, int]]:
        """The bytes of sk that must not steer the code: all but a copy of pk, or of its start."""
        shared = next((i for i, (a, b) in enumerate(zip(pk, sk, strict=False)) if a != b), 0)
        return secret_ranges(pk, sk) if pk in sk or shared < 16 else [(shared, len(sk))]

    def further_checks(self, signer: Signer, pk: bytes, sk: bytes, rng: Random) -> Iterable[str]:
        """The scheme's own part of `m4kem test`, given a good key pair. Raises CheckError; yields remarks to show."""
        return ()
