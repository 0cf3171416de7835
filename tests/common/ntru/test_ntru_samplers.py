"""The random stream and the samplers of the key pair generators."""

import math
import struct
from bisect import bisect_left

import pytest

from common.ntrugen.families import SETS, expand_seed
from m4kem.calls import In, InOut, Out
from m4kem.kinds.keypair.generator import GaveUp, Generator

# The deviation and the largest size of a sample.
GAUSSIANS = {
    "bat-128-256": (0.5946035575, 2),
    "bat-257-512": (0.5957637607, 2),
    "bat-769-1024": (0.6594341576, 3),
    **{f"falcon-{n}": (1.17 * math.sqrt(12289 / (2 * n)), k) for n, k in ((256, 24), (512, 17), (1024, 12))},
}


def chacha8_block(key, counter):
    start = [*struct.unpack("<12I", b"expand 32-byte k" + key), counter % 2**32, counter >> 32, 0, 0]
    x = list(start)
    for step in [0, 1] * 4:
        for i in range(4):
            a, b, c, d = (4 * row + (i + step * row) % 4 for row in range(4))
            for p, q, r, count in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
                x[p] = (x[p] + x[q]) % 2**32
                x[r] = ((x[r] ^ x[p]) << count | (x[r] ^ x[p]) >> (32 - count)) % 2**32
    return struct.pack("<16I", *((a + b) % 2**32 for a, b in zip(x, start, strict=True)))


def test_chacha8(firmware):
    assert chacha8_block(bytes(32), 0).hex().startswith("3e00ef2f895f40d67f5bb8e81f09a5a1")  # the well-known stream
    key, first = bytes(range(200, 232)), 2**32 - 2
    call = firmware.call("ntrugen_chacha8", Out(4 * 64), 4, InOut(key + struct.pack("<Q", first)))
    assert call.outputs[0] == b"".join(chacha8_block(key, first + i) for i in range(4))
    assert call.outputs[1] == key + struct.pack("<Q", first + 4)


def thresholds(sigma, largest):
    weights = {x: math.exp(-(x**2) / (2 * sigma**2)) for x in range(-80, 81)}
    total = sum(weights.values())
    return [round(65535 * sum(w for x, w in weights.items() if x <= j) / total) for j in range(-largest, largest)]


def test_thresholds_are_the_published_ones():
    assert thresholds(*GAUSSIANS["bat-128-256"]) == [153, 10823, 54712, 65382]
    assert thresholds(*GAUSSIANS["falcon-1024"])[:4] == [2, 8, 28, 94]


@pytest.mark.parametrize("name", GAUSSIANS)
@pytest.mark.parametrize("offset", [0, 1])
def test_gaussian_on_both_sides_of_every_threshold(firmware, name, offset):
    limits = thresholds(*GAUSSIANS[name])
    values = [0, 1, 32767, 32768, 32769, 65535, *(t + step for t in limits for step in (-1, 0, 1))]
    values = ([32768] * offset + [limits[-1]] * offset + values + [32768] * 256)[:256]
    table = firmware.image.symbol(SETS[name].symbol("ntrugen_gaussian")).address
    parity = firmware.call("ntrugen_gaussian_parity", InOut(struct.pack("<256H512x", *values)), 256, table)
    call = firmware.call("ntrugen_gaussian", Out(256, offset), In(parity.outputs[0]), 256, table)
    expected = [bisect_left(limits, value) - len(limits) // 2 for value in values]
    assert list(struct.unpack("256b", call.outputs[0])) == expected
    assert parity.value == sum(expected) % 2


@pytest.mark.parametrize("f", [[-128] * 1024, [127] * 16, list(range(-128, 128))])
def test_squared_norm(firmware, f):
    call = firmware.call("ntrugen_squared_norm", In(struct.pack(f"{len(f)}b", *f), offset=1), len(f))
    assert call.value == sum(value**2 for value in f)


@pytest.mark.parametrize("name", ["hawk-256", "hawk-512", "hawk-1024"])
def test_hawk_expands_exactly_the_seeds_with_odd_polynomials(firmware, name):
    hawk, parities = SETS[name], set()
    for byte in range(24):
        seed = [byte] * hawk.seed_bytes
        f, g = expand_seed(hawk, seed)
        parities.add((sum(f) % 2, sum(g) % 2))
        if sum(f) % 2 and sum(g) % 2:
            assert Generator(firmware, hawk).expand(seed) == {"f": tuple(f), "g": tuple(g)}
        else:
            with pytest.raises(GaveUp):
                Generator(firmware, hawk).expand(seed)
    assert len(parities) == 4
