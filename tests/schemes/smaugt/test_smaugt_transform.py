"""The transforms against schoolbook products, at inputs that no vector comes near; and the FFT's bound on its error."""

import math
from random import Random

import pytest
from smaugt_support import FIXED_TOP, POLY_BYTES, SETS, N, coefficients, fields, integers, poly, sum_of_products

from m4kem.calls import In, InOut, Out
from m4kem.kinds.keypair.ring import multiply


def wave(harmonic, phase, low, high):
    """As much as a polynomial can have at one root of X^N + 1."""
    return [high if math.cos(math.pi * harmonic * n / N + phase) >= 0 else low for n in range(N)]


def factors(rng, low, high, lowest):
    """The largest coefficient of a product, the largest words of the transforms in either part, and random ones."""
    yield from (([wide] * N, [small] * N) for wide in (low, high) for small in (1, lowest))
    for harmonic, phase in ((1, 0), (129, math.pi / 4), (rng.randrange(1, N, 2), math.pi / 2), (255, rng.random())):
        yield wave(harmonic, phase, low, high), wave(harmonic, 0, lowest, 1)
    yield rng.choices((low, high), k=N), rng.choices((1, lowest), k=N)
    yield rng.choices(range(low, high + 1), k=N), rng.choices((-1, 0, 1), k=N)


@pytest.mark.parametrize("name", ["smaugt-128", "smaugt-192", "smaugt-256"])
@pytest.mark.parametrize("kind", ["q", "p"])
def test_extreme_sums_are_exact(target, name, kind):
    s, rng = SETS[name], Random(name)
    q, fraction = 2**s.log_q, 2 ** (FIXED_TOP - s.log_q)
    width, *ranges = (s.log_q, -q // 2, q // 2 - 1, -1) if kind == "q" else (s.log_p, 0, 2**s.log_p - 1, -2)
    for index, (wide, small) in enumerate(factors(rng, *ranges)):
        addend = (q, -q, 0)[index % 3]
        expected = [(s.rank * x + addend) % q for x in multiply(wide, small)]
        for t in (target(name, impl) for impl in ("ref", "m4", "small")):
            a = t.call(f"transform_{kind}_fields", Out(POLY_BYTES), In(fields(wide, width), index % 4)).outputs[0]
            if index == 5:  # the other way in, with junk above the width
                a = t.call("transform_forward", InOut(poly(x + q * n for n, x in enumerate(wide))), s.log_q).outputs[0]
            b = t.call("transform_ternary", Out(POLY_BYTES), In(fields(small, 2))).outputs[0]
            result = t.call("transform_inverse", InOut(sum_of_products(t, [(a, b)] * s.rank)), addend).outputs[0]
            assert integers(s, result) == expected
            assert max(map(abs, coefficients(result))) < 2**30
            assert all(abs(x % fraction / fraction - 0.5) < 0.125 for x in coefficients(result))


def transform_error(unrolled):
    """The Euclidean norm of all roundings of a transform, taken back to the coefficients, in its last bits.

    A layer multiplies norms by the root of 2. A word that is doubled for later layers has its error halved as often.
    """
    squares = 0.0
    for column in range(32):
        step, finest = 2.0 ** -(column >> 1).bit_count(), 1 / 16
        # The odd rows round four times, the even ones twice; each constant adds 1/4; the halving truncates.
        squares += 8 * (3 * finest + 1.5 * (step if unrolled else finest) + step - finest) ** 2
    layers = sum(math.sqrt(N * (5 / 8) ** (6 - layer) / 2**layer) for layer in range(3, 7))
    twiddles = 4 * 2**28 * 2**-31.5
    return math.sqrt(squares / 4) + layers + twiddles


@pytest.mark.parametrize(("wide", "small", "unrolled", "bound"), [(1024, 1, True, 0.49), (512, 2, False, 0.47)])
def test_the_worst_roundings_of_the_fft_stay_below_a_half(wide, small, unrolled, bound):
    """At rank 4; the scales and the roundings are those that m4/fft.S and its parts state."""
    rank, norm = 4, math.sqrt(N)
    of_wide = rank * transform_error(unrolled) / 2**14 * small * norm
    # w * s1, by its roundings and by the error of w. It meets the odd coefficients alone.
    wrapped = (math.sqrt(128 * 2**2 / 64) + small * norm * 2**23 * 2**-31.5) * math.sqrt(1 / 2)
    of_ternary = rank * (transform_error(unrolled=False) + wrapped) / 2**23 * wide * norm
    real, imaginary = 2 * rank - 0.5, rank - 0.5  # and a bias of 1/2, which only reaches the first block
    angles = [[math.pi * n * (4 * block + 1) / 128 for block in range(64)] for n in range(1, 128)]
    weights = (sum(real * abs(math.cos(a)) + imaginary * abs(math.sin(a)) for a in row) / 64 for row in angles)
    of_products = max(real + 0.5, *weights) / 2**5
    of_inverse = ((16 / 4 + 4 / 2) * math.sqrt(2) + 1) / 2**8 + 3 * 2**20 * 2**-31.5
    assert of_wide + of_ternary + of_products + of_inverse < bound
