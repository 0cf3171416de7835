"""Calls functions of running firmware, and checks that they keep to their buffers and registers."""

import contextlib
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .calls import Argument, Buffer, Call, In, Out
from .errors import CheckError, ShortageError, TargetError
from .firmware.image import Image
from .run import emulator, faults, protocol
from .run.link import Link
from .run.plugins import Plugin

DEFAULT_TIMEOUT = 120.0
GUARD_BYTES = 256
_RED_ZONE_BYTES = 128  # below sp; writes there count as stack
_FORBIDDEN, _SECRET = range(2)  # enum hal_mark
_DAMAGE = {  # enum hal_damage
    1: "wrote out of bounds, into the harness's own data",
    2: "reset or stopped the DWT cycle counter or SysTick, so its cycles are unknown",
}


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
    return f"wrote out of bounds, {distance:,} {'byte' if distance == 1 else 'bytes'} {where}"


def _register_names(mask: int) -> str:
    return ", ".join("sp" if bit == 13 else f"{'rs'[bit >= 16]}{bit}" for bit in range(32) if mask >> bit & 1)


class Target:
    """Running firmware."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.image = link.image
        self.hello = link.hello
        self._calls = 0
        self._called: set[str] = set()
        self._arena_used = 0  # the most that a call has needed; all beyond is still painted
        self._unswept: Sequence[_Placed] = ()  # the buffers of the last call, if there was one since the last sweep

    def seed(self, seed: bytes) -> None:
        """Start NIST's generator, which feeds randombytes, from 48 bytes."""
        self.link.request(protocol.SEED, seed)

    def call(
        self,
        function: str,
        *arguments: Argument,
        random: bytes = b"",
        failing_draw: int = -1,
        fresh: bool = False,
        label: str | None = None,
    ) -> Call:
        """Call a function on up to eight arguments. randombytes hands out `random` before the generator's bytes,
        and its call number `failing_draw`, from 0, writes nothing and returns -1. With `fresh`, static data and the
        heap are first put back as a reset leaves them.

        Buffers of the same sizes get the same addresses. Errors call the function by `label`.
        """
        try:
            return self._call(function, arguments, random, failing_draw, fresh)
        except (TargetError, CheckError) as error:
            raise type(error)(f"{label or function}: {error}", error.hint) from None

    def _call(
        self, function: str, arguments: Sequence[Argument], random: bytes, failing_draw: int, fresh: bool
    ) -> Call:
        placed = _place([*arguments, In(random, name="the scripted random bytes")])
        memory = self._prepare(placed)
        addresses = (self.hello.arena + each.start for each in placed)
        words = [argument & 0xFFFFFFFF if isinstance(argument, int) else next(addresses) for argument in arguments]
        entry = self.image.symbol(function).address | self.image.thumb_bit
        request = struct.pack("<10Ii", entry, *words, *[0] * (8 - len(words)), fresh, failing_draw)
        outcome = protocol.Outcome.parse(self._on_range(protocol.CALL, placed[-1].start, len(random), request))
        reports = self.link.line.reports()
        if outcome.damage:
            raise TargetError(_DAMAGE[outcome.damage])

        modelled = reports.get("cycles", {})
        stack_bytes = max(outcome.stack_bytes, modelled.get("stack_bytes", 0))
        if 0 < self.hello.stack_bytes <= stack_bytes:
            raise faults.stack_overflow(self.hello.stack_bytes)
        exact = bool(modelled) and "stack_moves" not in modelled
        if exact and (below_sp := stack_bytes - modelled["stack_bytes"]) > _RED_ZONE_BYTES:
            raise CheckError(f"wrote out of bounds, {below_sp:,} bytes below its deepest stack frame")
        if outcome.clobbered:
            raise CheckError(f"did not preserve the callee-saved {_register_names(outcome.clobbered)}")
        outputs = self._collect(placed, memory)
        # A sweep takes long and paint keeps. So most calls leave it to a later one, unless the heap may cover it up.
        self._unswept = placed[:-1] or placed
        if function not in self._called or outcome.heap_bytes:
            self._called.add(function)
            self.sweep()
        return Call(
            value=outcome.value,
            outputs=outputs,
            buffer_bytes=sum(each.stop - each.start for each in placed[:-1]),
            stack_bytes=stack_bytes,
            stack_is_exact=exact,
            heap_bytes=outcome.heap_bytes,
            heap_kept=outcome.heap_kept,
            cycles=modelled.get("cycles", outcome.cycles if self.hello.clock_hz else None),
            instructions=modelled.get("instructions"),
            hash_cycles=modelled.get("hash_cycles"),
            random_calls=outcome.random_calls,
            random_bytes=outcome.random_bytes,
            reports=reports,
        )

    def sweep(self) -> None:
        """Check that no call so far has written to memory far from its buffers."""
        placed, self._unswept = self._unswept, ()
        if placed and (address := int.from_bytes(self._on_range(protocol.SWEEP, 0, self._arena_used), "little")):
            raise CheckError(_stray_write(address - self.hello.arena, placed))

    def _on_range(self, kind: int, start: int, size: int, rest: bytes = b"") -> bytes:
        return self.link.request(kind, struct.pack("<II", self.hello.arena + start, size) + rest)

    def _read(self, start: int, stop: int) -> bytes:
        pieces = range(start, stop, protocol.DATA_MAX)
        return b"".join(self._on_range(protocol.READ, at, min(protocol.DATA_MAX, stop - at)) for at in pieces)

    def _prepare(self, placed: Sequence[_Placed]) -> bytearray:
        """Write the guards and the inputs; return what the arena then holds."""
        size = max(self._arena_used, (placed[-1].stop + GUARD_BYTES + 3) // 4 * 4)
        if size > self.hello.arena_bytes:
            raise ShortageError(f"its buffers and their guards need {size:,} bytes of {self.hello.arena_bytes:,}")
        if size > self._arena_used:
            self.sweep()
            self._arena_used = size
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
        self._on_range(protocol.MARK, end, self.hello.arena_bytes - end, bytes([_FORBIDDEN]))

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
def attach(link: Link) -> Iterator[Target]:
    """Its last calls are checked for far writes when the block ends."""
    target = Target(link)
    yield target
    target.sweep()


@contextlib.contextmanager
def emulate(
    image: Image, plugins: Sequence[Plugin] = (), timeout: float = DEFAULT_TIMEOUT, wrapper: Sequence[str] = ()
) -> Iterator[Target]:
    """Run an image in QEMU, or a host image as a program."""
    with emulator.launch(image, plugins, wrapper) as line, attach(Link(line, image, timeout)) as target:
        yield target
