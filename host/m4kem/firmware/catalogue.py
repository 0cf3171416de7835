"""The sets, libraries, implementations and platforms, as make reports them."""

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ..errors import UsageError, suggestion
from .make import make_variables


@dataclass(frozen=True)
class ParameterSet:
    name: str
    kind: str
    owner: str  # the scheme or the library that declares it
    family: str  # what selects it beside its name: its scheme, or in a library its name's first word
    program: str  # the image that holds it
    title: str
    sizes: tuple[int, ...]  # in the order of its kind
    level: int | None  # NIST's category; 0 is below the first
    status: str  # "current" or "comparison"
    note: str
    kat_digest: str
    kat_header: str
    kat_origin: str


@functools.cache
def variables() -> Mapping[str, str]:
    """SCHEMES, LIBRARIES, IMPLEMENTATIONS, PLATFORMS, and every NAME.key that one of those or a set declares."""
    return make_variables("catalogue")


def words(variable: str) -> list[str]:
    return variables().get(variable, "").split()


def listed(program: str, key: str) -> list[str]:
    """A library's list, or a set's after its scheme's."""
    return [word for owner in dict.fromkeys([*words(f"{program}.scheme"), program]) for word in words(f"{owner}.{key}")]


def folder_of(owner: str) -> str:
    """Of a scheme or a library, from the firmware's root."""
    return f"{'schemes' if owner in words('SCHEMES') else 'common'}/{owner}"


def libraries_of(programs: Iterable[str]) -> set[str]:
    """All that these sets or libraries use, directly or not."""
    direct = {library for program in programs for library in listed(program, "uses")}
    return direct | libraries_of(direct) if direct else direct


def implementations(program: str | None = None) -> list[str]:
    """All that there are, or those that a set or a library offers."""
    return words(f"{program}.impls" if program else "IMPLEMENTATIONS")


def implementation(role: str) -> str:
    """The `portable` one, or the `fastest`."""
    return next(impl for impl in implementations() if role in words(f"impl.{impl}.role"))


def _declared(name: str, owner: str, family: str, program: str, scopes: Sequence[str]) -> ParameterSet:
    def value(key: str) -> str:
        return next((variables()[f"{s}.{key}"] for s in scopes if f"{s}.{key}" in variables()), "")

    return ParameterSet(
        name=name,
        kind=value("kind"),
        owner=owner,
        family=family,
        program=program,
        title=value("title"),
        sizes=tuple(map(int, value("bytes").split())),
        level=int(value("level")) if value("level") else None,
        status=value("status"),
        note=value("note"),
        kat_digest=value("kat").lower(),
        kat_header=value("kat_header") or name,
        kat_origin=value("kat_origin"),
    )


@functools.cache
def scheme_sets() -> Mapping[str, ParameterSet]:
    return {n: _declared(n, s, s, n, [n, s]) for s in words("SCHEMES") for n in words(f"{s}.sets")}


@functools.cache
def library_sets() -> Mapping[str, ParameterSet]:
    """These share their library's image, and may have the name of a scheme's set."""
    found = ((name, lib, name.partition("-")[0]) for lib in words("LIBRARIES") for name in words(f"{lib}.sets"))
    return {n: _declared(n, lib, family, lib, [f"{lib}.{n}", f"{lib}.{family}", lib]) for n, lib, family in found}


def set_named(name: str) -> ParameterSet | None:
    return scheme_sets().get(name) or library_sets().get(name)


def program_of(name: str) -> str:
    """The image that holds a set, or a library."""
    return found.program if (found := set_named(name)) else name


def select(
    groups: Mapping[str, str],
    patterns: Sequence[str],
    excluded: Sequence[str] = (),
    spare: Mapping[str, str] = {},
    globs_families: bool = False,
) -> list[str]:
    """The names that the patterns choose, or all of `groups`, which maps each name to its family.

    A pattern is a name, else a family, else a glob. Only one that matches nothing there is tried on `spare`, and
    then as the start of names, such as ml-kem.
    """

    def matches(pattern: str) -> list[str]:
        for among in (groups, spare):
            if pattern in among:
                return [pattern]
            same: Callable[[str, str], bool] = fnmatchcase if globs_families else str.__eq__
            if found := [name for name, family in among.items() if same(family, pattern) or fnmatchcase(name, pattern)]:
                return found
        if found := [name for name in groups if name.startswith(f"{pattern}-")]:
            return found
        known = {**groups, **spare}
        hint = suggestion(re.sub(r"[*?]", "", pattern), [*known, *known.values()])
        raise UsageError(f"no set matches '{pattern}'", hint or f"the sets are: {' '.join(list(known)[:60])}")

    chosen = dict.fromkeys(name for pattern in patterns or ["*"] for name in matches(pattern))
    dropped = {name for pattern in excluded for name in matches(pattern)}
    if dropped.issuperset(chosen):
        raise UsageError("--exclude leaves nothing to run")
    return [name for name in chosen if name not in dropped]


def families(sets: Mapping[str, ParameterSet]) -> dict[str, str]:
    return {name: each.family for name, each in sets.items()}


def select_sets(patterns: Sequence[str], excluded: Sequence[str] = (), kind: str | None = None) -> list[ParameterSet]:
    """Among the sets of one kind; or else among those of the schemes, and those of libraries that are asked for."""
    if kind:
        sets = {each.name: each for each in (*scheme_sets().values(), *library_sets().values()) if each.kind == kind}
        return [sets[name] for name in select(families(sets), patterns, excluded)]
    sets = {**library_sets(), **scheme_sets()}
    return [sets[name] for name in select(families(scheme_sets()), patterns, excluded, families(library_sets()))]


def comparison_only(name: str) -> bool:
    return (found := set_named(name)) is not None and found.status == "comparison"


def notes_on(names: Iterable[str]) -> list[str]:
    """One line for each distinct warning, with the sets that it is about."""
    about: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        if (found := set_named(name)) and found.note:
            prefix = "for comparison only: " if comparison_only(name) else ""
            about.setdefault(prefix + found.note, []).append(name)
    return [f"{', '.join(sets)}: {note}" for note, sets in about.items()]
