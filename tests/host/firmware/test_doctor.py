"""doctor, and the other commands, with stand-ins for old and for broken tools."""

import os
import re
import shlex
import shutil

import pytest
from support import m4kem

from m4kem.run.plugins import plugins_unavailable

SET = "timer", "--impl", "m4"
needs_plugins = pytest.mark.skipif(plugins_unavailable() is not None, reason="this QEMU has no plugins")


def stand_in(folder, tool, script):
    """The environment in which `script` runs before the real tool, if it does not exit."""
    real = shlex.quote(shutil.which(tool) or "false")
    (folder / tool).write_text(f'#!/bin/sh\nreal={real}\n{script}\nexec "$real" "$@"\n')
    (folder / tool).chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def states(output):
    return dict(re.findall(r"^(\S.*?)  +(ok|missing|too old|fails|not tried)\b", output, re.MULTILINE))


@needs_plugins
def test_it_runs_an_image_with_the_plugins():
    output = m4kem("doctor")
    assert [states(output)[row] for row in ("C library", "image", "plugins", "Clang's image")] == ["ok"] * 4
    assert re.search(r"takes \d[\d,]+ modelled cycles", output)


@pytest.mark.parametrize(
    ("tool", "version", "row", "status"),
    [
        ("arm-none-eabi-gcc", "arm-none-eabi-gcc (15:4.9.3+svn231177-1) 4.9.3 20150529", "Arm compiler", 2),
        ("qemu-system-arm", "QEMU emulator version 6.2.0 (Debian 1:6.2+dfsg-2ubuntu6)", "QEMU", 2),
        ("clang", "Ubuntu clang version 10.0.0-4ubuntu1", "Clang", 0),
        ("valgrind", "valgrind-3.9.0", "Valgrind", 0),
        ("openocd", "Open On-Chip Debugger 0.11.0", "OpenOCD", 0),
    ],
)
def test_an_old_tool_is_not_ok(tmp_path, tool, version, row, status):
    env = stand_in(tmp_path, tool, f'[ "$1" != --version ] || {{ echo "{version}" >&2; exit; }}')
    output = m4kem("doctor", env=env, status=status)
    assert [name for name, state in states(output).items() if state == "too old"] == [row]
    assert "the least version is" in output


@pytest.mark.parametrize("command", [["doctor"], ["bench", *SET]])
def test_a_compiler_without_a_c_library_is_told_what_to_install(tmp_path, command):
    env = stand_in(tmp_path, "arm-none-eabi-gcc", 'case "$*" in *string.h*) exit 1;; esac')
    output = m4kem(*command, env=env, status=2)
    assert "picolibc-arm-none-eabi" in output
    assert "brew install --cask gcc-arm-embedded" in output


def test_a_qemu_that_cannot_run_the_image_fails(tmp_path):
    env = stand_in(tmp_path, "qemu-system-arm", 'case "$*" in *mps2*) echo "unsupported machine" >&2; exit 1;; esac')
    output = m4kem("doctor", env=env, status=2)
    assert (states(output)["image"], states(output)["plugins"]) == ("fails", "not tried")
    assert "unsupported machine" in output


@needs_plugins
@pytest.mark.parametrize("command", [["doctor"], ["bench", *SET], ["profile", *SET], ["ct", *SET]])
def test_a_refused_plugin_is_an_error_with_its_reason(tmp_path, command):
    reason = "Could not load plugin: plugin requires API version 7, but this QEMU supports only a minimum version of 8"
    env = stand_in(tmp_path, "qemu-system-arm", f'case "$*" in *file=*.so*) echo "{reason}" >&2; exit 1;; esac')
    output = m4kem(*command, env=env, status=2)
    assert output.count(reason) == 1
    assert "refuses the cycles plugin" in output
