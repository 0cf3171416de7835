"""The solver and the generators on pairs made here: good ones, ones to refuse, and ones far out of range."""

import contextlib
from random import Random

import pytest

from common.ntrugen.families import Q_PRIME, SETS, Bat, Hawk
from m4kem.calls import In, InOut, Out
from m4kem.firmware import catalogue
from m4kem.kinds.keypair import ring
from m4kem.kinds.keypair import sets as checks
from m4kem.kinds.keypair.generator import REJECTED, GaveUp, Generator
from m4kem.kinds.seeds import derive_seed

GCD, LIMIT = -1, -3
BATS = [name for name in SETS if name.startswith("bat")]
SMALLEST = ["bat-128-256", "falcon-256", "hawk-256"]


def odd_poly(ntru_set, rng):
    """Of the set's spread, and with no test but parity."""
    while True:
        if isinstance(ntru_set, Hawk):
            poly = [rng.getrandbits(2 * ntru_set.eta).bit_count() - ntru_set.eta for _ in range(ntru_set.n)]
        elif isinstance(ntru_set, Bat):
            poly = [round(rng.gauss(0, 0.53 if ntru_set.gamma2 == 1 else 0.595)) for _ in range(ntru_set.n)]
        else:
            poly = [round(rng.gauss(0, 1.17 * (12289 / (2 * ntru_set.n)) ** 0.5)) for _ in range(ntru_set.n)]
        if sum(poly) % 2:
            return poly


def pairs(ntru_set, count):
    rng = Random(ntru_set.name)
    return [{"f": odd_poly(ntru_set, rng), "g": odd_poly(ntru_set, rng)} for _ in range(count)]


def status(action, pair):
    try:
        action(pair)
    except GaveUp as reason:
        return reason.status
    return 0


def test_the_host_knows_the_declared_sets():
    assert catalogue.listed("ntrugen", "sets") == list(SETS)


@pytest.mark.parametrize("name", SETS)
def test_every_build_makes_the_same_valid_keys(target, name):
    builds = [("ref", "qemu"), ("m4", "qemu"), ("ref", "host")]
    for index in range(2):
        made = [
            Generator(target("ntrugen", *build), SETS[name]).keypair(derive_seed("test", index)) for build in builds
        ]
        assert made[0].key == made[1].key == made[2].key
        assert list(checks.key_faults(SETS[name], made[0].key)) == []
        assert {each.call.scratch_bytes for each in made} == {22 * SETS[name].n}
        assert made[1].call.stack_bytes <= 768
        assert (made[1].call.random_calls, made[1].call.random_bytes) == (1, 32)


@pytest.mark.parametrize("name", SETS)
def test_most_pairs_are_solved_and_none_wrongly(target, name):
    generator, solved, count = Generator(target("ntrugen", "m4"), SETS[name]), 0, 8192 // SETS[name].n
    for pair in pairs(SETS[name], count):
        with contextlib.suppress(GaveUp):
            assert list(checks.solution_faults(SETS[name], generator.solve(pair))) == []
            solved += 1
    assert solved >= 0.6 * count


