"""Each kernel of both back ends against its definition, on random inputs and at the bounds of kernels.h.

The portable kernels run under the sanitizers. Every call also checks its guards and the callee-saved registers.
"""

import itertools
from random import Random

import pytest
from kernel_lists import listed_calls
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
from ntruplus_model import (
    CENTRED_BOUND,
    FIELD_BOUND,
    INT16_MAX,
    INT16_MIN,
    LAMBDA,
    NTT_MAX,
    NTT_MIN,
    SETS,
    Kernels,
    Q,
    Ring,
    centred,
    scale,
)
from support import array, values_of

from m4kem.calls import In, Out
from m4kem.firmware.catalogue import implementations


@pytest.fixture(scope="module", params=SETS)
def name(request):
    return request.param


@pytest.fixture
def ring(name):
    return Ring(name)


@pytest.fixture
def twins(target, name):
    tuned = [Kernels(target(name, impl)) for impl in implementations(name) if impl != "ref"]
    return [*tuned, Kernels(target(name, "ref", platform="host"))]


@pytest.fixture
def chunked(ring, twins):
    """The back ends under chunked.c. The others have only the steps of steps.h."""
    return twins if ring.params.revision_1 else twins[-1:]


@pytest.fixture
def rng(name):
    return Random(name)


def test_root_has_its_order(ring):
    assert [e for e in range(1, ring.order + 1) if pow(ring.params.root, e, Q) == 1] == [ring.order]
    assert len(set(ring.roots)) * ring.block == ring.n


def test_ntt(name, ring, twins):
    for kernels in twins:
        for (digits, constant), call in listed_calls(kernels.target, name, "poly_ntt"):
            a, result = [x - 1 for x in values_of("h", digits.data)], values_of("h", call.outputs[0])
            assert residues(result) == ring.ntt([a[0] + constant, *a[1:]])
            assert min(result) >= NTT_MIN and max(result) <= NTT_MAX


