"""The kernels of a scheme or a library with their arguments, as `probes(subject)` in its host.py lists them."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ..calls import Argument, Call, In, InOut
from ..target import Target

LOWEST, HIGHEST, RANDOM, BOTH_ENDS = range(4)  # what the first runs draw; later ones are random


@dataclass(frozen=True)
class Draw:
    """Inputs for run number `index` of a probe."""

    index: int
    rng: Random

    def values(self, count: int, low: int, high: int) -> list[int]:
        """From low to high inclusive."""
        if self.index in (LOWEST, HIGHEST):
            return [(low, high)[self.index]] * count
        if self.index == BOTH_ENDS:
            return self.rng.choices((low, high), k=count)
        return [self.rng.randint(low, high) for _ in range(count)]

    def ints(self, count: int, low: int, high: int, code: str) -> bytes:
        """Such values, little-endian, in the `struct` format `code`."""
        return struct.pack(f"<{count}{code}", *self.values(count, low, high))

    def secret(self, count: int, low: int = 0, high: int = 255, code: str = "B") -> In:
        """Such values as a secret input."""
        return In(self.ints(count, low, high, code), secret=True)

    def in_place(self, count: int, low: int = 0, high: int = 255, code: str = "B") -> InOut:
        """The same for a kernel that changes them."""
        return InOut(self.ints(count, low, high, code), secret=True)

    def bytes(self, count: int) -> bytes:
        return self.ints(count, 0, 255, "B")


Result = Callable[[Call], object]


def outputs(call: Call) -> object:
    return list(call.outputs)


def outputs_and_value(call: Call) -> object:
    return [*call.outputs, call.value]


def first_bytes(count: int) -> Result:
    """For a kernel that leaves scraps in the rest of its first output, and in any other."""
    return lambda call: call.outputs[0][:count]


def residues(modulus: int, code: str) -> Result:
    """For a kernel whose implementations choose different representatives in the first output."""
    return lambda call: [value % modulus for (value,) in struct.iter_unpack(f"<{code}", call.outputs[0])]


@dataclass(frozen=True)
class Probe:
    """A function whose trace must be the same on each of `runs` lists of arguments. randombytes differs too.

    A single run covers no kernel, but is searched for divisions and run under Valgrind. It suits code that retries.
    """

    function: str
    arguments: Callable[[Draw], Sequence[Argument]]
    runs: int = 4
    public: str = ""  # why the function never sees a secret; it is then run once, and listed
    result: Result = outputs  # what all implementations must agree on
    case: str = ""  # what its cost depends on, such as a length
    timed: bool = True  # by `m4kem kernels`; not so a whole operation, or a call that only takes another path

    @classmethod
    def on(cls, function: str, prepared: Sequence[Sequence[Argument]], **fields: Any) -> "Probe":
        """One run for each list of arguments."""
        return cls(function, lambda draw: prepared[draw.index], len(prepared), **fields)

    @property
    def name(self) -> str:
        return f"{self.function}/{self.case}" if self.case else self.function


class Subject:
    """The implementation that probes are asked for."""

    def __init__(self, name: str, impl: str, target: Target, sizes: Any = ()) -> None:
        self.name = name  # of the set or the library
        self.impl = impl
        self.sizes = sizes  # a set's, under the names that its kind gives them
        self.target = target

    def has(self, function: str) -> bool:
        return function in self.target.image.symbols

    def address(self, symbol: str) -> int:
        """For passing a table of the firmware as an argument."""
        return self.target.image.symbol(symbol).address

    def call(self, function: str, *arguments: Argument, random: bytes = b"") -> Call:
        """Run a function to prepare inputs. Nothing about this call is checked."""
        return self.target.call(function, *arguments, random=random)

    def output(self, function: str, *arguments: Argument) -> bytes:
        """The first output of such a call: the way into and out of a form that is private to an implementation."""
        return self.call(function, *arguments).outputs[0]
