"""m4kem ntrugen, as a user runs it."""

import csv
import json
import os
import re
from pathlib import Path

import pytest
from support import m4kem

from common.ntrugen.families import SETS, error_of_w
from m4kem import files
from m4kem.kinds.keypair.generator import Generator
from m4kem.kinds.keypair.keyfiles import format_keys, read_keys
from m4kem.kinds.seeds import derive_seed

SAVED = Path(__file__).with_name("keys.rsp")  # saved keys must open in every release: never regenerate this file
KEYS = {given.set.name: given.key for given in read_keys(SAVED, list(SETS.values()))}


def solve(tmp_path, name, keys, *arguments, status=0):
    path = tmp_path / "given.rsp"
    path.write_text(format_keys({SETS[name]: keys}, "For a test."))
    return m4kem("ntrugen", name, "--impl", "m4", "--rsp", path, *arguments, status=status)


def test_rows_and_keys(tmp_path):
    paths = {option: tmp_path / f"out.{option}" for option in ("json", "csv", "keys")}
    output = m4kem("ntrugen", "*-256", "-i", 2, *(x for option, path in paths.items() for x in (f"--{option}", path)))
    assert "19,180,000" in output
    rows = json.loads(paths["json"].read_text())["results"]
    assert [(row["scheme"], row["impl"]) for row in rows] == [(name, impl) for name in KEYS for impl in ("ref", "m4")]
    for row in rows:
        assert (row["operation"], row["iterations"]) == ("ntrugen", 2)
        assert row["scratch_bytes"] == row["buffer_bytes"] == 22 * 256
        assert row["ram_bytes"] == row["scratch_bytes"] + row["stack_bytes"]
    with paths["csv"].open() as file:
        assert [int(row["stack_bytes"]) for row in csv.DictReader(file)] == [row["stack_bytes"] for row in rows]

    again = tmp_path / "again.rsp"
    assert m4kem("ntrugen", "--rsp", paths["keys"], "--keys", again).count("2 of 2 pairs solved") == 6
    assert keys_in(again) == keys_in(paths["keys"])
    assert again.stat().st_mode & 0o777 == 0o600


def keys_in(path):
    return [given.key for given in read_keys(path, list(SETS.values()))]


def test_saved_keys_are_random_and_private_and_their_seeds_repeat_them(tmp_path):
    first, second, rows = tmp_path / "first.rsp", tmp_path / "second.rsp", tmp_path / "rows.json"
    second.touch()
    second.chmod(0o666)
    quick = "--impl", "m4", "-i", 1
    output = m4kem("ntrugen", "falcon-256", "bat-128-256", *quick, "--keys", first, "--json", rows)
    m4kem("ntrugen", "falcon-256", *quick, "--keys", second)
    assert keys_in(first)[0] != keys_in(second)[0]
    assert [path.stat().st_mode & 0o777 for path in (first, second)] == [0o600] * 2

    seeds = re.findall(r"^# --seed '([0-9a-f]{64})'$", first.read_text(), re.MULTILINE)
    assert len(set(seeds)) == 2
    assert not any(seed in output + rows.read_text() for seed in seeds)
    m4kem("ntrugen", "falcon-256", *quick, "--keys", second, "--seed", seeds[0])
    assert keys_in(second) == keys_in(first)[:1]


def test_a_private_file_is_private_before_its_first_byte(tmp_path, monkeypatch):
    modes, real_open = [], os.open

    def spy(*arguments):
        descriptor = real_open(*arguments)
        modes.append(os.fstat(descriptor).st_mode & 0o777)
        return descriptor

    monkeypatch.setattr(os, "open", spy)
    files.write_text(tmp_path / "keys", "secret", private=True)
    assert modes == [0o600]


def test_a_benchmark_without_keys_is_repeatable():
    arguments = "ntrugen", "falcon-256", "--impl", "m4", "-i", 1
    tables = [re.search(r"^falcon-256 .*", m4kem(*arguments, *more), re.MULTILINE)[0] for more in ([], ["--seed", "0"])]
    assert tables[0] == tables[1]


def test_hawk_is_for_comparison_only_wherever_it_is_shown(tmp_path):
    keys, rows = tmp_path / "keys.rsp", tmp_path / "rows.json"
    shown = [m4kem("ntrugen", "hawk-256", "--impl", "m4", "-i", 1, "--keys", keys, "--json", rows), keys.read_text()]
    shown += [m4kem("ntrugen", "--impl", "m4", "--rsp", keys), m4kem("report", rows), m4kem("compare", rows, rows)]
    for text in shown:
        assert "hawk-256: for comparison only: Hawk is broken" in text
    assert "comparison only" not in m4kem("report", "--sets", "falcon*")


