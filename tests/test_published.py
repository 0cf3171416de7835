"""benchmarks.csv and the README's figures are those of the code as it stands. `make publish` renews them."""

import re

import pytest
from support import IMPLS, ROOT, each_impl, m4kem

from m4kem.build import Config
from m4kem.firmware.catalogue import listed, scheme_sets
from m4kem.firmware.toolchain import toolchain
from m4kem.kinds import KINDS
from m4kem.report.entries import gather
from m4kem.report.reading import read_results
from m4kem.run.plugins import plugins_unavailable

ROWS = read_results([ROOT / "benchmarks.csv"])
PUBLISHED = [row for row in ROWS if row.platform == "qemu"]
CHIPS = {"qemu-stm32f4": 168e6, "qemu-nucleo-l4r5zi": 80e6}
NTRU_SETS = listed("ntrugen", "sets")


def key(row):
    return row.scheme, row.impl, row.operation


def operations_of(name):
    return KINDS[scheme_sets()[name].kind].operations


def test_every_set_is_there_with_100_modelled_runs():
    rows = [(name, impl, operation) for name, impl in each_impl(scheme_sets()) for operation in operations_of(name)]
    pairs = [(name, impl, "ntrugen") for name in NTRU_SETS for impl in IMPLS]
    assert sorted(map(key, PUBLISHED)) == sorted(rows + pairs)
    assert {(row.iterations, row.cycles_source) for row in PUBLISHED} == {(100, "model")}


@pytest.mark.parametrize("chip", CHIPS)
def test_each_chip_has_them_too(chip):
    rows = [row for row in ROWS if row.platform == chip]
    assert sorted(map(key, rows)) == sorted(map(key, PUBLISHED))
    assert {(row.iterations, row.cycles_source, row.clock_hz) for row in rows} == {(10, "model", CHIPS[chip])}


RUNS = [("qemu", "bench"), ("qemu", "ntrugen"), *((chip, "bench ntruplus-768 --impl m4") for chip in CHIPS)]


@pytest.mark.parametrize(("platform", "command"), RUNS)
def test_the_rows_match_the_code(tmp_path, platform, command):
    """The first runs are among the published ones, so a constant-time row must match to the cycle."""
    chain = toolchain(Config())
    if {(row.compiler, row.flags) for row in PUBLISHED} != {(chain.compiler, f"speed: {chain.flags}")}:
        assert chain.compiler != PUBLISHED[0].compiler, "the flags have changed"
        pytest.skip(f"benchmarks.csv is of {PUBLISHED[0].compiler}")
    if reason := plugins_unavailable():
        pytest.skip(reason)
    m4kem(*command.split(), "-p", platform, "-i", 2, "--csv", tmp_path / "now.csv")
    published = {key(row): row for row in ROWS if row.platform == platform}
    for now in read_results([tmp_path / "now.csv"]):
        then = published[key(now)]
        assert then.cycles_min <= now.cycles_min <= now.cycles_max <= then.cycles_max, key(now)
        steady = then.cycles_max < 1.01 * then.cycles_min  # retries change the mix of the work
        assert (now.hash_percent is None) == (then.hash_percent is None), key(now)
        if steady and then.hash_percent:
            assert now.hash_percent == pytest.approx(then.hash_percent, abs=0.3), key(now)
        assert (now.flash_bytes, now.static_bytes) == (then.flash_bytes, then.static_bytes), key(now)
        assert now.ram_bytes == then.ram_bytes or (then.cycles_min < then.cycles_max and now.ram_bytes < then.ram_bytes)


def test_the_readme_repeats_the_published_figures():
    lines = re.findall(r"^\| `([\w-]+)` \|(.*)\|$", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert sorted(name for name, _ in lines) == sorted(n for n, s in scheme_sets().items() if s.status == "current")
    for name, cells in lines:
        (entry,) = gather([row for row in PUBLISHED if (row.scheme, row.impl) == (name, "m4")], operations_of(name))
        expected = [f"{entry.cycles(operation) / 1000:,.0f}k" for operation in operations_of(name)]
        expected += [f"{entry.largest(column):,}" for column in ("stack_bytes", "ram_bytes")]
        assert [cell.strip() for cell in cells.split("|")][-5:] == expected, name
