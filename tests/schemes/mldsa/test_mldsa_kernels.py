"""The contracts of the headers against the model, at their bounds."""

import hashlib
import itertools
from random import Random

import mldsa_model as model
import pytest
from mldsa_model import N, Q, R, residues
from support import IMPLS, array, each_impl, values_of

from m4kem.calls import In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Subject
from schemes.mldsa.probes import BLOCK_BYTES, POLY_BYTES, state_holding


class Kernels(Subject):
    def macros(self, *names):
        return macros(self.name, *names, header="kernels.h")

    def poly(self, function, *arguments):
        return values_of("i", self.output(function, *arguments))

    def rejects(self, function, *arguments):
        call = self.call(function, *arguments)
        return call.value % R >= R // 2, call.outputs[0]


SETS = ["ml-dsa-44", "ml-dsa-65", "ml-dsa-87"]


@pytest.fixture(params=each_impl(SETS), ids="-".join)
def kernels(request, target):
    return Kernels(*request.param, target(*request.param))


@pytest.fixture(params=itertools.product(SETS, IMPLS), ids="-".join)
def stored(request, target):
    """The implementations that hold whole vectors."""
    return Kernels(*request.param, target(*request.param))


@pytest.fixture
def rng():
    return Random(204)


def words(values, kind=In):
    return kind(array("i", values))


def extremes(bound, rng, count=N):
    yield from ([bound] * count, [-bound] * count, rng.choices((-bound, bound), k=count))
    yield [rng.randint(-bound, bound) for _ in range(count)]


def one_among(usual, value, rng):
    values = [usual] * N
    values[rng.randrange(N)] = value
    return values


