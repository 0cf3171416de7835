"""Each kernel of both back ends against its definition, on random inputs and at the bounds of kernels.h.

The portable kernels run under the sanitizers. Every call also checks its guards and the callee-saved registers.
"""

import itertools
from random import Random

import pytest
from kernel_lists import listed_calls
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
from m4kem.kinds.probe import Draw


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
def rng(name):
    return Random(name)


def inputs(rng, count, low, high):
    """The runs of a listed kernel, for a stretch or an argument that the list does not have."""
    return (Draw(index, rng).values(count, low, high) for index in range(4))


def corners(count, block, low, high, repeat=1):
    """Blocks that run through every combination of the two ends, each `repeat` times."""
    blocks = itertools.cycle([corner for corner in itertools.product((low, high), repeat=block) for _ in range(repeat)])
    return list(itertools.islice(itertools.chain.from_iterable(blocks), count))


def residues(values):
    return [x % Q for x in values]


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


def test_intt(ring, twins, rng):
    for a, factor in zip(inputs(rng, ring.n, -CENTRED_BOUND, CENTRED_BOUND), (1, -1, LAMBDA, 1234), strict=True):
        result, *others = (kernels.intt(a, factor) for kernels in twins)
        assert all(other == result for other in others)
        assert max(map(abs, result)) <= CENTRED_BOUND
        assert ring.ntt(result) == residues(factor * x for x in a)


