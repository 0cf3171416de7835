"""Runs make in the firmware's folder."""

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

from .. import processes, tools
from ..errors import BuildError
from .sources import firmware_root

BUILD_TIMEOUT = 1800

# An outer make's settings, and variables of other projects that share a name with ours, must not reach it.
_NOT_INHERITED = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PLATFORM", "OPT", "BUILD", "SETS", "IMPLS", "CHECKER", "CLOCK"}
_NOT_INHERITED |= {"CC_FAMILY", "LTO", "OBSTACLE", "OBJECT_FLAGS", "RAM_CODE", "KECCAK", "LARGE_MEMORY"}
_NOT_INHERITED |= {"BOARD", "ADDRESSES", "MEMORY_HOME", "MEMORY_SCRIPT", "FLASH_MODEL", "CLOCK_HZ", "FLASH_ACR"}


def run_make(*arguments: str) -> str:
    """Return what make printed, or raise that."""
    env = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    for name in ("CROSS_COMPILE", "CLANG", "LLVM_PLUGIN", "HOST_CC", "M4KEM_QEMU", "OPENCM3_DIR"):
        if "/" in env.get(name, "") or (name == "OPENCM3_DIR" and env.get(name)):
            env[name] = os.path.join(os.getcwd(), env[name])
    command = [tools.make(), "--no-print-directory", "--silent", *arguments]
    status, output = processes.run(command, BUILD_TIMEOUT, cwd=firmware_root(), env=env)
    if status != 0:
        raise BuildError(f"the build failed:\n{output.rstrip()}")
    return output


def make_variables(*arguments: str) -> dict[str, str]:
    """The NAME=value lines of a goal that reports variables."""
    return dict(line.split("=", 1) for line in run_make(*arguments).splitlines() if "=" in line)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs, and other threads, from building in a folder at the same time."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
