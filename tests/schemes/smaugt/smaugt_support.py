"""The parameters of the paper, and polynomials as the kernels take them."""

from typing import NamedTuple

from support import array, values_of

from m4kem.calls import In, InOut, Out
from m4kem.firmware.parameters import macros

N, FIXED_TOP = macros("smaugt-128", "N", "FIXED_TOP")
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


def v4_place(width, n, t):
    """Which bit of the string holds bit t of coefficient n."""
    tail, lane = 8 * N, 16 * (n % 16)
    if width == 3:
        in_number = 3 * (7 - n % 8) + t
        return 24 * (n // 8) + 8 * (2 - in_number // 8) + in_number % 8
    if width == 7:
        return 8 * n + t if n < 224 else 8 * (32 * (6 - t) + 2 * (n % 16) + n // 16 % 2) + 7
    if width == 9:
        return 8 * n + t if t < 8 else tail + lane + 15 - n // 16
    if width == 10:
        return 8 * n + t - 2 if t >= 2 else tail + 256 * (n // 128) + lane + 14 - 2 * (n // 16 % 8) + t
    if width == 11 and t >= 3:
        return 8 * n + t - 3
    if width == 11:
        third, field = divmod(n // 16 - 1, 5)
        return tail + lane + (256 * t if n < 16 else 256 * third + 13 - 3 * field + t)
    return width * n + t


def encoding(s, values, width):
    if not s.v4:
        return fields(values, width)
    number = sum((x >> t & 1) << v4_place(width, n, t) for n, x in enumerate(values) for t in range(width))
    return number.to_bytes(N * width // 8, "little")


def ternary(data):
    return [((data[n // 4] >> 2 * (n % 4) & 3) ^ 2) - 2 for n in range(N)]


def bit(data, index):
    return data[index // 8] >> index % 8 & 1


def integers(s, data):
    """Fixed-point numbers, modulo q."""
    return [(x >> FIXED_TOP - s.log_q) % 2**s.log_q for x in coefficients(data)]


def sum_of_products(t, pairs):
    total = bytes(POLY_BYTES)
    for index, (wide, small) in enumerate(pairs):
        kernel = "transform_multiply_add" if index else "transform_multiply"
        total = t.call(kernel, InOut(total + wide), In(small)).outputs[0][:POLY_BYTES]
    return total


def times_one(t, wide):
    one = t.call("transform_ternary", Out(POLY_BYTES), In(fields([1], 2))).outputs[0]
    return sum_of_products(t, [(wide, one)])


def as_sum(t, s, values):
    """A sum of products that is these values modulo q."""
    return times_one(t, t.call("transform_forward", InOut(poly(values)), s.log_q).outputs[0])