def test_intt_at_its_largest_growth(ring, twins):
    """Square waves of every period fill the sums and the differences of each layer in turn."""
    *tuned, ref = twins
    for period in (p for p in range(ring.block, ring.n) if ring.n % p == 0):
        for high in (CENTRED_BOUND, -CENTRED_BOUND):
            a = [-high if i // period % 2 else high for i in range(ring.n)]
            assert [kernels.intt(a) for kernels in tuned] == [ref.intt(a)] * len(tuned)


def test_transforms_multiply_in_the_ring(ring, twins, rng):
    a, b = (rng.choices((-1, 0, 1), k=ring.n) for _ in range(2))
    expected = ring.schoolbook(a, b)
    for kernels in twins:
        product = kernels.multiply(kernels.ntt(a), residues(kernels.ntt(b)))
        assert residues(kernels.intt(product, pow(LAMBDA, -1, Q))) == expected


def test_multiply(ring, twins, rng):
    for first, count in ring.stretches():
        pairs = list(zip(inputs(rng, count, INT16_MIN, INT16_MAX), inputs(rng, count, 0, FIELD_BOUND), strict=True))
        pairs.append((corners(count, ring.block, INT16_MIN, INT16_MAX, repeat=2), [FIELD_BOUND] * count))
        for a, b in pairs:
            expected = [centred(LAMBDA * x) for x in ring.multiply(a, b, first)]
            assert [kernels.multiply(a, b, first) for kernels in twins] == [expected] * len(twins)


def has_inverse(block, z):
    """Gaussian elimination on the matrix of the product by this block."""
    d = len(block)
    rows = [[block[(k - j) % d] * (z if k < j else 1) % Q for k in range(d)] for j in range(d)]
    for k in range(d):
        pivot = next((row for row in rows if row[k]), None)
        if pivot is None:
            return False
        rows.remove(pivot)
        rows = [[(x * pivot[k] - y * row[k]) % Q for x, y in zip(row, pivot, strict=True)] for row in rows]
    return True


def without_singular_blocks(ring, a, first):
    d, a = ring.block, list(a)
    for i in range(0, len(a), d):
        if not has_inverse(a[i : i + d], ring.roots[(first + i) // d]):
            a[i : i + d] = [1] + [0] * (d - 1)
    return a


def test_invert(ring, twins, rng):
    for first, count in ring.stretches():
        for a in (*inputs(rng, count, INT16_MIN, INT16_MAX), corners(count, ring.block, INT16_MIN, INT16_MAX)):
            a = without_singular_blocks(ring, a, first)
            result, *others = (kernels.invert(a, first) for kernels in twins)
            assert all(other == result for other in others)
            assert max(map(abs, result)) <= CENTRED_BOUND
            assert ring.multiply(a, result, first) == [int(i % ring.block == 0) for i in range(count)]


def test_invert_finds_one_singular_block_anywhere(ring, twins, rng):
    """Zero in another representative; and where x^block - z has factors, a block that is one of them."""
    d = ring.block
    good = without_singular_blocks(ring, [rng.randint(NTT_MIN, NTT_MAX) for _ in range(ring.n)], 0)
    for index in (0, 1, rng.randrange(ring.n // d), ring.n // d - 1):
        singular = [[Q * rng.randint(-9, 9) for _ in range(d)]]
        if d % 2 == 0:
            for root in (x for x in range(Q) if x * x % Q == ring.roots[index]):
                singular.append([root, 1] if d == 2 else [root, 0, 1, 0])
        for block in singular:
            assert not has_inverse(block, ring.roots[index])
            a = good[: index * d] + block + good[(index + 1) * d :]
            assert [kernels.invert(a) for kernels in twins] == [None] * len(twins)


def test_pack(ring, twins, rng):
    for (_, count), offset in zip(ring.stretches(), range(4), strict=True):
        operands = inputs(rng, count, INT16_MIN, INT16_MAX), inputs(rng, count, INT16_MIN, INT16_MAX)
        for a, b, given in zip(*operands, (Q - 1, Q - 1, scale(1), rng.randrange(Q)), strict=True):
            out = Out(count * 3 // 2, offset)
            scaled = residues(LAMBDA * given * x for x in b)
            for kernels in twins:
                packed = kernels.call("poly_pack", out, In(array("h", b)), count, given).outputs[0]
                assert ring.params.unpack(packed) == scaled
                packed = kernels.call("poly_pack_sum", out, In(array("h", b)), count, given, In(array("h", a))).outputs[
                    0
                ]
                assert ring.params.unpack(packed) == residues(map(int.__add__, a, scaled))


def test_pack_reduces_every_halfword(ring, twins):
    for start in range(INT16_MIN, INT16_MAX, ring.n):
        a = [min(start + i, INT16_MAX) for i in range(ring.n)]
        packed = twins[0].call("poly_pack", Out(ring.params.poly_bytes), In(array("h", a)), ring.n, scale(1)).outputs[0]
        assert ring.params.unpack(packed) == residues(a)


def test_unpack(ring, twins, rng):
    for (_, count), offset in zip(ring.stretches(), range(4), strict=True):
        for fields in inputs(rng, count, 0, FIELD_BOUND):
            packed = In(ring.params.pack(fields), offset)
            for kernels in twins:
                for kernel in ("poly_unpack", "poly_unpack_checked"):
                    assert values_of("h", kernels.call(kernel, Out(2 * count), packed, count).outputs[0]) == fields
                for a in inputs(rng, count, NTT_MIN, NTT_MAX):
                    difference = kernels.in_place("poly_unpack_minus", a, packed, count)
                    assert difference == list(map(int.__sub__, fields, a))


def test_unpack_refuses_one_large_field_anywhere(ring, twins):
    count = ring.chunk
    for kernels in twins:

        def refuses(fields, kernels=kernels):
            return kernels.call("poly_unpack_checked", Out(2 * count), In(ring.params.pack(fields)), count).value != 0

        assert not refuses([0] * count) and not refuses([Q - 1] * count)
        for i, (others, large) in itertools.product([*range(32), count - 1], [(Q - 1, Q), (0, FIELD_BOUND)]):
            assert refuses([large if k == i else others for k in range(count)]) != ring.params.revision_1


def strings(ring, rng):
    plane = ring.n // 8
    yield from (bytes([plus]) * plane + bytes([minus]) * plane for plus in (0, 255) for minus in (0, 255))
    yield from (rng.randbytes(2 * plane) for _ in range(4))


def test_sample(ring, twins, rng):
    for string, kernels in itertools.product(strings(ring, rng), twins):
        digits = values_of("h", kernels.call("poly_sample", Out(2 * ring.n), In(string)).outputs[0])
        assert digits == [x + 1 for x in ring.ternary(string)]


def test_differs(name, ring, twins, rng):
    for string, kernels in itertools.product(strings(ring, rng), twins):
        assert kernels.call("poly_differs", In(array("h", ring.ternary(string))), In(string)).value == 0
    for kernels in twins:
        assert all(call.value for _, call in listed_calls(kernels.target, name, "poly_differs"))


def test_differs_sees_every_coefficient(ring, twins, rng):
    string = rng.randbytes(ring.n // 4)
    good = ring.ternary(string)
    for i, change in zip(range(ring.n), itertools.cycle((1, -1, 3, 256, -256, Q, 2**14))):
        a = array("h", [*good[:i], good[i] + change, *good[i + 1 :]])
        assert all(kernels.call("poly_differs", In(a), In(string)).value for kernels in twins[: 1 + (i % 8 == 0)])


def test_mod3(ring, twins, rng):
    """Every centred value, in each half of a word beside both extremes, which carry the least and the most."""
    values = range(-CENTRED_BOUND, CENTRED_BOUND + 1)
    pairs = [pair for x in values for end in (values[0], values[-1]) for pair in ((x, end), (end, x))]
    every = [x for pair in pairs for x in pair]
    every += rng.choices(values, k=-len(every) % ring.n + ring.n)
    for start in range(0, len(every), ring.n):
        a = every[start : start + ring.n]
        expected = ring.string([(x + 1) % 3 - 1 for x in a])
        for kernels in twins:
            assert kernels.call("poly_mod3", Out(ring.n // 4), In(array("h", a))).outputs[0] == expected
