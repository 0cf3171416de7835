"""The counts depend on the image and the seed, and on nothing about QEMU."""

import os
import shlex
import subprocess

import pytest
import snippets
from support import bench, m4kem, toy

from m4kem import tools
from m4kem.run.plugins import plugin_library

COUNTS = ("samples", "instructions", "hash_percent", "stack_bytes")


def wrapper(folder, script):
    path = folder / "qemu"
    path.write_text(f"#!/bin/sh\nqemu={shlex.quote(tools.qemu())}\n{script}\n")
    path.chmod(0o755)
    return {"M4KEM_QEMU": str(path)}


def counts(folder, impl, env=None):
    snippets.require_plugins()
    rows = bench(folder, "ntruplus-768", "--impl", impl, env=env)
    assert all(row["samples"] for row in rows.values())
    return [row[name] for row in rows.values() for name in COUNTS]


@pytest.mark.parametrize("impl", ["ref", "m4"])
def test_counts_stay_when_every_instruction_is_a_block(tmp_path, impl):
    usage = subprocess.run([tools.qemu(), "-help"], capture_output=True, text=True, check=True).stdout
    flag = "-accel tcg,one-insn-per-tb=on" if "one-insn-per-tb" in usage else "-singlestep"
    assert counts(tmp_path, impl, wrapper(tmp_path, f'exec "$qemu" {flag} "$@"')) == counts(tmp_path, impl)


@pytest.mark.skipif(not os.environ.get("OTHER_QEMU"), reason="OTHER_QEMU does not name a second QEMU to compare with")
@pytest.mark.parametrize("impl", ["ref", "m4"])
def test_another_qemu_gives_the_same_counts(tmp_path, impl):
    assert counts(tmp_path, impl, {"M4KEM_QEMU": os.environ["OTHER_QEMU"]}) == counts(tmp_path, impl)


@pytest.mark.parametrize("missing", ["plugin support", "C compiler"])
def test_without_plugins_there_is_memory_and_a_reason(tmp_path, missing):
    snippets.require_plugins()
    refuse = 'case " $* " in *" -plugin "*) echo "-plugin: invalid option" >&2; exit 1;; esac; exec "$qemu" "$@"'
    env = wrapper(tmp_path, refuse) if missing == "plugin support" else {"HOST_CC": "no-such-cc"}
    folder = toy(tmp_path)
    assert missing in m4kem("bench", "--extern", folder, "-i", 1, env=env)
    row = bench(tmp_path, "--extern", folder, env=env)["decaps"]
    assert row["cycles_min"] is row["cycles_source"] is row["hash_percent"] is None
    assert row["stack_bytes"] >= 64
    assert missing in m4kem("profile", "--extern", folder, env=env, status=2)
    if missing == "plugin support":
        m4kem("test", "--extern", folder, env=env)
        m4kem("kat", "ntruplus-768", "--impl", "m4", env=env)


@pytest.mark.parametrize("option", ["enter=", "enter=10x", "enter=100000000", "hash=1-", "hash=10", "colour=red", ""])
def test_a_bad_option_stops_qemu(tmp_path, option):
    snippets.require_plugins()
    plugin = ",".join(filter(None, ["file=./cycles.so", "out=report", "leave=2", option]))
    (tmp_path / "cycles.so").symlink_to(plugin_library("cycles"))
    command = [tools.qemu(), "-machine", "none", "-nodefaults", "-display", "none", "-plugin", plugin]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=tmp_path)
    assert done.returncode != 0
    assert (f"cannot use the option '{option}'" if option else "needs out=, enter=") in done.stderr
