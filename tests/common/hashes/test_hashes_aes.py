"""The bitsliced and the table AES, in both back ends, against the cryptography package."""

import random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from m4kem.calls import In, InOut, Out

KEY_BYTES, STREAM_BYTES, PUBLIC_KEY_BYTES = 480, 520, 240
KEYS = [bytes(32), b"\xff" * 32, random.Random(0).randbytes(32)]
# Each carry between the counter's bytes, its end, and a value with four different bytes.
COUNTERS = [0, 2**8 - 4, 2**16 - 4, 2**24 - 4, 2**32 - 8, 0x9A3C51E6]


@pytest.fixture(params=[("ref", "qemu"), ("m4", "qemu"), ("ref", "host")], ids="-".join)
def aes(request, target):
    return target("aes", *request.param)


def keystream(key, length, counter=0):
    return Cipher(algorithms.AES(key), modes.CTR(counter.to_bytes(16, "big"))).encryptor().update(bytes(length))


def test_every_length_and_alignment(aes):
    rng = random.Random(1)
    for length in [*range(100), 1024, 4200]:
        key = rng.randbytes(32)
        (stream,) = aes.call("aes_keystream", Out(length, rng.randrange(8)), length, In(key, length % 4)).outputs
        assert stream == keystream(key, length), length


def test_reads_from_every_place_in_a_pair_and_the_wipe(aes):
    (state,), stream = aes.call("aes_stream_init", Out(STREAM_BYTES), In(KEYS[2])).outputs, b""
    for start in range(32):
        for size in (0, 31 - start, 32 - start, 33 - start, 96):
            for length in ((start - len(stream)) % 32, size):
                state, piece = aes.call("aes_stream_read", InOut(state), Out(length, start % 4), length).outputs
                stream += piece
    assert stream == keystream(KEYS[2], len(stream))
    assert aes.call("aes_stream_wipe", InOut(state)).outputs[0] == bytes(STREAM_BYTES)


@pytest.mark.parametrize("key", KEYS, ids=["zeros", "ones", "random"])
def test_bitsliced_counters(aes, key):
    (expanded,) = aes.call("aes_expand_key", Out(KEY_BYTES), In(key)).outputs
    for counter in COUNTERS:
        (stream,) = aes.call("aes_counter_pairs", In(expanded), Out(128), counter, 4).outputs
        assert stream == keystream(key, 128, counter), counter


@pytest.mark.parametrize("key", KEYS, ids=["zeros", "ones", "random"])
def test_table_counters(aes, key):
    (expanded,) = aes.call("aes_public_expand_key", Out(PUBLIC_KEY_BYTES), In(key, 1)).outputs
    for counter, blocks in [*((counter, 8) for counter in COUNTERS), (255, 1), (256, 1), (3, 515)]:
        out = Out(16 * blocks, counter % 7)
        (stream,) = aes.call("aes_public_counter_blocks", In(expanded), out, counter, blocks).outputs
        assert stream == keystream(key, 16 * blocks, counter), counter


def test_sbox_circuit_on_every_byte(aes):
    def multiply(a, b):
        product = 0
        for bit in range(8):
            product ^= a * (b >> bit & 1)
            a = a << 1 ^ 0x11B * (a >> 7)
        return product

    def sbox(x):  # FIPS 197, section 5.1.1
        inverse = next((y for y in range(256) if multiply(x, y) == 1), 0)
        spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
        return (spread ^ spread >> 8 ^ 0x63) & 0xFF

    for first in range(64):
        word = bytes(range(first, 256, 64))
        result = aes.call("aes_sub_word", int.from_bytes(word, "little")).value
        assert result.to_bytes(4, "little", signed=True) == bytes(map(sbox, word))
