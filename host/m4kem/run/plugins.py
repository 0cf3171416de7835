"""Build the QEMU plugins, and find out whether the installed QEMU can load them."""

import os
import shutil
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .. import processes, tools
from ..errors import UsageError
from ..firmware import make

_PROBE_SECONDS = 60
_lock = threading.Lock()


class PluginRefusedError(UsageError):
    """QEMU has plugin support, and still does not load ours."""


@dataclass(frozen=True)
class Plugin:
    """A plugin to start with the emulator. It reports one line of JSON for each call."""

    name: str
    options: Sequence[tuple[str, str]]


def plugin_library(name: str) -> Path:
    """The named plugin, built for the installed QEMU."""
    with _lock:
        return _build(name, tools.qemu())


def plugins_unavailable() -> str | None:
    """Why no plugin can run here, or None if they can. A refusal is an error: no run goes on without its counts."""
    with _lock:
        reason = _obstacle(tools.qemu(), os.environ.get("HOST_CC") or "cc")
        if not reason:
            _build("cycles", tools.qemu())
        return reason


@cache
def _build(name: str, qemu: str) -> Path:
    library = make.run_make("plugin", f"PLUGIN={name}", f"QEMU={qemu}").splitlines()[-1]
    # A plugin that is given no options says so and stops QEMU, which shows that QEMU has accepted and started it.
    command = [qemu, "-machine", "none", "-display", "none", "-plugin", f"file={library.replace(',', ',,')}"]
    _, output = processes.run(command, _PROBE_SECONDS)
    if not any(line.startswith(f"{name} plugin:") for line in output.splitlines()):
        hint = "QEMU 7.2 to 11.1 are known to work; M4KEM_QEMU can name another QEMU"
        raise PluginRefusedError(f"{qemu} refuses the {name} plugin:\n{output.strip()}", hint)
    return Path(library)


@cache
def _obstacle(qemu: str, compiler: str) -> str | None:
    # QEMU handles options in order. One with plugin support gets as far as --version, without loading anything.
    status, _ = processes.run([qemu, "-plugin", "none", "--version"], _PROBE_SECONDS)
    if status != 0:
        return f"{qemu} was built without plugin support; M4KEM_QEMU can name another QEMU"
    if shutil.which(compiler) is None:
        return f"the QEMU plugins need a C compiler for this computer, and '{compiler}' is missing (set HOST_CC)"
    return None
