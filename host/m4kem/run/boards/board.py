"""One board: flashes an image, checks what answers, and tries again when the line fails."""

import contextlib
import shlex
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ... import console, tools
from ...errors import LineError, TargetError, UsageError
from ...firmware.image import Image
from ..link import Link
from ..protocol import Hello
from . import openocd
from .port import find_port, open_port
from .probes import find_probes

ATTEMPTS = 3
_PAUSE_SECONDS = 0.5

Result = TypeVar("Result")


@dataclass(frozen=True)
class Wiring:
    """What the user has said of the board; the rest is found."""

    uart: str | None = None
    probe: str | None = None


class Board:
    """`settings` are the variables of the board's platform.mk."""

    def __init__(self, name: str, settings: Mapping[str, str], wiring: Wiring) -> None:
        self._name = name
        self._settings = settings
        self._wiring = wiring
        self._lost: LineError | None = None

    def _device(self) -> str:
        """Asked anew each time, since a replugged board may get another name."""
        usb_ids, advice = self._settings["PORT_USB_IDS"].split(), self._settings["PORT_WIRING"]
        return str(self._wiring.uart or find_port(usb_ids, self._wiring.probe, advice))

    def check(self) -> None:
        """Refuse what cannot work before anything is built or overwritten."""
        with open_port(self._device()):
            tools.openocd()
        if not self._wiring.probe and len(probes := find_probes()) > 1:
            listed = ", ".join(number for _, number in probes)
            raise UsageError(f"several probes are plugged in: {listed}", "choose one with --probe")

    def _verify(self, hello: Hello) -> None:
        def describe(board: str, clock_hz: int, flash_acr: int) -> str:
            return f"{board} at {clock_hz / 1e6:g} MHz with FLASH_ACR {flash_acr:#x}"

        wanted = self._name, int(self._settings["CLOCK_HZ"]), int(self._settings["FLASH_ACR"], 0)
        found = hello.board, hello.clock_hz, hello.flash_acr
        if found != wanted:
            raise TargetError(f"the firmware reports {describe(*found)}, and should be {describe(*wanted)}")
        if hello.rng_failed:
            raise LineError("the chip's random number generator gives no output")

    @contextlib.contextmanager
    def open(self, image: Image, timeout: float) -> Iterator[Link]:
        with contextlib.ExitStack() as stack:
            try:
                line = stack.enter_context(open_port(self._device()))
            except UsageError as error:  # it was there at the start
                raise LineError(str(error), error.hint) from None
            line.discard_input()
            openocd.flash(shlex.split(self._settings["OPENOCD_SETUP"]), self._wiring.probe, image.elf)
            try:
                link = Link(line, image, timeout)
            except LineError as error:
                raise LineError(str(error), error.hint or self._settings["PORT_WIRING"]) from None
            self._verify(link.hello)
            yield link

    def attempt(self, label: str, work: Callable[[], Result]) -> Result:
        """Work that the line cut short starts again from the flash. A board that fails each time is given up."""
        if self._lost:
            raise LineError("not run, as the board does not work")
        for attempt in range(1, ATTEMPTS):
            try:
                return work()
            except LineError as error:
                console.note(f"{label}: attempt {attempt} of {ATTEMPTS}: {error}", "warning")
                time.sleep(_PAUSE_SECONDS * attempt)
        try:
            return work()
        except LineError as error:
            self._lost = error
            raise
