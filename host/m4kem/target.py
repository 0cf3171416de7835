"""Calls functions of running firmware, and checks that they keep to their buffers and registers."""

import contextlib
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import emulator, faults, protocol
from .calls import Argument, Buffer, Call, In, Out
from .errors import CheckError, TargetError
from .image import Image
from .link import Line, Link
from .plugins import Plugin

DEFAULT_TIMEOUT = 120.0
GUARD_BYTES = 256
_FORBIDDEN, _SECRET = range(2)  # enum hal_mark


class _Placed(NamedTuple):
    buffer: Buffer
    name: str
    start: int  # from the start of the arena
    stop: int


def _place(arguments: Sequence[Argument]) -> list[_Placed]:
    placed, end = [], 0
    for index, buffer in enumerate(arguments):
        if not isinstance(buffer, int):
            start = (end + 7) // 8 * 8 + GUARD_BYTES + buffer.offset
            end = start + (buffer.size if isinstance(buffer, Out) else len(buffer.data))
            placed.append(_Placed(buffer, buffer.name or f"argument {index}", start, end))
    return placed


def _stray_write(position: int, placed: Sequence[_Placed]) -> str:
    for _, name, start, stop in placed:
        if start <= position < stop:
            return f"altered its input {name} at byte {position - start}"
    before = [(each.start - position, f"before the start of {each.name}") for each in placed if position < each.start]
    after = [(position - each.stop + 1, f"after the end of {each.name}") for each in placed if position >= each.stop]
    distance, where = min(before + after)
    return f"wrote out of bounds, {distance} {'byte' if distance == 1 else 'bytes'} {where}"


def _register_names(mask: int) -> str:
    return ", ".join("sp" if bit == 13 else f"{'rs'[bit >= 16]}{bit}" for bit in range(32) if mask >> bit & 1)


class Target:
    """Running firmware."""

    def __init__(self, line: Line, image: Image, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.image = image
        self.link = Link(line, image, timeout)
        self.hello = self.link.hello
        self.variable_frames = False  # whether a call has moved the stack pointer by an amount that is not known
        self._calls = 0

    def seed(self, seed: bytes) -> None:
        """Start NIST's generator, which feeds randombytes, from 48 bytes."""
        self.link.request(protocol.SEED, seed)

    def call(
        self, function: str, *arguments: Argument, random: bytes = b"", failing_draw: int = -1, label: str | None = None
    ) -> Call:
        """Call a function on up to eight arguments. randombytes hands out `random` before the generator's bytes,
        and its call number `failing_draw`, from 0, writes nothing and returns -1.

        Buffers of the same sizes get the same addresses. Errors call the function by `label`.
        """
        try:
            return self._call(function, arguments, random, failing_draw)
        except (TargetError, CheckError) as error:
            raise type(error)(f"{label or function}: {error}", error.hint) from None

    def _call(self, function: str, arguments: Sequence[Argument], random: bytes, failing_draw: int) -> Call:
        placed = _place([*arguments, In(random, name="the scripted random bytes")])
        memory = self._prepare(placed)
        addresses = (self.hello.arena + each.start for each in placed)
        words = [argument & 0xFFFFFFFF if isinstance(argument, int) else next(addresses) for argument in arguments]
        entry = self.image.symbol(function).address | self.image.thumb_bit
        request = struct.pack("<9Ii", entry, *words, *[0] * (8 - len(words)), failing_draw)
        outcome = protocol.Outcome.parse(self._on_range(protocol.CALL, placed[-1].start, len(random), request))
        reports = self.link.line.reports()

        modelled = reports.get("cycles", {})
        stack_bytes = max(outcome.stack_bytes, modelled.get("stack_bytes", 0))
        if 0 < self.hello.stack_bytes <= stack_bytes:
            raise CheckError(faults.stack_overflow(self.hello.stack_bytes))
        self.variable_frames |= modelled.get("variable_frame", False)
        if self.hello.clock_hz and not outcome.cycles:
            raise TargetError("the chip's DWT cycle counter does not run")
        if outcome.clobbered:
            raise CheckError(f"did not preserve the callee-saved {_register_names(outcome.clobbered)}")
        return Call(
            value=outcome.value,
            outputs=self._collect(placed, memory),
            buffer_bytes=sum(each.stop - each.start for each in placed[:-1]),
            stack_bytes=stack_bytes,
            heap_bytes=outcome.heap_bytes,
            cycles=modelled.get("cycles", outcome.cycles or None),
            instructions=modelled.get("instructions"),
            hash_cycles=modelled.get("hash_cycles"),
            random_calls=outcome.random_calls,
            random_bytes=outcome.random_bytes,
            reports=reports,
        )

    def _on_range(self, kind: int, start: int, size: int, rest: bytes = b"") -> bytes:
        return self.link.request(kind, struct.pack("<II", self.hello.arena + start, size) + rest)

    def _read(self, start: int, stop: int) -> bytes:
        pieces = range(start, stop, protocol.DATA_MAX)
        return b"".join(self._on_range(protocol.READ, at, min(protocol.DATA_MAX, stop - at)) for at in pieces)

    def _prepare(self, placed: Sequence[_Placed]) -> bytearray:
        """Write the guards and the inputs; return what the arena then holds."""
        size = placed[-1].stop + GUARD_BYTES
        if size > self.hello.arena_bytes:
            raise CheckError(f"its buffers and their guards need {size:,} bytes of {self.hello.arena_bytes:,}")
        # The guards change from call to call, so that no stray write can match them for long.
        self._calls += 1
        junk = bytes([1 + self._calls * 89 % 254])
        self._on_range(protocol.FILL, 0, size, junk)
        memory = bytearray(junk * size)
        for buffer, _, start, stop in placed:
            if not isinstance(buffer, Out):
                memory[start:stop] = buffer.data
                for at in range(start, stop, protocol.DATA_MAX):
                    piece = memory[at : min(at + protocol.DATA_MAX, stop)]
                    self.link.request(protocol.WRITE, struct.pack("<I", self.hello.arena + at) + piece)
        if not self.image.thumb_bit:
            self._tell_checkers(placed)
        return memory

    def _tell_checkers(self, placed: Sequence[_Placed]) -> None:
        end = 0
        for buffer, _, start, stop in placed:
            self._on_range(protocol.MARK, end, start - end, bytes([_FORBIDDEN]))
            end = stop
            secret = False if isinstance(buffer, Out) else buffer.secret
            for first, last in [(0, stop - start)] if secret is True else secret or []:
                self._on_range(protocol.MARK, start + first, last - first, bytes([_SECRET]))

    def _collect(self, placed: Sequence[_Placed], memory: bytearray) -> list[bytes]:
        """Read the outputs, and check that nothing else has changed."""
        outputs = []
        for buffer, _, start, stop in placed:
            if not isinstance(buffer, In):
                outputs.append(self._read(start, stop))
                memory[start:stop] = outputs[-1]
        if self._on_range(protocol.CHECKSUM, 0, len(memory)) != zlib.crc32(memory).to_bytes(4, "little"):
            found = self._read(0, len(memory))
            position = next((i for i, byte in enumerate(memory) if found[i] != byte), 0)
            raise CheckError(_stray_write(position, placed[:-1] or placed))
        return outputs


@contextlib.contextmanager
def emulate(
    image: Image, plugins: Sequence[Plugin] = (), timeout: float = DEFAULT_TIMEOUT, wrapper: Sequence[str] = ()
) -> Iterator[Target]:
    """Run an image in QEMU, or a host image as a program."""
    with emulator.launch(image, plugins, wrapper) as line:
        yield Target(line, image, timeout)
