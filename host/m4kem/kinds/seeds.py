"""The seeds that start the firmware's generator."""

import hashlib

SEED_BYTES = 48


def derive_seed(stream: str, index: int) -> bytes:
    """Seed number `index` of a named stream, for NIST's generator."""
    return hashlib.shake_256(f"{stream}/{index}".encode(errors="surrogateescape")).digest(SEED_BYTES)
