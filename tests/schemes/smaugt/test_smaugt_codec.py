"""Rounding, encodings and message codes against their definitions, bit by bit."""

from random import Random

import pytest
from smaugt_support import POLY_BYTES, SETS, N, as_product, bit, coefficients, fields, poly, ternary

from m4kem.calls import In, InOut, Out

pytestmark = pytest.mark.parametrize("impl", ["ref", "m4"])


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


MISROUNDED = {  # as the authors' 90s program does
    ("smaugt-90s-192", "p"): lambda x: 2 * ((x + 4) // 8),
    ("smaugt-90s-256", "p"): lambda x: 2 * ((x + 4) // 8),
    ("smaugt-90s-192", "v"): lambda x: (x + 4) // 128,
    ("smaugt-90s-256", "v"): lambda x: 2 * ((x + 16) // 32),
}


@pytest.mark.parametrize("name", SETS)
def test_every_residue_rounds_and_encodes(target, name, impl):
    s, t, rng = SETS[name], target(name, impl), Random(name)
    q = 2**s.log_q
    inputs = [x + q * rng.randrange(-1000, 1000) for x in rng.sample(range(q), q)]
    for kind, width in (("q", s.log_q), ("p", s.log_p), ("v", s.log_v)):
        for part in range(q // N):
            values, step = inputs[N * part :][:N], q >> width
            wrongly = MISROUNDED.get((name, kind))
            rounded = [(wrongly(x) if wrongly else (x + step // 2) // step) % 2**width for x in values]
            function, given = ("encode_p_sum", as_product(t, values)) if kind == "p" else (f"encode_{kind}", values)
            data = t.call(function, Out(32 * width, offset=part), InOut(poly(given))).outputs[0]
            assert data == encoding(s, rounded, width)
            function = "decode_v" if kind == "v" else f"decode_{kind}_factor"
            decoded = coefficients(t.call(function, Out(POLY_BYTES), In(data, offset=part)).outputs[0])
            if kind != "v":
                rounded = coefficients(t.call("ntt_forward", InOut(poly(rounded))).outputs[0])
            assert decoded == rounded


@pytest.mark.parametrize(("name", "meaning"), [("smaugt-128", [1, 0, -1, -2]), ("smaugt-v4-128", [0, 1, -1, -1])])
def test_the_secret_key_codes_and_the_spare_one(target, name, meaning, impl):
    codes = Random(name).choices(range(4), k=N)
    call = target(name, impl).call("decode_secret", Out(N // 4), In(fields(codes, 2), offset=1))
    assert ternary(call.outputs[0]) == [meaning[code] for code in codes]


def recover(t, s, noisy, size, rng):
    """Split each value into a product and a v, and return the message bits."""
    v = rng.choices(range(2**s.log_v), k=N)
    product = [
        g - (x << s.log_p - s.log_v) + (rng.randrange(-999, 999) << s.log_p) for g, x in zip(noisy, v, strict=True)
    ]
    message = t.call("message_recover", Out(size), In(poly(product)), In(poly(v))).outputs[0]
    return [bit(message, n) for n in range(8 * size)]


@pytest.mark.parametrize("name", ["smaugt-128", "smaugt-256"])
def test_a_message_bit_is_one_in_the_middle_half(target, name, impl):
    s, rng = SETS[name], Random(name)
    p = 2**s.log_p
    inputs = rng.sample(range(p), p)
    for start in range(0, p, N):
        noisy = inputs[start:][:N]
        assert recover(target(name, impl), s, noisy, 32, rng) == [p // 4 <= g < 3 * p // 4 for g in noisy]


def test_d2_decides_every_pair_and_every_tie(target, impl):
    t, rng = target("timer", impl), Random(1)
    for x in range(256):
        for ys in (range(128), range(128, 256)):
            distances = [abs(x - 128) + abs(y - 128) for y in ys]
            expected = [d < 128 or (d == 128 and max(x, y) < 128) for d, y in zip(distances, ys, strict=True)]
            assert recover(t, SETS["timer"], [x] * 128 + list(ys), 16, rng) == expected


@pytest.mark.parametrize(
    ("name", "size", "mark"), [("smaugt-128", 32, 512), ("smaugt-256", 32, 1024), ("timer", 16, 511)]
)
def test_the_message_polynomial(target, name, size, mark, impl):
    rng = Random(name)
    message, before = rng.randbytes(size), rng.choices((2**30 - 1, 1 - 2**30, 0), k=N)
    after = coefficients(target(name, impl).call("message_add", InOut(poly(before)), In(message, offset=3)).outputs[0])
    assert after == [x + mark * bit(message, n % (8 * size)) for n, x in enumerate(before)]
