"""Operations whose cycles vary from run to run, as those do that retry at random."""

import math

from ..kinds import retries
from ..results.rows import Row

STABLE_MEAN_SAMPLES = 100
_TELLING_SAMPLES = 5  # fewer may all happen to take the same number of tries


def varies(row: Row) -> bool:
    """By more than 1 % in deviation or, where a file has only the range, by more than 5 % in that."""
    if row.cycles_mean and row.cycles_stdev is not None:
        return row.cycles_stdev > row.cycles_mean / 100
    return bool(row.cycles_min and row.cycles_max and row.cycles_max > 1.05 * row.cycles_min)


def too_few_runs(row: Row) -> bool:
    """Whether the row's mean rests on too few samples for the way that they may spread."""
    runs = row.iterations
    if row.cycles_mean is None or runs is None or runs >= STABLE_MEAN_SAMPLES or row.is_kernel:
        return False
    if retries(row.operation) and (runs == 1 or (runs < _TELLING_SAMPLES and row.cycles_min != row.cycles_max)):
        return True
    return varies(row) if row.cycles_stdev is None else row.cycles_stdev > row.cycles_mean / 20


def deviation_text(row: Row) -> str:
    """The standard deviation as a share of the mean; nothing for cycles that are steady."""
    if not varies(row):
        return ""
    return f"±{row.cycles_stdev / row.cycles_mean:.0%}" if row.cycles_stdev and row.cycles_mean else "(varies)"


def error_of_mean(row: Row) -> str:
    """One standard error."""
    if not (row.cycles_stdev and row.cycles_mean and row.iterations):
        return "-"
    return f"±{row.cycles_stdev / row.cycles_mean / math.sqrt(row.iterations):.1%}"
