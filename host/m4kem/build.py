"""Builds the suite's own images, through make."""

import functools
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import tools
from .errors import BuildError, UsageError
from .image import Image
from .make import locked, make_variables, run_make
from .sources import firmware_root
from .toolchain import Toolchain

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
        return make_variables("configuration", *config.make_arguments)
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
    )


def make_goals(config: Config, goals: Sequence[str], jobs: int = 1) -> None:
    with locked(firmware_root() / toolchain(config).folder):
        run_make(f"-j{jobs}", *config.make_arguments, *goals)


def build_images(config: Config, wanted: Sequence[tuple[str, str]], jobs: int = 1) -> list[Image | BuildError]:
    """Build each (set or library, implementation). One that fails yields its error, never an older image."""
    chain = toolchain(config)
    goals = [chain.folder / f"{program}-{impl}.elf" for program, impl in wanted]
    try:
        if goals:
            make_goals(config, [str(goal) for goal in goals], jobs)
    except BuildError as error:
        if len(wanted) == 1:
            return [error]
        return [build_images(config, [one])[0] for one in wanted]  # tells whose messages are whose
    return [Image(firmware_root() / goal, chain) for goal in goals]


def build_image(config: Config, program: str, impl: str, jobs: int = 1) -> Image:
    (image,) = build_images(config, [(program, impl)], jobs)
    if isinstance(image, BuildError):
        raise image
    return image
