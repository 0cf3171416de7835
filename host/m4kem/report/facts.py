"""What a report knows of a set from its name."""

from collections.abc import Iterable
from typing import NamedTuple

from ..firmware import catalogue
from ..kinds import KINDS
from ..kinds.kind import Kind


class Facts(NamedTuple):
    kind: type[Kind]
    level: int | None
    sizes: tuple[int, ...]

    def _sum(self, names: Iterable[str]) -> int:
        return sum(self.sizes[self.kind.size_names.index(name)] for name in names)

    @property
    def wire_bytes(self) -> int:
        return self._sum(self.kind.on_the_wire)

    def buffer_bytes(self, operation: str) -> int:
        return self._sum(self.kind.buffers[operation])


def facts_of(name: str) -> Facts | None:
    if found := catalogue.scheme_sets().get(name):
        return Facts(KINDS[found.kind], found.level, found.sizes)
    return None


def level_text(level: int | None) -> str:
    return "-" if level is None else str(level or "<1")
