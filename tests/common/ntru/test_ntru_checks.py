"""The host's checker must refuse a key with any one thing wrong."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from common.ntrugen.families import SETS
from m4kem.kinds.keypair import ring
from m4kem.kinds.keypair import sets as checks
from m4kem.kinds.keypair.keyfiles import read_keys

KEYS = {given.set.name: given.key for given in read_keys(Path(__file__).with_name("keys.rsp"), list(SETS.values()))}


def faults(ntru_set, key):
    return "\n".join(checks.key_faults(ntru_set, key))


def test_multiply_equals_schoolbook():
    rng = Random(1)
    for bound in (0, 1, 127, 2**70):
        a, b = ([rng.choice((-bound, bound, rng.randint(-bound, bound))) for _ in range(16)] for _ in range(2))
        expected = [sum(a[j] * b[i - j] * (1 if j <= i else -1) for j in range(16)) for i in range(16)]
        assert ring.multiply(a, b) == expected


def test_division_and_invertibility():
    a, b = [3, -1, 4, 1, -5, 9, 2, -6], [2, 7, 1, -8, 2, 8, 1, 8]
    assert ring.divide(ring.multiply(a, b), b) == pytest.approx(a)
    assert [c for c in range(17) if not ring.is_invertible([c, 1, 0, 0], 17)] == [2, 8, 9, 15]  # c^4 = -1


@pytest.mark.parametrize("name", KEYS)
def test_every_field_is_checked(name):
    assert faults(SETS[name], KEYS[name]) == ""
    for field, values in KEYS[name].items():
        assert faults(SETS[name], {**KEYS[name], field: [*values[:-1], values[-1] ^ 2]}), field
    assert "f is even" in faults(SETS[name], {field: [0] * len(values) for field, values in KEYS[name].items()})


@pytest.mark.parametrize("name", KEYS)
def test_an_unreduced_solution_is_refused(name):
    key = KEYS[name]
    moved = {field.upper(): ring.combine(1, key[field.upper()], 1, key[field]) for field in "fg"}
    assert "coefficient 0 of the reduction quotient" in faults(SETS[name], {**key, **moved})


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("bat-128-256", {"norm_bound": 100}, "norm of (f, g)"),
        ("bat-128-256", {"basis_bound": 10**11}, "norm of (Fd, Gd)"),
        ("hawk-256", {"least_norm": 900}, "norm of (f, g)"),
        ("hawk-256", {"reciprocal_bound": 1 / 600}, "1/q00"),
        ("hawk-256", {"bits": (4, 11, 13)}, "of q00"),
        ("hawk-256", {"bits": (9, 4, 13)}, "of q01"),
        ("hawk-256", {"bits": (9, 11, 4)}, "of q11"),
    ],
)
def test_tighter_bounds_refuse_a_key(name, change, message):
    assert message in faults(replace(SETS[name], **change), KEYS[name])
