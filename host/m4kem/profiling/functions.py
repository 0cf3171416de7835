"""Divides an image's code into named functions."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..firmware.image import Symbol

_END_OF_MEMORY = 1 << 32


class Function(NamedTuple):
    name: str  # unique in its image
    start: int
    stop: int

    def is_called(self, name: str) -> bool:
        """Static functions that share a name are told apart as NAME@ADDRESS, and all answer to NAME."""
        return name in (self.name, self.name.rpartition("@")[0])


class Functions:
    """Every address belongs to exactly one function, so that no cycle is left out of a profile.

    Assembly need not have .type or .size: a global label starts a function, which reaches to the next one.
    """

    def __init__(self, symbols: Iterable[Symbol]) -> None:
        candidates = [symbol for symbol in symbols if symbol.is_function or symbol.is_global]
        candidates.sort(key=lambda s: (s.address, not s.is_function, -s.size, not s.is_global, len(s.name), s.name))
        chosen: list[Symbol] = []
        for symbol in candidates:
            last = chosen[-1] if chosen else None
            if last is None or symbol.address >= last.address + (1 if symbol.is_function else max(last.size, 1)):
                chosen.append(symbol)

        uses = Counter(symbol.name for symbol in chosen)
        limits = [*(symbol.address for symbol in chosen), _END_OF_MEMORY]
        self._functions = [Function("(unnamed code)", 0, limits[0])]
        self.named: list[Function] = []
        for symbol, limit in zip(chosen, limits[1:], strict=True):
            name = symbol.name if uses[symbol.name] == 1 else f"{symbol.name}@{symbol.address:x}"
            stop = min(symbol.address + symbol.size, limit) if symbol.size else limit
            self.named.append(Function(name, symbol.address, stop))
            self._functions.append(self.named[-1])
            if stop < limit:
                self._functions.append(Function(f"(code after {name})", stop, limit))
        self._starts = [function.start for function in self._functions]

    def at(self, address: int) -> Function:
        return self._functions[bisect_right(self._starts, address) - 1]
