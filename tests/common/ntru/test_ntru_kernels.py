"""Each kernel against Python's own arithmetic, at the bounds of its contract, and the twins against each other."""

import struct
from random import Random

import pytest
from kernel_lists import subject_of
from support import array, values_of

from common.ntru.host import correlation
from m4kem.calls import In, InOut, Out
from m4kem.kinds.keypair import ring
from m4kem.kinds.probe import Draw

LIMB = 28
LOWEST, HIGHEST = -(2**31), 2**31 - 1
P = 536856577
HAWK_PRIMES = 2147473409, 2147389441

# The kernels whose assembly has a second form. No set of key pairs has `small`, so that comes from the solver alone.
also_small = pytest.mark.parametrize(
    "firmware",
    [("ntrugen", "ref"), ("ntrugen", "m4"), ("ntrugen", "ref", "host"), ("ntru", "small")],
    ids=["ref", "m4", "host", "small"],
    indirect=True,
)


def words(values):
    return array("I", (value % 2**32 for value in values))


def patterns(count, low, high):
    """Both ends, a mix of them, and last random values."""
    return (Draw(index, Random(count)).values(count, low, high) for index in (0, 1, 3, 2))


def in_place(firmware, function, values, *arguments):
    return values_of("i", firmware.call(function, InOut(words(values)), *arguments).outputs[0])


def balanced(value):
    return (value + 2 ** (LIMB - 1)) % 2**LIMB - 2 ** (LIMB - 1)


@pytest.mark.parametrize("logm", range(6, 11))
def test_ntt_products_equal_exact_products(firmware, logm):
    m = 2**logm
    b = next(reversed(list(patterns(m, -9, 9))))
    b_hat = in_place(firmware, "ntru_ntt", b, logm)
    for a in patterns(m, -(2**30), 2**30):
        a_hat = in_place(firmware, "ntru_ntt", a, logm)
        assert max(map(abs, a_hat)) <= P // 8 * 15
        entries = [x * y * pow(2, -32, P) % P for x, y in zip(a_hat, b_hat, strict=True)]
        product = in_place(firmware, "ntru_interpolate", entries, logm, 2)
        assert [value % P for value in product] == [value % P for value in ring.multiply(a, b)]


@pytest.mark.parametrize("logm", [8, 9])
def test_inverse_ntt_at_its_bounds(firmware, logm):
    scale = int(0.501 * P)
    for entries in patterns(2**logm, 1 - 2**29, 2**29 - 1):
        coefficients = in_place(firmware, "ntru_inverse_ntt", entries, logm, scale)
        assert max(map(abs, coefficients)) < P - P // 8 * 3
        back = in_place(firmware, "ntru_ntt", coefficients, logm)
        assert [value * 2**32 % P for value in back] == [value * 2**logm * scale % P for value in entries]


