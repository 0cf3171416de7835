"""The frames between the runner and common/harness/harness.c. Knows nothing of devices."""

import struct
import zlib
from dataclasses import dataclass
from typing import NamedTuple

VERSION = 2
DATA_MAX = 2048  # bytes that one request moves

# Requests; a reply has the kind of its request.
HELLO, SEED, FILL, WRITE, READ, CHECKSUM, MARK, SWEEP, CALL = b"HSFWRKMVC"
# Frames that the firmware sends of its own accord.
BOOTED, STARTED, DAMAGED, REFUSED, FAULT = b"BANEX"

_END, _ESCAPE = b"\xc0", b"\xdb"
_FRAME_MAX = 2 * (DATA_MAX + 16)


class Frame(NamedTuple):
    kind: int
    sequence: int
    payload: bytes = b""


def encode(frame: Frame) -> bytes:
    body = bytes([frame.kind, frame.sequence]) + frame.payload
    body += zlib.crc32(body).to_bytes(4, "little")
    return _END + body.replace(_ESCAPE, b"\xdb\xdd").replace(_END, b"\xdb\xdc") + _END


def _decode(escaped: bytes) -> Frame | None:
    body = escaped.replace(b"\xdb\xdc", _END).replace(b"\xdb\xdd", _ESCAPE)
    if len(body) < 6 or zlib.crc32(body[:-4]) != int.from_bytes(body[-4:], "little"):
        return None
    return Frame(body[0], body[1], body[2:-4])


class Decoder:
    """Cuts a stream of bytes, in pieces of any size, into frames."""

    def __init__(self) -> None:
        self._rest = b""

    @property
    def idle(self) -> bool:
        """Whether no frame is half received."""
        return not self._rest

    def feed(self, data: bytes) -> list[Frame | None]:
        """The frames that these bytes complete; None stands for a damaged one, or for noise."""
        *pieces, rest = (self._rest + data).split(_END)
        self._rest = rest[-_FRAME_MAX:]
        return [_decode(piece) for piece in pieces if piece]


@dataclass(frozen=True)
class Hello:
    """What the firmware says of itself: struct hal_board and struct hal_layout."""

    version: int
    board: str
    clock_hz: int
    flash_acr: int
    flash_banks: int
    rng_failed: int
    arena: int
    arena_bytes: int
    stack_bytes: int
    image_id: bytes

    @classmethod
    def parse(cls, payload: bytes) -> "Hello | None":
        """None for firmware that speaks another version."""
        layout = struct.Struct("<I24s7I20s")
        if len(payload) != layout.size or int.from_bytes(payload[:4], "little") != VERSION:
            return None
        version, name, *rest = layout.unpack(payload)
        return cls(version, name.rstrip(b"\0").decode(errors="replace"), *rest)


class Outcome(NamedTuple):
    """The reply to CALL: struct hal_outcome, and the use of randombytes."""

    value: int
    clobbered: int
    stack_bytes: int
    heap_bytes: int
    heap_kept: int
    damage: int  # enum hal_damage
    cycles: int
    random_calls: int
    random_bytes: int

    @classmethod
    def parse(cls, payload: bytes) -> "Outcome":
        return cls(*struct.unpack("<i5IQII", payload))
