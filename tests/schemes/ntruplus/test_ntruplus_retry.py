"""Key generation discards a candidate without an inverse, which the known answers for n = 768 and 864 never need."""

import hashlib
from random import Random

import pytest
from ntruplus_model import Q, Ring, instrumented

from m4kem.kinds.kem.operations import Kem

IMPLS = pytest.mark.parametrize("impl", ["ref", "m4"])


def check_key(ring, call, string_f, string_g):
    """The outputs are the key pair of these two strings."""
    params, size = ring.params, ring.params.poly_bytes
    pk, sk = call.outputs
    f, g = ([3 * x for x in ring.ternary(string)] for string in (string_f, string_g))
    f, g = ring.ntt([f[0] + 1, *f[1:]]), ring.ntt(g)
    factor = 2**16 if params.revision_1 else 1
    assert call.value == 0
    assert params.unpack(sk[:size]) == f
    assert ring.multiply(params.unpack(pk), f) == [factor * x % Q for x in g]
    assert ring.multiply(params.unpack(sk[size : 2 * size]), g) == [factor * x % Q for x in f]
    assert sk[2 * size :] == (b"" if params.revision_1 else hashlib.shake_256(b"\0" + pk).digest(32))


@IMPLS
def test_768_with_seeds_that_fail(target, impl):
    """One seed in 30,000 fails. These are the first of each kind among the seeds 0, 1, 2, ..."""
    good_f, good_g, bad_f, bad_g = (number.to_bytes(32, "little") for number in (0, 1, 8101, 51446))
    seeds = [bad_f, bad_f, good_f, bad_g, bad_g, good_g]
    call = Kem(target("ntruplus-768", impl)).keygen(random=b"".join(seeds))
    assert (call.random_calls, call.random_bytes) == (6, 6 * 32)
    check_key(Ring("ntruplus-768"), call, *(hashlib.shake_256(seed).digest(192) for seed in (good_f, good_g)))


def singular_f(ring, rng):
    """A string whose f is 0 in the last block, so the failure comes after all others are inverted."""
    powers = [pow(ring.roots[-1], k, Q) for k in range(ring.n // ring.block)]
    while True:
        column = rng.choices((-1, 0, 1), k=len(powers))
        if (3 * sum(map(int.__mul__, column, powers)) + 1) % Q == 0:
            return ring.string([x for first in column for x in (first, *[0] * (ring.block - 1))])


def scripted_keygen(name, impl, draws):
    """Only one seed in 10^8 fails for n = 864, so the expansions are given instead."""
    with instrumented(name, impl) as running:
        call = Kem(running).keygen(random=b"".join(bytes(32) + draw for draw in draws))
    assert call.random_calls == 2 * len(draws)
    return call


@IMPLS
def test_864_with_strings_that_fail(impl):
    ring, rng = Ring("ntruplus-864"), Random(864)
    f, g, zero = rng.randbytes(216), rng.randbytes(216), bytes(216)
    check_key(ring, scripted_keygen("ntruplus-864", impl, [singular_f(ring, rng), f, zero, zero, g]), f, g)


@IMPLS
def test_r1_discards_both_strings(impl):
    ring, rng = Ring("ntruplus-r1-864"), Random(864)
    f, g, other_f, other_g = (rng.randbytes(216) for _ in range(4))
    draws = [singular_f(ring, rng) + other_g, other_f + bytes(216), f + g]
    check_key(ring, scripted_keygen("ntruplus-r1-864", impl, draws), f, g)
