"""The encodings of h, c and the private fields, at the edges of their digits and their ranges."""

from itertools import product
from random import Random

import pytest
from bat_model import (
    authors_key,
    bit_poly,
    centred,
    low_poly,
    ring_bytes,
    ring_poly,
    ring_values,
    wide_values,
    with_fields,
)
from support import array, values_of

from m4kem.calls import In, Out
from schemes.bat.keys import FIELD_BITS, pack_fields


def samples(p, low, high):
    """Every group of least and greatest digits, where a quotient that is off would show; then every value."""
    rng, group = Random(p.n), 5 if p.q == 769 else 8
    corners = [value for values in product((low, high), repeat=group) for value in values]
    for at in range(0, len(corners), p.n):
        yield (corners[at:] + corners * 8)[: p.n]
    for start in range(3):
        yield [low + (start + i) % (high - low + 1) for i in range(p.n)]
        yield [rng.choice((low, high, rng.randint(low, high))) for _ in range(p.n)]


def unpack_h(p, t, packed, offset=1):
    call = t.call("h_unpack", Out(ring_bytes(p)), In(packed, offset))
    return call.value != 0, ring_values(p, call.outputs[0])


def unpack_c(p, t, packed, offset=1):
    call = t.call("c_unpack", Out(p.n), In(packed, offset))
    return call.value != 0, values_of("b", call.outputs[0])


def test_h(p, t):
    for index, h in enumerate(samples(p, 0, p.q - 1)):
        packed = p.pack_h(h)
        signed = ring_poly(p, [centred(value, p.q) for value in h])
        assert t.call("h_pack", Out(len(packed), index % 4), In(signed)).outputs[0] == packed
        assert unpack_h(p, t, packed, index % 4) == (False, h)


def test_c(p, t):
    for index, c in enumerate(samples(p, *p.c_range)):
        packed = p.pack_c(c)
        assert t.call("c_pack", Out(len(packed), index % 4), In(array("b", c))).outputs[0] == packed
        assert unpack_c(p, t, packed, index % 4) == (False, c)


def test_a_value_just_out_of_range_is_refused_wherever_it_can_be_written(p, t):
    if p.q == 128:
        pytest.skip("every bit pattern is valid")
    low, high = p.c_range
    for place in (*range(20), *range(p.n - 24, p.n)):
        assert unpack_h(p, t, p.pack_h([p.q * (i == place) for i in range(p.n)]))[0]
        if p.q == 257 or place % 5 == 4 or place >= 1020:  # other digits in base 193 would carry
            assert unpack_c(p, t, p.pack_c([high + 1 if i == place else low for i in range(p.n)]))[0]


def test_any_bytes_stay_within_the_bound_of_the_transform(p, t):
    for packed in (b"\xff" * p.h_bytes, Random(0).randbytes(p.h_bytes)):
        malformed, h = unpack_h(p, t, packed)
        assert malformed == (p.q != 128)
        assert 0 <= min(h) <= max(h) <= 4 * p.q // 3


def random_fields(p, name, rng):
    limit = 2 ** (FIELD_BITS[name] - 1) - 1
    return [rng.choice((-limit, limit, -1, 0, rng.randint(-limit, limit))) for _ in range(p.n)]


def unpack_row(p, t, function, sk):
    call = t.call(function, Out(4 + p.n + ring_bytes(p)), Out(p.n // 8), In(sk, 2))
    row, parity = call.outputs
    found = values_of("i", row[:4])[0], values_of("b", row[4 : 4 + p.n]), ring_values(p, row[4 + p.n :]), parity
    return call.value != 0, found


def unpack_w(p, t, sk):
    call = t.call("unpack_w", Out(4 * p.n), Out(len(low_poly(p, [0] * p.n))), In(sk, 3))
    return call.value != 0, (wide_values(call.outputs[0]), call.outputs[1][: p.n])


def test_private_fields(p, t):
    polys = {name: random_fields(p, name, Random(name)) for name in FIELD_BITS}
    sk = with_fields(p, authors_key(p)[1], **polys)
    for function, first, second in (("unpack_fg", "f", "g"), ("unpack_big_fg", "F", "G")):
        values, width = polys[first], FIELD_BITS[first]
        sums = [a + b for a, b in zip(values, polys[second], strict=True)]
        assert unpack_row(p, t, function, sk) == (False, (sum(sums), sums, values, bit_poly(values)))

        packed = pack_fields(values, width)
        assert t.call("small_pack", Out(len(packed), 1), In(array("b", values)), width).outputs[0] == packed
        call = t.call("small_unpack", Out(p.n), In(packed, 1), width)
        assert (call.value, call.outputs[0]) == (0, array("b", values))
    assert unpack_w(p, t, sk) == (False, (polys["w"], low_poly(p, polys["w"])[: p.n]))
    assert t.call("w_pack", Out(17 * p.n // 8, 1), In(array("i", polys["w"]))).outputs[0] == sk[p.layout["w"]]


@pytest.mark.parametrize("name", FIELD_BITS)
def test_the_most_negative_value_is_refused_in_every_place(p, t, name):
    sk, values = authors_key(p)[1], random_fields(p, name, Random(0))
    for place in (*range(8), *range(p.n - 8, p.n)):
        bad = with_fields(p, sk, **{name: [*values[:place], -(2 ** (FIELD_BITS[name] - 1)), *values[place + 1 :]]})
        verdicts = unpack_row(p, t, "unpack_fg", bad), unpack_row(p, t, "unpack_big_fg", bad), unpack_w(p, t, bad)
        assert [malformed for malformed, _ in verdicts] == [name in "fg", name in "FG", name == "w"]
