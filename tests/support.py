"""Runs the command line as a user would, on the suite's sets or on a toy KEM, and lays out C arrays."""

import json
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from m4kem.firmware.catalogue import implementations, scheme_sets

ROOT = Path(__file__).resolve().parents[1]
IMPLS = ["ref", "m4"]  # which every set and library has
COMMAND = [sys.executable, "-m", "m4kem"]
HEEDING_SIGNALS = ["env", "--default-signal"]  # tests under nohup, or in the background, inherit ignored ones


def sampled(current_too=False, current_only=False):
    """The first set of each family, such as ntruplus-r1, for checks that are dear. EVERY_SET=1 takes them all."""
    if os.environ.get("EVERY_SET"):
        return list(scheme_sets())
    families = {}
    for name in scheme_sets():
        families.setdefault(re.sub(r"(-\d+)+$", "", name), name)
    current = {name for name, chosen in scheme_sets().items() if chosen.status == "current"}
    wanted = set(families.values()) | (current if current_too else set())
    return [name for name in scheme_sets() if name in (wanted & current if current_only else wanted)]


def each_impl(programs):
    """Each set or library with each implementation that it offers."""
    return [(program, impl) for program in programs for impl in implementations(program)]


def m4kem(*arguments, status=0, env=None, cwd=None, timeout=1200):
    """Return all that the command printed, having checked its exit status."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        cwd=cwd,
        timeout=timeout,
    )
    output = done.stdout + done.stderr
    assert "Traceback" not in output, output
    assert done.returncode == status, output
    return output


def bench(folder, *arguments, env=None):
    """The rows of a bench run, by operation."""
    path = folder / "results.json"
    m4kem("bench", "-i", 2, "--json", path, *arguments, env=env)
    return {row["operation"]: row for row in json.loads(path.read_text())["results"]}


def checkout(folder):
    """A copy of the sources, and the environment in which m4kem uses it."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "build", "__pycache__"))
    return folder, {"PYTHONPATH": str(folder / "host")}


def toy(folder, name="toy", source="toy/kem.c", **hooks):
    """Copy tests/toy, with C code planted at its hooks: toy(tmp_path, AFTER_ENCAPS="ct[-1] = 0;")."""
    original = ROOT / "tests" / source
    copy = Path(shutil.copytree(original.parent, folder / name))
    text = original.read_text()
    for hook, code in hooks.items():
        assert f"/* {hook} */" in text
        text = text.replace(f"/* {hook} */", code)
    (copy / original.name).write_text(text)
    return copy


def array(code, values):
    """The bytes of a C array, whose type is a format character of struct."""
    values = list(values)
    return struct.pack(f"<{len(values)}{code}", *values)


def values_of(code, data):
    return [value for (value,) in struct.iter_unpack(f"<{code}", data)]
