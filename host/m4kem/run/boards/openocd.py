"""Flashes an image with OpenOCD."""

import re
from collections.abc import Sequence
from pathlib import Path

from ... import processes, tools
from ...errors import LineError, M4kemError

FLASH_TIMEOUT = 120
_HINTS = {
    "libusb_open() failed": "install OpenOCD's udev rules, or join the plugdev group, and replug the board",
    "open failed": "is the board plugged in, and is --probe right? m4kem doctor lists the probes",
    "unable to connect to the target": "check the board's power and its ST-LINK jumpers",
}


def _tcl_word(text: str) -> str:
    """Braces protect all but braces and backslashes."""
    return re.sub(r"[^\w/.-]", r"\\\g<0>", text) if re.search(r"[{}\\]", text) else f"{{{text}}}"


def command(setup: Sequence[str], probe: str | None, image: Path) -> list[str]:
    """With its three servers off, so that it opens no network port."""
    words = [tools.openocd()]
    for server in ("gdb", "tcl", "telnet"):
        words += ["-c", f"{server}_port disabled"]
    words += [*setup, *(["-c", f"adapter serial {probe}"] if probe else [])]
    return [*words, "-c", f"program {_tcl_word(str(image))} verify reset exit"]


def flash(setup: Sequence[str], probe: str | None, image: Path) -> None:
    words = command(setup, probe, image)
    try:
        status, output = processes.run(words, FLASH_TIMEOUT)
    except M4kemError as error:
        raise LineError(f"flashing failed: {error}") from None
    if status != 0:
        hint = next((hint for text, hint in _HINTS.items() if text in output), None)
        raise LineError(f"flashing failed; OpenOCD says:\n{output.strip()}", hint)
