"""A bad line, a bad flasher and a bad port. Each recovers, or ends with the cause; no wrong number gets through."""

import errno
import json
import os
import signal
import subprocess
import threading
from types import SimpleNamespace

import pytest
import serial
from board_samples import BOARDS
from rig import rigged
from support import COMMAND, HEEDING_SIGNALS, bench, m4kem, toy

from m4kem.build import Config, build_image
from m4kem.calls import Out
from m4kem.errors import UsageError
from m4kem.firmware.toolchain import settings
from m4kem.run import link
from m4kem.run.boards import openocd, port
from m4kem.run.boards.probes import find_probes
from m4kem.run.link import Link
from m4kem.run.protocol import CALL, FAULT, STARTED
from m4kem.target import Target

# The time of this toy's key generation, and so its row, depends on the generator's state.
VARYING = "*(volatile int *)0x5FFFFFFC = sk[0] + 256 * sk[1];"


@pytest.fixture
def rig(tmp_path):
    with rigged("nucleo-l4r5zi", tmp_path) as rig:
        yield rig


@pytest.fixture(scope="module")
def kem(tmp_path_factory):
    return toy(tmp_path_factory.mktemp("kem"), AFTER_KEYGEN=VARYING)


@pytest.fixture(scope="module")
def truth(tmp_path_factory, kem):
    folder = tmp_path_factory.mktemp("truth")
    with rigged("nucleo-l4r5zi", folder) as rig:
        rows = bench(folder, "--extern", kem, *rig.options, env=rig.env)
    assert len(set(rows["keygen"]["samples"])) == 2
    return rows


def on(kinds, change, times=2):
    """Change the first few frames of these kinds."""
    left = iter(range(times))
    return lambda number, frame: change(frame) if frame[1] in kinds and next(left, None) is not None else frame


def one_digit(frame):
    return frame[:19] + bytes([frame[19] ^ 1]) + frame[20:]


TROUBLE = {
    "lost first bytes": ("to_host", lambda: lambda number, frame: frame[9:] if number == 1 else frame),
    "junk at reset": ("to_host", lambda: lambda number, frame: b"\0\xff\xc0\xdb" * (number == 1) + frame),
    "noise between frames": ("to_host", lambda: lambda number, frame: b"noise" + frame),
    "a digit of a count": ("to_host", lambda: on([CALL], one_digit)),
    "a digit of a request": ("to_board", lambda: on([CALL], one_digit)),
    "a lost request": ("to_board", lambda: on([CALL], lambda frame: b"", 1)),
    "a lost acknowledgement": ("to_host", lambda: on([STARTED], lambda frame: b"")),
    "a lost result": ("to_host", lambda: on([CALL], lambda frame: b"", 1)),
}


@pytest.mark.parametrize("trouble", TROUBLE)
def test_the_link_recovers(tmp_path, rig, kem, truth, trouble):
    direction, make = TROUBLE[trouble]
    setattr(rig.wire, direction, make())
    assert bench(tmp_path, "--extern", kem, "--timeout", 3, *rig.options, env=rig.env) == truth
    assert len(rig.flashes) == 1