@pytest.mark.parametrize(("logn", "index"), [(8, 0), (9, 1), (10, 0), (10, 1)])
def test_singular_polynomials_modulo_hawks_primes(firmware, logn, index):
    n, p, primes = 2**logn, HAWK_PRIMES[index], firmware.image.symbol("ntrugen_hawk_primes")
    prime = primes.address + index * primes.size // 2
    root = next(z for a in range(2, 99) if pow(z := pow(a, p // (2 * n), p), n, p) == p - 1)
    for k in (1, 3, n // 2 + 1, n - 1):
        constant = (p // 2 - pow(root, k, p) - pow(root, -k, p)) % p - p // 2  # constant + x + 1/x is 0 at root^k
        for change in (0, 1):
            poly = In(words([constant + change, 1, *[0] * (n - 3), -1]))
            assert firmware.call("ntrugen_is_singular", poly, logn, prime, Out(3 * n)).value == 1 - change


def spectrum(values):
    half = len(values) // 2
    return [complex(re, im) for re, im in zip(values[:half], values[half:], strict=True)]


@pytest.mark.parametrize("logn", [8, 9, 10])
def test_fft_is_within_a_few_units(firmware, logn):
    n, shift = 2**logn, (logn - 1) // 2
    x = [0, 2**30] + [0] * (n - 2)
    roots = [value / 2 ** (30 - shift) for value in spectrum(in_place(firmware, "ntru_fft", x, logn))]
    expected_roots = ring.evaluate([0, 1] + [0] * (n - 2))
    order = [min(range(0, n, 2), key=lambda k, root=root: abs(expected_roots[k] - root)) for root in roots]
    assert sorted(order) == list(range(0, n, 2))

    a = list(patterns(n, -(2**27), 2**27))[-1]
    exact, found = ring.evaluate(a), in_place(firmware, "ntru_fft", a, logn)
    assert max(abs(value - exact[k] / 2**shift) for value, k in zip(spectrum(found), order, strict=True)) < 24
    back = in_place(firmware, "ntru_inverse_fft", found, logn)
    assert max(abs(value - original / 2**shift) for value, original in zip(back, a, strict=True)) < 8


@pytest.mark.parametrize("logn", [8, 9, 10])
def test_inverse_fft_does_not_wrap_at_its_bound(firmware, logn):
    side = int(2**29.5) - 8
    for values in patterns(2**logn, -side, side):
        large = in_place(firmware, "ntru_inverse_fft", values, logn)
        small = in_place(firmware, "ntru_inverse_fft", [value // 16 for value in values], logn)
        assert max(abs(a - 16 * b) for a, b in zip(large, small, strict=True)) < 128


def divide(firmware, re, im, denominator):
    call = firmware.call("ntru_divide", Out(8), In(struct.pack("<qqQ", re, im, denominator)))
    return call.value, values_of("i", call.outputs[0])


def divisions():
    rng = Random(1)
    for bits in range(1, 64):
        for d in (2 ** (bits - 1), 2**bits - 1, rng.randrange(2 ** (bits - 1), 2**bits)):
            yield rng.choice((-d, d - 1)), rng.randrange(-d, d), d


OUT_OF_RANGE = [(0, 0, 0), (5, 0, 5), (0, -6, 5), (2**40, 0, 2**40), (0, -(2**63), 2**63 - 1), (0, 0, 2**63)]


def test_divide(firmware):
    for re, im, d in divisions():
        fault, quotient = divide(firmware, re, im, d)
        assert fault == 0
        assert all(abs(part * d - (x << 29)) <= 4 * d for part, x in zip(quotient, (re, im), strict=True)), (re, im, d)
    assert [divide(firmware, *case)[0] for case in OUT_OF_RANGE] == [-1] * len(OUT_OF_RANGE)


@pytest.mark.parametrize("shift", [0, 2, 7, 30])
def test_a_row_is_divided_as_its_values_are(firmware, shift):
    def divide_row(re, im, denominators):
        call = firmware.call("ntru_divide_row", InOut(words(re + im)), In(words(denominators)), 8, shift)
        return call.value, values_of("i", call.outputs[0])

    denominators = [1, 3, 1000, 2**24 - 1, 2**25, 123456789, 2**31, 2**32 - 1]
    re = [min(d << shift, 2**31) - 1 for d in denominators]
    im = [-x - 1 if i % 2 else -x // 3 for i, x in enumerate(re)]
    each = [divide(firmware, x, y, d << shift)[1] for x, y, d in zip(re, im, denominators, strict=True)]
    assert divide_row(re, im, denominators) == (0, [part[k] for k in range(2) for part in each])
    assert divide_row([1 << shift, *re[1:]], im, denominators)[0] == -1
    assert divide_row(re, [-(1 << shift) - 1, *im[1:]], denominators)[0] == -1
    assert divide_row([0] * 8, [0] * 8, [*denominators[1:], 0])[0] == -1


@pytest.mark.parametrize("shift", [0, 24])
def test_widen(firmware, shift):
    values = list(range(-128, 128))
    call = firmware.call("ntru_widen", Out(1024), In(struct.pack("256b", *values), offset=1), 256, shift)
    assert values_of("i", call.outputs[0]) == [x << shift for x in values]


def test_products_of_rows(firmware):
    for values in patterns(32, -(P // 8 * 15), P // 8 * 15):
        x, y = values[::2], values[1::2]
        found = in_place(firmware, "ntru_times_row", x, In(words(y)), 16)
        assert all(abs(z) < 0.94 * P and ((z << 32) - a * b) % P == 0 for a, b, z in zip(x, y, found, strict=True))
        neighbours = firmware.call("ntru_times_neighbours", Out(64), In(words(values)), 16)
        assert values_of("i", neighbours.outputs[0]) == found


def correlate(firmware, a, b, lag, lag_step, columns, out_step, guard):
    out, operands = words([7] * (2 * out_step * columns)), words(a + b)
    job = correlation(subject_of(firmware, "ntru"), out, words(a), words(b), lag, lag_step, columns, out_step, guard)
    result = firmware.call("ntru_correlate", job).outputs[0]
    assert result.endswith(operands)
    return values_of("i", result[-len(out + operands) : -len(operands)])


@pytest.mark.parametrize(
    ("a_length", "b_length", "lag", "lag_step", "columns", "out_step", "guard"),
    [(1, 1, 0, 1, 3, 1, 0), (35, 35, -34, 1, 72, 1, 0), (48, 32, -16, 16, 5, 3, 1), (255, 255, 0, 1, 4, 2, 1)],
)
@also_small
def test_correlate(firmware, a_length, b_length, lag, lag_step, columns, out_step, guard):
    limit = 2 ** (LIMB - 1)
    for a, b in zip(patterns(2 * a_length, -limit, limit), patterns(2 * b_length, -limit, limit), strict=True):
        expected, re, im = [7] * (2 * out_step * columns), 0, 0
        for column in range(columns):
            for t in range(a_length):
                if 0 <= (s := t - lag - column * lag_step) < b_length:
                    re += a[2 * t] * b[2 * s] - a[2 * t + 1] * b[2 * s + 1]
                    im += a[2 * t] * b[2 * s + 1] + a[2 * t + 1] * b[2 * s]
            if column >= guard:
                at = 2 * (column - guard) * out_step
                expected[at : at + 2] = balanced(re), balanced(im)
            re, im = (re - balanced(re)) >> LIMB, (im - balanced(im)) >> LIMB
        assert correlate(firmware, a, b, lag, lag_step, columns, out_step, guard) == expected


@pytest.mark.parametrize(("width", "rows"), [(8, 0), (8, 3), (16, 2), (32, 1), (64, 3)])
def test_toeplitz(firmware, width, rows):
    size, carries = 3 * width * max(rows, 1), [-(2**40), 2**40, -1, 5, 2**27, -(2**27) - 1]
    for a, b in zip(patterns(size, -(2**27), 2**27), patterns(2 * size, -(2**27), 2**27), strict=True):
        terms = [(3 * (r * width + t), 3 * (2 * r * width + t)) for r in range(rows) for t in range(width)]
        shared, re, im = ([sum(a[i + p] * b[j + 3 * k + p] for i, j in terms) for k in range(3)] for p in range(3))
        sums = [sum(parts) for parts in zip(carries, shared * 2, re + im, strict=True)]
        state = InOut(struct.pack("<6q", *carries) + bytes(24))
        found = struct.unpack(
            "<6q6i", firmware.call("ntru_toeplitz", state, In(words(a)), In(words(b)), width, rows).outputs[0]
        )
        assert found[:6] == tuple((x - balanced(x)) >> LIMB for x in sums)
        assert found[6::2] + found[7::2] == tuple(map(balanced, sums))


@pytest.mark.parametrize("length", [0, 1, 7, 8, 9, 23, 1024])
@also_small
def test_dot(firmware, length):
    for a in patterns(length, LOWEST, HIGHEST):
        b = a[::-1]
        call = firmware.call("ntru_dot", InOut(struct.pack("<q", -5)), In(words(a)), In(words(b)), length)
        expected = sum(x * y for x, y in zip(a, b, strict=True)) - 5
        assert int.from_bytes(call.outputs[0], "little") == expected % 2**64


@pytest.mark.parametrize("length", [0, 1, 2, 3, 4, 31, 32, 37, 70])
def test_three_dots(firmware, length):
    for b in patterns(length + 2, LOWEST, HIGHEST):
        a, sums = b[:1:-1], (-5, 2**62, 7)
        call = firmware.call("ntru_three_dots", InOut(struct.pack("<3q", *sums)), In(words(a)), In(words(b)), length)
        expected = [sums[k] + sum(x * b[t + k] for t, x in enumerate(a)) for k in range(3)]
        assert list(struct.unpack("<3Q", call.outputs[0])) == [x % 2**64 for x in expected]


@also_small
def test_divsteps_follow_their_definition(firmware):
    rng = Random(2)
    cases = [(1, 0), (-1, -1), (HIGHEST, LOWEST)] + [(rng.getrandbits(31) | 1, rng.getrandbits(31)) for _ in range(20)]
    for (f, g), zeta in zip(cases, [-1, 300, 0, -20000, 5, 27] * 4, strict=False):
        call = firmware.call("ntru_divsteps", Out(16), zeta, In(words([f, g])))
        ff, fg, gf, gg = values_of("i", call.outputs[0])
        delta, x, y = -zeta - 0.5, f, g
        for _ in range(LIMB):
            delta, x, y = (1 - delta, y, (y - x) // 2) if delta > 0 and y % 2 else (1 + delta, x, (y + y % 2 * x) // 2)
        assert (call.value, ff * f + fg * g, gf * f + gg * g) == (-delta - 0.5, x << LIMB, y << LIMB)
        assert max(abs(ff) + abs(fg), abs(gf) + abs(gg)) <= 2**LIMB


@pytest.mark.parametrize("length", [1, 2, 3, 5, 8, 9, 20])
@pytest.mark.parametrize("matrix", [(2**28, 0, 0, 1), (-(2**27), 2**27, 12345, -(2**28) + 12345)])
@also_small
def test_combine(firmware, length, matrix):
    def value(limbs):
        return sum(limb >> 2 << LIMB * j for j, limb in enumerate(limbs[:-1])) + (limbs[-1] << LIMB * (len(limbs) - 1))

    tops = patterns(2, LOWEST + 16, HIGHEST - 16)
    for lower, top in zip(patterns(2 * length - 2, -(2**LIMB), 2**LIMB), tops, strict=True):
        limbs = [limb << 2 for limb in lower] + top
        call = firmware.call("ntru_combine", Out(8 * length + 8), In(words(limbs)), length, In(words(matrix)))
        out, (f, g) = values_of("i", call.outputs[0]), (value(limbs[::2]), value(limbs[1::2]))
        assert (value(out[::2]), value(out[1::2])) == (matrix[0] * f + matrix[1] * g, matrix[2] * f + matrix[3] * g)
        assert all(limb in range(0, 4 << LIMB, 4) for limb in out[:-2])


def test_twins_agree_even_where_values_wrap(target):
    def results(firmware):
        yield [divide(firmware, *case) for case in [*divisions(), *OUT_OF_RANGE]]
        for a in patterns(600, LOWEST, HIGHEST):
            yield correlate(firmware, a, a[::-1], -3, 2, 5, 1, 0)

    expected = list(results(target("ntrugen", "ref")))
    assert list(results(target("ntrugen", "m4"))) == expected
    assert list(results(target("ntru", "small"))) == expected
