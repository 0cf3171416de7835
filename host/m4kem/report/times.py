"""How long an operation takes at a clock. Cycles grow with the clock, as the flash then needs wait states."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..kinds import retries
from ..results.rows import Row
from .entries import SOURCE_WORDS, typical_cycles

NO_WAIT_HZ = 30_000_000  # the STM32F407's limit, for rows that are of no chip
AT_LEAST, AT_MOST = "at least", "at most"


class Time(NamedTuple):
    milliseconds: float
    bound: str  # AT_LEAST, AT_MOST, or nothing
    row: Row  # whose cycles it is of


def _code(row: Row) -> tuple[str | None, ...]:
    """Rows that agree in these are of the same code, in the same place."""
    build = row.compiler, row.flags, row.revision, row.source, row.hashes, row.ram_code
    return row.scheme, row.impl, row.operation, *build


def _bound(row: Row, clock_hz: float) -> str:
    if clock_hz > (row.clock_hz or NO_WAIT_HZ):
        return AT_LEAST
    return AT_MOST if row.wait_states and clock_hz != row.clock_hz else ""


class Times:
    """`rows` are all that the report has, of whatever conditions."""

    def __init__(self, rows: Iterable[Row], clock_hz: float) -> None:
        self._clock_hz = clock_hz
        self._at_clock: dict[tuple[str | None, ...], list[Row]] = defaultdict(list)
        for row in rows:
            if row.clock_hz == clock_hz and typical_cycles(row) is not None:
                self._at_clock[_code(row)].append(row)

    def _stand_in(self, row: Row) -> Row:
        """A row at this clock, of the row's own platform if it is of a chip. A measured one beats a modelled one."""
        if not _bound(row, self._clock_hz):
            return row
        found = [each for each in self._at_clock[_code(row)] if not row.clock_hz or each.platform == row.platform]
        return min(found, key=lambda each: each.cycles_source != "dwt", default=row)

    def of(self, row: Row | None) -> Time | None:
        if row is None or (cycles := typical_cycles(row := self._stand_in(row))) is None:
            return None
        return Time(1000 * cycles / self._clock_hz, _bound(row, self._clock_hz), row)

    def cell(self, row: Row | None) -> str:
        time = self.of(row)
        return f"{time.bound} {time.milliseconds:,.2f}".lstrip() if time else "-"

    def caption(self, rows: Iterable[Row]) -> str:
        """For a table of the times of these rows."""
        times = [(row, time) for row in rows if (time := self.of(row))]
        sentences = [f"Times are in milliseconds at {self._clock_hz / 1e6:g} MHz."]
        lent = [time.row for row, time in times if time.row is not row]
        if sources := dict.fromkeys(f"{SOURCE_WORDS[row.cycles_source]} on {row.platform}" for row in lent):
            sentences.append(f"They are of the cycles at that clock, {' or '.join(sources)}, where there are any.")
        if runs := sorted({row.iterations for row in lent if row.iterations and retries(row.operation)}):
            sentences.append(f"Those of an operation that retries are the mean of {' or '.join(map(str, runs))} runs.")
        bounds = {time.bound for _, time in times}
        if AT_LEAST in bounds:
            sentences.append(f'"{AT_LEAST}": flash wait states at that clock would add to the cycles.')
        if AT_MOST in bounds:
            sentences.append(f'"{AT_MOST}": the flash may need fewer wait states at that clock.')
        return " ".join(sentences)
