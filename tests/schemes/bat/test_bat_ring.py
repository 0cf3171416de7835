"""The three kinds of product, inversion and rounding, against exact integers and at their bounds."""

from random import Random

import pytest
from bat_model import (
    bit_poly,
    centred,
    ring_bytes,
    ring_modulus,
    ring_poly,
    ring_values,
    wide_modulus,
    wide_poly,
    wide_values,
)
from support import array, values_of

from m4kem.calls import In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.keypair.ring import multiply


def extremes(n, low, high, rng):
    yield [high] * n
    yield [low] * n
    yield [(low, high)[i % 2] for i in range(n)]
    yield [0] * (n - 1) + [high]
    for _ in range(2):
        yield rng.choices((low, high), k=n)
        yield [rng.randint(low, high) for _ in range(n)]


def pairs(n, low, high):
    factors = list(extremes(n, low, high, Random(n)))
    return [*zip(factors, factors, strict=True), *zip(factors, reversed(factors), strict=True)]


def stated(p, name):
    return macros(p.name, f"{name}_BOUND", header="kernels.h")[0]


def input_range(p):
    return (-stated(p, "RING_INPUT"), stated(p, "RING_INPUT")) if p.q % 2 else (-1, 127)


def transform_bound(p):
    return stated(p, "RING_TRANSFORM")


def step(t, function, poly, *others):
    return t.call(function, InOut(poly), *map(In, others)).outputs[0]


def coefficients(p, t, product):
    return ring_values(p, step(t, "ring_inverse", product))


def reduced(p, values):
    return [centred(value, p.q) if p.q % 2 else (value + 128) % 256 - 128 for value in values]


def prime_only(p):
    if p.q % 2 == 0:
        pytest.skip("modulo 256 every value wraps, so there is no bound")


def test_ring_products(p, t):
    for a, b in pairs(p.n, *input_range(p)):
        transforms = [step(t, "ring_forward", ring_poly(p, each)) for each in (a, b)]
        if p.q % 2:
            assert max(map(abs, ring_values(p, transforms[0]))) <= transform_bound(p)
        assert coefficients(p, t, step(t, "ring_multiply", *transforms)) == reduced(p, multiply(a, b))


