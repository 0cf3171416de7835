"""Profile files in `report` and `compare`, in the form that 0.1.0 saved them."""

import json
import re

import pytest
from report_samples import rows, save
from support import m4kem

OLD = {"keccak": 5000, "basemul_a": 2000, "basemul_b.constprop.0": 1000, "helper@3f0": 1500, "gone": 500}
NEW = {"keccak": 5000, "my_basemul": 1500, "helper@412": 1500}


def profile(folder, name, cycles, operation="encaps", **changes):
    functions = [
        {"name": n, "calls": 2.0, "cycles": c, "stall_cycles": 10, "cycles_with_callees": c} for n, c in cycles.items()
    ]
    values = {"scheme": "x", "impl": name, "operation": operation, "iterations": 1, "cycles": sum(cycles.values())}
    values |= {"cycles_source": "model", "functions": functions} | changes
    (folder / name).write_text(json.dumps({"format": 1, "profiles": [values]}))
    return folder / name


def test_functions_are_grouped(tmp_path):
    output = m4kem("report", profile(tmp_path, "old", OLD), "--group", "basemul=*basemul*", "--group", "gone,help*")
    assert re.search(r"basemul +3,000 +30.0% +20 +4 +750\ngone,help\* +2,000 .*\ntotal +10,000 ", output)


def test_each_function_has_its_difference_and_the_total_is_judged(tmp_path):
    old, new = profile(tmp_path, "old", OLD), profile(tmp_path, "new", NEW)
    output = m4kem("compare", old, new, "--group", "basemul=*basemul*")
    assert re.search(r"basemul +4 +2 +3,000 +1,500 +-1,500 +2.00×\ngone +2 +- +500 +- +-500 +-\n", output)
    assert re.search(r"helper +2 +2 +1,500 +1,500 += ", output)
    assert re.search(r"total .* 10,000 +8,000 +-2,000 +1.25×", output)
    assert "REGRESSION" in m4kem("compare", new, old, status=1)


def test_retries_are_judged_only_on_equal_inputs(tmp_path):
    old, new = profile(tmp_path, "old", OLD, "keygen"), profile(tmp_path, "new", NEW, "keygen", iterations=5)
    assert "NOT JUDGED" in m4kem("compare", old, new, status=1)


@pytest.mark.parametrize(
    ("form", "escaped"), [("html", "=&lt;b&gt;_"), ("svg", "=&lt;b&gt;_"), ("latex", r"\_"), ("csv", "'=<b>_")]
)
def test_a_functions_name_stays_text(tmp_path, form, escaped):
    assert escaped in m4kem("report", profile(tmp_path, "old", {"=<b>_": 5}), "--format", form)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare results.json old", "old is a profile, and results.json holds results"),
        ("report old --fits 16K", "only the cycles of functions"),
        ("report old --group keccek", "did you mean keccak"),
        ("report bad", "bad, profile 1: each function needs a name"),
    ],
)
def test_a_file_of_the_wrong_kind(tmp_path, arguments, message):
    save(tmp_path, rows())
    profile(tmp_path, "old", OLD)
    profile(tmp_path, "bad", OLD, functions=[{"name": "f", "cycles": "many"}])
    assert message in m4kem(*arguments.split(), cwd=tmp_path, status=2)
