"""The transform against schoolbook products over the integers, at inputs that no vector comes near."""

from random import Random

import pytest
from kernel_lists import listed_calls
from smaugt_support import POLY_BYTES, SETS, N, Q, as_product, coefficients, fields, poly

from m4kem.calls import In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.keypair.ring import multiply

RANKS = ["smaugt-128", "smaugt-192", "smaugt-256"]


def bound(name):
    return macros(RANKS[0], f"NTT_{name}_BOUND", header="kernels.h")[0]


def exact_sum(pairs):
    return [sum(column) for column in zip(*(multiply(wide, small) for wide, small in pairs), strict=True)]


def within(data, name):
    assert max(map(abs, coefficients(data))) <= bound(name)
    return data


def residues(data):
    return [x % Q for x in coefficients(data)]


def sum_of_products(t, pairs, function, width):
    """Return the transforms met on the way, modulo Q, and the result."""
    seen, total = [], None
    for index, (wide, small) in enumerate(pairs):
        a = within(t.call(function, Out(POLY_BYTES), In(fields(wide, width), offset=index)).outputs[0], "WIDE")
        b = within(t.call("ntt_from_ternary", Out(POLY_BYTES), In(fields(small, 2))).outputs[0], "TERNARY")
        assert residues(t.call("ntt_forward", InOut(poly(wide))).outputs[0]) == residues(a)
        if total is None:
            total = within(t.call("ntt_multiply", Out(POLY_BYTES), In(a), In(b)).outputs[0], "PRODUCT")
        else:
            total = t.call("ntt_multiply_add", InOut(total), In(a), In(b)).outputs[0]
        seen += [residues(a), residues(b), residues(total)]
    return seen, coefficients(t.call("ntt_inverse", InOut(total)).outputs[0])


@pytest.mark.parametrize("name", RANKS)
@pytest.mark.parametrize("kind", ["q", "p"])
def test_extreme_products_are_exact_and_the_twins_agree(target, name, kind):
    s, rng = SETS[name], Random(name)
    width, lowest = (s.log_q, -1) if kind == "q" else (s.log_p, -2)  # -2 is the spare code of a corrupt key
    top = 2**width - 1
    cases = [[([top] * N, [value] * N)] * s.rank for value in (1, lowest, 0)]
    cases.append([([top * rng.randrange(2) for _ in range(N)], rng.choices((1, lowest), k=N)) for _ in range(s.rank)])
    cases.append([(rng.choices(range(top + 1), k=N), rng.choices((-1, 0, 1), k=N)) for _ in range(s.rank)])
    assert max(exact_sum(cases[0])) == s.rank * N * top
    for pairs in cases:
        ref, m4, small = (
            sum_of_products(target(name, impl), pairs, f"ntt_from_{kind}_fields", width)
            for impl in ("ref", "m4", "small")
        )
        assert m4 == small == ref
        assert m4[1] == exact_sum(pairs)


@pytest.mark.parametrize("impl", ["ref", "m4", "small"])
def test_products_of_the_largest_transforms_stay_within_their_bound(target, impl):
    t = target("smaugt-256", impl)
    for (_, *factors), call in listed_calls(t, "smaugt-256", "ntt_multiply"):
        product = within(call.outputs[0], "PRODUCT")
        small = [poly(residues(factor.data)) for factor in factors]
        assert residues(product) == residues(t.call("ntt_multiply", Out(POLY_BYTES), *map(In, small)).outputs[0])


@pytest.mark.parametrize("impl", ["ref", "m4", "small"])
def test_the_inverse_is_exact_at_its_bound_from_the_largest_representatives(target, impl):
    t, rng, limit = target("smaugt-256", impl), Random(2), 4 * bound("PRODUCT")
    for signs in ((1,), (-1,), (1, -1)):
        values = [bound("EXACT") * rng.choice(signs) for _ in range(N)]
        product = as_product(t, values)
        extreme = [limit - (limit - x) % Q if rng.choice(signs) > 0 else (x + limit) % Q - limit for x in product]
        assert coefficients(t.call("ntt_inverse", InOut(poly(extreme))).outputs[0]) == values
