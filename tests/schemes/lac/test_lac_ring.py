"""The ring kernels and the coding of c2, at their bounds."""

import lac_model as model
from lac_model import Q

from m4kem.calls import In, InOut, Out


def product(lac, a, s, count=None):
    n = len(a)
    (packed,) = lac.call("ternary_pack", Out(n // 4), In(bytes(c % 256 for c in s), offset=3)).outputs
    return lac.call("poly_mul", Out(n), In(a, offset=1), In(packed), count or n).outputs[0][:count]


def test_random_products(lac, p, rng):
    for count in (None, None, 1, 72, 8 * p.copies * p.word_bytes):
        a, s = rng.randbytes(p.n), rng.choices([-1, 0, 1], k=p.n)
        assert product(lac, a, s, count) == model.multiply(a, s)[:count]


def test_the_largest_products_are_exact(lac, p, rng):
    """All of 255 times all of -2, which only a damaged key holds, reaches PRODUCT_BOUND."""
    quarters = [[255 * (k >> (4 * i // p.n) & 1) for i in range(p.n)] for k in (0, 5, 6, 15)]
    for a in map(bytes, [*quarters, rng.choices([0, 255], k=p.n)]):
        for s in ([-2] * p.n, [1] * p.n, [-2, 1] * (p.n // 2), [1] + [-2] * (p.n - 1)):
            assert product(lac, a, s) == model.multiply(a, s)


def test_any_byte_of_a_key_counts_as_its_low_bits(lac, p, rng):
    a, key = rng.randbytes(p.n), rng.randbytes(p.n)
    assert product(lac, a, key) == model.multiply(a, [(0, 1, -2, -1)[byte % 4] for byte in key])


def test_subtraction_of_every_pair(lac, p):
    pairs = [(x, y) for x in range(Q) for y in range(Q + 1)]
    pairs += pairs[: -len(pairs) % p.n]
    for start in range(0, len(pairs), p.n):
        x, y = map(bytes, zip(*pairs[start : start + p.n], strict=True))
        call = lac.call("poly_sub", InOut(x), In(y))
        assert call.outputs[0] == bytes((a - b) % Q for a, b in zip(x, y, strict=True))


def test_encoding_round_the_wrap_and_the_carry(lac, p, rng):
    edges = [0, 1, 7, 8, *range(121, 128), *range(246, Q)]
    for length in (p.parity_bytes, p.parity_bytes + 1, p.word_bytes, p.word_bytes):
        for values in (edges, range(Q)):
            mask, code, seed = bytes(rng.choices(values, k=p.n)), rng.randbytes(length), rng.randbytes(32)
            planes = Out(p.planes * p.copies * p.word_bytes)
            (noise,) = lac.call("sample_noise", planes, p.copies * length, In(seed)).outputs
            call = lac.call("encode_c2", InOut(mask), In(code, offset=1), length, In(noise, offset=2))
            assert call.outputs[0][: 4 * p.copies * length] == model.encode_c2(p, mask, code, seed)


def test_decisions_at_every_threshold(lac, p, rng):
    """Every value of y; with two copies, beside each partner that sums to just inside or outside."""
    cases = [(y,) for y in range(Q)]
    if p.copies == 2:
        sums = [(y, total - abs(y - 125)) for y in range(Q) for total in (125, 126)]
        cases = [(y, 125 + sign * rest) for y, rest in sums for sign in (1, -1) if rest <= 125]
    count = 8 * p.word_bytes
    for start in range(0, len(cases), count):
        y = [cases[(start + i) % len(cases)][copy] for copy in range(p.copies) for i in range(count)]
        c2 = rng.randbytes(len(y) // 2)
        mask = bytes((16 * (c2[i // 2] >> 4 * (i % 2) & 15) - each) % Q for i, each in enumerate(y))
        call = lac.call("decode_c2", Out(p.word_bytes), p.word_bytes, In(c2, offset=1), In(mask.ljust(p.n, b"\0")))
        assert call.outputs[0] == model.decode_c2(p, c2, mask)
