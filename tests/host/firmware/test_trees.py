"""--extern takes a whole tree of implementations."""

import json
import os
import signal
import subprocess

import pytest
from support import COMMAND, HEEDING_SIGNALS, bench, m4kem, toy


@pytest.fixture
def tree(tmp_path):
    root = tmp_path / "tree"
    for place in ("crypto_kem/a512/clean", "crypto_kem/a512/avx2", "inner/crypto_kem/a768/opt"):
        toy(root, place)
    toy(root, "crypto_sign/b/ref", source="toy_sign/sign.c")
    return root


def test_list_shows_what_is_there_and_counts_what_is_skipped(tree):
    output = m4kem("list", "--extern", tree)
    assert "3 implementations" in output
    assert "skipped 1 of 4 folders, which are for other processors" in output
    assert "2 implementations" in m4kem("list", "--extern", tree, "a*")
    assert "1 implementation" in m4kem("list", "--extern", tree, "a768/opt")
    assert "no set matches 'c'" in m4kem("list", "--extern", tree, "c", status=2)


def test_a_folder_that_fails_is_named_with_one_cause_and_the_rest_go_on(tmp_path, tree):
    toy(tree, "crypto_kem/broken/ref", GLOBALS="int x = ;\n" * 50)
    (toy(tree, "crypto_kem/dangling/ref") / "gone.c").symlink_to("nowhere.c")
    output = m4kem("bench", "-i", 1, "--extern", tree, "--json", tmp_path / "r.json", status=1)
    saved = json.loads((tmp_path / "r.json").read_text())
    assert {row["scheme"] for row in saved["results"]} == {"a512", "a768", "b"}
    causes = {row["scheme"]: row["warnings"] for row in saved["failed"]}
    assert "expected expression" in causes["broken"]
    assert "broken link" in causes["dangling"]
    assert output.count("expected expression") < 4


def test_a_config_mk_gives_flags_and_is_never_run(tmp_path):
    folder = toy(tmp_path, AFTER_KEYGEN="return WANTED - 7;")
    lines = ["elf/toy_%.elf: CPPFLAGS += -DWANTED=7 \\", " -fno-inline -fplugin=x", f"$(shell touch {tmp_path}/ran)"]
    (folder / "config.mk").write_text("\n".join(lines))
    assert bench(tmp_path, "--extern", folder)["keygen"]["flags"].endswith("-DWANTED=7 -fno-inline")
    assert not (tmp_path / "ran").exists()


def test_outside_code_has_pqm4s_4_mib_of_stack(tmp_path):
    folder = toy(tmp_path, AFTER_KEYGEN="volatile char big[(4 << 20) - 8000]; big[0] = 1;")
    assert bench(tmp_path, "--extern", folder)["keygen"]["stack_bytes"] > (4 << 20) - 8000


def test_so_has_a_frame_that_randombytes_is_the_first_to_touch(tmp_path):
    folder = toy(tmp_path, AFTER_KEYGEN="uint8_t big[1 << 20]; randombytes(big, 16);")
    assert bench(tmp_path, "--extern", folder)["keygen"]["stack_bytes"] > 1 << 20


@pytest.mark.parametrize(
    ("column", "planted"),
    [
        ("static_bytes", {"GLOBALS": "static volatile char big[8 << 20];", "AFTER_KEYGEN": "big[0] = 1;"}),
        ("heap_bytes", {"AFTER_KEYGEN": "void *volatile big = malloc(8 << 20); free(big);"}),
    ],
)
def test_outside_code_has_the_rest_of_the_boards_ram_for_data(tmp_path, column, planted):
    assert bench(tmp_path, "--extern", toy(tmp_path, **planted))["keygen"][column] >= 8 << 20


def test_an_interrupted_tree_resumes(tmp_path):
    for name in "ab":
        toy(tmp_path / "tree", f"crypto_kem/{name}/ref")
    toy(tmp_path / "tree", "crypto_kem/c/ref", AFTER_DECAPS='for (;;) __asm__ volatile("");')
    env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    arguments = ["bench", "-i", "1", "-j", "1", "--extern", str(tmp_path / "tree")]
    with subprocess.Popen([*HEEDING_SIGNALS, *COMMAND, *arguments], env=env, stderr=subprocess.PIPE) as first:
        assert any(line.startswith(b"[2/3]") for line in first.stderr)
        first.send_signal(signal.SIGINT)
        first.communicate()
    toy(tmp_path / "mended", "ref").joinpath("kem.c").replace(tmp_path / "tree/crypto_kem/c/ref/kem.c")
    assert m4kem(*arguments, env=env).count("resumed from") == 2
    assert "resumed" not in m4kem(*arguments, env=env)


def test_every_header_of_pqm4_is_there(tmp_path):
    names = "keccakf1600 sp800-185 nistseedexpander hal sendfn aes-publicinputs"
    includes = "".join(f'#include "{name}.h"\n' for name in names.split())
    folder = toy(tmp_path, GLOBALS=includes, AFTER_KEYGEN='send_unsignedll("took", hal_get_time());')
    assert bench(tmp_path, "--extern", folder)["keygen"]["hashes"] == "own"
