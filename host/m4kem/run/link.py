"""Requests and replies over a line to the firmware, each within a deadline."""

import time
from typing import Protocol

from ..calls import Reports
from ..errors import LineError, TargetError
from ..firmware.image import Image
from . import faults, protocol
from .protocol import Frame, Hello

PROCESS_SECONDS = 60.0  # for an emulator to start, or to answer anything but a call, on a busy machine
# On a line that loses bytes:
_SENDS = 3
_ANSWER_SECONDS = 2.0  # for the first send; it doubles with each further one
_SECONDS_A_BYTE = 0.002  # a tenth of this on a real UART, but emulated ones are slow
_QUIET_SECONDS = 0.3  # after damage, the firmware has finished speaking


class Line(Protocol):
    """A connection to running firmware."""

    lossy: bool

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout: float) -> bytes:
        """Some bytes, or none after the time-out. Raises TargetError once the other end has gone."""

    def reports(self) -> Reports:
        """What each of an emulator's plugins says of the call that has just returned."""


class Link:
    """Checks on creation that the firmware at the other end is this image.

    The firmware answers a repeated request from memory, so a request is simply sent again when it or its reply is lost.
    """

    def __init__(self, line: Line, image: Image, timeout: float) -> None:
        self.line = line
        self.image = image
        self.timeout = timeout
        self._decoder = protocol.Decoder()
        self._sequence = 0
        self._stack_bytes = 0
        self._call_deadline: float | None = None
        self._heard_bytes = self._heard_frame = False
        if line.lossy:
            self._await_boot()
        hello = Hello.parse(self.request(protocol.HELLO))
        if hello is None:
            raise TargetError("the firmware speaks another version of the protocol")
        if image.thumb_bit and hello.image_id != image.build_id:
            message = f"the firmware is not {image.elf.name}: it announces the image {hello.image_id.hex()}"
            raise LineError(f"{message} on {hello.board}", "do the port and the probe belong to the same board?")
        self.hello = hello
        self._stack_bytes = hello.stack_bytes

    def _await_boot(self) -> None:
        """A UART holds one byte, so nothing is sent before the firmware has spoken, or has had the time to."""
        deadline = time.monotonic() + _ANSWER_SECONDS
        while (left := deadline - time.monotonic()) > 0:
            if any(frame.kind == protocol.BOOTED for frame in self._frames(self.line.receive(left))):
                return

    def request(self, kind: int, payload: bytes = b"") -> bytes:
        self._sequence = self._sequence % 255 + 1
        self._call_deadline = None
        encoded = protocol.encode(Frame(kind, self._sequence, payload))
        sends, patience = 1, PROCESS_SECONDS
        if self.line.lossy:
            sends, patience = _SENDS, _ANSWER_SECONDS + _SECONDS_A_BYTE * len(encoded)
        for attempt in range(sends):
            self.line.send(encoded)
            reply = self._listen(kind, patience * 2**attempt)
            # Damage while a call runs may be noise, or its reply. Only asking again tells.
            while reply is None and self._call_deadline and time.monotonic() < self._call_deadline:
                self.line.send(encoded)
                reply = self._listen(kind, patience)
            if reply is not None:
                return reply
            if self._call_deadline and attempt > 0:
                break
        if self._call_deadline:
            hint = "an endless loop, or slow code that needs a larger --timeout"
            hint += "; or the board has lost its power or a wire" if self.line.lossy else ""
            raise TargetError(f"timed out: no answer within {self.timeout:g} s", hint)
        if self._heard_bytes and not self._heard_frame:
            hint = "the board's clock may not be the one that its UART is set up for (check its crystal and jumpers),"
            raise LineError("the line carries only noise", f"{hint} or the adapter cannot do the baud rate")
        raise LineError("the firmware does not answer, or every answer is damaged")

    def _frames(self, data: bytes) -> list[Frame]:
        frames = [frame for frame in self._decoder.feed(data) if frame]
        self._heard_bytes |= bool(data)
        self._heard_frame |= bool(frames)
        return frames

    def _listen(self, kind: int, patience: float) -> bytes | None:
        """The reply, or None once it is overdue or the line has fallen quiet after damage."""
        deadline = time.monotonic() + patience
        if self._call_deadline:
            deadline = max(deadline, self._call_deadline)
        heard = False
        while (left := deadline - time.monotonic()) > 0:
            damaged = self.line.lossy and heard
            data = self.line.receive(min(left, _QUIET_SECONDS if self._decoder.idle else patience) if damaged else left)
            if damaged and not data:
                return None
            heard = heard or bool(data)
            for frame in self._frames(data):
                self._check(frame, kind)
                if (frame.kind, frame.sequence) == (kind, self._sequence):
                    return frame.payload
                if (frame.kind, frame.sequence) == (protocol.STARTED, self._sequence):
                    deadline = self._call_deadline = time.monotonic() + self.timeout
                    heard = not self._decoder.idle
        return None

    def _check(self, frame: Frame, kind: int) -> None:
        if frame.kind == protocol.FAULT:
            raise faults.error_of(frame.payload, self.image, self._stack_bytes)
        if frame.kind == protocol.BOOTED and kind != protocol.HELLO:
            raise LineError("the firmware was reset in mid-run")
        if frame.kind == protocol.REFUSED or (frame.kind == protocol.DAMAGED and not self.line.lossy):
            raise TargetError("the firmware refused a request; the code under test may have overwritten the harness")
