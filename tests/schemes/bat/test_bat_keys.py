"""The sampler, key generation, short keys, and the host's rules for a generated key."""

import math
from bisect import bisect_left
from random import Random

import pytest
from bat_model import Q2, authors_key, with_fields
from support import array, values_of

from common.ntrugen.families import SETS as NTRU_SETS
from m4kem.calls import In, Out
from m4kem.errors import CheckError
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.keypair.ring import combine, multiply
from schemes.bat.host import expand_key
from schemes.bat.keys import FIELD_BITS, Parameters, check_key_pair, expand, read_fields


def test_thresholds_are_the_tail_of_the_gaussian(p):
    gamma2 = (p.step**2 - 1) // 3
    spread = math.log(gamma2) / (gamma2 - 1) if gamma2 > 1 else 1
    variance = p.q * math.sqrt(gamma2) / p.n * math.sqrt(spread / (gamma2 + 1))
    weights = {x: math.exp(-x * x / (2 * variance)) for x in range(-20, 21)}
    for edge, threshold in enumerate(p.lower_thresholds, start=-len(p.lower_thresholds)):
        tail = sum(weight for x, weight in weights.items() if x <= edge) / sum(weights.values())
        assert threshold == pytest.approx(2**64 * tail, rel=1e-12, abs=2)


def test_sampler_on_both_sides_of_every_threshold(p, t):
    steps = (-(2**32), -1, 0, 1, 2**32)
    words = [(value + step) % 2**64 for value in (*p.thresholds, 0, 2**63) for step in steps]
    words = (words * p.n)[: p.n]
    expected = [bisect_left(p.thresholds, word) - len(p.lower_thresholds) for word in words]
    call = t.call("sample_values", Out(p.n), In(array("Q", words)))
    assert (call.value, values_of("b", call.outputs[0])) == (sum(v * v for v in expected), expected)


def test_seeds_pass_on_parity_and_norm_alone(target):
    p, t = Parameters.of("bat-128-256"), target("bat-128-256", "m4")
    bound, norms = NTRU_SETS[p.name].norm_bound, set()
    for seed in (expand(b"", index, 32) for index in range(300)):
        f, g = p.sample(seed)
        norm, odd = sum(v * v for v in f + g), sum(f) % 2 and sum(g) % 2
        call = t.call("sample_key", Out(p.n), Out(p.n), In(seed, 1), Out(32 + 8 * p.n))
        assert call.value == (0 if odd and norm <= bound else -1)
        if call.value == 0:
            assert call.outputs[:2] == [array("b", f), array("b", g)]
        norms.add(norm if odd else None)
    assert {bound - 1, bound + 1} <= norms  # the norm of two odd polynomials is even


def test_generated_keys_meet_the_rules(p, target):
    kem = Kem(target(p.name, "ref", "native"))
    for entropy in (bytes([index]) * 32 for index in range(8)):
        check_key_pair(p, entropy, *kem.keygen(random=entropy).outputs)


def test_the_rules_catch_each_fault(target):
    p, entropy = Parameters.of("bat-257-512"), bytes(32)
    pk, sk = Kem(target(p.name, "ref", "native")).keygen(random=entropy).outputs
    faults = {"header": "header", "seed": "entropy", "r": "rejection key", "f": "f and g", "g": "f and g", "h": "h is"}
    for part, where in p.layout.items():
        altered = bytearray(sk)
        altered[where.stop - 1] ^= 1
        with pytest.raises(CheckError, match=faults.get(part, "the private key")):
            check_key_pair(p, entropy, pk, bytes(altered))
    with pytest.raises(CheckError, match="h is"):
        check_key_pair(p, entropy, pk[:-1] + bytes([pk[-1] ^ 1]), sk)


def refused(t, short_key):
    call = expand_key(Kem(t), short_key)
    return call.value == -1 and not any(call.outputs[0])


def test_short_keys_that_key_generation_cannot_give(p, t):
    sk, rng = authors_key(p)[1], Random(0)
    f, big_f = (read_fields(sk[p.layout[name]], FIELD_BITS[name]) for name in "fF")
    assert not refused(t, p.shorten(sk))
    for wrong in ([0] * p.n, f, [-value for value in big_f], [-32, *big_f[1:]], rng.choices(range(-31, 32), k=p.n)):
        assert refused(t, p.shorten(with_fields(p, sk, F=wrong)))
    even_seed = next(seed for seed in (bytes([i]) * 32 for i in range(256)) if sum(p.sample(seed)[0]) % 2 == 0)
    assert refused(t, p.shorten(sk[:1] + even_seed + sk[33:]))


def test_an_unreduced_short_key_works_with_a_w_of_17_bits(p, t):
    """Adding x^i (f, g) to (F, G) keeps the equation and the decoding basis, and adds q' to w[i]."""
    pk, sk = authors_key(p)
    polys = {name: read_fields(sk[p.layout[name]], width) for name, width in FIELD_BITS.items()}
    place = next(i for i, value in enumerate(polys["w"]) if -20000 < value < 1000)
    shift = [i == place for i in range(p.n)]
    moved = {name.upper(): combine(1, polys[name.upper()], 1, multiply(polys[name], shift)) for name in "fg"}
    other = with_fields(p, sk, w=combine(1, polys["w"], Q2, shift), **moved)

    kem = Kem(t)
    assert expand_key(kem, p.shorten(other)).outputs[0] == other
    ct, ss = kem.encaps(pk, random=bytes(p.message_bytes)).outputs
    assert kem.decaps(ct, other).outputs[0] == ss
