"""Judges whether a row has grown. What cannot be judged does not pass. docs/reports.md has the rules."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import UsageError
from ..kinds import retries
from ..results.rows import CSV_SAMPLES_MAX, SECRET_SEED, Row, median
from .comparison import describe

CYCLES = {"median": "cycles_median", "mean": "cycles_mean"}
MEMORY = {"stack": "stack_bytes", "RAM": "ram_bytes", "flash": "flash_bytes", "code": "code_bytes"}
FIGURES = CYCLES | MEMORY

_STANDARD_ERRORS = 3.5  # retries give long tails: of the published rows' first ten runs, some are 3.1 off
_MANY = 10  # so many runs of equal code all lie above its median once in 1000 times
_MEDIAN_NOISE = math.sqrt(math.pi / 2)  # a median's standard error, in those of a mean


class Change(NamedTuple):
    old: int
    new: int
    grew: bool = False
    doubt: str | None = None  # why it is neither known to have grown nor known not to
    remark: str | None = None  # how it was judged, if not on the rows' own figures

    @property
    def percent(self) -> float:
        return 100 * (self.new - self.old) / self.old if self.old else math.inf if self.new else 0


def _exceeds(old: float, new: float, threshold: float) -> bool:
    return 100 * (new - old) > threshold * old


def _same_stream(old: Row, new: Row) -> bool:
    """Whether the shorter run's inputs are the first of the longer one's. A file may not state its seed."""
    return SECRET_SEED not in (old.seed, new.seed) and (old.seed == new.seed or None in (old.seed, new.seed))


def _first(row: Row, count: int) -> Row | None:
    """The row that its first iterations alone would have given, if that is known."""
    if row.iterations == count or row.cycles_min == row.cycles_max:
        return row
    samples: Sequence[int] = row.samples[:count]
    if len(samples) < count:
        return None
    return replace(row, cycles_median=median(samples), cycles_mean=round(statistics.mean(samples)))


def on_equal_inputs(old: Row, new: Row, limit: int | None = None) -> tuple[Row, Row] | None:
    """The rows, cut to the iterations that both ran, or to the first `limit` of those."""
    if not _same_stream(old, new):
        return None
    if old.iterations == new.iterations or not (old.iterations and new.iterations):
        return old, new
    count = min(old.iterations, new.iterations, limit or old.iterations)
    before, after = _first(old, count), _first(new, count)
    return (before, after) if before and after else None


def _noise(old: Row, new: Row) -> float:
    """How far the means of equal code may lie apart. The baseline's spread counts, so a new tail cannot hide itself."""
    fewer, more = sorted((old.iterations or 1, new.iterations or 1))
    longer = old if (old.iterations or 1) == more else new
    deviation = longer.cycles_stdev
    if deviation is None:
        deviation = ((longer.cycles_max or 0) - (longer.cycles_min or 0)) // 2
    shared = -1 if _same_stream(old, new) else 1
    return _STANDARD_ERRORS * deviation * math.sqrt(1 / fewer + shared / more)


def _out_of_range(old: Row, new: Row, threshold: float) -> bool:
    """Equal code on some of the same inputs stays within the range of the longer run."""
    if not _same_stream(old, new):
        return False
    count = new.iterations or 0
    limits = [(old.cycles_max, new.cycles_max) if count < (old.iterations or 0) else (old.cycles_min, new.cycles_min)]
    limits += [(old.cycles_median, new.cycles_min)] if count >= _MANY else []
    return any(
        before is not None and after is not None and _exceeds(before, after, threshold) for before, after in limits
    )


def _by_range(old: Row, new: Row, column: str, threshold: float) -> Change:
    before, after = getattr(old, column), getattr(new, column)
    first = on_equal_inputs(old, new, CSV_SAMPLES_MAX)
    if first and _exceeds(getattr(first[0], column), getattr(first[1], column), threshold):
        return Change(getattr(first[0], column), getattr(first[1], column), True, remark="on their first samples")
    noise = _noise(old, new) * (_MEDIAN_NOISE if column == "cycles_median" else 1)
    if _out_of_range(old, new, threshold):
        return Change(before, after, grew=True, remark="outside the range that equal code would keep")
    if _exceeds(before, after - noise, threshold):
        return Change(before, after, grew=True)
    if not _exceeds(before, after + noise, threshold):
        return Change(before, after)
    if not _same_stream(old, new):
        return Change(before, after, doubt="the cycles spread, and the seeds differ; use the same --seed")
    if first:
        return Change(before, after, remark="on their first samples, and by range")
    if old.flash_bytes != new.flash_bytes:  # a range can confirm equal code, but is too wide to clear a change
        return Change(before, after, doubt="the code has changed, and a file has no samples; use the same -i")
    return Change(before, after, remark="by range only, as a file has no samples and the code has the same size")


def _cycle_change(old: Row, new: Row, column: str, threshold: float) -> Change:
    if equal := on_equal_inputs(old, new):
        before, after = (getattr(row, column) for row in equal)
        count = min(old.iterations or 0, new.iterations or 0)
        remark = None if equal == (old, new) else f"on the first {count} iterations, which both runs share"
        change = Change(before, after, _exceeds(before, after, threshold), remark=remark)
    else:
        change = _by_range(old, new, column, threshold)
    longer = (new.iterations or 0) > (old.iterations or 0)
    if longer and not change.grew and old.cycles_max and _exceeds(old.cycles_max, getattr(new, column), threshold):
        return change._replace(doubt="NEW's further iterations are slower than all of OLD's; use the same -i")
    return change


def _memory_change(old: Row, new: Row, column: str, threshold: float) -> Change:
    before, after = getattr(old, column), getattr(new, column)
    grew = _exceeds(before, after, threshold)
    if column != "flash_bytes" and (old if grew else new).memory_is_lower_bound:
        return Change(before, after, doubt=f"{'OLD' if grew else 'NEW'}'s memory is only a lower bound")
    return Change(before, after, grew)


def judge(old: Row, new: Row, threshold: float, cycles: bool = True) -> dict[str, Change]:
    """The change of each figure that OLD has. To lack one is an error, since the gate would pass without it."""
    if cycles and old.cycles_median is None and old.cycles_mean is None:
        raise UsageError(f"OLD has no cycles for {describe(old)}", "--memory-only judges the rest")
    changes = {}
    for figure, column in (FIGURES if cycles else MEMORY).items():
        if getattr(old, column) is None:
            continue
        if getattr(new, column) is None:
            raise UsageError(f"NEW has no {'cycles' if figure in CYCLES else figure} for {describe(new)}, and OLD has")
        changes[figure] = (_cycle_change if figure in CYCLES else _memory_change)(old, new, column, threshold)
    if not changes:
        raise UsageError(f"OLD has no figure to compare for {describe(old)}")
    return changes


def judge_total(old: Row, new: Row, threshold: float) -> Change:
    """For profiles, which have a mean and no samples."""
    before, after = old.cycles_mean or 0, new.cycles_mean or 0
    if retries(new.operation) and not (old.iterations == new.iterations and _same_stream(old, new)):
        return Change(before, after, doubt="the operation may retry; profile with the same -i and --seed")
    return Change(before, after, _exceeds(before, after, threshold))
