"""The steps of the current revision against their definitions, on random inputs and at the bounds of steps.h."""

import itertools
from random import Random

import pytest
from ntruplus_inputs import (
    corners,
    every_pair,
    inputs,
    residues,
    square_waves,
    strings,
    with_one_singular_block,
    without_singular_blocks,
)
from ntruplus_model import FIELD_BOUND, INT16_MAX, INT16_MIN, LAMBDA, NTT_MAX, NTT_MIN, SETS, Q, Ring, centred, scale
from support import array, values_of

from m4kem.calls import In, InOut, Out


@pytest.fixture(scope="module", params=[name for name in SETS if "r1" not in name])
def name(request):
    return request.param


@pytest.fixture
def ring(name):
    return Ring(name)


@pytest.fixture
def twins(target, name):
    return [target(name, "m4"), target(name, "small"), target(name, "ref", platform="host")]


@pytest.fixture
def rng(name):
    return Random(name)


def in_place(a):
    return InOut(array("h", a))


def product(ring, a, b):
    return array("h", [centred(LAMBDA * x) for x in ring.multiply(a, b)])


def largest_wrapped(ring, sign):
    """A factor whose coefficients are largest once they are multiplied by z, where they wrap round."""
    return [sign * (Q // 2) * pow(z, -1, Q) % Q if i else Q - 1 for z in ring.roots for i in range(ring.block)]


def operands(ring, rng, low, high):
    """A polynomial within these bounds, and a reduced one."""
    yield from zip(inputs(rng, ring.n, low, high), inputs(rng, ring.n, 0, Q - 1), strict=True)
    for b in ([Q - 1] * ring.n, largest_wrapped(ring, 1), largest_wrapped(ring, -1)):
        yield corners(ring.n, ring.block, low, high), b


def test_multiply(ring, twins, rng):
    """It checks nothing, so its fields may be any."""
    unreduced = corners(ring.n, ring.block, INT16_MIN, INT16_MAX), [FIELD_BOUND] * ring.n
    for offset, (a, b) in enumerate([*operands(ring, rng, INT16_MIN, INT16_MAX), unreduced]):
        expected, packed = product(ring, a, b), In(ring.params.pack(b), offset % 4)
        assert [t.call("poly_multiply", in_place(a), packed).outputs[0] for t in twins] == [expected] * 3


def test_multiply_packed(ring, twins, rng):
    for offset, (c, b) in enumerate(operands(ring, rng, 0, Q - 1)):
        expected, packed = product(ring, c, b), [In(ring.params.pack(x), offset % 4) for x in (b, c)]
        for call in (t.call("poly_multiply_packed", Out(2 * ring.n), *packed) for t in twins):
            assert (call.value, call.outputs[0]) == (0, expected)


def test_multiply_difference(ring, twins, rng):
    for offset, (a, b) in enumerate(operands(ring, rng, NTT_MIN, NTT_MAX)):
        c = [{NTT_MIN: FIELD_BOUND, NTT_MAX: 0}.get(x, rng.randrange(Q)) for x in a]
        expected = product(ring, list(map(int.__sub__, c, a)), b)
        packed = [In(ring.params.pack(x), offset % 4) for x in (b, c)]
        for call in (t.call("poly_multiply_difference", in_place(a), *packed) for t in twins):
            assert (call.value, call.outputs[0]) == (0, expected)


def test_encrypt(ring, twins, rng):
    addends = itertools.cycle(list(inputs(rng, ring.n, 0, NTT_MAX))[::-1])
    for offset, ((r, h), m) in enumerate(zip(operands(ring, rng, 0, Q - 1), addends, strict=False)):
        expected = ring.params.pack(residues(map(int.__add__, m, ring.multiply(r, h))))
        packed = In(ring.params.pack(h), offset % 4), InOut(ring.params.pack(r), offset % 4)
        for call in (t.call("poly_encrypt", In(array("h", m)), *packed) for t in twins):
            assert (call.value, call.outputs[0]) == (0, expected)


def test_one_large_field_anywhere_is_refused(ring, twins):
    """In each place of a loop's first turn, and in the last."""
    zeros, a = bytes(ring.params.poly_bytes), InOut(bytes(2 * ring.n))
    for i, (others, large) in itertools.product([*range(16), ring.n - 1], [(Q - 1, Q), (0, FIELD_BOUND)]):
        bad = In(ring.params.pack([large if k == i else others for k in range(ring.n)]))
        for t in twins:
            assert t.call("poly_multiply_packed", a, bad, In(zeros)).value
            assert t.call("poly_multiply_packed", a, In(zeros), bad).value
            assert t.call("poly_multiply_difference", a, bad, In(zeros)).value
            assert t.call("poly_encrypt", In(a.data), bad, InOut(zeros)).value


def test_invert(ring, twins, rng):
    """The bounds themselves are multiples of q, so one end or both move in by one."""
    ends = (NTT_MIN + 1, NTT_MAX - 1), (NTT_MIN, NTT_MAX - 1), (NTT_MIN + 1, NTT_MAX), (1, NTT_MAX - 1)
    cases = [*inputs(rng, ring.n, *ends[0]), *(corners(ring.n, ring.block, *pair) for pair in ends)]
    for offset, (a, x) in enumerate(zip(cases, itertools.cycle((1, LAMBDA, Q - LAMBDA)))):
        a = without_singular_blocks(ring, a, 0)
        calls = [t.call("poly_invert", Out(ring.params.poly_bytes, offset % 4), in_place(a), scale(x)) for t in twins]
        quotient = ring.params.unpack(calls[0].outputs[0])
        assert max(quotient) < Q
        assert ring.multiply(a, quotient) == [x * (i % ring.block == 0) for i in range(ring.n)]
        for call in calls:
            assert call.value and call.outputs[0] == calls[0].outputs[0]
            assert ring.block != 4 or call.outputs[1] == array("h", a)


def test_invert_finds_one_singular_block_anywhere(ring, twins, rng):
    for a, t in itertools.product(with_one_singular_block(ring, rng), twins):
        assert not t.call("poly_invert", Out(ring.params.poly_bytes), in_place(a), scale(1)).value


def transformed(ring, polynomial):
    return [centred(LAMBDA * x) for x in ring.ntt(polynomial)]


def recovered(ring, t, a):
    digits, string = t.call("poly_recover", in_place(a), Out(ring.n // 4)).outputs
    return [x - 1 for x in values_of("h", digits)], string


def test_recover(ring, twins, rng):
    for polynomial in every_pair(ring, rng):
        a, ternary = transformed(ring, polynomial), [(x + 1) % 3 - 1 for x in polynomial]
        assert [recovered(ring, t, a) for t in twins] == [(ternary, ring.string(ternary))] * 3


def test_both_ways_out_at_their_largest_growth(ring, twins):
    """A wave's inverse is not ternary."""
    for a in square_waves(ring):
        *tuned, ref = (recovered(ring, t, a) for t in twins)
        assert tuned == [ref, ref]
        assert all(t.call("poly_differs", in_place(a), In(ref[1])).value for t in twins)


def test_differs_accepts_a_transform(ring, twins, rng):
    half = ring.n // 2
    opposed = (ring.string([low] * half + [high] * half) for low, high in itertools.permutations((-1, 0, 1), 2))
    for string in (*strings(ring, rng), *opposed):
        a = in_place(transformed(ring, ring.ternary(string)))
        assert [t.call("poly_differs", a, In(string)).value for t in twins] == [0] * 3


def test_differs_sees_every_coefficient(ring, twins, rng):
    string, d = rng.randbytes(ring.n // 4), ring.block
    good = transformed(ring, ring.ternary(string))
    for i, change in zip(range(ring.n), itertools.cycle((1, -1, 2, 3, 16, -256, Q // 2))):
        a = list(good)
        a[i % d :: d] = [
            centred(x + LAMBDA * change * pow(z, i // d, Q)) for x, z in zip(a[i % d :: d], ring.roots, strict=True)
        ]
        assert all(t.call("poly_differs", in_place(a), In(string)).value for t in twins[: 1 + 2 * (i % 17 == 0)])
