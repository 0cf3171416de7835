"""What chooses a build folder, and its compiler and flags."""

import functools
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import processes, tools
from ..errors import BuildError, TooLargeError, UsageError
from .make import BUILD_TIMEOUT, locked, make_variables, run_make
from .sources import firmware_root

_CAUSE = re.compile(
    r"\b[Ee]rror\b(?!: (?:ld returned|linker command))|undefined reference|multiple definition|does not fit"
)
_LINES_SHOWN = 6  # from the first cause on; the rest mostly follow from it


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
    clock_hz: int | None  # of a board, or of a modelled chip
    flash_acr: int | None
    flash_model: Sequence[str]  # a modelled chip's NAME=value options for the plugin
    ram_code: str  # none, hot or all


def run_tool(command: Sequence[str | Path]) -> str:
    """Run the compiler or the linker where make would."""
    status, output = processes.run(command, BUILD_TIMEOUT, cwd=firmware_root())
    if status != 0:
        lines = output.strip().splitlines()
        first = next((index for index, line in enumerate(lines) if _CAUSE.search(line)), 0)
        error = TooLargeError if " does not fit: " in output else BuildError  # as mk/link.sh says it
        raise error("the build failed: " + "\n".join(lines[first : first + _LINES_SHOWN]))
    return output


# Names for the host platform under each of its checkers.
HOST_PLATFORMS = {"host": "sanitizers", "valgrind": "valgrind", "native": "none"}


@dataclass(frozen=True)
class Config:
    """All that chooses a build folder."""

    platform: str = "qemu"
    opt: str = "speed"
    variables: tuple[str, ...] = ()  # further NAME=value for make

    @property
    def make_arguments(self) -> list[str]:
        checker = HOST_PLATFORMS.get(self.platform)
        platform = ["PLATFORM=host", f"CHECKER={checker}"] if checker else [f"PLATFORM={self.platform}"]
        return [*platform, f"OPT={self.opt}", *self.variables]


@functools.cache
def settings(config: Config) -> Mapping[str, str]:
    """The variables that `make configuration` reports."""
    try:
        return make_variables("configuration", "SETS=", *config.make_arguments)
    except BuildError as error:  # nothing was built: a variable is wrong
        raise UsageError(str(error).rpartition("*** ")[2].removesuffix("  Stop.")) from None


@functools.cache
def toolchain(config: Config) -> Toolchain:
    if config.platform in HOST_PLATFORMS:
        tools.host_compiler()
    else:
        tools.cross_compiler()
    if "CC_FAMILY=clang" in config.variables:
        tools.clang()
    found = settings(config)
    if found["OBSTACLE"]:
        raise UsageError(found["OBSTACLE"])
    return Toolchain(
        platform=config.platform,
        opt=config.opt,
        folder=Path(found["OUT"]),
        compiler=found["COMPILER"],
        cc=shlex.split(found["TARGET_CC"]),
        flags=found["CODE_FLAGS"],
        link=shlex.split(found["LINK"]),
        bare_link=shlex.split(found["BARE_LINK"]),
        archiver=found["ARCHIVER"],
        lto=bool(found["USES_LTO"]),
        libc=found["LIBC"],
        libraries=shlex.split(found["PLATFORM_LIBS"]),
        harness=[*found["HARNESS"].split(), found["EXTERN_ARCHIVE"]],
        clock_hz=int(found["CLOCK_HZ"]) if found["CLOCK_HZ"] else None,
        flash_acr=int(found["FLASH_ACR"], 0) if found["FLASH_ACR"] else None,
        flash_model=found["FLASH_MODEL"].split(),
        ram_code=found["RAM_CODE"],
    )


def make_goals(config: Config, goals: Sequence[str], jobs: int = 1) -> None:
    with locked(firmware_root() / toolchain(config).folder):
        run_make(f"-j{jobs}", *config.make_arguments, *goals)
