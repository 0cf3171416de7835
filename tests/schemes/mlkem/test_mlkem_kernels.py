"""The contracts of kernels.h against the model, at their bounds."""

import functools
import hashlib
import itertools
from random import Random

import mlkem_model as model
import pytest
from mlkem_model import N, Q, residues
from support import array, each_impl, values_of

from m4kem.calls import In, InOut, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Subject
from schemes.mlkem.host import with_field
from schemes.mlkem.probes import ANY, BLOCK_BYTES, prepared, started, state_holding

STREAM_BYTES = 440


class Kernels(Subject):
    def macro(self, name):
        return macros(self.name, name, header="kernels.h")[0]

    def poly(self, function, *arguments):
        return values_of("h", self.output(function, *arguments))


@pytest.fixture(params=each_impl(["ml-kem-512", "ml-kem-1024"]), ids="-".join)
def kernels(request, target):
    """These two sets have every value of every parameter but the rank."""
    return Kernels(*request.param, target(*request.param))


@pytest.fixture
def rng():
    return Random(203)


def given(values):
    return In(array("h", values))


def changed(values):
    return InOut(array("h", values))


def extremes(low, high, rng):
    """Either bound throughout, in runs of each length, and at random; then any values."""
    yield from ([low] * N, [high] * N)
    for bit in range(8):
        yield [(low, high)[i >> bit & 1] for i in range(N)]
    for _ in range(4):
        yield [rng.choice((low, high)) for _ in range(N)]
        yield [rng.randint(low, high) for _ in range(N)]


def in_polys(values):
    values = list(values)
    values += values[: -len(values) % N]
    return [values[i : i + N] for i in range(0, len(values), N)]


def test_forward(kernels, rng):
    for p in extremes(0, Q - 1, rng):
        assert residues(kernels.poly("poly_forward", changed(p))) == model.transform(p)


