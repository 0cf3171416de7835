import csv
import io
import json

import pytest
from report_samples import rows, save
from support import m4kem


@pytest.fixture
def compare(tmp_path):
    def run(old, new, *arguments, status):
        return m4kem("compare", save(tmp_path, old, "old"), save(tmp_path, new, "new"), *arguments, status=status)

    return run


@pytest.mark.parametrize(
    ("change", "figure"),
    [({"cycles": 1_050_000}, "median, mean"), ({"ram_bytes": 6300}, "RAM"), ({"flash_bytes": 31_500}, "flash")],
)
def test_growth_past_the_threshold_exits_1(compare, change, figure):
    old, new = rows(cycles=1_000_000)[:1], rows(**{"cycles": 1_000_000} | change)[:1]
    output = compare(old, new, "--threshold", "4.9", status=1)
    assert "+5.00%" in output
    assert f"REGRESSION: {figure}" in output
    assert "REGRESSION" not in compare(old, new, "--threshold", "5%", status=0)
    assert "-4.76%" in compare(new, old, "--threshold", "0", status=0)


def test_conditions_and_unpaired_rows_are_shown(compare):
    output = compare(rows() + rows("gone"), rows(flags="-Os") + rows("fresh"), status=0)
    assert "flags differs: -O3 -> -Os" in output
    assert "Only in OLD, and not compared (3): gone (m4) keygen" in output
    assert "Only in NEW, and not compared (3): fresh" in output


def test_a_lost_row_fails_when_all_are_required(compare):
    compare(rows() + rows("gone"), rows(), "--require-all", status=1)
    compare(rows()[:1], rows(), "--require-all", status=0)


def test_a_guard_that_compares_nothing_does_not_pass(compare):
    assert "in common" in compare(rows("one"), rows("other"), status=2)
    assert "NEW has no cycles" in compare(rows(), rows(cycles_median=None, cycles_mean=None), status=2)
    assert "more than once" in compare(rows(), rows() + rows(cycles=7), status=2)


def test_two_builds_in_one_file_pair_with_their_like(compare):
    both = rows() + rows(cycles=2_000_000, flags="-Os")
    assert "0 of 6 rows" in compare(both, both[::-1], status=0)


def test_modelled_and_measured_compare_only_when_asked(compare):
    model, board = rows(cycles=980_000)[:1], rows(cycles=1_000_000, platform="stm32f4", cycles_source="dwt")[:1]
    assert "--model-error" in compare(model, board, status=2)
    assert "--model-error" in compare(rows(), rows(cycles_source="dwt"), status=2)
    assert "-2.00%" in compare(model, board, "--model-error", status=0)
    assert "-2.00%" in compare(board, model, "--model-error", "--threshold", "1", status=1)


def test_the_model_of_a_chip_is_held_against_that_chip(compare):
    fast = {"clock_hz": 168_000_000, "flash_acr": 0x705}
    chip = [rows(cycles=c, platform="qemu-stm32f4", ram_code=r, **fast)[0] for c, r in ((1100, "hot"), (1530, None))]
    board = rows(cycles=1500, platform="stm32f4", cycles_source="dwt", **fast)[:1]
    assert "+2.00%" in compare(rows(cycles=1000)[:1] + chip, board, "--model-error", status=0)


def test_placements_pair_with_their_like_under_another_compiler(compare):
    old = rows() + rows(cycles=900_000, ram_code="hot")
    assert "0 of 3 rows" in compare(old, rows(cycles=900_000, ram_code="hot", compiler="gcc 14"), status=0)


def test_lone_implementations_are_paired(compare):
    old, new = rows(cycles=1_000_000, impl="m4fspeed"), rows(cycles=800_000, impl="m4fmine")
    output = compare(old, new, status=0)
    assert "OLD is ntruplus-768 (m4fspeed), and NEW is ntruplus-768 (m4fmine)" in output
    assert "1.25×" in output
    compare(new, old, status=1)
    compare(old, new, "--require-all", status=2)
    assert "--impl" in compare(old + rows(impl="ref"), new, status=2)


def test_a_set_pairs_with_its_export(compare):
    old, new = rows() + rows(impl="ref") + rows("timer"), rows("kem", impl="extern")
    compare(old, new, status=2)
    assert "0 of 3 rows" in compare(old, new, "--sets", "ntruplus-768,kem", "--impl", "m4,extern", status=0)


@pytest.mark.parametrize("form", ["md", "latex", "html", "svg", "csv", "json"])
def test_every_format_has_the_speed_up_and_keeps_the_verdict(compare, tmp_path, form):
    name, path = "=<b>$_", tmp_path / "out"
    old, new = rows(name, cycles=1_000_000)[:1], rows(name, cycles=1_250_000)[:1]
    assert "REGRESSION" in compare(old, new, "--format", form, "--output", path, status=1)
    text = path.read_text()
    if form == "json":
        assert [(each["scheme"], each["speed_up"]) for each in json.loads(text)["changes"]] == [(name, 0.8)]
    elif form == "csv":
        assert [(each["scheme"], each["speed_up"]) for each in csv.DictReader(io.StringIO(text))] == [
            (f"'{name}", "0.8")
        ]
    else:
        assert "0.80" in text
        assert "<b>" not in text