def steered(ring, sixth, position, sign, first_term):
    """An input that drives one coefficient of one sixth as far as it can go in every layer of m4/ntt.S.

    The top pass makes each coefficient of a sixth from six inputs. Apart from `position` itself, one such column is
    set for each later term that is added to it, and chosen to make that term as large as possible.
    """
    size, d, layers = ring.n // 6, ring.block, ring.params.radix2_layers
    roots = ring.roots[sixth * size // d :]
    beta = pow(roots[0], size // d, Q)
    powers = [centred(beta**k) for k in range(6)]
    columns = {sum(map(int.__mul__, c, powers)): c for c in itertools.product((-1, 0, 1), repeat=6)}

    terms = {0: first_term}
    if ring.params.radix3_layers == 2:  # follow the third child, which takes the terms of the other two
        u, v = (pow(roots[child << layers], 1 << layers, Q) for child in (0, 1))
        terms[d << layers] = lambda x: -centred(u * x) - centred(v * x)
        roots = roots[2 << layers :]
    for layer in range(layers):
        if d << layer > position:
            w = pow(roots[0], 1 << layer, Q)
            terms[d << layer] = lambda x, w=w: centred(w * x)

    a = [0] * ring.n
    for offset, term in terms.items():
        a[position + offset :: size] = columns[max(columns, key=lambda x, term=term: sign * term(x))]
    return a


def test_ntt_at_its_largest_growth(ring, twins):
    m4, *others = twins
    reach = 0
    starts = [(0, int), (0, centred), (2, int), (ring.block + ring.block % 2, int)]
    for sixth, (position, first_term), sign in itertools.product(range(6), starts, (1, -1)):
        a = steered(ring, sixth, position, sign, first_term)
        result = m4.ntt(a)
        assert all(residues(other.ntt(a)) == residues(result) for other in others)
        assert min(result) >= NTT_MIN and max(result) <= NTT_MAX
        reach = max(reach, *result)
    layers = ring.params.radix2_layers + 2 * (ring.params.radix3_layers - 1)
    assert reach > 5 * Q + 0.95 * (1 + layers) * CENTRED_BOUND, "the inputs no longer come near the bound"


def test_intt(ring, chunked, rng):
    for a, factor in zip(inputs(rng, ring.n, -CENTRED_BOUND, CENTRED_BOUND), (1, -1, LAMBDA, 1234), strict=True):
        result, *others = (kernels.intt(a, factor) for kernels in chunked)
        assert all(other == result for other in others)
        assert max(map(abs, result)) <= CENTRED_BOUND
        assert ring.ntt(result) == residues(factor * x for x in a)


def test_intt_at_its_largest_growth(ring, chunked):
    for a in square_waves(ring):
        result, *others = (kernels.intt(a) for kernels in chunked)
        assert all(other == result for other in others)
        assert max(map(abs, result)) <= CENTRED_BOUND


def test_transforms_multiply_in_the_ring(ring, chunked, rng):
    a, b = (rng.choices((-1, 0, 1), k=ring.n) for _ in range(2))
    expected = ring.schoolbook(a, b)
    for kernels in chunked:
        product = kernels.multiply(kernels.ntt(a), residues(kernels.ntt(b)))
        assert residues(kernels.intt(product, pow(LAMBDA, -1, Q))) == expected


def test_multiply(ring, chunked, rng):
    for first, count in ring.stretches():
        pairs = list(zip(inputs(rng, count, INT16_MIN, INT16_MAX), inputs(rng, count, 0, FIELD_BOUND), strict=True))
        pairs.append((corners(count, ring.block, INT16_MIN, INT16_MAX, repeat=2), [FIELD_BOUND] * count))
        for a, b in pairs:
            expected = [centred(LAMBDA * x) for x in ring.multiply(a, b, first)]
            assert [kernels.multiply(a, b, first) for kernels in chunked] == [expected] * len(chunked)


def test_invert(ring, chunked, rng):
    for first, count in ring.stretches():
        for a in (*inputs(rng, count, INT16_MIN, INT16_MAX), corners(count, ring.block, INT16_MIN, INT16_MAX)):
            a = without_singular_blocks(ring, a, first)
            result, *others = (kernels.invert(a, first) for kernels in chunked)
            assert all(other == result for other in others)
            assert max(map(abs, result)) <= CENTRED_BOUND
            assert ring.multiply(a, result, first) == [int(i % ring.block == 0) for i in range(count)]


def test_invert_finds_one_singular_block_anywhere(ring, chunked, rng):
    for a in with_one_singular_block(ring, rng):
        assert [kernels.invert(a) for kernels in chunked] == [None] * len(chunked)


def test_pack(ring, twins, chunked, rng):
    for (_, count), offset in zip(ring.stretches(), range(4), strict=True):
        operands = inputs(rng, count, INT16_MIN, INT16_MAX), inputs(rng, count, INT16_MIN, INT16_MAX)
        for a, b, given in zip(*operands, (Q - 1, Q - 1, scale(1), rng.randrange(Q)), strict=True):
            out = Out(count * 3 // 2, offset)
            scaled = residues(LAMBDA * given * x for x in b)
            for kernels in twins:
                packed = kernels.call("poly_pack", out, In(array("h", b)), count, given).outputs[0]
                assert ring.params.unpack(packed) == scaled
            for kernels in chunked:
                call = kernels.call("poly_pack_sum", out, In(array("h", b)), count, given, In(array("h", a)))
                assert ring.params.unpack(call.outputs[0]) == residues(map(int.__add__, a, scaled))


def test_pack_reduces_every_halfword(ring, twins):
    for start in range(INT16_MIN, INT16_MAX, ring.n):
        a = [min(start + i, INT16_MAX) for i in range(ring.n)]
        packed = twins[0].call("poly_pack", Out(ring.params.poly_bytes), In(array("h", a)), ring.n, scale(1)).outputs[0]
        assert ring.params.unpack(packed) == residues(a)


def test_unpack(ring, chunked, rng):
    for (_, count), offset in zip(ring.stretches(), range(4), strict=True):
        for fields in inputs(rng, count, 0, FIELD_BOUND):
            packed = In(ring.params.pack(fields), offset)
            for kernels in chunked:
                for kernel in ("poly_unpack", "poly_unpack_checked"):
                    assert values_of("h", kernels.call(kernel, Out(2 * count), packed, count).outputs[0]) == fields
                for a in inputs(rng, count, NTT_MIN, NTT_MAX):
                    difference = kernels.in_place("poly_unpack_minus", a, packed, count)
                    assert difference == list(map(int.__sub__, fields, a))


def test_unpack_refuses_one_large_field_anywhere(ring, chunked):
    count = ring.chunk
    for kernels in chunked:

        def refuses(fields, kernels=kernels):
            return kernels.call("poly_unpack_checked", Out(2 * count), In(ring.params.pack(fields)), count).value != 0

        assert not refuses([0] * count) and not refuses([Q - 1] * count)
        for i, (others, large) in itertools.product([*range(32), count - 1], [(Q - 1, Q), (0, FIELD_BOUND)]):
            assert refuses([large if k == i else others for k in range(count)]) != ring.params.revision_1


def test_sample(ring, twins, rng):
    for string, kernels in itertools.product(strings(ring, rng), twins):
        digits = values_of("h", kernels.call("poly_sample", Out(2 * ring.n), In(string)).outputs[0])
        assert digits == [x + 1 for x in ring.ternary(string)]


def test_differs(ring, chunked, rng):
    for string, kernels in itertools.product(strings(ring, rng), chunked):
        assert kernels.call("ternary_differs", In(array("h", ring.ternary(string))), In(string)).value == 0
    for a, kernels in itertools.product(inputs(rng, ring.n, INT16_MIN, INT16_MAX), chunked):
        assert kernels.call("ternary_differs", In(array("h", a)), In(rng.randbytes(ring.n // 4))).value


def test_differs_sees_every_coefficient(ring, chunked, rng):
    string = rng.randbytes(ring.n // 4)
    good = ring.ternary(string)
    for i, change in zip(range(ring.n), itertools.cycle((1, -1, 3, 256, -256, Q, 2**14))):
        a = array("h", [*good[:i], good[i] + change, *good[i + 1 :]])
        assert all(kernels.call("ternary_differs", In(a), In(string)).value for kernels in chunked[: 1 + (i % 8 == 0)])


def test_mod3(ring, chunked, rng):
    for a in every_pair(ring, rng):
        expected = ring.string([(x + 1) % 3 - 1 for x in a])
        for kernels in chunked:
            assert kernels.call("poly_mod3", Out(ring.n // 4), In(array("h", a))).outputs[0] == expected
