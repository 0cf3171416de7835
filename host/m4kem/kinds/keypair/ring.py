"""Arithmetic in Z[x]/(x^n + 1): exact on integers, and in double precision at the complex roots."""

import cmath
import functools
import math
from collections.abc import Sequence

Poly = Sequence[int]


def multiply(a: Poly, b: Poly) -> list[int]:
    """Packs each factor into one integer, so that Python's own multiplication does the work."""
    n = len(a)
    size = (n * max(1, *map(abs, a)) * max(1, *map(abs, b))).bit_length() // 8 + 1
    middle = 1 << (8 * size - 1)

    def pack(values: Poly) -> int:
        return int.from_bytes(b"".join((value + middle).to_bytes(size, "little") for value in values), "little")

    zero = pack([0] * n)
    data = ((pack(a) - zero) * (pack(b) - zero) + pack([0] * 2 * n)).to_bytes(2 * n * size, "little")
    whole = [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
    return [low - high for low, high in zip(whole[:n], whole[n:], strict=True)]


def combine(x: int, a: Poly, y: int, b: Poly) -> list[int]:
    """x * a + y * b"""
    return [x * i + y * j for i, j in zip(a, b, strict=True)]


def adjoint(a: Poly) -> list[int]:
    return [a[0], *(-value for value in reversed(a[1:]))]


def inner(a: Poly, b: Poly, c: Poly, d: Poly, weight: int = 1) -> list[int]:
    """weight * a * adjoint(b) + c * adjoint(d)"""
    return combine(weight, multiply(a, adjoint(b)), 1, multiply(c, adjoint(d)))


def squared_norm(a: Poly) -> int:
    return sum(value * value for value in a)


def is_invertible(a: Poly, modulus: int) -> bool:
    """Field norms lead to the resultant, which is a unit exactly when the polynomial is."""
    while len(a) > 1:
        mirrored = [-value if i % 2 else value for i, value in enumerate(a)]
        a = [value % modulus for value in multiply(a, mirrored)[::2]]
    return math.gcd(a[0], modulus) == 1


@functools.cache
def _roots(n: int) -> list[complex]:
    return [cmath.rect(1, math.pi * (2 * k + 1) / n) for k in range(n // 2)]


def evaluate(a: Sequence[float]) -> list[complex]:
    """The values at exp(i * pi * (2k + 1) / n), for k < n."""
    if len(a) == 1:
        return [a[0]]
    even = evaluate(a[::2])
    odd = [root * value for root, value in zip(_roots(len(a)), evaluate(a[1::2]), strict=True)]
    return [e + o for e, o in zip(even, odd, strict=True)] + [e - o for e, o in zip(even, odd, strict=True)]


def _interpolate(values: Sequence[complex]) -> list[float]:
    half = len(values) // 2
    if not half:
        return [values[0].real]
    pairs = list(zip(values[:half], values[half:], _roots(2 * half), strict=True))
    result = [0.0] * (2 * half)
    result[::2] = _interpolate([(a + b) / 2 for a, b, _ in pairs])
    result[1::2] = _interpolate([(a - b) / (2 * root) for a, b, root in pairs])
    return result


def divide(a: Poly, b: Poly) -> list[float]:
    """a / b over the rationals, to about 12 digits. b is not zero."""
    return _interpolate([x / y for x, y in zip(evaluate(a), evaluate(b), strict=True)])


def mean_reciprocal(a: Poly) -> float:
    """The constant coefficient of 1 / a, for a self-adjoint a that is not zero."""
    return sum(1 / value.real for value in evaluate(a)) / len(a)
