"""The arguments and the result of a call into the firmware."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .errors import CheckError

Reports = Mapping[str, Mapping[str, Any]]  # what each of an emulator's plugins says of a call
Secrecy = bool | Sequence[tuple[int, int]]  # all, nothing, or (start, stop) ranges


@dataclass(frozen=True)
class In:
    """A buffer that the function must leave as it is."""

    data: bytes
    offset: int = 0  # bytes past an 8-byte boundary
    name: str = ""  # for messages
    secret: Secrecy = False  # what Valgrind takes as undefined


@dataclass(frozen=True)
class InOut:
    """A buffer that the function may change; it is read back."""

    data: bytes
    offset: int = 0
    name: str = ""
    secret: Secrecy = False


@dataclass(frozen=True)
class Out:
    """A buffer that is read back. It starts with other junk at each call."""

    size: int
    offset: int = 0
    name: str = ""


Buffer = In | InOut | Out
Argument = Buffer | int


@dataclass(frozen=True)
class Call:
    """A count is None where it was not measured."""

    value: int  # the return value, as a signed 32-bit integer
    outputs: Sequence[bytes]  # each Out and InOut, in order
    buffer_bytes: int
    stack_bytes: int
    stack_is_exact: bool  # sp was followed; paint alone misses what is never written
    heap_bytes: int
    heap_kept: int  # still allocated after the return
    cycles: int | None
    instructions: int | None
    hash_cycles: int | None
    random_calls: int
    random_bytes: int
    reports: Reports
    scratch_bytes: int | None = None  # where the caller supplies a working area: how much of it was used


def require_success(call: Call, operation: str) -> Call:
    if call.value != 0:
        raise CheckError(f"{operation}: returned {call.value}, a non-zero return on good input")
    return call
