"""The pieces of FIPS 203 by their definitions, with no fast transform."""

from functools import cache

N, Q = 256, 3329
WRAPS = [pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(N // 2)]


@cache
def _powers(wrap):
    return [pow(wrap, j, Q) for j in range(N // 2)]


def residues(values):
    return [value % Q for value in values]


def transform(p):
    """The remainders modulo each x^2 - wrap."""
    return [sum(map(int.__mul__, p[odd::2], _powers(wrap))) % Q for wrap in WRAPS for odd in (0, 1)]


def multiply(a, b):
    blocks = zip(a[::2], a[1::2], b[::2], b[1::2], WRAPS, strict=True)
    return residues(c for a0, a1, b0, b1, wrap in blocks for c in (a0 * b0 + a1 * b1 * wrap, a0 * b1 + a1 * b0))


def encode(values, width):
    return sum(value << width * i for i, value in enumerate(values)).to_bytes(len(values) * width // 8, "little")


def decode(data, width):
    number = int.from_bytes(data, "little")
    return [number >> width * i & (1 << width) - 1 for i in range(8 * len(data) // width)]


def compress(x, width):
    return ((x % Q << width + 1) + Q) // (2 * Q) % (1 << width)


def decompress(y, width):
    return (2 * y * Q + (1 << width)) >> width + 1


def binomial(data, eta):
    counts = [field.bit_count() for field in decode(data, eta)]
    return [x - y for x, y in zip(counts[::2], counts[1::2], strict=True)]


def accepted(data):
    return [candidate for candidate in decode(data, 12) if candidate < Q]