def test_forward_transform_where_every_layer_adds_the_most(p, t):
    """Coefficient 0 gains x[2^i] * zeta in each layer, alone: try the values whose products are the largest."""
    prime_only(p)
    for sign in (1, -1):
        a = [sign * input_range(p)[1]] + [0] * (p.n - 1)
        for place in (1 << bit for bit in range(3, p.log_n)):
            zeta = ring_values(p, step(t, "ring_forward", ring_poly(p, [i == place for i in range(p.n)])))[0]
            a[place] = centred(sign * (p.q // 2) * pow(zeta, -1, p.q), p.q)
        assert ring_values(p, step(t, "ring_forward", ring_poly(p, a)))[0] == sign * transform_bound(p)


def test_block_products_at_the_transform_bound(p, t):
    prime_only(p)
    x8 = ring_values(p, step(t, "ring_forward", ring_poly(p, [i == 8 for i in range(p.n)])))
    for a, b in pairs(p.n, -transform_bound(p), transform_bound(p)):
        found = ring_values(p, step(t, "ring_multiply", ring_poly(p, a), ring_poly(p, b)))
        assert max(map(abs, found)) <= stated(p, "RING_PRODUCT")
        for at in range(0, p.n, 8):
            whole = multiply(a[at : at + 8] + [0] * 8, b[at : at + 8] + [0] * 8)
            expected = [(whole[i] + x8[at] * whole[i + 8]) % p.q for i in range(8)]
            assert [value % p.q for value in found[at : at + 8]] == expected


def test_inverse_transform_at_the_product_bound(p, t):
    prime_only(p)
    bound = stated(p, "RING_PRODUCT")
    waves = ([(bound, -bound)[i >> bit & 1] for i in range(p.n)] for bit in range(3, p.log_n))
    for product in (*extremes(p.n, -bound, bound, Random(0)), *waves):
        found = coefficients(p, t, ring_poly(p, product))
        assert found == reduced(p, found)
        assert reduced(p, ring_values(p, step(t, "ring_forward", ring_poly(p, found)))) == reduced(p, product)


def test_small_and_binary_factors(p, t):
    rng = Random(1)
    for small, bits in zip(extremes(p.n, -128, 127, rng), extremes(p.n, 0, 1, rng), strict=True):
        a = t.call("ring_transform_small", Out(ring_bytes(p)), In(array("b", small))).outputs[0]
        b = t.call("ring_transform_bits", Out(ring_bytes(p)), In(bit_poly(bits))).outputs[0]
        assert coefficients(p, t, step(t, "ring_multiply", a, b)) == reduced(p, multiply(small, bits))


def reciprocal(p, t, f):
    call = t.call("ring_reciprocal", Out(ring_bytes(p)), In(array("b", f)), Out(2 * ring_bytes(p)))
    return call.value, call.outputs[0]


def test_reciprocal(p, t):
    f = Random(2).choices(range(-7, 8), k=p.n)
    f[0] += 1 - sum(f) % 2
    singular, inverse = reciprocal(p, t, f)
    one = step(t, "ring_multiply", step(t, "ring_forward", ring_poly(p, f)), inverse)
    assert (singular, coefficients(p, t, one)) == (0, [1] + [0] * (p.n - 1))


def test_a_zero_divisor_has_no_reciprocal(p, t):
    """x + 1 modulo 2, and x^(n/2) - i for a square root i of -1."""
    f = [0] * p.n
    if p.q % 2:
        f[0], f[p.n // 2] = next(i for i in range(p.q) if (i * i + 1) % ring_modulus(p) == 0), 1
    else:
        f[0] = f[1] = 1
    assert reciprocal(p, t, f)[0] == -1


def rounded(p, t, y):
    call = t.call("ring_round", Out(p.n), In(ring_poly(p, y)))
    return call.value, values_of("b", call.outputs[0])


def test_every_value_rounds(p, t):
    for start in (0, 1, 2, 3):
        y = reduced(p, range(start, start + p.n))
        assert rounded(p, t, y) == (0, [(centred(value, p.q) + p.step // 2) // p.step for value in y])


@pytest.mark.parametrize(("large", "fails"), [(724, False), (725, True), (1024, True)])
def test_the_limit_on_large_errors(p, t, large, fails):
    rng = Random(large)
    y = [4 * rng.randint(-15, 15) + rng.choice((1, 2) if i < large else (0, 3)) for i in range(p.n)]
    rng.shuffle(y)
    assert rounded(p, t, y)[0] == -(fails and p.step == 4)


def wide_product(p, t, a, b):
    spare = bytes(4 * (512 if p.n > 512 else 1))
    return wide_values(step(t, "wide_multiply", wide_poly(a) + spare + wide_poly(b))[: 4 * p.n])


def test_wide_products(p, t):
    modulus = wide_modulus(p)
    for a, b in pairs(p.n, -stated(p, "WIDE_INPUT"), stated(p, "WIDE_INPUT")):
        found = wide_product(p, t, a, b)
        assert max(map(abs, found)) < modulus
        assert [value % modulus for value in found] == [value % modulus for value in multiply(a, b)]


def test_wide_products_are_exact_up_to_a_quarter_of_the_modulus(p, t):
    factor = min(stated(p, "WIDE_INPUT"), wide_modulus(p) // 4)
    limit = wide_modulus(p) // 4 // factor
    for a in extremes(p.n, -limit, limit, Random(3)):
        assert wide_product(p, t, a, [factor] + [0] * (p.n - 1)) == [value * factor for value in a]


def test_products_modulo_2(p, t):
    """Words of all ones, or of every fourth bit, fill the counters of the integer products."""
    combs = [[mask >> i % 4 & 1 for i in range(p.n)] for mask in (1, 5, 6, 12)]
    one_word = [i < 32 for i in range(p.n)]
    for a, b in (*pairs(p.n, 0, 1), *zip(combs, combs, strict=True), (one_word, one_word)):
        call = t.call("bits_multiply", Out(p.n // 8), In(bit_poly(a)), In(bit_poly(b)), Out(6 * p.n // 8))
        assert call.outputs[0] == bit_poly(multiply(a, b))


def test_the_leaf_modulo_2_on_every_pair_of_combs(target):
    """A product of combs repeats itself in each word, so its errors could cancel in a whole polynomial."""
    t = target("bat-128-256", "m4")
    for left in range(1, 16):
        for right in range(1, 16):
            a, b = ([mask >> i % 4 & 1 if i < 32 else 0 for i in range(256)] for mask in (left, right))
            call = t.call("bits_leaf_product", Out(32), In(bit_poly(a)[:16]), In(bit_poly(b)[:16]))
            assert call.outputs[0] == bit_poly(multiply(a, b))
