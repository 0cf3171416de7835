"""The decoder's two lifts, up to the last values that the scheme's failure rate counts as decodable."""

from random import Random

import pytest
from bat_model import Q2, bit_poly, centred, low_poly, ring_poly, times_u, wide_modulus, wide_poly, wide_values
from support import array

from m4kem.calls import In, Out


def row(p, sums, product):
    return array("i", [sum(sums)]) + array("b", sums) + ring_poly(p, product)


def sums_with_parity(p, kind, limit, parity):
    """Equal sums make the running total as large as the fields allow."""
    sums = [kind * limit] * p.n if kind else Random(0).choices(range(-limit, limit + 1), k=p.n)
    sums[0] -= (sum(sums) - parity) % 2 * (1 if sums[0] > 0 else -1)
    return sums


def as_given(p, value):
    return centred(value, p.q) if p.q % 2 else value


@pytest.mark.parametrize("kind", [0, 1, -1])
def test_first_lift(p, t, kind):
    """The truth is k f c - (f + g) u / 2 = a + q alpha, with a up to (q - 1) / 2 in size."""
    rng, edge, sums = Random(1), (p.q - 1) // 2, sums_with_parity(p, kind, 14, 0)
    a, alpha, product = [], [], []
    for offset in (value // 2 for value in times_u(sums)):
        while True:
            value, multiple = (
                rng.choice((-edge, edge, 1 - edge, edge - 1, rng.randint(-edge, edge))),
                rng.getrandbits(8),
            )
            if (offset + value + p.q * multiple) % p.step == 0:
                break
        a.append(value)
        alpha.append(multiple if p.q % 2 == 0 else offset + value)  # for a prime q, f e + g s itself
        product.append(as_given(p, (offset + value + p.q * multiple) // p.step))

    low = low_poly(p, a)
    found = t.call("lift_first", Out(4 * p.n), Out(len(low)), Out(p.n // 8), In(row(p, sums, product))).outputs
    assert wide_values(found[0]) == a
    assert found[1][: p.n] == low[: p.n]
    assert found[2] == bit_poly(alpha)


@pytest.mark.parametrize("kind", [0, 1, -1])
def test_second_lift(p, t, kind):
    """The truth is b = q' (2 Z - (F + G) u) - 2 a w with |b| < q q', and k F c = Z + q zeta."""
    rng, modulus, sums = Random(2), wide_modulus(p), sums_with_parity(p, kind, 62, p.q % 2)
    edge = p.q * Q2 - 2  # b has the parity of q
    zeta, product, exact = [], [], []
    for offset in times_u(sums):
        while True:
            z, multiple = rng.randint(-100000, 100000), rng.getrandbits(8)
            if (z + p.q * multiple) % p.step == 0:
                break
        b = rng.choice((edge, edge - 2, edge - 2 * rng.randrange(Q2), edge - 2 * rng.randrange(edge)))
        exact.append((Q2 * (2 * z - offset) - rng.choice((b, -b))) // 2)
        zeta.append(z if p.q % 2 else multiple)
        product.append(as_given(p, (z + p.q * multiple) // p.step))

    residues = [value % modulus - modulus * rng.randrange(2) if value % modulus else 0 for value in exact]
    buffers = In(wide_poly(residues)), In(low_poly(p, exact)), Out(p.n // 8), In(row(p, sums, product))
    assert t.call("lift_second", *buffers).outputs[0] == bit_poly(zeta)
