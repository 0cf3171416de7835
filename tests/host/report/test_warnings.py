"""The columns seed, hashes and warnings, in every reader and format; and the files that 0.1.0 saved without them."""

import csv
import json
from pathlib import Path

import pytest
from report_samples import rows, save
from support import m4kem

from m4kem.report.reading import parse_results, read_results
from m4kem.results.rows import AT_LEAST, to_csv, to_json

BOUND = f"it crosses a bank; {AT_LEAST}its frames vary"
RELEASED = [Path(__file__).with_name(f"release-0.1.0.{suffix}") for suffix in ("csv", "json")]  # never regenerate


@pytest.mark.parametrize("render", [to_csv, to_json])
@pytest.mark.parametrize("seed", ["0", "007", "-", "none", "=1+1", " a, b "])
def test_the_columns_round_trip(render, seed):
    written = rows(seed=seed, hashes="tree", warnings=BOUND)
    assert parse_results(render(written), Path("file")) == written


def test_only_a_sentence_that_starts_so_is_a_bound():
    texts = None, BOUND.replace(" ", "\xa0"), f"{AT_LEAST}x", f"not {AT_LEAST}x"
    assert [rows(warnings=text)[0].memory_is_lower_bound for text in texts] == [False, True, True, False]


@pytest.mark.parametrize("form", ["text", "csv", "json", "pqm4-csv", "md", "latex", "html", "svg"])
def test_every_format_shows_warnings(tmp_path, form):
    output = m4kem("report", save(tmp_path, rows(warnings=BOUND)), "--format", form)
    assert "it crosses a bank" in output
    assert "at least: its frames vary" in output
    assert {"text": "≥8,000", "latex": r"\geq}8,000"}.get(form, "") in output


def test_a_lower_bound_never_fits(tmp_path):
    path = save(tmp_path, rows(warnings=BOUND))
    output = m4kem("report", path, "--fits", "64K")
    assert "Not known to fit" in output
    assert "Fits" not in output
    assert "Nothing fits" in m4kem("report", path, "--fits", "64K", "--output", tmp_path / "fitting.json")
    assert json.loads((tmp_path / "fitting.json").read_text())["results"] == []
    assert "Does not fit" in m4kem("report", path, "--fits", "1K")


def test_other_seeds_and_hashes_are_other_conditions(tmp_path):
    old, new = save(tmp_path, rows(seed="0", hashes="m4kem"), "old"), save(tmp_path, rows(seed="x", hashes="tree"))
    output = m4kem("report", old, new)
    assert "hashes m4kem; seed 0." in output
    assert "hashes tree; seed x." in output
    output = m4kem("compare", old, new)
    assert "seed differs: 0 -> x" in output
    assert "hashes differs: m4kem -> tree" in output


def test_released_files_open_whole():
    with RELEASED[0].open() as file:
        for cells, row in zip(csv.DictReader(file), read_results(RELEASED[:1]), strict=True):
            assert cells == {name: "" if getattr(row, name) is None else str(getattr(row, name)) for name in cells}
    for values, row in zip(json.loads(RELEASED[1].read_text())["results"], read_results(RELEASED[1:]), strict=True):
        assert {name: value for name, value in vars(row).items() if name in values or value is not None} == values


@pytest.mark.parametrize("path", RELEASED, ids=["csv", "json"])
def test_released_files_compare_with_new_ones(tmp_path, path):
    now = [type(row)(**vars(row) | {"seed": "0", "hashes": "m4kem"}) for row in read_results(RELEASED[1:])]
    output = m4kem("compare", path, save(tmp_path, now))
    assert "0 of 6 rows grew" in output
    assert "seed differs: not stated -> 0" in output
