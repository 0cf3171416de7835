"""The parameters of the paper, and polynomials as the kernels take them."""

from typing import NamedTuple

from support import array, values_of

from m4kem.calls import InOut
from m4kem.firmware.parameters import macros

Q, N = macros("smaugt-128", "NTT_Q", "N", header="kernels.h")
POLY_BYTES = 4 * N


class Set(NamedTuple):
    name: str
    rank: int
    log_q: int
    log_p: int
    log_v: int
    weight: int
    cbd_bits: int
    v4: bool = False


CURRENT = [
    Set("smaugt-128", 2, 10, 8, 5, 70, 3),
    Set("smaugt-192", 3, 11, 9, 4, 88, 2),
    Set("smaugt-256", 4, 11, 9, 7, 87, 4),
    Set("timer", 2, 10, 8, 3, 70, 3),
]
V4 = [s._replace(name=s.name.replace("-", "-v4-") if "-" in s.name else "timer-v4", v4=True) for s in CURRENT]
NINETIES = [s._replace(name=s.name.replace("v4", "90s")) for s in V4[:3]]
SETS = {s.name: s for s in CURRENT + V4 + NINETIES}


def poly(values):
    return array("i", values)


def coefficients(data):
    return values_of("i", data)


def fields(values, width):
    """The plain encoding; a negative value goes in two's complement."""
    return sum(value % 2**width << width * n for n, value in enumerate(values)).to_bytes(N * width // 8, "little")


def ternary(data):
    return [((data[n // 4] >> 2 * (n % 4) & 3) ^ 2) - 2 for n in range(N)]


def bit(data, index):
    return data[index // 8] >> index % 8 & 1


def as_product(t, values):
    """A sum of products whose inverse is these integers. The transform is linear, so it goes by 11-bit digits."""
    low, middle, high = (
        coefficients(t.call("ntt_forward", InOut(poly(x % Q >> shift & 2047 for x in values))).outputs[0])
        for shift in (0, 11, 22)
    )
    return [(a + (b << 11) + (c << 22)) * pow(2, -32, Q) % Q for a, b, c in zip(low, middle, high, strict=True)]
