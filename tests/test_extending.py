"""Follows docs/extending.md in a copy of the checkout."""

import hashlib
import re
import shutil
import textwrap

import pytest
from rig import rigged
from support import ROOT, bench, checkout, m4kem, toy

from m4kem.build import Config
from m4kem.firmware.outside import inspect_folders
from m4kem.firmware.outside_build import build_folder
from m4kem.kinds.kem import KemKind
from m4kem.kinds.known_answers import generate_records
from m4kem.target import emulate

HOST = """
    from m4kem.firmware.parameters import macros
    from m4kem.kinds.kem import Scheme

    class Demo(Scheme):
        def further_checks(self, kem, pk, sk, rng):
            if macros(self.name, "RESULT + 1") == (1,):
                yield "its own check ran"
"""


@pytest.fixture
def copy(tmp_path):
    return checkout(tmp_path / "copy")


def test_adding_a_scheme(tmp_path, copy):
    root, env = copy
    folder = toy(root / "schemes", "demo", GLOBALS="#include PARAMS_FILE", AFTER_KEYGEN="return RESULT;")
    source = (folder / "kem.c").read_text()
    for buffer, outputs in (("sk", "memset(pk, 0, N), memset(sk"), ("m", "memset(ss, 0, N), memset(ct")):
        draw = f"randombytes({buffer}, N)"
        source = source.replace(f"{draw};", f"if ({draw}) return {outputs}, 0, 2 * N), -2;")
    (folder / "kem.c").write_text(source)
    (folder / "params").mkdir()
    (folder / "params/demo-512.h").write_text("#define RESULT 0\n")
    declaration = textwrap.dedent(re.search(r"```make\n(.*?) *```", (ROOT / "docs/extending.md").read_text(), re.S)[1])
    (folder / "params.h").write_text("#include PARAMS_FILE\n")
    (folder / "scheme.mk").write_text(declaration)
    assert "demo-512" in m4kem("list", env=env)

    with emulate(build_folder(Config(), *inspect_folders([ROOT / "tests/toy"], [], Config()))) as target:
        answers = "# Demo512\n\n" + generate_records(KemKind(target), lambda: None)
    (tmp_path / "demo.rsp").write_text(answers)
    assert "100 records match" in m4kem("kat", "demo", "--rsp", tmp_path / "demo.rsp", env=env)
    assert "is pinned" in m4kem("kat", "demo", env=env, status=1)
    (folder / "scheme.mk").write_text(f"{declaration}demo-512.kat := {hashlib.sha256(answers.encode()).hexdigest()}\n")
    assert "match the pinned SHA-256" in m4kem("kat", "demo", env=env)
    assert "all agree with ref" in m4kem("test", "demo", env=env)
    (folder / "host.py").write_text(textwrap.dedent(HOST))
    assert "its own check ran" in m4kem("test", "demo", "--impl", "ref", env=env)
    assert "demo-512" in m4kem("ct", "demo", "--exclude", "sha3", "--no-valgrind", env=env)

    with (folder / "scheme.mk").open("a") as file:
        file.write("demo.sources :=\ndemo.ref := schemes/demo/kem.c\ndemo.m4 := schemes/demo/other.c\n")
    other = (folder / "kem.c").read_text().replace("/* AFTER_DECAPS */", "ss[0] ^= reject;")
    (folder / "other.c").write_text(other)
    assert "m4 and ref disagree" in m4kem("test", "demo", env=env, status=1)


def test_adding_a_board(tmp_path, copy):
    root, env = copy
    folder = shutil.copytree(root / "platforms/stm32f4", root / "platforms/mine")
    (folder / "board.c").write_text((folder / "board.c").read_text().replace('"stm32f4"', '"mine"'))
    with rigged("stm32f4", tmp_path) as rig:
        rows = bench(tmp_path, "--extern", toy(tmp_path), *rig.options, "-p", "mine", env=env | rig.env)
    assert (rows["decaps"]["platform"], rows["decaps"]["clock_hz"]) == ("mine", 24_000_000)
