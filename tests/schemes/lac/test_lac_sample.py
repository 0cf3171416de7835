"""The samplers, and the fixed number of steps at and beyond its budget."""

import itertools
import struct
from fractions import Fraction

import lac_model as model
import pytest
from lac_model import Q

from m4kem.calls import In, InOut, Out


def as_bytes(vector):
    return bytes(c % 256 for c in vector)


def placement_bytes(p):
    return 2 * (p.weight + p.budget) + p.n


def run_steps(lac, p, primary, spare):
    arrays = struct.pack(f"<{p.weight + p.budget}H", *primary, *spare) + bytes(p.n)
    return lac.call("place_positions", InOut(arrays), 1, 255)


def needing(p, rng, replacements, at):
    """Candidates, with random unused high bits, for which position number `at` needs so many replacements."""
    positions = rng.sample(range(p.n), p.weight)
    primary, spare = list(positions), []
    if replacements:
        primary[at] = positions[0]
        spare = [*rng.choices(positions[:at], k=replacements - 1), positions[at]]
    spare = (spare + rng.choices(range(p.n), k=p.budget))[: p.budget]
    return ([x + p.n * rng.randrange(65536 // p.n) for x in each] for each in (primary, spare))


def test_steps_up_to_the_budget_are_right_and_take_the_same_cycles(target, p, impl, rng):
    lac = target(p.name, impl, cycles=True)
    cycles = set()
    for replacements in (0, 1, p.budget - 1, p.budget):
        for at in (1, p.weight // 2 - 1, p.weight // 2, p.weight - 1):
            primary, spare = needing(p, rng, replacements, at)
            call = run_steps(lac, p, primary, spare)
            assert call.value == 1
            assert call.outputs[0][-p.n :] == as_bytes(model.place(p, primary, spare))
            cycles.add(call.cycles)
    assert len(cycles) == 1 and None not in cycles


def test_a_reserve_that_runs_out_is_reported(lac, p, rng):
    for at in (1, p.weight - 1):
        assert run_steps(lac, p, *needing(p, rng, p.budget + 1, at)).value == 0
    assert run_steps(lac, p, [0] * p.weight, [0] * p.budget).value == 0


def test_the_budget_is_the_smallest_for_one_seed_in_2_to_the_128(p):
    """Position i takes a geometric number of replacements with ratio i / n. All is scaled by n^replacements."""
    mass, none = [1] + [0] * p.budget, Fraction(1)
    for i in range(p.weight):
        mass = list(itertools.accumulate(mass, lambda before, here, i=i: here + i * before))
        none *= Fraction(p.n - i, p.n)
    within = list(itertools.accumulate(Fraction(m, p.n**r) for r, m in enumerate(mass)))
    assert 1 - none * within[p.budget] < Fraction(1, 2**128) < 1 - none * within[p.budget - 16]


def test_all_three_ways_to_a_fixed_weight_vector(lac, p, rng):
    for _ in range(4):
        seed, x = rng.randbytes(32), bytes(rng.choices([0, 1, 125, Q - 2, Q - 1], k=p.n))
        vector = model.fixed(p, seed)
        assert lac.call("sample_secret", Out(p.n // 4), Out(p.n, 1), In(seed, 3)).outputs[1] == as_bytes(vector)
        call = lac.call("sample_unbounded", Out(placement_bytes(p)), In(seed), 1, 255)
        assert call.outputs[0][-p.n :] == as_bytes(vector)
        call = lac.call("sample_add_error", InOut(x), In(seed))
        assert call.outputs[0] == bytes((a + e) % Q for a, e in zip(x, vector, strict=True))


@pytest.mark.parametrize("case", ["any", "a refused replacement", "many replacements"])
def test_uniform(lac, p, rng, case):
    """With n = 1024, many replacements take a second digest."""
    while True:
        seed = rng.randbytes(32)
        needed = sum(byte >= Q for byte in model.stream(seed, p.n))
        refused = any(byte >= Q for byte in itertools.islice(model.reserve(seed), needed))
        if {"any": True, "a refused replacement": refused, "many replacements": needed > p.n // 32}[case]:
            break
    assert lac.call("sample_uniform", Out(p.n), In(seed, 1)).outputs[0] == model.uniform(p, seed)
