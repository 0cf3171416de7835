"""What programs offer. A scheme.mk or a library.mk names its kind, and the commands ask that."""

from collections.abc import Mapping

from .kem import KemKind
from .keypair import KeypairKind
from .kind import Kind
from .sign import SignKind

KINDS: Mapping[str, type[Kind]] = {"kem": KemKind, "sign": SignKind, "keypair": KeypairKind}


def retries(operation: str) -> bool:
    """Whether an operation of this name may retry at random."""
    return any(operation in kind.retrying for kind in KINDS.values())