@pytest.mark.parametrize("name", [*SMALLEST, "bat-769-1024"])
def test_the_tests_refuse_what_the_host_refuses(target, name):
    """A pair that the solver alone can solve is refused only if it would not make a valid key."""
    ntru_set, firmware = SETS[name], target("ntrugen", "m4")
    generator, verdicts = Generator(firmware, ntru_set), set()
    for pair in pairs(ntru_set, {"bat": 16, "falcon": 60, "hawk": 120}[ntru_set.family]):
        if status(generator.solve, pair) != 0:
            continue
        key = dict(generator.solve(pair))
        f, g, big_f, big_g = (key[field] for field in "fgFG")
        if isinstance(ntru_set, Bat):
            weight = ntru_set.gamma2
            exact = ring.divide(ring.inner(big_f, f, big_g, g, weight), ring.inner(f, f, g, g, weight))
            key["w"] = [round(Q_PRIME * value) for value in exact]
        elif isinstance(ntru_set, Hawk):
            key |= {"q00": ring.inner(f, f, g, g), "q01": ring.inner(big_f, f, big_g, g)}
            key |= {"q11": ring.inner(big_f, big_f, big_g, big_g)}
        valid = not list(checks.key_faults(ntru_set, key))
        assert status(generator.complete, pair) == (0 if valid else REJECTED)
        verdicts.add(valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize("name", SETS)
def test_hopeless_pairs_are_given_up_within_the_buffers(firmware, name):
    ntru_set, n, rng = SETS[name], SETS[name].n, Random(3)
    generator, (good,) = Generator(firmware, ntru_set), pairs(ntru_set, 1)
    even = {field: [poly[0] + 1, *poly[1:]] for field, poly in good.items()}
    noise = {field: [rng.randint(-128, 127) | (i == 0) for i in range(n)] for field in "fg"}
    extreme = {"f": [127] + [-128] * (n - 1), "g": [-127] + [126] * (n - 1)}
    for pair in ({"f": [0] * n, "g": [0] * n}, {"f": good["f"], "g": good["f"]}, even, noise, extreme):
        assert status(generator.solve, pair) < 0
        assert status(generator.complete, pair) < 0


def test_the_reasons_for_giving_up(firmware):
    hawk, falcon = SETS["hawk-256"], SETS["falcon-256"]
    (pair,) = pairs(hawk, 1)
    assert status(Generator(firmware, hawk).solve, {"f": pair["f"], "g": pair["f"]}) == GCD

    singular = next(pair for pair in pairs(falcon, 200) if not ring.is_invertible(pair["f"], falcon.q))
    generator = Generator(firmware, falcon)
    assert status(generator.solve, singular) == REJECTED
    assert status(generator.solve, {"f": singular["g"], "g": singular["f"]}) == 0  # g need not be invertible


def test_the_limit_is_exact(firmware):
    hawk = SETS["hawk-256"]
    key = Generator(firmware, hawk).keypair(derive_seed("limit", 0)).key
    largest = max(map(abs, [*key["F"], *key["G"]]))
    symbol = firmware.image.symbol("ntru_profile_hawk_256")
    profile = bytearray(firmware.image.read(symbol.address, symbol.size))
    inputs = [In(hawk.layout(field).pack(*key[field]), offset=1) for field in "fg"]
    for limit, expected in ((largest, 0), (largest - 1, LIMIT)):
        profile[1] = limit
        assert firmware.call("ntru_solve", In(bytes(profile)), *inputs, Out(20 * hawk.n)).value == expected


def find_w(firmware, bat, key):
    f, g, big_f, big_g = (bat.layout(field).pack(*key[field]) for field in "fgFG")
    scratch = InOut((big_f + big_g).ljust(20 * bat.n, b"\xee"))
    call = firmware.call("ntru_bat_w", firmware.image.symbol(bat.symbol("ntru")).address, In(f), In(g), scratch)
    assert call.outputs[0].startswith(big_f + big_g)
    return None if call.value else bat.layout("w").unpack_from(call.outputs[0], 2 * bat.n)


@pytest.mark.parametrize("name", BATS)
def test_w_from_a_given_basis(firmware, name):
    bat, rng = SETS[name], Random(4)
    key = Generator(firmware, bat).keypair(derive_seed("w", 0)).key
    assert find_w(firmware, bat, key) == key["w"]
    assert find_w(firmware, bat, {**key, "F": [0] * bat.n, "G": [0] * bat.n}) == (0,) * bat.n

    # Adding (f, g) moves w_0 by q' and keeps the norm, so only the range of w can refuse it.
    sign = 1 if key["w"][0] > 0 else -1
    for times, accepted in ((-sign, True), (2 * sign, False)):
        moved = {field.upper(): ring.combine(1, key[field.upper()], times, key[field]) for field in "fg"}
        expected = (key["w"][0] + times * 64513, *key["w"][1:]) if accepted else None
        assert find_w(firmware, bat, {**key, **moved}) == expected

    for big_f in ([31] * bat.n, [rng.choice((-31, 31)) for _ in range(bat.n)], [2 * value for value in key["F"]]):
        assert find_w(firmware, bat, {**key, "F": big_f}) is None
    for f in ([0] * bat.n, [7] * bat.n):
        assert find_w(firmware, bat, {**key, "f": f, "g": f}) is None


@pytest.mark.parametrize("name", BATS)
def test_the_norm_of_the_basis_is_exact(firmware, name):
    bat = SETS[name]
    key = Generator(firmware, bat).keypair(derive_seed("w", 0)).key
    fd, gd = (ring.combine(64513, key[field.upper()], -1, ring.multiply(key[field], key["w"])) for field in "fg")
    norm = bat.gamma2 * ring.squared_norm(fd) + ring.squared_norm(gd)
    symbol = firmware.image.symbol(bat.symbol("ntru"))
    constants = firmware.image.read(symbol.address, symbol.size)
    f, g, big_f, big_g = (bat.layout(field).pack(*key[field]) for field in "fgFG")
    for bound, expected in ((norm, 0), (norm - 1, REJECTED)):
        changed = constants.replace(bat.basis_bound.to_bytes(8, "little"), bound.to_bytes(8, "little"))
        scratch = InOut((big_f + big_g).ljust(20 * bat.n, b"\0"))
        assert firmware.call("ntru_bat_w", In(changed), In(f), In(g), scratch).value == expected


def test_a_refused_pair_leaves_nothing_in_the_scratch_area(firmware):
    hawk = SETS["hawk-256"]
    f = next(pair["f"] for pair in pairs(hawk, 40) if ring.squared_norm(pair["f"]) > 280)
    inputs = [In(hawk.layout("f").pack(*f))] * 2
    call = firmware.call("ntrugen_complete", firmware.image.symbol("ntrugen_hawk_256").address, *inputs, Out(5120))
    assert call.value < 0
    assert call.outputs[0] == bytes(5120)
