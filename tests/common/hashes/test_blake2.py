"""BLAKE2s and BLAKE2b against hashlib."""

import hashlib
import struct
from random import Random

import pytest

from m4kem.calls import In, Out

HASHES = [("blake2s", 32, 64), ("blake2b", 64, 128)]


@pytest.fixture(params=[("m4", "qemu"), ("small", "qemu"), ("ref", "qemu"), ("ref", "host")], ids="-".join)
def library(request, target):
    return target("blake2", *request.param)


def expand(name, seed, label, length):
    blocks = (hashlib.new(name, struct.pack("<QQ", label, j) + seed).digest() for j in range(length // 32 + 1))
    return b"".join(blocks)[:length]


@pytest.mark.parametrize(("name", "digest", "block"), HASHES)
def test_hash_at_block_edges_and_every_alignment(library, name, digest, block):
    rng = Random(1)
    lengths = [0, 1, 3, *(blocks * block + extra for blocks in (1, 2, 9) for extra in (-1, 0, 1))]
    for length in lengths:
        for offset, size in enumerate((digest, 1, 10, digest - 1)):
            message = b"\xff" * length if offset == 1 else rng.randbytes(length)
            call = library.call(f"{name}_hash", Out(size, 3 - offset), size, In(message, offset), length)
            assert call.outputs[0] == getattr(hashlib, name)(message, digest_size=size).digest()


@pytest.mark.parametrize(("name", "digest", "block"), HASHES)
def test_expansion(library, name, digest, block):
    rng = Random(2)
    for length in (0, 32, 64, 96, 128, 9 * digest + 32):
        for offset, (seed_bytes, label) in enumerate(((32, 0), (0, 1), (10, 0x73090101), (16, 0xFFFFFFFF))):
            seed = rng.randbytes(seed_bytes)
            call = library.call(f"{name}_expand", Out(length, offset), length, In(seed, 3 - offset), seed_bytes, label)
            assert call.outputs[0] == expand(name, seed, label, length)


def test_block_numbers_go_past_one_byte(library):
    seed = bytes(range(32))
    call = library.call("blake2s_expand_blocks", Out(32 * 258, 1), 258, In(seed), 32, 7, 1)
    assert call.outputs[0] == expand("blake2s", seed, 7, 32 * 258)


@pytest.mark.parametrize("blocks", [1, 4])
def test_labels_count_up(library, blocks):
    seed = bytes(range(32))
    call = library.call("blake2s_expand_blocks", Out(3 * 32 * blocks, 2), blocks, In(seed), 32, 255, 3)
    assert call.outputs[0] == b"".join(expand("blake2s", seed, label, 32 * blocks) for label in (255, 256, 257))
