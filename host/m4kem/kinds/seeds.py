"""The seeds that start the firmware's generator."""

import hashlib

from ..calls import Out
from ..target import Target

SEED_BYTES = 48


def derive_seed(stream: str, index: int) -> bytes:
    """Seed number `index` of a named stream, for NIST's generator."""
    return hashlib.shake_256(f"{stream}/{index}".encode(errors="surrogateescape")).digest(SEED_BYTES)


def nist_seeds(target: Target, count: int) -> list[bytes]:
    """The seeds of every NIST known-answer file: the generator's output from the entropy 0, 1, ... 47."""
    target.seed(bytes(range(SEED_BYTES)))
    return [target.call("randombytes", Out(SEED_BYTES), SEED_BYTES).outputs[0] for _ in range(count)]
