"""Slower or larger code never passes `compare`, and equal code does."""

import json
import statistics
from dataclasses import replace

import pytest
from report_samples import rows, save
from support import ROOT, m4kem, toy

from m4kem.report import gate
from m4kem.report.reading import read_results
from m4kem.results.rows import AT_LEAST, SECRET_SEED, failure_row, median, to_csv

RETRIES = [1000 + 700 * (index * 37 % 11 % 5) for index in range(100)]  # spreads as a key generation does


def timed(samples, keep=True, **changes):
    figures = {"cycles_min": min(samples), "cycles_median": median(samples), "cycles_max": max(samples)}
    figures |= {"cycles_mean": round(statistics.mean(samples)), "cycles_stdev": round(statistics.stdev(samples))}
    return rows(iterations=len(samples), samples=samples if keep else (), **figures | {"seed": "0"} | changes)[0]


def outcome(old, new):
    changes = gate.judge(old, new, 1).values()
    return "grew" if any(c.grew for c in changes) else "doubt" if any(c.doubt for c in changes) else "pass"


def slower(samples, factor):
    return [round(factor * sample) for sample in samples]


@pytest.fixture
def compare(tmp_path):
    def run(old, new, *arguments, status):
        return m4kem("compare", save(tmp_path, old, "old"), save(tmp_path, new, "new"), *arguments, status=status)

    return run


@pytest.mark.parametrize("keep", [True, False], ids=["samples", "ranges"])
@pytest.mark.parametrize(("before", "after"), [(100, 10), (10, 100), (100, 100)])
def test_unequal_iterations_are_judged(keep, before, after):
    old = timed(RETRIES[:before], keep)
    assert outcome(old, timed(RETRIES[:after], keep)) == "pass"
    assert outcome(old, timed(slower(RETRIES[:after], 1.02), keep)) == "grew"
    assert outcome(timed([1171] * before, keep), timed(slower(RETRIES[:after], 50), keep)) == "grew"


def test_growth_within_the_old_range_is_found_without_samples():
    old = timed([*RETRIES[:99], 9000], keep=False)
    assert outcome(old, timed(RETRIES[:10])) == "pass"
    assert outcome(old, timed(slower(RETRIES[:10], 2))) == "grew"
    assert outcome(old, timed(slower(RETRIES[:10], 1.1), flash_bytes=30_004)) == "doubt"


def test_a_csv_keeps_enough_samples_to_judge_a_default_run_exactly(tmp_path):
    (tmp_path / "old.csv").write_text(to_csv([timed([*RETRIES[:99], 90000])]))
    (old,) = read_results([tmp_path / "old.csv"])
    for count in (2, 10, 20):
        assert outcome(old, timed(RETRIES[:count], flash_bytes=30_004)) == "pass"
        assert outcome(old, timed(slower(RETRIES[:count], 1.02))) == "grew"


def test_a_slow_tail_does_not_pass(compare):
    assert "REGRESSION: mean" in compare([timed([1171] * 10)], [timed([1171] * 7 + [106_000] * 3)], status=1)
    assert "NOT JUDGED: mean" in compare([timed([1171] * 3)], [timed([1171] * 7 + [106_000] * 3)], status=1)


def test_other_seeds_are_judged_only_where_they_cannot_matter():
    assert outcome(timed(RETRIES[:10]), timed(RETRIES[3:13], seed="x")) == "doubt"
    assert outcome(timed(RETRIES[:10], seed=SECRET_SEED), timed(RETRIES[3:13], seed=SECRET_SEED)) == "doubt"
    assert outcome(timed(RETRIES[:10]), timed(slower(RETRIES[3:13], 5), seed="x")) == "grew"
    assert outcome(timed([1000] * 10), timed([1000] * 10, seed="x")) == "pass"
    assert outcome(timed([1000] * 10), timed([1020] * 10, seed="x")) == "grew"


def test_stack_is_judged_apart_from_ram(compare):
    old, new = rows(stack_bytes=2500, ram_bytes=6000), rows(stack_bytes=2548, ram_bytes=6048)
    assert "REGRESSION: stack\n" in compare(old, new, status=1)


def test_a_lower_bound_cannot_pass(compare):
    bound = rows(warnings=f"{AT_LEAST}its frames vary")
    assert "NOT JUDGED: stack, RAM" in compare(rows(), bound, status=1)
    assert "its frames vary" in compare(bound, bound, status=1)
    compare(bound, rows(), status=0)


def test_files_without_cycles_pass_only_when_asked(compare):
    bare = rows(cycles_median=None, cycles_mean=None, cycles_source=None)
    assert "--memory-only" in compare(bare, rows(), status=2)
    compare(bare, bare, "--memory-only", status=0)
    compare(bare, [replace(row, flash_bytes=40_000) for row in bare], "--memory-only", status=1)


def test_a_vanished_operation_fails_but_not_another_commands(compare):
    assert "lost the operation (1): ntruplus-768 (m4) decaps" in compare(rows(), rows()[:2], status=1)
    pairs = rows(operation="ntrugen")[:1]
    for new in (rows(), pairs):
        compare(rows() + rows(impl="ref") + pairs, new, status=0)


def test_a_row_that_matches_none_of_several_baselines_fails(compare):
    old = rows() + rows(flags="-Os") + rows("other")
    assert "NOT JUDGED" in compare(old, rows(flags="-O2") + rows("other"), status=1)


def test_a_failure_fails_in_new_and_not_in_old(compare):
    failed = [*rows(), failure_row("other", "m4", "qemu", "it broke")]
    assert "FAILED: other (m4) on qemu: it broke" in compare(rows() + rows("other"), failed, status=1)
    compare(failed, rows() + rows("other"), status=0)


def test_a_bench_in_which_all_failed_replaces_its_files(tmp_path):
    saved = "--json", tmp_path / "new.json", "--csv", tmp_path / "new.csv"
    m4kem("bench", "--extern", toy(tmp_path), "-i", 1, *saved)
    old = tmp_path / "old.json"
    old.write_text(saved[1].read_text())
    m4kem("bench", "--extern", toy(tmp_path / "edited", AFTER_DECAPS="ss[0] ^= 1;"), *saved, status=1)
    assert json.loads(saved[1].read_text())["results"] == []
    m4kem("report", saved[1], old, "--operations", "decaps", "--output", tmp_path / "merged.csv")
    for new in (saved[1], saved[3], tmp_path / "merged.csv"):
        assert "wrong shared secret" in m4kem("compare", old, new, status=1)
    assert "wrong shared secret" in m4kem("report", saved[3], "--format", "html")


def test_ten_runs_of_the_widest_spread_pass_against_the_published_hundred():
    """The first ten key pairs of bat-769-1024 (m4) in 0.1.0 are much slower than its hundred, by chance."""
    published = {"cycles_min": 9308403, "cycles_median": 14352240, "cycles_mean": 14951630, "cycles_max": 35957172}
    old = rows(iterations=100, cycles_stdev=4923758, **published)[0]
    ten = [10826626, 22002346, 12646356, 21645984, 18535723, 23696078, 9612582, 24126255, 27765715, 16414486]
    assert outcome(old, timed(ten)) == "pass"
    assert outcome(old, timed(slower(ten, 1.2))) == "grew"


def test_the_published_table_passes_against_itself():
    assert "0 of " in m4kem("compare", ROOT / "benchmarks.csv", ROOT / "benchmarks.csv")
