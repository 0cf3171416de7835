"""Rounding, encodings and message codes against their definitions, bit by bit."""

from random import Random

import pytest
from smaugt_support import POLY_BYTES, SETS, N, as_sum, bit, encoding, fields, integers, ternary, times_one

from m4kem.calls import In, InOut, Out

pytestmark = pytest.mark.parametrize("impl", ["ref", "m4"])


MISROUNDED = {  # as the authors' 90s program does
    ("smaugt-90s-192", "u"): lambda x: 2 * ((x + 4) // 8),
    ("smaugt-90s-256", "u"): lambda x: 2 * ((x + 4) // 8),
    ("smaugt-90s-192", "v"): lambda x: (x + 4) // 128,
    ("smaugt-90s-256", "v"): lambda x: 2 * ((x + 16) // 32),
}


@pytest.mark.parametrize("name", SETS)
def test_every_residue_rounds_and_encodes(target, name, impl):
    s, t, rng = SETS[name], target(name, impl), Random(name)
    q = 2**s.log_q
    inputs, size = rng.sample(range(q), q), 16 if "timer" in name else 32
    for kind, width in (("b", s.log_q), ("u", s.log_p), ("v", s.log_v)):
        for part in range(q // N):
            values, step, more = inputs[N * part :][:N], q >> width, []
            given = values
            if kind == "b":  # this stream gives no error
                given, more = [-x for x in values], [In(bytes(320))]
            if kind == "v":
                message, mark = rng.randbytes(size), q // 2 - (size == 16)
                given = [x - mark * bit(message, n % (8 * size)) for n, x in enumerate(values)]
                more = [In(message, offset=part)]
            wrongly = MISROUNDED.get((name, kind))
            rounded = [(wrongly(x) if wrongly else (x + step // 2) // step) % 2**width for x in values]
            data = t.call(f"encode_{kind}", Out(32 * width, part), InOut(as_sum(t, s, given)), *more).outputs[0]
            assert data == encoding(s, rounded, width)
            if kind != "v":
                function = "decode_q_factor" if kind == "b" else "decode_p_factor"
                decoded = times_one(t, t.call(function, Out(POLY_BYTES), In(data, offset=part)).outputs[0])
                assert integers(s, t.call("transform_inverse", InOut(decoded), 0).outputs[0]) == rounded


@pytest.mark.parametrize(("name", "meaning"), [("smaugt-128", [1, 0, -1, -2]), ("smaugt-v4-128", [0, 1, -1, -1])])
def test_the_secret_key_codes_and_the_spare_one(target, name, meaning, impl):
    codes = Random(name).choices(range(4), k=N)
    call = target(name, impl).call("decode_secret", Out(N // 4), In(fields(codes, 2), offset=1))
    assert ternary(call.outputs[0]) == [meaning[code] for code in codes]


def recover(t, s, noisy, size, rng):
    """Split each value into a product and a v, and return the message bits."""
    v = rng.choices(range(2**s.log_v), k=N)
    product = [g - (x << s.log_p - s.log_v) + (rng.randrange(4) << s.log_p) for g, x in zip(noisy, v, strict=True)]
    pair, encoded = InOut(as_sum(t, s, product) + bytes(POLY_BYTES)), In(encoding(s, v, s.log_v), rng.randrange(4))
    message = t.call("decode_message", Out(size), pair, encoded).outputs[0]
    return [bit(message, n) for n in range(8 * size)]


@pytest.mark.parametrize("name", ["smaugt-128", "smaugt-192", "smaugt-256", "smaugt-v4-256"])
def test_a_message_bit_is_one_in_the_middle_half(target, name, impl):
    s, rng = SETS[name], Random(name)
    p = 2**s.log_p
    inputs = rng.sample(range(p), p)
    for start in range(0, p, N):
        noisy = inputs[start:][:N]
        assert recover(target(name, impl), s, noisy, 32, rng) == [p // 4 <= g < 3 * p // 4 for g in noisy]


def test_d2_decides_each_side_of_its_border_and_every_tie(target, impl):
    t, rng = target("timer", impl), Random(1)
    near = [(x, y) for x in range(256) for y in range(256) if 126 <= abs(x - 128) + abs(y - 128) <= 130]
    pairs = near + [(rng.randrange(256), rng.randrange(256)) for _ in range(-len(near) % 128 + 1024)]
    for start in range(0, len(pairs), 128):
        xs, ys = zip(*pairs[start:][:128], strict=True)
        expected = [abs(x - 128) + abs(y - 128) < 128 + (max(x, y) < 128) for x, y in zip(xs, ys, strict=True)]
        assert recover(t, SETS["timer"], xs + ys, 16, rng) == expected
