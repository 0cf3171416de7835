"""SHA-256 and SHA-512, in both back ends, against hashlib."""

import hashlib
import random

import pytest

from m4kem.calls import In, InOut, Out

HASHES = [(256, 64, 104), (512, 128, 200)]  # bits, block bytes, context bytes


@pytest.fixture(params=[("ref", "qemu"), ("m4", "qemu"), ("ref", "host")], ids="-".join)
def sha2(request, target):
    return target("sha2", *request.param)


def digest(bits, message):
    return hashlib.new(f"sha{bits}", message).digest()


@pytest.mark.parametrize(("bits", "block", "_"), HASHES)
def test_every_length_and_alignment(sha2, bits, block, _):
    rng = random.Random(bits)
    messages = [rng.randbytes(length) for length in [*range(2 * block + 2), 1729]]
    for message in [*messages, bytes(3 * block), b"\xff" * 3 * block]:
        out, data = Out(bits // 8, rng.randrange(8)), In(message, rng.randrange(8))
        assert sha2.call(f"sha2_{bits}", out, data, len(message)).outputs[0] == digest(bits, message), len(message)


@pytest.mark.parametrize(("bits", "block", "size"), HASHES)
def test_every_split_and_the_wipe(sha2, bits, block, size):
    rng = random.Random(bits)
    (start,) = sha2.call(f"sha2_{bits}_init", Out(size)).outputs
    for first in range(block + 1):
        second = (0, max(block - first - 1, 0), block - first, block - first + 1, 3 * block)[first % 5]
        pieces, context = [rng.randbytes(length) for length in (first, second, rng.randrange(2 * block))], start
        for piece in pieces:
            (context,) = sha2.call(f"sha2_{bits}_update", InOut(context), In(piece, first % 4), len(piece)).outputs
        context, result = sha2.call(f"sha2_{bits}_final", InOut(context), Out(bits // 8)).outputs
        assert (result, context) == (digest(bits, b"".join(pieces)), bytes(size)), first


@pytest.mark.parametrize(("count", "offset"), [(1, 0), (2, 1), (3, 2), (62, 3)])
def test_chain(sha2, count, offset):
    links = [random.Random(count).randbytes(32)]
    for _ in range(count):
        links.append(digest(256, links[-1]))
    (chain,) = sha2.call("sha2_256_chain", Out(32 * count, offset), count, In(links[0], 3 - offset)).outputs
    assert chain == b"".join(links[1:])
