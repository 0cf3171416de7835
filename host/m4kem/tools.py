"""The outside programs that the runner needs."""

import os
import shutil

from .errors import UsageError


def require(program: str, package: str) -> str:
    """The path of a program, which Debian ships in `package`."""
    path = shutil.which(program)
    if path is None:
        raise UsageError(f"{program} is not installed, or not on PATH", f"on Debian or Ubuntu: apt install {package}")
    return os.path.abspath(path)


def make() -> str:
    return require("make", "make")


def qemu() -> str:
    return require(os.environ.get("M4KEM_QEMU") or "qemu-system-arm", "qemu-system-arm")


def cross_compiler() -> str:
    prefix = os.environ.get("CROSS_COMPILE", "arm-none-eabi-")
    return require(f"{prefix}gcc", "gcc-arm-none-eabi")


def clang() -> str:
    return require(os.environ.get("CLANG") or "clang", "clang")


def host_compiler() -> str:
    return require(os.environ.get("HOST_CC") or "cc", "gcc libc6-dev")


def openocd() -> str:
    return require("openocd", "openocd")


def valgrind() -> str:
    return require("valgrind", "valgrind")