def test_the_transforms(kernels, rng):
    forward, sums, inverse = kernels.macros("FORWARD_BOUND", "SUM_BOUND", "INVERSE_BOUND")
    for values in extremes(Q, rng):
        result = kernels.poly("poly_forward", words(values, InOut))
        assert residues(result) == model.transform(values)
        assert max(map(abs, result)) <= forward
    for values in [*extremes(sums, rng), [sums - Q // 2] * N]:
        result = kernels.poly("poly_inverse", words(values, InOut))
        assert model.transform(result) == residues(value * R for value in values)
        assert max(map(abs, result)) <= inverse


@pytest.mark.parametrize("add", [0, 1])
@pytest.mark.parametrize("count", [8, N])
def test_products(stored, rng, add, count):
    for a, b, old in zip(*(extremes(bound, rng, count) for bound in (Q, *stored.macros("WIDE_BOUND"), Q)), strict=True):
        result = stored.poly(f"part_multiply{'_add' * add}", words(old, InOut), words(a), words(b), count)
        for x, y, before, after in zip(a, b, old, result, strict=True):
            product = after - add * before
            assert (product * R - x * y) % Q == 0
            assert abs(product) <= Q // 2 + abs(x * y) // R + 1


def test_the_stored_matrix_is_the_standards(stored, rng):
    rows, columns, width, forward, wide, sums = stored.macros(
        "ROWS", "COLUMNS", "MATRIX_WORDS", "FORWARD_BOUND", "WIDE_BOUND", "SUM_BOUND"
    )
    rho = rng.randbytes(32)
    entries = [
        [model.candidates(hashlib.shake_128(rho + bytes([j, i])).digest(1500))[:N] for j in range(columns)]
        for i in range(rows)
    ]
    matrix = stored.poly("expand_matrix", Out(width * POLY_BYTES), In(rho), Out(POLY_BYTES))
    assert max(map(abs, matrix)) <= wide
    for v in extremes(forward, rng, rows * N):
        expected = [sum(row[j][n] * v[j * N + n] for j in range(columns)) for row in entries for n in range(N)]
        result = stored.poly("matrix_apply", words(v, InOut), words(matrix))
        assert residues(value * R for value in result) == residues(expected)
        last = stored.poly("row_multiply_add", words([0] * N, InOut), In(rho), rows - 1, words(v))
        assert residues(last) == residues(result[-N:])
        assert max(map(abs, stored.poly("matrix_apply", words(v, InOut), words([wide] * width * N)))) <= sums


@pytest.mark.parametrize("wanted", [1, 8, 9, N])
def test_the_matrix_sampler_at_its_limit(stored, rng, wanted):
    for choices in ([Q - 1, Q, 2**23, 2**23 + Q - 1, 2**24 - 1], [Q], [0]):
        block = model.packed(rng.choices(choices, k=BLOCK_BYTES // 3), 24)
        call = stored.call("sample_uniform", Out(BLOCK_BYTES // 3 * 4), In(state_holding(stored, block)), wanted)
        prefixes = [model.candidates(block[:end]) for end in range(24, BLOCK_BYTES + 1, 24)]
        expected = next((found for found in prefixes if len(found) >= wanted), prefixes[-1])
        assert values_of("i", call.outputs[0])[: call.value] == expected


def test_the_streamed_products_at_their_bounds(target, rng):
    small = Kernels("ml-dsa-44", "small", target("ml-dsa-44", "small"))
    (forward,), rho = small.macros("FORWARD_BOUND"), rng.randbytes(32)
    entries = [model.candidates(hashlib.shake_128(rho + bytes([1, row])).digest(1500))[:N] for row in range(4)]
    for v, old in zip(extremes(forward, rng), extremes(2**23 - 1, rng, 4 * N), strict=True):
        narrow = model.packed([value % 2**24 for value in old], 24)
        sums = small.output("column_multiply_add", InOut(narrow), In(rho), 1, words(v))
        new = [int.from_bytes(sums[at : at + 3], "little", signed=True) for at in range(0, len(sums), 3)]
        assert residues((x - y) * R for x, y in zip(new, old, strict=True)) == residues(
            a * b for entry in entries for a, b in zip(entry, v, strict=True)
        )
        assert max(map(abs, new)) <= 0.51 * Q
        c = rng.choices((-1, 0, 1), k=N)
        product = small.poly("multiply_by_challenge", words(v, InOut), In(model.packed([1 - x for x in c], 2)))
        assert residues(x * R for x in product) == residues(a * b for a, b in zip(v, model.transform(c), strict=True))
        assert max(map(abs, product)) <= Q


def test_the_challenge(kernels, rng):
    size, tau = kernels.macros("COMMITMENT_BYTES", "TAU")
    for commitment in (rng.randbytes(size) for _ in range(20)):
        assert kernels.poly("sample_challenge", Out(POLY_BYTES), In(commitment)) == model.challenge(commitment, tau)


def decomposed(high, low, gamma2):
    return 64 * (low + gamma2) + high


def test_decomposition_at_every_boundary(kernels):
    gamma2, bound = kernels.macros("GAMMA2", "INVERSE_BOUND")
    near = [base + edge + step for base in (0, -Q) for edge in range(0, Q, gamma2) for step in (-1, 0, 1, 2)]
    values = [bound, -bound, *(value for value in near if abs(value) <= bound)]
    for start in range(0, len(values), N):
        part = (values[start:] + [0] * N)[:N]
        expected = [decomposed(*model.decompose(value, gamma2), gamma2) for value in part]
        assert kernels.poly("decompose", words(part, InOut)) == expected


def test_responses_are_rejected_exactly_at_their_bounds(kernels, rng):
    gamma1, gamma2, beta, width = kernels.macros("GAMMA1", "GAMMA2", "BETA", "Z_BITS")
    for sign, excess, other in itertools.product((1, -1), (0, 1), (-539, 539)):
        z = one_among(0, sign * (gamma1 - beta - 1 + excess), rng)
        mask = model.packed([gamma1 - (value - sign * beta) for value in z], width)
        rejected, result = kernels.rejects("add_to_mask", InOut(mask), words([2048 * sign * beta + other] * N))
        assert (rejected, result) == (excess, model.packed([gamma1 - value for value in z], width))

        low = one_among(0, sign * (gamma2 - beta - 1 + excess), rng)
        for high in (0, 15):
            w = words([decomposed(high, value + sign * beta, gamma2) for value in low], InOut)
            rejected, result = kernels.rejects("subtract_from_low", w, words([2048 * other + sign * beta] * N))
            assert (rejected, values_of("i", result)) == (excess, [decomposed(high, value, gamma2) for value in low])


def test_hints_are_the_standards_at_their_edges(kernels, rng):
    gamma2, parts = kernels.macros("GAMMA2", "HIGH_PARTS")

    def run(w, ct0, room):
        given = [decomposed(*model.decompose(value, gamma2), gamma2) for value in w]
        rejected, hints = kernels.rejects("make_hints", words(given, InOut), words(ct0), words([room], InOut))
        return rejected, values_of("i", hints)

    edges = list(itertools.product((0, 1, parts - 1), (-1, 1), (-1, 0, 1)))
    cases = [(2 * gamma2 * high + sign * 1000, sign * (gamma2 - 1000) + step) for high, sign, step in edges]
    w, ct0 = zip(*(cases + [(0, 0)] * N)[:N], strict=True)
    hints = [
        int(model.decompose(a + b, gamma2)[0] != model.decompose(a, gamma2)[0]) for a, b in zip(w, ct0, strict=True)
    ]
    assert run(w, ct0, sum(hints)) == (False, hints)
    assert run(w, ct0, sum(hints) - 1)[0]
    for value in (gamma2 - 1, 1 - gamma2, gamma2, -gamma2):
        assert run([0] * N, one_among(0, value, rng), N)[0] == (abs(value) == gamma2)
