from dataclasses import replace

import pytest

from m4kem.report.times import Times
from m4kem.results.rows import Row

ZERO = Row("timer", "m4", "qemu", "decaps", cycles_median=168_000, cycles_source="model")
F4 = replace(ZERO, platform="qemu-stm32f4", cycles_median=252_000, clock_hz=168_000_000, flash_acr=0x705)
BOARD = replace(F4, platform="stm32f4", cycles_median=336_000, cycles_source="dwt")
SLOW_L4 = replace(BOARD, platform="nucleo-l4r5zi", cycles_median=168_000, clock_hz=20_000_000, flash_acr=0x700)


@pytest.mark.parametrize(
    ("row", "others", "megahertz", "cell"),
    [
        (ZERO, [F4], 24, "7.00"),
        (ZERO, [], 168, "at least 1.00"),
        (ZERO, [F4], 168, "1.50"),
        (ZERO, [F4, BOARD], 168, "2.00"),
        (ZERO, [F4], 84, "at least 2.00"),
        (ZERO, [replace(F4, ram_code="hot")], 168, "at least 1.00"),
        (ZERO, [replace(F4, flags="size: -Os")], 168, "at least 1.00"),
        (F4, [BOARD], 168, "1.50"),
        (F4, [], 84, "at most 3.00"),
        (F4, [], 252, "at least 1.00"),
        (SLOW_L4, [], 24, "at least 7.00"),
        (SLOW_L4, [F4], 168, "at least 1.00"),
        (replace(ZERO, cycles_median=None), [], 24, "-"),
    ],
)
def test_a_time_is_of_its_clock_or_a_bound(row, others, megahertz, cell):
    assert Times([row, *others], megahertz * 1e6).cell(row) == cell


def test_the_caption_says_whose_cycles_they_are():
    assert "modelled on qemu-stm32f4" in Times([ZERO, F4], 168e6).caption([ZERO])
    assert "wait states at that clock would add" in Times([ZERO], 168e6).caption([ZERO])
    assert Times([ZERO, F4], 24e6).caption([ZERO]) == "Times are in milliseconds at 24 MHz."
