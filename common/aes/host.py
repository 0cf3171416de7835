"""The keystream under a secret key, and the table cipher that only public keys reach."""

from collections.abc import Iterator

from m4kem.calls import In, Out
from m4kem.kinds.probe import Probe, Subject

_PUBLIC = "the table AES expands public seeds only"
_LONG = 257 * 16 + 5  # past the block at which the counter's last byte wraps


def _pair(rounds: int) -> Probe:
    return Probe(
        "aes_encrypt_pair", lambda d: [In(d.bytes(480), secret=True), Out(32), In(d.bytes(32), secret=True), rounds]
    )


def probes(subject: Subject) -> Iterator[Probe]:
    yield Probe("aes_keystream", lambda d: [Out(45, 1), 45, In(d.bytes(32), 1, secret=True)])
    yield Probe("aes_keystream", lambda d: [Out(_LONG), _LONG, In(d.bytes(32), secret=True)])
    yield from map(_pair, (10, 12, 14))
    yield Probe("aes_sub_word", lambda d: [int.from_bytes(d.bytes(4), "little")])
    yield Probe("aes_public_expand_key", lambda d: [Out(240), In(d.bytes(32))], public=_PUBLIC)
    yield Probe("aes_public_counter_blocks", lambda d: [In(d.bytes(240)), Out(64), 254, 4], public=_PUBLIC)
