"""Each command through the installed program, in an empty folder outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from support import checkout

from m4kem.commands import __path__ as command_folders

SET = ["ntruplus-768", "--impl", "m4"]
COMMANDS = [
    (["doctor"], "QEMU emulator version"),
    (["list"], "smaugt-128"),
    (["bench", *SET, "-i", "2", "--json", "run.json"], "modelled"),
    (["kat", *SET], "100 records match"),
    (["test", *SET, "-i", "1"], " ok "),
    (["ct", *SET, "-i", "2", "--exclude", "sha3", "wipe"], "ntruplus-768"),
    (["profile", *SET], "keccak"),
    (["kernels", *SET], "poly_ntt"),
    (["report"], "smaugt-128"),
    (["report", "run.json", "--format", "html"], "<svg"),
    (["compare", "run.json", "run.json"], "0 of 3 rows"),
    (["export", "ntruplus-768", "kem"], "Wrote"),
    (["kat", "--extern", "kem"], "100 records match"),
    (["ntrugen", "hawk-256", "--impl", "m4", "-i", "1"], "hawk-256"),
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_command_is_tried():
    modules = {name.removesuffix(".py") for name in os.listdir(command_folders[0]) if not name.startswith("_")}
    assert {arguments[0] for arguments, _ in COMMANDS} == modules


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_program(tmp_path, origin):
    source, venv, empty = tmp_path / "source", tmp_path / "venv", tmp_path / "an empty folder"
    checkout(source)
    if origin == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        (requirement,) = tmp_path.glob("m4kem-*.whl")
    else:
        identity = "-c", "user.name=m4kem", "-c", "user.email=m4kem@localhost", "-c", "commit.gpgsign=false"
        for step in (["init"], ["add", "."], ["commit", "--message=all"]):
            run("git", *identity, *step, cwd=source)
        requirement = f"git+{source.as_uri()}"

    # The libraries are borrowed from this environment; its editable m4kem is not seen, as .pth files do not nest.
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-deps", requirement, env=env)
    (packages,) = venv.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(source)

    empty.mkdir()
    env["XDG_CACHE_HOME"] = str(tmp_path / "a cache")
    for arguments, expected in COMMANDS if origin == "wheel" else COMMANDS[:3]:
        assert expected in run(venv / "bin/m4kem", *arguments, cwd=empty, env=env)
    assert sorted(os.listdir(empty)) == ["kem"] * (origin == "wheel") + ["run.json"]
    assert list((tmp_path / "a cache").glob("m4kem/*/build/*/ntruplus-768-m4.elf"))
