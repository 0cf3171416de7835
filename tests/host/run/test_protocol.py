"""The framing, at both ends."""

import struct

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from hypothesis import given, settings
from hypothesis import strategies as st

from m4kem.build import Config, build_image
from m4kem.calls import Out
from m4kem.errors import TargetError
from m4kem.run import emulator, protocol
from m4kem.run.link import Link
from m4kem.run.protocol import Decoder, Frame, encode

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)
awkward = st.lists(st.sampled_from(b"\xc0\xdb\xdc\xdd\x00")).map(bytes)
frames = st.builds(Frame, st.integers(0, 255), st.integers(0, 255), st.binary() | awkward)


@quick
@given(st.lists(frames), st.binary(), st.integers(1, 50))
def test_frames_arrive_whole_after_any_noise_and_in_any_pieces(sent, noise, size):
    stream, decoder = noise + b"".join(map(encode, sent)), Decoder()
    found = [frame for at in range(0, len(stream), size) for frame in decoder.feed(stream[at : at + size])]
    assert [frame for frame in found if frame] == sent


@quick
@given(frames, st.data())
def test_a_changed_byte_never_gives_another_frame(frame, data):
    stream = bytearray(encode(frame))
    stream[data.draw(st.integers(0, len(stream) - 1))] ^= data.draw(st.integers(1, 255))
    assert set(Decoder().feed(bytes(stream))) <= {None, frame}


@pytest.fixture
def line():
    with emulator.launch(build_image(Config(), "sha3", "ref")) as line:
        yield line


def _exchange(line, data):
    line.send(data)
    decoder, found = Decoder(), []
    while not found:
        received = line.receive(60)
        assert received
        found = decoder.feed(received)
    return found[0]


def test_the_firmware_refuses_damage_and_addresses_outside_the_arena(line):
    outside = encode(Frame(protocol.READ, 2, struct.pack("<II", 0, 4)))
    assert _exchange(line, b"").kind == protocol.BOOTED
    assert _exchange(line, outside).kind == protocol.BOOTED
    assert protocol.Hello.parse(_exchange(line, encode(Frame(protocol.HELLO, 1))).payload).board == "qemu"
    assert _exchange(line, outside).kind == protocol.REFUSED
    assert _exchange(line, encode(Frame(protocol.HELLO, 1)).replace(b"H", b"J")).kind == protocol.DAMAGED
    assert _exchange(line, b"\xc0" + b"x" * 3000 + b"\xc0").kind == protocol.DAMAGED


def test_another_image_is_refused(line):
    with pytest.raises(TargetError, match=r"not sha3-m4\.elf"):
        Link(line, build_image(Config(opt="size"), "sha3", "m4"), 60)


def test_the_generator_is_nists(target):
    def blocks(state, count):
        start = (int.from_bytes(state[32:], "big") + 1).to_bytes(16, "big")
        return Cipher(algorithms.AES(state[:32]), modes.CTR(start)).encryptor().update(bytes(16 * count))

    firmware, seed = target("sha3", "ref"), bytes(range(100, 148))
    firmware.seed(seed)
    state = bytes(a ^ b for a, b in zip(blocks(bytes(48), 3), seed, strict=True))
    for size in (1, 16, 33, 5000):
        stream = blocks(state, -(-size // 16) + 3)
        assert firmware.call("randombytes", Out(size), size).outputs == [stream[:size]]
        state = stream[-48:]
