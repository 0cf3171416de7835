"""The bit-sliced kernels and their keystream, and the table cipher that only public keys reach."""

from collections.abc import Iterator

from m4kem.calls import Call, In, Out
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Draw, Probe, Subject, outputs_and_value

_PUBLIC = "the table AES expands public seeds only"
_LONG = 257 * 16 + 5  # past the block at which the counter's last byte wraps


def probes(subject: Subject) -> Iterator[Probe]:
    most, pair = macros("aes", "AES256_ROUNDS", "AES_PAIR_BYTES", header="aes/kernels.h")
    size = 32 * (most + 1)

    def key(draw: Draw, rounds: int = most) -> In:
        return In(subject.output("aes_slice_key", draw.in_place(size), rounds), secret=True)

    def encrypts(call: Call) -> bytes:
        return subject.output("aes_encrypt_pair", In(call.outputs[0]), Out(pair), In(bytes(pair)), most)

    def encryption(rounds: int) -> Probe:
        return Probe(
            "aes_encrypt_pair", lambda d: [key(d, rounds), Out(pair), d.secret(pair), rounds], case=f"{rounds}-rounds"
        )

    yield Probe("aes_expand_key", lambda d: [Out(size), d.secret(32)], result=encrypts)
    yield Probe("aes_slice_key", lambda d: [d.in_place(size), most], result=encrypts)
    yield Probe("aes_sub_word", lambda d: d.values(1, 0, 2**32 - 1), result=outputs_and_value)
    yield Probe("aes_counter_pairs", lambda d: [key(d), Out(16 * pair), 0, 16], case=f"{16 * pair}B")
    yield from map(encryption, (10, 12, most))
    yield Probe("aes_keystream", lambda d: [Out(1024), 1024, d.secret(32)], case="1024B")
    yield Probe("aes_keystream", lambda d: [Out(45, 1), 45, In(d.bytes(32), 1, secret=True)], timed=False)
    yield Probe("aes_keystream", lambda d: [Out(_LONG), _LONG, d.secret(32)], timed=False)
    yield Probe("aes_public_expand_key", lambda d: [Out(240), In(d.bytes(32))], public=_PUBLIC)
    blocks = "aes_public_counter_blocks"
    yield Probe(blocks, lambda d: [In(d.bytes(240)), Out(512), 0, 32], public=_PUBLIC, case="512B")
    yield Probe(blocks, lambda d: [In(d.bytes(240)), Out(64), 254, 4], public=_PUBLIC, timed=False)
