"""The implementation that a table's ratios refer to."""

from collections import defaultdict
from collections.abc import Iterable

from ..errors import UsageError, suggestion
from ..results.rows import Row
from .entries import Conditions, by_kind, typical_cycles


class Baseline:
    """Named as IMPL, which each set is held against its own of, or as SET or SET:IMPL, which all are held against."""

    def __init__(self, name: str, rows: Iterable[Row]) -> None:
        self.name = name
        self._kinds = {row: kind for kind, group in by_kind(rows).items() for row in group if typical_cycles(row)}
        self._per_set = any(row.impl == name for row in self._kinds)
        self._rows: dict[object, list[Row]] = defaultdict(list)
        for row in self._kinds:
            if name in ((row.impl,) if self._per_set else (row.scheme, f"{row.scheme}:{row.impl}")):
                self._rows[self._key(row)].append(row)
        if not self._rows:
            known = [text for row in self._kinds for text in (row.impl, row.scheme, f"{row.scheme}:{row.impl}")]
            hint = suggestion(name, known) or "name an implementation, a set, or SET:IMPL"
            raise UsageError(f"--baseline: the results have no cycles of '{name}'", hint)

    def _key(self, row: Row) -> object:
        """Cycles of other chips, and modelled and measured ones, do not compare."""
        place = row.platform, row.clock_hz, row.ram_code, row.cycles_source
        return place, self._kinds.get(row), row.operation, self._per_set and row.scheme

    def ratio(self, row: Row | None) -> str:
        if row is None or (cycles := typical_cycles(row)) is None:
            return "-"
        found = self._rows[self._key(row)]
        found = [each for each in found if each.impl == row.impl] or found
        found = [each for each in found if Conditions.of(each) == Conditions.of(row)] or found
        if len({each.impl for each in found}) > 1:
            hint = f"name one, as {found[0].scheme}:{found[0].impl}"
            raise UsageError(f"--baseline: {self.name} has several implementations", hint)
        return f"{cycles / base:.2f}" if found and (base := typical_cycles(found[0])) else "-"

    @property
    def caption(self) -> str:
        whose = f"the same set's {self.name}" if self._per_set else self.name
        return f"A ratio is the cycles over those of {whose}, on the same platform."
