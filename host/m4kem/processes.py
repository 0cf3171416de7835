"""Child processes, kept on a list so that none outlives the runner."""

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from .errors import M4kemError, UsageError

Stream = int | IO[bytes]

_KILL_SECONDS = 5.0  # bounded, since an interrupted Popen may keep its lock and never see the child end

_lock = threading.Lock()
_running: set["subprocess.Popen[bytes]"] = set()
_stopping = threading.Event()


def start(
    command: Sequence[str | Path],
    *,
    stdin: Stream = subprocess.DEVNULL,
    stdout: Stream = subprocess.PIPE,
    stderr: Stream = subprocess.STDOUT,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
) -> "subprocess.Popen[bytes]":
    """Start a program in a process group of its own. Pass it to `stop` in the end."""
    with _lock:
        if _stopping.is_set():
            raise KeyboardInterrupt
        try:
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=cwd,
                env=env,
                pass_fds=pass_fds,
                start_new_session=True,
            )
        except OSError as error:
            raise UsageError(f"cannot run {command[0]}: {error.strerror}", "see m4kem doctor") from error
        _running.add(process)
    return process


def stop(process: "subprocess.Popen[bytes]", grace: float = 0.5) -> None:
    """End a process and its children. make needs the grace, in seconds, to delete a half-written file."""
    for number, wait in ((signal.SIGTERM, grace), (signal.SIGKILL, _KILL_SECONDS)):
        if process.poll() is None and wait != 0:
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, number)
                process.wait(wait)
    with _lock:
        _running.discard(process)


@contextlib.contextmanager
def tethered(
    command: Sequence[str], *, stdin: Stream, stderr: Stream, cwd: Path
) -> Iterator["subprocess.Popen[bytes]"]:
    """A program that would never end by itself. It ends with the block, or with the runner even if that is killed."""
    tether, held = os.pipe()
    watched = ["sh", "-c", f'(read -r _ </dev/fd/{tether}; kill -KILL 0) >/dev/null & exec "$@"', "sh", *command]
    with (
        open(tether),
        open(held, "w"),
        start(watched, stdin=stdin, stderr=stderr, cwd=cwd, pass_fds=[tether]) as process,
    ):
        try:
            yield process
        finally:
            stop(process, grace=0)


def stop_all() -> None:
    """End every child and refuse to start more, so that worker threads run out."""
    with _lock:
        _stopping.set()
        running = list(_running)
    for process in running:
        stop(process)


def run(
    command: Sequence[str | Path],
    timeout: float,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> tuple[int, str]:
    """Run a program to its end; return its exit status and all that it printed."""
    with start(command, cwd=cwd, env=env) as process:
        try:
            output, _ = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            raise M4kemError(f"{command[0]} did not finish within {timeout:g} s") from None
        finally:
            stop(process)
    return process.returncode, output.decode(errors="replace")


def stopping() -> bool:
    return _stopping.is_set()
