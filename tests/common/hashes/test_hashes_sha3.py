"""The sponge and both Keccak back ends against hashlib."""

import hashlib
import random

import pytest

from m4kem.calls import In, InOut, Out

SPONGE_BYTES, STATE_BYTES, RATE_LANES = 216, 200, 21
SHAKE, SHA3 = 0x1F, 0x06
XOFS = {168: hashlib.shake_128, 136: hashlib.shake_256}
DIGESTS = {136: hashlib.sha3_256, 104: hashlib.sha3_384, 72: hashlib.sha3_512}


@pytest.fixture(params=[("ref", "qemu"), ("m4", "qemu"), ("small", "qemu"), ("ref", "host")], ids="-".join)
def sha3(request, target):
    return target("sha3", *request.param)


def one_shot(sha3, message, size, rate, suffix, offsets=(0, 0)):
    out, data = Out(size, offsets[0]), In(message, offsets[1])
    return sha3.call("sponge_hash", out, size, data, len(message), rate, suffix).outputs[0]


def absorbed(sha3, rate, pieces):
    state = sha3.call("sponge_init", Out(SPONGE_BYTES), rate).outputs[0]
    for piece in pieces:
        state = sha3.call("sponge_absorb", InOut(state), In(piece, len(piece) % 4), len(piece)).outputs[0]
    return sha3.call("sponge_finish", InOut(state), SHAKE).outputs[0]


@pytest.mark.parametrize("rate", XOFS)
def test_shake_at_every_length_and_alignment(sha3, rate):
    rng = random.Random(rate)
    for length in [*range(rate + 10), 2 * rate - 1, 2 * rate, 2 * rate + 1, 1729]:
        message, size = rng.randbytes(length), (length + 100) % (rate + 10) + length // rate * rate
        offsets = rng.randrange(8), rng.randrange(8)
        assert one_shot(sha3, message, size, rate, SHAKE, offsets) == XOFS[rate](message).digest(size), length


@pytest.mark.parametrize("rate", DIGESTS)
def test_sha3_round_the_block_ends(sha3, rate):
    for length in (0, 1, rate - 9, rate - 8, rate - 1, rate, rate + 1, 3 * rate - 1, 3 * rate):
        for message in (random.Random(length).randbytes(length), b"\xff" * length):
            expected = DIGESTS[rate](message).digest()
            assert one_shot(sha3, message, len(expected), rate, SHA3) == expected, length


@pytest.mark.parametrize("rate", XOFS)
def test_pieces_of_every_length_from_every_place_in_a_lane(sha3, rate):
    rng = random.Random(rate)
    sizes, total = [], 0
    for start in range(8):
        for size in [*range(18), rate - 1, rate, rate + 9]:
            step = [(start - total) % 8, size]
            sizes, total = sizes + step, total + sum(step)
    pieces = [rng.randbytes(size) for size in sizes]
    state, stream = absorbed(sha3, rate, pieces), b""
    for size in sizes:
        state, piece = sha3.call("sponge_squeeze", InOut(state), Out(size, rng.randrange(8)), size).outputs
        stream += piece
    assert stream == XOFS[rate](b"".join(pieces)).digest(total)


def test_lane_kernels_touch_exactly_their_range(sha3):
    rng = random.Random(1)
    before = rng.randbytes(STATE_BYTES)

    def read(state, first, count):
        return sha3.call("keccak_read_lanes", In(state), first, Out(8 * count, first % 4), count).outputs[0]

    lanes = read(before, 0, RATE_LANES)
    for edge in range(RATE_LANES):
        for first, count in ((0, edge + 1), (edge, 1), (edge, RATE_LANES - edge)):
            start, stop = 8 * first, 8 * (first + count)
            assert read(before, first, count) == lanes[start:stop]
            data = rng.randbytes(8 * count)
            after = sha3.call("keccak_xor_lanes", InOut(before), first, In(data, edge % 4), count).outputs[0]
            change = bytes(start) + data + bytes(len(lanes) - stop)
            assert read(after, 0, RATE_LANES) == bytes(a ^ b for a, b in zip(lanes, change, strict=True))


@pytest.mark.parametrize("blocks", [1, 2, 5])
def test_blocks_are_absorbed_as_their_lanes_would_be(sha3, blocks):
    rng = random.Random(blocks)
    before, data = rng.randbytes(STATE_BYTES), rng.randbytes(136 * blocks)
    state = before
    for at in range(0, len(data), 136):
        state = sha3.call("keccak_xor_lanes", InOut(state), 0, In(data[at : at + 136]), 17).outputs[0]
        state = sha3.call("keccak_permute", InOut(state)).outputs[0]
    for offset in range(4):
        assert sha3.call("keccak_absorb_blocks", InOut(before), In(data, offset), blocks).outputs[0] == state


def test_no_permutation_ahead_of_need(sha3):
    finished = absorbed(sha3, 168, [b"seed"])
    nothing, _ = sha3.call("sponge_squeeze", InOut(finished), Out(0), 0).outputs
    byte, _ = sha3.call("sponge_squeeze", InOut(finished), Out(1), 1).outputs
    block, _ = sha3.call("sponge_squeeze", InOut(finished), Out(168), 168).outputs
    assert nothing == finished
    assert finished[:STATE_BYTES] != byte[:STATE_BYTES] == block[:STATE_BYTES]


def test_wipe_leaves_nothing(sha3):
    assert sha3.call("sponge_wipe", Out(SPONGE_BYTES)).outputs[0] == bytes(SPONGE_BYTES)
