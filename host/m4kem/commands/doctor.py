"""Try the tools that m4kem needs, and show the probes and ports."""

import argparse
import hashlib
import platform
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .. import __version__, console, processes, tools
from ..build import Config, build_image
from ..calls import Call, In, Out
from ..errors import CheckError, M4kemError, UsageError
from ..firmware.catalogue import implementation
from ..firmware.image import Image
from ..firmware.sources import firmware_root, revision
from ..firmware.toolchain import toolchain
from ..model import cycle_plugin
from ..run.boards.port import usb_ports
from ..run.boards.probes import find_probes
from ..run.plugins import Plugin, plugins_unavailable
from ..target import emulate

_SHAKE256 = 136, 0x1F  # its rate and its padding


class _TooOldError(UsageError):
    """A tool is below its least version."""


class _Check(NamedTuple):
    name: str
    ask: Callable[[], str]
    needed_for: str | None = None  # if not for everything
    after: Sequence[str] = ()  # the checks without which it cannot be tried


def configure(parser: argparse.ArgumentParser) -> None:
    """There are no options."""


def _version(find: Callable[[], str], least: tuple[int, int] = (0, 0)) -> Callable[[], str]:
    def ask() -> str:
        program = find()
        status, output = processes.run([program, "--version"], 30)
        line = output.strip().partition("\n")[0]
        number = re.search(r"(\d+)\.(\d+)", re.sub(r"\(.*\)", "", line))  # packagers' numbers are in brackets
        if status != 0 or not number:
            raise M4kemError(f"{program} does not tell its version", line)
        if (int(number[1]), int(number[2])) < least:
            raise _TooOldError(f"{line}; the least version is {least[0]}.{least[1]}")
        return line

    return ask


def _hash_on_target(config: Config, plugins: Callable[[Image], list[Plugin]] = lambda _: []) -> Call:
    """Build the smallest image that has both C and Thumb-2, run it, and check its answer."""
    image, message = build_image(config, "sha3", implementation("fastest")), b"m4kem"
    with emulate(image, plugins(image)) as target:
        call = target.call("sponge_hash", Out(32), 32, In(message), len(message), *_SHAKE256)
    if call.outputs[0] != hashlib.shake_256(message).digest(32):
        raise CheckError("the image gives a wrong SHAKE256")
    return call


def _image(*variables: str) -> Callable[[], str]:
    def ask() -> str:
        _hash_on_target(Config(variables=variables))
        return "builds, runs in QEMU and gives the right hash"

    return ask


def _plugins() -> str:
    if reason := plugins_unavailable():
        raise UsageError(reason)
    call = _hash_on_target(Config(), lambda image: [cycle_plugin(image), Plugin("trace", ())])
    if not call.cycles or not call.reports["trace"]["instructions"]:
        raise CheckError("QEMU loads the plugins, but they count nothing")
    return f"both run; that hash takes {call.cycles:,} modelled cycles"


# docs/toolchains.md gives the reason for each least version.
_CHECKS = [
    _Check("make", _version(tools.make, (3, 81))),
    _Check("Arm compiler", _version(tools.cross_compiler, (10, 1))),
    _Check("C library", lambda: toolchain(Config()).libc, after=["make", "Arm compiler"]),
    _Check("QEMU", _version(tools.qemu, (7, 2))),
    _Check("image", _image(), after=["C library", "QEMU"]),
    _Check("host compiler", _version(tools.host_compiler), "modelled cycles and ct"),
    _Check("plugins", _plugins, "modelled cycles, profile and ct", ["image", "host compiler"]),
    _Check("Clang", _version(tools.clang, (14, 0)), "--cc clang"),
    _Check("Clang's image", _image("CC_FAMILY=clang"), "--cc clang", ["image", "Clang"]),
    _Check("Valgrind", _version(tools.valgrind, (3, 17)), "ct"),
    _Check("OpenOCD", _version(tools.openocd, (0, 12)), "boards"),
]


def _state(error: M4kemError) -> str:
    if isinstance(error, _TooOldError):
        return "too old"
    return "missing" if type(error) is UsageError else "fails"


def run(options: argparse.Namespace) -> int:
    rows = [["m4kem", "ok", f"{__version__} ({revision()}), Python {platform.python_version()}"]]
    rows.append(["firmware", "ok", str(firmware_root())])
    status, passed, evidence = 0, set(), []
    for check in _CHECKS:
        if lacking := [name for name in check.after if name not in passed]:
            rows.append([check.name, "not tried", f"needs: {', '.join(lacking)}"])
            continue
        try:
            rows.append([check.name, "ok", check.ask()])
            passed.add(check.name)
        except M4kemError as error:
            summary, _, details = str(error).partition("\n")
            remarks = [summary.rstrip(":"), f"needed for {check.needed_for}" if check.needed_for else None, error.hint]
            rows.append([check.name, _state(error), "; ".join(filter(None, remarks))])
            evidence += [f"{check.name}:\n{details}"] if details else []
            # bench does without plugins that cannot be had, but not with ones that are broken.
            if not check.needed_for or (check.ask is _plugins and _state(error) == "fails"):
                status = UsageError.status
    rows += [["probe", "ok", f"{kind}, --probe {number}"] for kind, number in find_probes()] or [["probe", "none"]]
    rows += [["port", "ok", f"{device}, USB id {usb_id}"] for device, usb_id, _ in usb_ports()] or [["port", "none"]]
    console.show_table(["", "state", ""], rows)
    for text in evidence:
        console.note(text, "error")
    return status
