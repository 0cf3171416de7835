"""A set of NTRU key pairs, and the checks that every family shares. A library's host.py has its SETS."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...errors import CheckError
from ...firmware.catalogue import ParameterSet
from ..hosts import host_of
from . import ring

ROUNDING_SLACK = 2**-10  # for quotients that the firmware holds in fixed point

Findings = Iterator[str]
Key = Mapping[str, Sequence[int]]  # polynomials by their names in an .rsp file; Hawk's seed is a list of bytes

_CODES = {"f": "b", "g": "b", "F": "b", "G": "b", "w": "i", "q00": "h", "q01": "h", "q11": "i", "seed": "B"}


@dataclass(frozen=True)
class NtruSet:
    n: int
    q: int
    published_cycles: int  # the mean for a key pair in Pornin's paper of 2025, from C at -O2 on a board

    family: ClassVar[str]
    limit: ClassVar[int] = 127  # on the size of the coefficients of F and G
    sign: ClassVar[int] = 1  # of f*G - g*F
    solver: ClassVar[tuple[str, str]] = "ntru_solve", "ntru_profile"  # the function for F and G, and its table
    outputs: ClassVar[tuple[str, ...]] = ("F", "G")  # in their order in the scratch area

    @property
    def name(self) -> str:
        return f"{self.family}-{self.n}"

    def symbol(self, prefix: str) -> str:
        return f"{prefix}_{self.name.replace('-', '_')}"

    def layout(self, field: str) -> struct.Struct:
        return struct.Struct(f"<{self.n}{_CODES[field]}")

    @property
    def equation(self) -> str:
        return f"{'f*G - g*F' if self.sign > 0 else 'g*F - f*G'} = {self.q}"

    def faults(self, key: Key) -> Findings:
        """Why the scheme does not accept a key that solves the equation."""
        yield from ()

    def rounding_errors(self, key: Key) -> list[float]:
        return quotient(key)


def beyond(name: str, values: Sequence[float], limit: float, first: int = 0) -> Findings:
    for index in range(first, len(values)):
        if abs(values[index]) > limit:
            yield f"coefficient {index} of {name} is {values[index]:.7g}, beyond {limit:.7g}"
            return


def quotient(key: Key, weight: int = 1) -> list[float]:
    f, g = key["f"], key["g"]
    return ring.divide(ring.inner(key["F"], f, key["G"], g, weight), ring.inner(f, f, g, g, weight))


def solution_faults(ntru_set: NtruSet, key: Key) -> Findings:
    """Why (F, G) is not the reduced solution for (f, g)."""
    left = ring.combine(
        ntru_set.sign, ring.multiply(key["f"], key["G"]), -ntru_set.sign, ring.multiply(key["g"], key["F"])
    )
    if left != [ntru_set.q] + [0] * (ntru_set.n - 1):
        yield f"{'f*G - g*F' if ntru_set.sign > 0 else 'g*F - f*G'} is not {ntru_set.q}"
        return
    for name in "FG":
        yield from beyond(name, key[name], ntru_set.limit)
    yield from beyond("the reduction quotient", quotient(key), 0.5 + ROUNDING_SLACK)


def key_faults(ntru_set: NtruSet, key: Key) -> Findings:
    """Why a key is not one that its scheme accepts."""
    yield from (f"{name} is even" for name in "fg" if sum(key[name]) % 2 == 0)
    yield from solution_faults(ntru_set, key)
    if any(key["f"]) or any(key["g"]):  # else nothing can be divided by
        yield from ntru_set.faults(key)


def check_key(ntru_set: NtruSet, key: Key, label: str) -> None:
    """Raise a CheckError that names the key's first fault, if it has one."""
    if fault := next(key_faults(ntru_set, key), None):
        raise CheckError(f"{label}: {fault}")


def distance_from_tie(ntru_set: NtruSet, key: Key) -> float:
    """How near a rounding of a solved key came to going the other way."""
    return min(abs(0.5 - abs(error)) for error in ntru_set.rounding_errors(key))


def ntru_set_of(chosen: ParameterSet) -> NtruSet:
    found: NtruSet = host_of(chosen.owner).SETS[chosen.name]
    return found
