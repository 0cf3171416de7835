"""The BCH code, which known answers hardly touch."""

import functools
import struct

import lac_model as model
import pytest

from m4kem.calls import In, InOut, Out

DECODERS = ["bch_correct", "bch_decode"]
POWER = list(functools.reduce(lambda powers, _: [*powers, model.field_product(powers[-1], 2)], range(510), [1]))


def flipped(word, exponents):
    return (int.from_bytes(word, "big") ^ sum(1 << e for e in exponents)).to_bytes(len(word), "big")


def check_corrected(lac, decoder, word, exponents):
    received = flipped(word, exponents)
    call = lac.call(decoder, InOut(received, offset=len(exponents) % 4))
    assert call.outputs[0] == word[:32] + received[32:], exponents
    return call


def test_encoding_appends_the_remainder(lac, p, rng):
    single_bits = [(1 << bit).to_bytes(32, "big") for bit in (0, 7, 8, 31, 32, 255)]
    for message in [bytes(32), b"\xff" * 32, *single_bits, *(rng.randbytes(32) for _ in range(8))]:
        call = lac.call("bch_encode", InOut(message + rng.randbytes(p.parity_bytes), offset=1))
        assert call.outputs[0] == model.codeword(p, message)


@pytest.mark.parametrize("decoder", DECODERS)
def test_every_weight_is_corrected_in_the_same_cycles(target, p, impl, rng, decoder):
    lac = target(p.name, impl, cycles=True)
    cycles = set()
    for weight in range(p.t + 1):
        for _ in range(8):
            word = model.codeword(p, rng.randbytes(32))
            call = lac.call(decoder, InOut(flipped(word, rng.sample(range(8 * p.word_bytes), weight))))
            assert call.outputs[0][:32] == word[:32], weight
            cycles.add(call.cycles)
    cycles.add(lac.call(decoder, InOut(rng.randbytes(p.word_bytes))).cycles)
    assert len(cycles) == 1 and None not in cycles


@pytest.mark.parametrize("decoder", DECODERS)
def test_every_position_is_corrected_in_a_burst_of_t(lac, p, rng, decoder):
    length = 8 * p.word_bytes
    word = model.codeword(p, rng.randbytes(32))
    for start in range(0, length, p.t):
        check_corrected(lac, decoder, word, [e % length for e in range(start, start + p.t)])


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("step", [0, 1])
def test_a_discrepancy_that_vanishes_early(lac, p, rng, decoder, step):
    """S1 = 0, or S3 = S1^3: the locator then grows by more than one at a later step."""
    found = 0
    while found < 6:
        exponents = rng.sample(range(8 * p.word_bytes), p.t - found % 3 * 2)
        s1, s3 = (functools.reduce(int.__xor__, (POWER[e * j % 511] for e in exponents)) for j in (1, 3))
        if (s1, s3 ^ model.field_product(s1, model.field_product(s1, s1)))[step] == 0:
            check_corrected(lac, decoder, model.codeword(p, rng.randbytes(32)), exponents)
            found += 1


def test_an_undecodable_word_stays_as_it_is(lac, p, rng):
    length = 8 * p.word_bytes
    word = model.codeword(p, rng.randbytes(32))
    received = [flipped(word, rng.sample(range(length), weight)) for weight in [p.t + 1, p.t + 2, 3 * p.t] * 4]
    # These are within t of a codeword of the full-length code, by way of a bit that the shortening removed.
    for outside in (length, length + 1, 510):
        parity = model.remainder(1 << outside, model.GENERATORS[p.t])
        stand_in = [e for e in range(9 * p.t) if parity >> e & 1]
        received.append(flipped(word, stand_in + rng.sample(range(9 * p.t, length), p.t - 1)))
    for each in received:
        assert lac.call("bch_decode", InOut(each)).outputs[0] == each


def sliced(lanes):
    return struct.pack("<9I", *(sum((x >> b & 1) << lane for lane, x in enumerate(lanes)) for b in range(9)))


def test_field_kernels(lac, rng):
    for x in ([511] * 32, rng.sample(range(512), 32)):
        assert [lac.call("gf_lane", In(sliced(x)), lane).value for lane in range(32)] == x
        for factor in (0, 511, *(1 << b for b in range(9)), rng.randrange(512)):
            call = lac.call("gf_scale", Out(36), In(sliced(x)), factor)
            assert call.outputs[0] == sliced([model.field_product(each, factor) for each in x])
