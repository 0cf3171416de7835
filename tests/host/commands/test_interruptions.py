"""Ctrl-C, SIGTERM and hang-ups."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND, HEEDING_SIGNALS, toy

ENDLESS = 'for (;;) __asm__ volatile("");'


def _read(path):
    try:
        return path.read_text()
    except OSError:
        return ""


def _emulator_of(parent):
    """The ids of the thread that started the emulator and of the emulator, once there is one."""
    for children in Path(f"/proc/{parent}/task").glob("*/children"):
        for pid in _read(children).split():
            if "extern.elf" in (line := _read(Path(f"/proc/{pid}/cmdline"))) and "mps2" in line:
                return int(children.parent.name), int(pid)
    return None


@contextlib.contextmanager
def _endless_bench(folder, *arguments, wrapper=()):
    command = [*wrapper, *COMMAND, "bench", "--extern", toy(folder, AFTER_ENCAPS=ENDLESS), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as runner:
        try:
            deadline = time.monotonic() + 120
            while not (found := _emulator_of(runner.pid)):
                assert time.monotonic() < deadline and runner.poll() is None
                time.sleep(0.05)
            yield runner, *found
        finally:
            runner.terminate()


@pytest.mark.parametrize("receiver", ["process", "worker thread"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
def test_an_interruption_leaves_no_emulator_and_no_partial_file(tmp_path, stop, receiver):
    results = tmp_path / "results.json"
    results.write_text("older")
    with _endless_bench(tmp_path, "--json", results, wrapper=HEEDING_SIGNALS) as (runner, worker, emulator):
        if receiver == "process":
            runner.send_signal(stop)
        else:
            # Linux hands a signal to the thread that is named, so the main thread's wait is not interrupted.
            assert worker != runner.pid
            time.sleep(0.5)
            os.kill(worker, stop)
        output = runner.communicate(timeout=30)[0]
    assert runner.returncode == 130
    assert output.splitlines() == ["Building 1 image", "error: interrupted"]
    assert not Path(f"/proc/{emulator}").exists()
    assert sorted(os.listdir(tmp_path)) == ["results.json", "toy"]
    assert results.read_text() == "older"


def test_further_signals_do_not_disturb_the_clean_up():
    program = """
import signal
from m4kem import interrupts

interrupts.install()
try:
    signal.raise_signal(signal.SIGTERM)
except KeyboardInterrupt:
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.raise_signal(stop)
    print("cleaned up")
"""
    done = subprocess.run([*HEEDING_SIGNALS, sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "cleaned up\n", "")


def test_a_run_under_nohup_outlasts_a_hang_up(tmp_path):
    with _endless_bench(tmp_path, "--timeout", "3", wrapper=["nohup"]) as (runner, _, _):
        runner.send_signal(signal.SIGHUP)
        output = runner.communicate(timeout=120)[0]
    assert runner.returncode == 1
    assert "no answer within 3 s" in output