def test_a_reply_cut_at_any_point_is_fetched_again_and_the_call_runs_once(rig, monkeypatch):
    monkeypatch.setattr(link, "_ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(link, "_QUIET_SECONDS", 0.05)
    monkeypatch.setattr(link, "_SECONDS_A_BYTE", 0)
    monkeypatch.setattr(link, "_SENDS", 7)
    image = build_image(Config(rig.board), "sha3", "ref")
    with port.open_port(str(rig.port)) as line:
        rig.reset(image.elf)
        target = Target(Link(line, image, 5))
        target.seed(bytes(48))
        expected = [target.call("randombytes", Out(8), 8).outputs for _ in range(39)]
        target.seed(bytes(48))
        for length, outputs in enumerate(expected, start=1):
            rig.wire.to_host = on([CALL], lambda frame, length=length: frame[:length], 1)
            assert target.call("randombytes", Out(8), 8).outputs == outputs


@pytest.mark.parametrize("heard", [True, False])
def test_a_reset_in_mid_run_starts_the_set_again(tmp_path, rig, kem, truth, heard):
    def reset(frame):
        rig.wire.to_host = on(b"B", lambda frame: frame if heard else b"", 1)
        threading.Thread(target=rig.reset).start()
        return b""

    rig.wire.to_board = on([CALL], reset, 1)
    assert bench(tmp_path, "--extern", kem, *rig.options, env=rig.env) == truth
    assert len(rig.flashes) == 2


def test_a_line_that_dies_ends_with_the_cause(tmp_path, rig, kem):
    rig.flash_fails = lambda number: number < 3  # which spares the wait of two attempts
    rig.wire.to_host = lambda number, frame: frame if number < 12 else frame[:5]
    output = m4kem("bench", "--extern", kem, "--json", tmp_path / "r", *rig.options, env=rig.env, status=1)
    assert "the firmware does not answer" in output
    saved = json.loads((tmp_path / "r").read_text())
    assert (saved["results"], len(saved["failed"])) == ([], 1)


def test_noise_gets_a_hint_about_the_clock(rig, kem):
    rig.flash_fails = lambda number: number < 3
    rig.wire.to_host = lambda number, frame: bytes(byte ^ 0x15 for byte in frame)
    output = m4kem("bench", "--extern", kem, *rig.options, env=rig.env, status=1)
    assert "only noise" in output
    assert "baud rate" in output


def test_a_damaged_fault_report_is_fetched_again(tmp_path, rig):
    rig.wire.to_host = on([FAULT], one_digit, 1)
    folder = toy(tmp_path, AFTER_KEYGEN="abort();")
    assert "exit or abort" in m4kem("bench", "--extern", folder, *rig.options, env=rig.env, status=1)


def test_results_are_kept_when_the_board_dies_in_a_call(tmp_path, rig):
    arguments = "bench", "-i", 1, "--timeout", 1, *toys(tmp_path, 2), *rig.options
    rig.wire.to_host = lambda number, frame: b"" if len(rig.flashes) == 2 and frame[1] == CALL else frame
    assert "lost its power" in m4kem(*arguments, env=rig.env, status=1)
    assert "toy0 (extern): resumed" in m4kem(*arguments, env=rig.env)


def toys(folder, count):
    return [word for index in range(count) for word in ("--extern", toy(folder, f"toy{index}"))]


def test_a_flasher_that_fails_every_third_time(tmp_path, rig):
    rig.flash_fails = lambda number: number % 3 == 0
    m4kem("bench", "-i", 1, *toys(tmp_path, 5), "--json", tmp_path / "r", *rig.options, env=rig.env)
    assert len(json.loads((tmp_path / "r").read_text())["results"]) == 15
    assert len(rig.flashes) == 7


def test_a_failed_flash_shows_openocds_message(tmp_path, rig):
    rig.flash_fails = lambda number: True
    assert "** Verify Failed **" in m4kem("bench", *toys(tmp_path, 2), *rig.options, env=rig.env, status=1)
    assert len(rig.flashes) == 3


def test_the_image_that_answers_must_be_the_one_flashed(tmp_path, rig, kem):
    other, reset = build_image(Config(rig.board), "sha3", "ref"), rig.reset
    rig.reset = lambda: reset(other.elf)
    assert "the firmware is not extern.elf" in m4kem("bench", "--extern", kem, *rig.options, env=rig.env, status=1)


@pytest.mark.parametrize("cause", ["cable", "Ctrl-C"])
def test_a_campaign_resumes(tmp_path, rig, cause):
    arguments = ["bench", "-i", "1", *toys(tmp_path, 3), "--json", tmp_path / "r", *rig.options]

    def interrupt(number, frame):
        if len(rig.flashes) == 2 and frame[1] == CALL:
            rig.unplug() if cause == "cable" else runner.send_signal(signal.SIGINT)
            return b""
        return frame

    rig.wire.to_board = interrupt
    with subprocess.Popen(
        [*HEEDING_SIGNALS, *COMMAND, *arguments], env=os.environ | rig.env, stderr=subprocess.PIPE, text=True
    ) as runner:
        errors = runner.communicate(timeout=300)[1]
    assert runner.returncode == (1 if cause == "cable" else 130), errors
    if cause == "cable":
        assert str(rig.port) in errors
        rig.plug()

    assert "toy0 (extern): resumed" in m4kem(*arguments, env=rig.env)
    assert len(rig.flashes) == 4
    assert len(json.loads((tmp_path / "r").read_text())["results"]) == 9
    assert "resumed" not in m4kem(*arguments, env=rig.env)


def test_a_missing_or_busy_port_exits_2_before_any_flash(tmp_path, rig):
    with serial.Serial(str(rig.port), exclusive=True):
        assert f"{rig.port}: it is busy" in m4kem("bench", *rig.options, env=rig.env, status=2)
    rig.unplug()
    assert f"{rig.port}: it does not exist" in m4kem("bench", *rig.options, env=rig.env, status=2)
    assert rig.flashes == []


def test_a_forbidden_port(rig, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(UsageError, match=f"{rig.port}: permission denied") as caught:
        patch.setattr(os, "open", refuse)  # root may open anything
        port.open_port(str(rig.port)).__enter__()
    assert "dialout" in caught.value.hint


def test_ports_are_found_by_usb_id(monkeypatch):
    def find(board, probe, *present):
        ports = [SimpleNamespace(device=name, vid=vid, pid=pid, serial_number=name) for name, vid, pid in present]
        monkeypatch.setattr(port.list_ports, "comports", lambda: ports)
        return port.find_port(settings(Config(board))["PORT_USB_IDS"].split(), probe, "")

    first, second, adapter = ("A", 0x0483, 0x374B), ("B", 0x0483, 0x374E), ("C", 0x0403, 0x6001)
    assert find("nucleo-l4r5zi", None, first, adapter, ("ttyS0", None, None)) == "A"
    assert find("nucleo-l4r5zi", "B", first, second) == "B"
    assert find("stm32f4", "A", first, adapter) == "C"
    with pytest.raises(UsageError, match="several ports"):
        find("nucleo-l4r5zi", None, first, second)
    with pytest.raises(UsageError, match="no serial port"):
        find("stm32f4", None, first)


def test_probes_are_listed(tmp_path):
    for name, values in {"1": "0483 374b 066FF", "2": "0483 3748 Wÿn12345678Q", "3": "0403 6001 X", "4": ""}.items():
        (tmp_path / name).mkdir()
        for file, value in zip(("idVendor", "idProduct", "serial"), values.split(), strict=False):
            (tmp_path / name / file).write_text(value + "\n", "utf-8")
    assert find_probes(tmp_path) == [("ST-LINK/V2-1", "066FF"), ("ST-LINK/V2", "57FF6E313233343536373851")]


@pytest.mark.parametrize("board", BOARDS)
def test_the_real_openocd_takes_the_configuration(tmp_path, kem, board):
    with rigged(board, tmp_path) as rig:
        output = m4kem("bench", "--extern", kem, *rig.options, env={"XDG_CACHE_HOME": str(tmp_path)}, status=1)
    assert "Error: open failed" in output
    assert "** OpenOCD init failed **" in output


@pytest.mark.parametrize("path", ["/a b/$x [y];.elf", "/a}b{ \\c$x.elf"])
def test_openocd_reads_any_path_as_one_word(path):
    words = openocd.command([], "NOSUCHPROBE", path)
    echo = words[-1].replace("program", "echo", 1).removesuffix(" verify reset exit")
    done = subprocess.run([*words[:7], "-c", echo, "-c", "shutdown"], capture_output=True, text=True, timeout=60)
    assert path in done.stderr.splitlines()