def test_forward_noise(kernels, rng):
    """The signs of the four quarters decide how large the unreduced layers get."""
    eta = kernels.macro("ETA1")
    quarters = ([signs[i // 64] for i in range(N)] for signs in itertools.product((-eta, eta), repeat=4))
    for p in itertools.chain(quarters, extremes(-eta, eta, rng)):
        assert residues(kernels.poly("poly_forward_noise", changed(x + eta for x in p))) == model.transform(p)


def test_inverse(kernels, rng):
    bound = kernels.macro("PRODUCT_BOUND")
    for p in extremes(-bound, bound, rng):
        found = kernels.poly("poly_inverse", changed(p))
        assert max(map(abs, found)) <= Q // 2
        assert model.transform(found) == residues(p)


@pytest.mark.parametrize("ending", ["", "_add"])
def test_products(kernels, rng, ending):
    bound, step = kernels.macro("PRODUCT_BOUND"), kernels.macro("PRODUCT_STEP")
    for a, b in itertools.product(list(extremes(0, 0xFFF, rng))[1::6], extremes(*ANY, rng)):
        before = [rng.choice(ANY) for _ in range(N)]
        wanted = residues(x + y * bool(ending) for x, y in zip(model.multiply(a, b), before, strict=True))
        packed = In(model.encode(a, 12), offset=rng.randrange(4))
        found = kernels.poly(f"packed_multiply{ending}", changed(before), packed, given(b))
        assert residues(found) == wanted
        assert max(map(abs, found)) <= bound

        first, end = sorted(rng.sample(range(0, N + 1, step), 2))
        found = kernels.poly(
            f"part_multiply{ending}", changed(before), given(a[first:end]), given(b), first, end - first
        )
        assert residues(found[first:end]) == wanted[first:end]
        assert max(map(abs, found[first:end])) <= bound
        assert found[:first] + found[end:] == before[:first] + before[end:]


def test_every_value_packs(kernels):
    for p in in_polys(range(ANY[0], ANY[1] + 1)):
        assert kernels.output("poly_pack", Out(384, offset=1), given(p)) == model.encode(residues(p), 12)


def test_each_field_is_checked(kernels, rng):
    """Among the largest neighbours too, into which a carry would run."""
    fields = kernels.macro("RANK") * N
    for filler in (0, Q - 1):
        good = model.encode([filler] * fields, 12)
        assert kernels.call("packed_out_of_range", In(good)).value == 0
        for index in (*range(32), *range(fields - 8, fields)):
            for value in (2047, 2048, Q - 1, Q, rng.randrange(Q, 0xFFF), 0xFFF):
                found = kernels.call("packed_out_of_range", In(with_field(good, index, value), offset=index % 4))
                assert (found.value != 0) == (value >= Q), (index, value)


@pytest.mark.parametrize("part", ["u", "v"])
def test_every_value_compresses(kernels, part):
    width, bound = kernels.macro(f"{part.upper()}_BITS"), kernels.macro("COMPRESS_BOUND")
    for p in in_polys(range(-bound, bound + 1)):
        found = kernels.output(f"poly_compress_{part}", Out(32 * width, offset=3), given(p))
        assert model.decode(found, width) == [model.compress(x, width) for x in p]


def test_every_field_decompresses(kernels, rng):
    width = kernels.macro("U_BITS")
    for fields in in_polys(rng.sample(range(1 << width), 1 << width)):
        found = kernels.poly("poly_decompress_u", Out(2 * N), In(model.encode(fields, width), offset=1))
        assert found == [model.decompress(field, width) for field in fields]


def test_a_message_is_added(kernels, rng):
    for p in extremes(-Q, Q, rng):
        message = rng.randbytes(32)
        wanted = [x + model.decompress(bit, 1) for x, bit in zip(p, model.decode(message, 1), strict=True)]
        assert kernels.poly("poly_add_message", changed(p), In(message)) == wanted


def test_a_message_is_read_on_both_sides_of_each_threshold(kernels, rng):
    width = kernels.macro("V_BITS")
    cases = [
        (field, p)
        for field in range(1 << width)
        for p in range(-Q, Q + 1)
        if abs(p) == Q or abs((model.decompress(field, width) - p) % Q * 2 % Q - Q // 2) < 4
    ]
    for chunk in in_polys(rng.sample(cases, len(cases))):
        fields, p = zip(*chunk, strict=True)
        found = kernels.output("poly_read_message", Out(32), given(p), In(model.encode(fields, width)))
        assert model.decode(found, 1) == [model.compress(model.decompress(y, width) - x, 1) for y, x in chunk]


@pytest.mark.parametrize("last_lane", [5, 16, 20])
def test_a_stream_starts_as_a_padded_block(kernels, rng, last_lane):
    seed, tail = rng.randbytes(32), rng.randbytes(4)
    wanted = bytearray((seed + tail).ljust(BLOCK_BYTES, b"\0"))
    wanted[8 * last_lane + 7] = 0x80
    assert started(kernels, prepared(kernels, seed), int.from_bytes(tail, "little"), last_lane) == wanted


def test_uniform_candidates(kernels, rng):
    blocks = [[0] * 112, [Q - 1] * 112, [Q] * 112, *(p[:112] for p in extremes(Q - 1, Q, rng))]
    for block in [*(model.encode(fields, 12) for fields in blocks), *(rng.randbytes(BLOCK_BYTES) for _ in range(8))]:
        for wanted in (1, 16, rng.randrange(17, 112), N):
            by_groups = [model.accepted(block[: 24 * groups]) for groups in range(1, 8)]
            expected = next((kept for kept in by_groups if len(kept) >= wanted), by_groups[-1])
            call = kernels.call("sample_uniform", InOut(bytes(224)), In(state_holding(kernels, block)), wanted)
            assert call.value == len(expected)
            assert call.outputs[0] == array("h", expected).ljust(224, b"\0")


def test_binomial_noise(kernels, rng):
    fills = (bytes([byte]) * BLOCK_BYTES for byte in (0x33, 0xCC, 0x3C, 0xFF))
    blocks = itertools.chain(fills, iter(lambda: rng.randbytes(BLOCK_BYTES), None))
    for p, block in zip(extremes(-Q, Q, rng), blocks, strict=False):
        state, noise = In(state_holding(kernels, block)), model.binomial(block[:128], 2)
        assert kernels.poly("sample_binomial", Out(2 * N), state) == [x + 2 for x in noise]
        assert kernels.poly("sample_binomial_add", changed(p), state) == list(map(int.__add__, p, noise))


def test_transformed_noise_from_a_seed(kernels, rng):
    eta = kernels.macro("ETA1")
    for nonce in range(9):
        seed = rng.randbytes(32)
        noise = model.binomial(hashlib.shake_256(seed + bytes([nonce])).digest(64 * eta), eta)
        found = kernels.poly("noise_transformed", Out(2 * N), Out(STREAM_BYTES), In(prepared(kernels, seed)), nonce)
        assert residues(found) == model.transform(noise)


@functools.cache
def entries_that_end_around_a_block():
    """By how many coefficients three blocks give: those below N need a fourth, which one entry in 120 does."""
    rng, found = Random(0), {}
    while len(found) < 5:
        rho = rng.randbytes(32)
        stream = hashlib.shake_128(rho + b"\1\2").digest(5 * BLOCK_BYTES)
        if (count := len(model.accepted(stream[: 3 * BLOCK_BYTES]))) - N in (-6, -1, 0, 1, 8):
            found[count] = rho, model.accepted(stream)[:N]
    return list(found.values())


def test_matrix_entries(kernels, rng):
    b = [rng.randint(*ANY) for _ in range(N)]
    for rho, entry in entries_that_end_around_a_block():
        arguments = Out(2 * N), Out(STREAM_BYTES), In(prepared(kernels, rho)), 0x0201, given(b), 0
        assert residues(kernels.poly("matrix_multiply", *arguments)) == model.multiply(entry, b)
