"""Every function of the fips202.h that outside implementations get."""

import hashlib
import random

import pytest

from m4kem.calls import In, InOut, Out

CONTEXT_BYTES = 216
MESSAGE = random.Random(0).randbytes(400)
SHAKES = [("shake128", 168, hashlib.shake_128), ("shake256", 136, hashlib.shake_256)]


@pytest.fixture(params=[("m4", "qemu"), ("ref", "host")], ids="-".join)
def run(request, target):
    pqm4 = target("pqm4", *request.param)
    return lambda *call: pqm4.call(*call).outputs


def cloned(run, prefix, state):
    assert run(f"{prefix}_ctx_release", InOut(state))[0] == bytes(CONTEXT_BYTES)
    return run(f"{prefix}_ctx_clone", Out(CONTEXT_BYTES), In(state))[0]


def absorbed_in_pieces(run, name):
    (state,) = run(f"{name}_inc_init", Out(CONTEXT_BYTES))
    for piece in (MESSAGE[:1], MESSAGE[1:203], MESSAGE[203:]):
        (state,) = run(f"{name}_inc_absorb", InOut(state), In(piece, 1), len(piece))
    return cloned(run, f"{name}_inc", state)


@pytest.mark.parametrize(("name", "rate", "reference"), SHAKES)
def test_shake(run, name, rate, reference):
    expected = reference(MESSAGE).digest(3 * rate)
    assert run(name, Out(301), 301, In(MESSAGE), len(MESSAGE))[0] == expected[:301]

    (state,) = run(f"{name}_absorb", Out(CONTEXT_BYTES), In(MESSAGE), len(MESSAGE))
    first, state = run(f"{name}_squeezeblocks", Out(rate), 1, InOut(state))
    rest, _ = run(f"{name}_squeezeblocks", Out(2 * rate, 3), 2, InOut(cloned(run, name, state)))
    assert first + rest == expected

    (state,) = run(f"{name}_inc_finalize", InOut(absorbed_in_pieces(run, name)))
    first, state = run(f"{name}_inc_squeeze", Out(3), 3, InOut(state))
    rest, _ = run(f"{name}_inc_squeeze", Out(300), 300, InOut(state))
    assert first + rest == expected[:303]


@pytest.mark.parametrize("name", ["sha3_256", "sha3_384", "sha3_512"])
def test_sha3(run, name):
    expected = hashlib.new(name, MESSAGE).digest()
    assert run(name, Out(len(expected)), In(MESSAGE), len(MESSAGE))[0] == expected
    digest, state = run(f"{name}_inc_finalize", Out(len(expected)), InOut(absorbed_in_pieces(run, name)))
    assert (digest, state) == (expected, bytes(CONTEXT_BYTES))


@pytest.mark.parametrize(
    ("name", "rate", "expected"),
    [  # from PyCryptodome's cSHAKE, of bytes 0 to 199 with the customisation 34 12
        ("cshake128_simple", 168, "0ce956de10160d07da37b53afb03cde2ca08d30e991b45560786766f79c1eb1a"),
        ("cshake256_simple", 136, "11041579db4dff7e77c7010865f0bd239146aa898aeb5039b1673734d8ba2198"),
    ],
)
def test_cshake(run, name, rate, expected):
    message = In(bytes(range(200)))
    (stream,) = run(name, Out(2 * rate), 2 * rate, 0x1234, message, 200)
    assert stream[:32].hex() == expected
    (state,) = run(f"{name}_absorb", Out(CONTEXT_BYTES), 0x1234, message, 200)
    assert run(f"{name}_squeezeblocks", Out(2 * rate), 2, InOut(state))[0] == stream


@pytest.mark.parametrize(
    ("bits", "expected"),
    [  # samples 1 and 3 of NIST's examples for SP 800-185
        (128, "c1c36925b6409a04f1b504fcbca9d82b4017277cb5ed2b2065fc1d3814d5aaf5"),
        (256, "d008828e2b80ac9d2218ffee1d070c48b8e4c87bff32c9699d5b6896eee0edd1"),
    ],
)
def test_cshake_with_a_customisation_string(run, bits, expected):
    custom = b"Email Signature"
    (found,) = run(f"cshake{bits}", Out(32), 32, In(b""), 0, In(custom), len(custom), In(bytes(range(4))), 4)
    assert found.hex() == expected


def test_the_bare_permutation_makes_shake(run):
    block, state = bytes(range(100)) + b"\x1f" + bytes(66) + b"\x80", bytes(200)
    for start, stop in ((0, 3), (3, 21), (21, 24), (24, 168)):
        (state,) = run("KeccakF1600_StateXORBytes", InOut(state), In(block[start:stop], 1), start, stop - start)
    (state,) = run("KeccakF1600_StatePermute", InOut(state))
    for start, stop in ((0, 168), (5, 7), (13, 42)):
        (found,) = run("KeccakF1600_StateExtractBytes", In(state), Out(stop - start, 3), start, stop - start)
        assert found == hashlib.shake_128(bytes(range(100))).digest(168)[start:stop]
