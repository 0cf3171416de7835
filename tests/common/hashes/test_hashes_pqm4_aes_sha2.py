"""Every function of the aes.h, aes-publicinputs.h and sha2.h that outside implementations get."""

import hashlib
import random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from m4kem.calls import In, InOut, Out

AES_CONTEXT_BYTES = {"": 480, "_publicinputs": 240}
MESSAGE = random.Random(0).randbytes(500)


@pytest.fixture(params=[("m4", "qemu"), ("ref", "host")], ids="-".join)
def run(request, target):
    pqm4 = target("pqm4", *request.param)
    return lambda *call: pqm4.call(*call).outputs


@pytest.mark.parametrize("suffix", ["", "_publicinputs"])
@pytest.mark.parametrize("bits", [128, 192, 256])
def test_aes(run, bits, suffix):
    rng = random.Random(bits)
    key, nonce = rng.randbytes(bits // 8), rng.randbytes(12)

    (context,) = run(f"aes{bits}_ecb_keyexp{suffix}", Out(AES_CONTEXT_BYTES[suffix]), In(key, 1))
    expected = Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(MESSAGE[:80])
    for blocks in range(6):
        size = 16 * blocks
        (result,) = run(f"aes{bits}_ecb{suffix}", Out(size, blocks), In(MESSAGE[:size], 3), blocks, In(context))
        assert result == expected[:size]

    (context,) = run(f"aes{bits}_ctr_keyexp{suffix}", Out(AES_CONTEXT_BYTES[suffix]), In(key))
    expected = Cipher(algorithms.AES(key), modes.CTR(nonce + bytes(4))).encryptor().update(bytes(4200))
    for size in (0, 1, 16, 31, 32, 33, 64, 4200):
        assert run(f"aes{bits}_ctr{suffix}", Out(size, 1), size, In(nonce, 2), In(context))[0] == expected[:size]
    assert run(f"aes{bits}_ctx_release{suffix}", InOut(context))[0] == bytes(AES_CONTEXT_BYTES[suffix])


@pytest.mark.parametrize(("name", "size"), [("sha224", 40), ("sha256", 40), ("sha384", 72), ("sha512", 72)])
def test_sha2(run, name, size):
    reference = hashlib.new(name, MESSAGE)
    out = Out(reference.digest_size, 1)
    assert run(name, out, In(MESSAGE), len(MESSAGE))[0] == reference.digest()

    (state,), rest = run(f"{name}_inc_init", Out(size)), MESSAGE
    for blocks in (0, 2, 1):
        piece, rest = rest[: blocks * reference.block_size], rest[blocks * reference.block_size :]
        (state,) = run(f"{name}_inc_blocks", InOut(state), In(piece, 3), blocks)
    (copy,) = run(f"{name}_inc_ctx_clone", Out(size), In(state))
    assert run(f"{name}_inc_ctx_release", InOut(state))[0] == bytes(size)
    digest, copy = run(f"{name}_inc_finalize", out, InOut(copy), In(rest), len(rest))
    assert (digest, copy) == (reference.digest(), bytes(size))


def test_the_seed_expander(run):
    seed, diversifier = MESSAGE[:32], MESSAGE[32:40]
    block = diversifier + (100).to_bytes(4, "big") + bytes(4)
    expected = Cipher(algorithms.AES(seed), modes.CTR(block)).encryptor().update(bytes(99))
    (state,), found = run("seedexpander_init", Out(80), In(seed), In(diversifier), 100), b""
    for size in (5, 11, 0, 50, 33):
        state, piece = run("seedexpander", InOut(state), Out(size), size)
        found += piece
    assert found == expected
    assert run("seedexpander", InOut(state), InOut(b"x"), 1) == [state, b"x"]  # beyond the limit
