"""The samplers against their definitions, on streams that SHAKE would never give."""

import struct
from random import Random

import pytest
from smaugt_support import SETS, N, as_sum, bit, encoding, ternary

from m4kem.calls import In, InOut, Out

SPARES = 52
RANKS = ["smaugt-128", "smaugt-192", "smaugt-256"]
pytestmark = pytest.mark.parametrize("impl", ["ref", "m4"])


def fixed_weight(words, signs, weight):
    spares, zeros, result = iter(words[N:]), N - weight, []
    for n, x in enumerate(words[:N]):
        while x * (N - n) % 65536 < 65536 % (N - n):
            x = next(spares)
        zero = x * (N - n) // 65536 < zeros
        zeros -= zero
        result.append(0 if zero else 2 * (signs[n // 128 * 16 + n % 16] >> n // 16 % 8 & 1) - 1)
    return result


def sample_secret(t, words, signs, offset=0):
    return t.call("sample_secret", Out(N // 4), InOut(struct.pack(f"<{N + SPARES}H", *words) + signs, offset=offset))


@pytest.mark.parametrize("name", RANKS)
def test_the_secret_has_its_weight_and_takes_spares_in_order(target, name, impl):
    t, rng = target(name, impl), Random(name)
    streams = [[0xFFFF] * (N + SPARES), [200] * (N + SPARES)]  # all non-zeros first, and all last
    for start in range(8):  # between them, every position meets the candidate 0, and some a bad spare too
        words = [0 if n % 8 == start else rng.randrange(65536) for n in range(N + SPARES)]
        streams.append(words)
    for step in (-1, 0):  # candidates just under and on the threshold, at the positions where one exists
        odd = [n for n in range(N) if (N - n) % 2 and (step == 0 or n % 8 == 1)]
        streams.append([0xFFFF] * (N + SPARES))
        for n in odd:
            streams[-1][n] = (65536 % (N - n) + step) * pow(N - n, -1, 65536) % 65536
    for index, words in enumerate(streams):
        signs = rng.randbytes(32)
        call = sample_secret(t, words, signs, index % 4)
        assert call.value == 0
        assert ternary(call.outputs[0]) == fixed_weight(words, signs, SETS[name].weight)
        assert sum(map(abs, ternary(call.outputs[0]))) == SETS[name].weight


def test_the_last_spare_is_used_and_none_beyond(target, impl):
    t, signs = target("smaugt-128", impl), b"\xff" * 32
    words = [0xFFFF, 0] + [0xFFFF] * (N - 2) + [0] * (SPARES - 1)
    call = sample_secret(t, [*words, 77], signs)
    assert (call.value, ternary(call.outputs[0])) == (0, fixed_weight([*words, 77], signs, 70))
    assert sample_secret(t, [*words, 0], signs).value == -1


@pytest.mark.parametrize("name", ["smaugt-128", "smaugt-192", "smaugt-v4-128"])
def test_the_error_for_all_ten_bit_inputs(target, name, impl):
    s, t, rng = SETS[name], target(name, impl), Random(name)
    inputs = rng.sample(range(1024), 1024)
    for part in range(4):
        stream, expected = bytearray(320), []
        before = rng.choices(range(2**s.log_q), k=N)
        for n, x in enumerate(inputs[N * part :][:N]):
            for plane in range(10):
                place = 8 * plane + n // 8 % 8 if s.v4 else 10 * (n // 8 % 8) + plane
                stream[n // 64 * 80 + place] |= (x >> plane & 1) << n % 8
            expected.append(sum(x % 512 >= limit for limit in (191, 438, 505)) * (1 - x // 512 * 2) - before[n])
        call = t.call("encode_b", Out(32 * s.log_q), InOut(as_sum(t, s, before)), In(bytes(stream), offset=part))
        assert call.outputs[0] == encoding(s, [x % 2**s.log_q for x in expected], s.log_q)


@pytest.mark.parametrize("name", RANKS)
def test_the_ephemeral_secret(target, name, impl):
    t, rng, w = target(name, impl), Random(name), SETS[name].cbd_bits
    rule = {
        2: lambda a, b: a - b,
        3: lambda a, b, sign: (a & b) * (1 - 2 * sign),
        4: lambda a, b, c, sign: ((a | b) & c) * (1 - 2 * sign),
    }[w]
    for offset, stream in enumerate([bytes(32 * w), b"\xff" * 32 * w, rng.randbytes(32 * w), rng.randbytes(32 * w)]):
        expected = [rule(*(bit(stream, w * n + i) for i in range(w))) for n in range(N)]
        assert ternary(t.call("sample_ephemeral", Out(N // 4), In(stream, offset=offset)).outputs[0]) == expected
