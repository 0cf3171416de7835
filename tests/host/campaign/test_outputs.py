"""No output replaces an input or another output, and none is lost because another fails."""

import errno
import os
import shutil

import pytest
from support import m4kem, toy

from m4kem.campaign.outputs import check_outputs, saving, text_file
from m4kem.errors import UsageError
from m4kem.firmware import sources


@pytest.mark.parametrize(
    ("command", "option", "name"),
    [
        ("bench", "--csv", "kem/kem.c"),
        ("bench", "--json", "kem/table.txt"),
        ("bench", "--json", "a link"),
        ("profile", "--flame", "more/more.h"),
        ("kat", "--write-rsp", "kem/api.h"),
    ],
)
def test_an_input_is_refused_as_an_output(tmp_path, command, option, name):
    toy(tmp_path, "kem", GLOBALS='#include "table.txt"')
    (tmp_path / "more").mkdir()
    for included in ("kem/table.txt", "more/more.h"):
        (tmp_path / included).write_text("/* mine */\n")
    (tmp_path / "a link").symlink_to("kem/kem.c")
    before = (tmp_path / name).read_text()
    output = m4kem(command, "--extern", "kem", "--extern-add", "more", option, name, status=2, cwd=tmp_path)
    assert "also an input" in output
    assert "Building" not in output
    assert (tmp_path / name).read_text() == before


def test_the_suites_own_sources_are_inputs():
    with pytest.raises(UsageError, match="also an input"):
        check_outputs({"--csv": sources.shipped_root() / "schemes/lac/kem.c"})


def test_no_source_file_is_replaced(tmp_path):
    (tmp_path / "keccak.S").touch()
    with pytest.raises(UsageError, match="a source file"):
        check_outputs({"--csv": tmp_path / "keccak.S"})


def test_two_outputs_cannot_share_a_file(tmp_path):
    assert "same file" in m4kem("profile", "timer", "--json", "f", "--flame", "./f", status=2, cwd=tmp_path)
    assert not (tmp_path / "f").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_full_disk_loses_neither_the_table_nor_another_file(tmp_path):
    kept = toy(tmp_path) / "keep.csv"  # beside the sources, and not one of them
    kept.write_text("old")
    output = m4kem("bench", "--extern", kept.parent, "-i", 1, "--json", "/dev/full", "--csv", kept, status=2)
    assert "cannot write /dev/full: No space left" in output
    assert "decaps" in output
    assert "decaps" in kept.read_text()


def test_files_are_saved_when_the_table_cannot_be_printed(tmp_path):
    with pytest.raises(BrokenPipeError), saving(text_file(tmp_path / "file", lambda: "rows")):
        raise BrokenPipeError
    assert (tmp_path / "file").read_text() == "rows"


def test_a_full_cache_gets_a_sentence(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    source = toy(tmp_path)
    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(UsageError, match=r"^cannot copy the firmware to the cache \S+: No space left on device$"):
        sources.copy_tree(source, tmp_path / "cache/copy")
    assert list((tmp_path / "cache").iterdir()) == []
