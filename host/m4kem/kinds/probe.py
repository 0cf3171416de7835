"""The kernels of a scheme or a library with their arguments, as `probes(subject)` in its host.py lists them."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ..calls import Argument, Call
from ..target import Target


@dataclass(frozen=True)
class Draw:
    """Inputs for run number `index` of a probe: the lowest values in run 0, the highest in run 1, then random ones."""

    index: int
    rng: Random

    def ints(self, count: int, low: int, high: int, code: str) -> bytes:
        """`count` integers from low to high inclusive, little-endian, in the `struct` format `code`."""
        if self.index < 2:
            return struct.pack(f"<{code}", (low, high)[self.index]) * count
        return struct.pack(f"<{count}{code}", *(self.rng.randint(low, high) for _ in range(count)))

    def bytes(self, count: int) -> bytes:
        return self.ints(count, 0, 255, "B")


@dataclass(frozen=True)
class Probe:
    """A function whose trace must be the same on each of `runs` lists of arguments. randombytes differs too.

    A single run covers no kernel, but is searched for divisions and run under Valgrind. It suits code that retries.
    """

    function: str
    arguments: Callable[[Draw], Sequence[Argument]]
    runs: int = 8
    public: str = ""  # why the function never sees a secret; it is then run once, and listed
    result: Callable[[Call], object] = lambda call: list(call.outputs)  # what all implementations must agree on

    @classmethod
    def on(cls, function: str, prepared: Sequence[Sequence[Argument]]) -> "Probe":
        """One run for each list of arguments."""
        return cls(function, lambda draw: prepared[draw.index], len(prepared))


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
