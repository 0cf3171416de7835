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
