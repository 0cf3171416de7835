"""The command-line options that the commands share, and what they stand for."""

import argparse
import math
import os
import re
from pathlib import Path

from .. import tools
from ..campaign.campaign import Campaign
from ..campaign.journal import Journal
from ..campaign.selection import Selection
from ..errors import UsageError, suggestion
from ..firmware import catalogue
from ..firmware.toolchain import Config, settings
from ..kinds.implementation import Implementation
from ..run.boards.board import Wiring
from ..run.plugins import plugins_unavailable
from ..target import DEFAULT_TIMEOUT

# These do not change a result, so a campaign on a board resumes whatever they are.
_INCIDENTAL = {"json", "csv", "keys", "write_rsp", "uart", "jobs", "timeout", "fresh", "sets", "exclude", "impl"}


def positive_integer(text: str) -> int:
    if not text.isascii() or not text.isdigit() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def positive_number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")
    return value


def _serial_number(text: str) -> str:
    """It goes into a command for OpenOCD."""
    if not re.fullmatch(r"[0-9A-Za-z_-]+", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a serial number; m4kem doctor lists the probes")
    return text


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def add_keccak_option(parser: argparse.ArgumentParser) -> None:
    keccak_help = "m4's Keccak: unrolled (default) has the fewest cycles; rolled fits the cache of a slow flash"
    parser.add_argument("--keccak", choices=("unrolled", "rolled"), help=keccak_help)


def add_run_options(
    parser: argparse.ArgumentParser, *, extern: bool = True, sets_help: str = "a set, a scheme or a glob (default: all)"
) -> None:
    """What every command that runs firmware takes. `extern=False` leaves out outside implementations."""
    add = parser.add_argument
    add("sets", nargs="*", metavar="SET", help=sets_help)
    add("--impl", action="append", default=[], help="an implementation, such as ref or m4 (default: all)")
    add("--exclude", action="extend", nargs="+", default=[], metavar="SET", help="leave these out")
    add("-p", "--platform", default="qemu", help="where to run (default: qemu)")
    add("-u", "--uart", metavar="PORT", help="a board's serial port (default: found by its USB id)")
    add("--probe", type=_serial_number, metavar="SERIAL", help="the board's ST-LINK, if several are plugged in")
    clock_help = "bench has no flash wait states, and is a board's default; fast is a modelled chip's"
    add("--clock", choices=("bench", "fast"), help=clock_help)
    ram_help = "run no code (default), the hottest 8 KiB or all code from RAM, on a board or a modelled chip"
    add("--ram-code", choices=("none", "hot", "all"), help=ram_help)
    add_keccak_option(parser)
    add("--fresh", action="store_true", help="do not resume an unfinished run on a board, or of a tree")
    add("-o", "--opt", choices=("speed", "size", "debug"), default="speed", help="-O3 (default), -Os or -O0")
    add("--cc", choices=("gcc", "clang"), help="the compiler (default: gcc)")
    add("--lto", action="store_true", help="optimise across files, at link time")
    add("-j", "--jobs", type=positive_integer, default=_processors(), metavar="N", help="builds and runs at a time")
    timeout_help = "the longest that one operation may take (default: %(default)g)"
    add("--timeout", type=positive_number, default=DEFAULT_TIMEOUT, metavar="SECONDS", help=timeout_help)
    parser.set_defaults(extern=[], extern_add=[], hashes=None)
    if extern:
        add("--extern", type=Path, action="append", metavar="DIR", help="a folder in pqm4's or PQClean's style")
        add_help = "a further source file or include folder for --extern"
        add("--extern-add", type=Path, action="append", metavar="PATH", help=add_help)
        hashes_help = "whose hash code outside folders get (default: that of the checkout around them, if there is one)"
        add("--hashes", choices=("tree", "m4kem"), help=hashes_help)


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", default="0", help="any text; it chooses the random stream (default: 0)")


def add_result_options(parser: argparse.ArgumentParser, iterations: int) -> None:
    """What the commands that measure take."""
    add = parser.add_argument
    add("-i", "--iterations", type=positive_integer, default=iterations, metavar="N", help="default: %(default)s")
    add_seed_option(parser)
    add("--json", type=Path, metavar="FILE", help="save the rows, with their samples")
    add("--csv", type=Path, metavar="FILE", help="save the rows as a flat table")


def selection_of(options: argparse.Namespace) -> Selection:
    return Selection(options.sets, options.exclude, options.impl, options.extern, options.extern_add, options.hashes)


def _platform(name: str) -> str:
    name, platforms = catalogue.variables().get(f"platform.{name}", name), catalogue.words("PLATFORMS")
    if name not in platforms:
        raise UsageError(f"there is no platform '{name}'", suggestion(name, platforms) or f"choose from {platforms}")
    return name


def campaign_of(options: argparse.Namespace, repeatable: bool = True) -> Campaign:
    chosen = {"CLOCK": options.clock, "CC_FAMILY": options.cc, "LTO": int(options.lto)}
    chosen |= {"RAM_CODE": options.ram_code, "KECCAK": options.keccak}
    variables = tuple(f"{name}={value}" for name, value in chosen.items() if value)
    config = Config(_platform(options.platform), options.opt, variables)
    shaping = {name: value for name, value in vars(options).items() if name not in _INCIDENTAL}
    journal = Journal(shaping if repeatable else None, options.fresh)
    campaign = Campaign.start(config, options.jobs, options.timeout, Wiring(options.uart, options.probe), journal)
    if not campaign.board and (given := [n for n in ("uart", "probe") if getattr(options, n)]):
        raise UsageError(f"--{given[0]} is for a board, and the platform is {config.platform}")
    if not settings(config)["CLOCK_HZ"] and (options.clock or options.ram_code):
        option = "--clock" if options.clock else "--ram-code"
        hint = "use a board, or a model of one such as -p qemu-stm32f4"
        raise UsageError(f"{option} is for a board or a modelled chip, and the platform is {config.platform}", hint)
    if campaign.emulated:
        tools.qemu()
    return campaign


def to_profile(selection: Selection, campaign: Campaign, asker: str) -> list[Implementation]:
    """The subjects of a command or an option that needs a profile."""
    if not selection.patterns and not selection.folders:
        raise UsageError(f"{asker} needs a set or --extern", "see m4kem list")
    if not campaign.emulated:
        raise UsageError(f"only the cycle model can profile, and {asker} needs that", "use -p qemu")
    if reason := plugins_unavailable():
        raise UsageError(f"there are no cycles to profile: {reason}")
    return selection.implementations(campaign.config)
