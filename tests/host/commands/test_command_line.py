"""Bad arguments and failed builds."""

import json

import pytest
from support import bench, checkout, m4kem, toy

from m4kem.errors import UsageError
from m4kem.firmware import catalogue
from m4kem.results.rows import COLUMNS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bench", "ntruplus-786"], "did you mean ntruplus-768"),
        (["bench", "--iteratons", "3"], "did you mean --iterations"),
        (["bench", "ntruplus-768", "--exclude", "ntruplus"], "nothing to run"),
        (["kat", "zz*"], "no set matches"),
        (["kat", ""], "no set matches"),
        (["bench", "-p", "qemo"], "did you mean qemu"),
        (["bench", "-i", "0"], "above 0"),
        (["bench", "--timeout", "nan"], "above 0"),
        (["bench", "--json", "no/such/folder.json"], "there is no folder"),
        (["bench", "--extern", "no-such-folder"], "no such folder"),
        (["bench", "--extern-add", "."], "needs --extern"),
        (["bnech"], "did you mean bench"),
        ([], "COMMAND"),
    ],
)
def test_bad_arguments_exit_2(arguments, message):
    assert message in m4kem(*arguments, status=2)


def test_a_missing_tool_exits_2_and_names_its_package():
    env = {"CROSS_COMPILE": "no-such-"}
    assert "apt install gcc-arm-none-eabi" in m4kem("bench", "ntruplus-768", status=2, env=env)
    assert "no-such-gcc is not installed" in m4kem("doctor", status=2, env=env)
    assert "QEMU emulator version" in m4kem("doctor")


def test_selection():
    groups = {"a-1": "a", "a-2": "a", "b": "b", "b-old": "b"}
    assert catalogue.select(groups, []) == list(groups)
    assert catalogue.select(groups, ["b", "a", "a-1"]) == ["b", "a-1", "a-2"]
    assert catalogue.select(groups, ["b*", "a"], ["*-1"]) == ["b", "b-old", "a-2"]
    with pytest.raises(UsageError):
        catalogue.select(groups, ["a"], ["c"])


def test_list(tmp_path):
    assert "ntruplus-864" in m4kem("list", "--json", tmp_path / "sets.json")
    entry = next(s for s in json.loads((tmp_path / "sets.json").read_text())["sets"] if s["name"] == "ntruplus-768")
    assert (entry["pk_bytes"], entry["sk_bytes"], entry["level"], entry["status"]) == (1152, 2336, 1, "current")


def test_bench_rows_are_whole_and_repeatable(tmp_path):
    arguments = "ntruplus-1152", "--impl", "m4", "-p", "mps2-an386"
    rows = bench(tmp_path, *arguments)
    assert rows == bench(tmp_path, *arguments)
    assert rows["keygen"]["samples"] != bench(tmp_path, *arguments, "--seed", "other", "-i", 5)["keygen"]["samples"][:2]
    for operation, buffers in (("keygen", 1728 + 3488), ("encaps", 2 * 1728 + 32), ("decaps", 1728 + 3488 + 32)):
        row = rows[operation]
        assert list(row) == [*COLUMNS, "samples"]
        assert (row["platform"], row["cycles_source"], row["buffer_bytes"]) == ("qemu", "model", buffers)
        assert row["ram_bytes"] == row["stack_bytes"] + buffers
        assert 0 < row["hash_percent"] < 100
        assert row["instructions"] < row["cycles_median"]


def test_a_failure_leaves_the_others_running_and_enters_no_table(tmp_path):
    broken, sound = toy(tmp_path, "broken", AFTER_DECAPS="ss[0] ^= 1;"), toy(tmp_path, "sound")
    output = m4kem("bench", "--extern", broken, "--extern", sound, "--json", tmp_path / "r.json", status=1)
    assert "broken (extern): wrong shared secret" in output
    assert "modelled" in output
    assert {row["scheme"] for row in json.loads((tmp_path / "r.json").read_text())["results"]} == {"sound"}


def test_a_compile_error_shows_and_no_older_image_runs(tmp_path):
    root, env = checkout(tmp_path / "a checkout with spaces")
    arguments = "bench", "ntruplus-768", "--impl", "ref", "-i", 1
    assert "decaps" in m4kem(*arguments, env=env)
    with (root / "schemes/ntruplus/params.h").open("a") as header:
        header.write("#error planted in a header\n")
    output = m4kem(*arguments, env=env, status=1)
    assert "planted in a header" in output
    assert "decaps" not in output