def test_saved_keys_still_open():
    assert m4kem("ntrugen", "--rsp", SAVED).count("1 of 1 pairs solved") == 6


def test_the_authors_vectors(vectors):
    paths = sorted((vectors / "ntru-solver").glob("*.rsp"))
    output = m4kem("ntrugen", *(x for path in paths for x in ("--rsp", path)))
    assert len(re.findall(r"ok +(\d+) of \1 pairs solved and checked$", output, re.MULTILINE)) == 2 * len(SETS)


@pytest.mark.parametrize(("name", "field"), [("falcon-256", "G"), ("bat-128-256", "w"), ("hawk-256", "q11")])
def test_a_wrong_answer_fails(tmp_path, name, field):
    wrong = {**KEYS[name], field: [*KEYS[name][field][:-1], KEYS[name][field][-1] + 1]}
    assert f"field {field} differs first at coefficient 255" in solve(tmp_path, name, [wrong], status=1)


@pytest.mark.parametrize("field", ["F", "G", "w"])
def test_a_file_that_is_cut_short_is_named(tmp_path, field):
    text = format_keys({SETS["bat-128-256"]: [KEYS["bat-128-256"]] * 2}, "")
    (tmp_path / "cut.rsp").write_text(text[: text.rindex(f"\n{field} = ")])
    output = m4kem("ntrugen", "bat-128-256", "--rsp", tmp_path / "cut.rsp", status=2)
    assert f"record count = 1 is cut short: it has no '{field}'" in output


def test_a_wrong_seed_fails(tmp_path):
    assert "seed" in solve(tmp_path, "hawk-256", [{**KEYS["hawk-256"], "seed": [1] * 16}], status=1)


def test_the_other_rounding_of_a_tie_passes(tmp_path, target):
    bat = SETS["bat-128-256"]
    generator = Generator(target("ntrugen", "m4"), bat)
    keys = (generator.keypair(derive_seed("tie", index)).key for index in range(200))
    key = next(key for key in keys if max(map(abs, error_of_w(bat, key))) > 0.5 - 2**-13)
    errors = error_of_w(bat, key)
    w = [value + int(error / (0.5 - 2**-13)) for value, error in zip(key["w"], errors, strict=True)]
    assert "1 valid, but rounded the other way" in solve(tmp_path, bat.name, [{**key, "w": w}])


def test_giving_up_is_limited(tmp_path):
    good = KEYS["falcon-256"]
    hopeless = {**good, "g": good["f"]}
    assert "nothing was solved" in solve(tmp_path, "falcon-256", [hopeless], status=1)
    assert "1 of 3 pairs solved" in solve(tmp_path, "falcon-256", [hopeless, good, hopeless])
    assert "gave up on 3 records" in solve(tmp_path, "falcon-256", [good, *[hopeless] * 3], status=1)


def test_bare_pairs_are_solved_and_saved(tmp_path):
    key, saved = KEYS["bat-128-256"], tmp_path / "solved.rsp"
    solve(tmp_path, "bat-128-256", [{"f": key["f"], "g": key["g"]}], "--keys", saved)
    assert [given.key for given in read_keys(saved, list(SETS.values()))] == [key]
    assert "do not tell the set" in m4kem("ntrugen", "--rsp", tmp_path / "given.rsp", status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["falcon-2048"], "no set matches"),
        (["falcon-256", "--rsp", SAVED], "unknown field 'w'"),
        (["bat-257-512", "--rsp", SAVED], "512 are needed"),
        (["hawk", "--rsp", SAVED], "not among the chosen sets"),
        (["--rsp", SAVED, "--json", "rows.json"], "measures nothing"),
        (["--rsp", SAVED, "--keys", SAVED], "would overwrite"),
        (["--keys", "f", "--csv", "f"], "name the same file"),
        (["--rsp", "missing.rsp"], "cannot read"),
        (["--keys", "no/such/folder/keys.rsp"], "there is no folder"),
    ],
)
def test_bad_arguments(tmp_path, arguments, message):
    assert message in m4kem("ntrugen", *arguments, status=2, cwd=tmp_path)
