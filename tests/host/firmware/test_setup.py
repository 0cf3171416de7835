"""mk/setup.sh, with stand-ins for the package manager and for Python."""

import shutil
import subprocess

import pytest
from support import ROOT


@pytest.fixture
def machine(tmp_path):
    """A PATH with the shell's tools alone; the stand-ins write their arguments to a log."""
    for tool in ("sh", "env", "cat", "cksum", "cut", "grep", "rm"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / "pyproject.toml").touch()
    for tool in ("apt-get", "python3", ".venv/bin/python", "id"):
        body = "echo 0" if tool == "id" else f'echo "{tool} $*" >> log'
        (tmp_path / tool).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / tool).chmod(0o755)
    return tmp_path


def setup(machine, task="bench"):
    command = ["sh", ROOT / "mk/setup.sh", task]
    env = {"PATH": str(machine)}
    return subprocess.run(command, cwd=machine, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_it_says_what_it_installs_and_does_not_ask_without_a_terminal(machine):
    done = setup(machine)
    packages = "gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm gcc libc6-dev"
    assert done.returncode == 0
    assert packages in done.stdout
    assert f"--no-install-recommends {packages}" in (machine / "log").read_text()
    assert setup(machine).returncode == 0
    assert (machine / "log").read_text().count("pip install") == 1


def test_on_another_system_it_prints_what_to_install(machine):
    (machine / "apt-get").unlink()
    done = setup(machine)
    assert done.returncode == 2
    assert "qemu-system-arm" in done.stderr
    assert "brew install --cask gcc-arm-embedded" in done.stderr


def test_picolibc_stands_in_where_newlib_is_gone(machine):
    (machine / "apt-get").write_text('#!/bin/sh\ncase "$*" in *newlib*) exit 100;; esac\necho "$*" >> log\n')
    assert setup(machine).returncode == 0
    assert "gcc-arm-none-eabi picolibc-arm-none-eabi qemu-system-arm" in (machine / "log").read_text()


def test_a_picolibc_beside_the_compiler_is_enough(machine):
    (machine / "arm-none-eabi-gcc").write_text('#!/bin/sh\n[ "$1" = --specs=picolibc.specs ]\n')
    (machine / "arm-none-eabi-gcc").chmod(0o755)
    assert "none-eabi" not in setup(machine).stdout


def test_the_tests_get_clang_and_cmake(machine):
    assert "clang cmake" in setup(machine, "test").stdout
