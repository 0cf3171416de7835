"""The command line: finds the commands, and turns errors into messages and an exit status."""

import argparse
import importlib
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from types import ModuleType

from . import __version__, commands, console, interrupts, processes
from .errors import M4kemError, UsageError, suggestion


def _command_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(commands.__path__) if not module.name.startswith("_")]


def _load(name: str) -> ModuleType:
    return importlib.import_module(f"{commands.__name__}.{name}")


def _overview(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="m4kem",
        description="Benchmarks of post-quantum KEMs and signatures on the Arm Cortex-M4, emulated or on a board.",
        epilog="Exit status: 0 all passed; 1 a build, a run or a check failed; 2 bad arguments, input or tools.",
    )
    parser.add_argument("--version", action="version", version=f"m4kem {__version__}")
    choices = parser.add_subparsers(metavar="COMMAND")
    for name in _command_names():
        choices.add_parser(name, help=str(_load(name).__doc__).splitlines()[0])
    parser.parse_args(arguments)
    parser.print_help(sys.stderr)
    return UsageError.status


def _dispatch(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        return _overview(arguments)
    name, names = arguments[0], _command_names()
    if name not in names:
        raise UsageError(f"there is no command '{name}'", suggestion(name, names) or "see m4kem --help")
    command = _load(name)
    parser = argparse.ArgumentParser(prog=f"m4kem {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parser.set_defaults(command=name)
    options, unknown = parser.parse_known_intermixed_args(arguments[1:])
    if unknown:
        flags = [word.strip("[]") for word in parser.format_usage().split() if word.startswith("[-")]
        flags += [word.rstrip(",") for word in parser.format_help().split() if word.startswith("--")]
        hint = suggestion(unknown[0].partition("=")[0], flags) or f"see m4kem {name} --help"
        raise UsageError(f"m4kem {name} does not take '{unknown[0]}'", hint)
    return int(command.run(options))


def main(arguments: Sequence[str] | None = None) -> int:
    interrupts.install()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _dispatch(sys.argv[1:] if arguments is None else arguments)
    except M4kemError as error:
        console.show_error(error)
        return error.status
    except KeyboardInterrupt:
        console.note("interrupted", "error")
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        console.note(": ".join(str(part) for part in (error.filename, error.strerror or error) if part), "error")
        return UsageError.status
    finally:
        processes.stop_all()
