"""The sets, libraries and platforms, as make reports them."""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NamedTuple

from .errors import UsageError, suggestion
from .make import make_variables


class Sizes(NamedTuple):
    pk: int
    sk: int
    ct: int
    ss: int


@dataclass(frozen=True)
class KemSet:
    name: str
    scheme: str
    title: str
    sizes: Sizes
    level: int  # NIST's category; 0 is below the first
    status: str  # "current" or "comparison"
    note: str
    kat_digest: str
    kat_header: str
    kat_origin: str


@functools.cache
def variables() -> Mapping[str, str]:
    """SCHEMES, LIBRARIES, PLATFORMS, and every NAME.key that a scheme, a set or a library declares."""
    found = dict(make_variables("catalogue"))
    for library in found["LIBRARIES"].split():
        for name in found.get(f"{library}.comparison", "").split():
            found |= {f"{name}.status": "comparison", f"{name}.note": found[f"{library}.comparison_note"]}
    return found


def declared(name: str, key: str) -> str:
    """A set's own value for a key, or else its scheme's, or else the empty string."""
    found = variables()
    return found.get(f"{name}.{key}", found.get(f"{found.get(f'{name}.scheme')}.{key}", ""))


@functools.cache
def kem_sets() -> Mapping[str, KemSet]:
    return {
        name: KemSet(
            name=name,
            scheme=scheme,
            title=declared(name, "title"),
            sizes=Sizes(*map(int, declared(name, "bytes").split())),
            level=int(declared(name, "level")),
            status=declared(name, "status"),
            note=declared(name, "note"),
            kat_digest=declared(name, "kat").lower(),
            kat_header=declared(name, "kat_header"),
            kat_origin=declared(name, "kat_origin"),
        )
        for scheme in variables()["SCHEMES"].split()
        for name in declared(scheme, "sets").split()
    }


def select(groups: Mapping[str, str], patterns: Sequence[str], excluded: Sequence[str] = ()) -> list[str]:
    """The names that the patterns choose, or all. `groups` maps each name to its scheme.

    A pattern is a name, else a scheme, else a glob. One that matches nothing is an error.
    """

    def matches(pattern: str) -> list[str]:
        if pattern in groups:
            return [pattern]
        found = [name for name, group in groups.items() if group == pattern or fnmatchcase(name, pattern)]
        if not found:
            hint = suggestion(re.sub(r"[*?]", "", pattern), [*groups, *groups.values()])
            raise UsageError(f"no set matches '{pattern}'", hint or f"the sets are: {' '.join(groups)}")
        return found

    chosen = dict.fromkeys(name for pattern in patterns or ["*"] for name in matches(pattern))
    dropped = {name for pattern in excluded for name in matches(pattern)}
    if dropped.issuperset(chosen):
        raise UsageError("--exclude leaves nothing to run")
    return [name for name in chosen if name not in dropped]


def select_sets(patterns: Sequence[str], excluded: Sequence[str] = ()) -> list[KemSet]:
    sets = kem_sets()
    return [sets[name] for name in select({name: s.scheme for name, s in sets.items()}, patterns, excluded)]


def comparison_only(name: str) -> bool:
    """Of a scheme's set or a library's."""
    return declared(name, "status") == "comparison"


def notes_on(names: Iterable[str]) -> list[str]:
    """One line for each distinct warning, with the sets that it is about."""
    about: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        if note := declared(name, "note"):
            about.setdefault(f"for comparison only: {note}" if comparison_only(name) else note, []).append(name)
    return [f"{', '.join(sets)}: {note}" for note, sets in about.items()]


def describe_notes(sets: Iterable[KemSet]) -> list[str]:
    return notes_on(kem_set.name for kem_set in sets)
