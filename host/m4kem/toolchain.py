"""The compiler and flags of one build folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import processes
from .errors import BuildError
from .make import BUILD_TIMEOUT
from .sources import firmware_root


@dataclass(frozen=True)
class Toolchain:
    """As make reports it. Paths are relative to the firmware's folder."""

    platform: str
    opt: str
    folder: Path
    compiler: str  # its name and version
    cc: Sequence[str]
    flags: str  # those that shape the measured code
    link: Sequence[str]  # the command that links an image, without its files
    bare_link: Sequence[str]  # the same without the platform's memory layout
    archiver: str
    lto: bool
    libc: str  # its name and version; empty on the host
    libraries: Sequence[str]
    harness: Sequence[str]  # what an outside implementation is linked with


def run_tool(command: Sequence[str | Path]) -> str:
    """Run the compiler or the linker where make would."""
    status, output = processes.run(command, BUILD_TIMEOUT, cwd=firmware_root())
    if status != 0:
        raise BuildError(f"the build failed:\n{output.rstrip()}")
    return output
