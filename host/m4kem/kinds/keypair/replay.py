"""Solves the pairs of a file, and compares the results with the file's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...errors import CheckError
from .generator import REJECTED, GaveUp, Generator
from .keyfiles import Given
from .sets import Key, NtruSet, distance_from_tie, key_faults, solution_faults

MOST_GIVEN_UP = 2  # of the records of a file that come with a solution
TIE = 2**-12  # nearer than this, two correct programs may round differently


@dataclass
class Replayed:
    keys: list[Key] = field(default_factory=list)
    ties: int = 0
    given_up: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        text = f"{len(self.keys)} of {len(self.keys) + len(self.given_up)} pairs solved and checked"
        if self.ties:
            text += f"; {self.ties} valid, but rounded the other way at a tie"
        return text + (f"; gave up on {self.given_up[0]}" if self.given_up else "")


def _difference(expected: Key, found: Key) -> str | None:
    for name in (name for name in found if name in expected):
        for index, (wanted, got) in enumerate(zip(expected[name], found[name], strict=True)):
            if wanted != got:
                return f"field {name} differs first at coefficient {index}: expected {wanted}, got {got}"
    return None


def _faults(ntru_set: NtruSet, key: Key, whole: bool) -> str | None:
    return next((key_faults if whole else solution_faults)(ntru_set, key), None)


def _solve(generator: Generator, given: Key) -> tuple[Key, bool]:
    """The key, and whether it went through the scheme's tests. A record that holds no more than the equation's
    four polynomials need not pass them."""
    if "seed" in given:
        try:
            expanded = generator.expand(given["seed"])
        except GaveUp:
            raise CheckError("the seed gives an even f or g") from None
        if difference := _difference(given, expanded):
            raise CheckError(f"from the seed, {difference}")
    try:
        return {**given, **generator.complete(given)}, True
    except GaveUp as reason:
        if reason.status != REJECTED or not set(given) <= set("fgFG"):
            raise
    return generator.solve(given), False


def _compare(ntru_set: NtruSet, given: Key, key: Key, whole: bool) -> bool:
    """Check a solved key. Returns whether it differs from the record by a tie."""
    if fault := _faults(ntru_set, key, whole):
        raise CheckError(fault)
    difference = _difference(given, key)
    if difference is None:
        return False
    # Only a record that is valid in every field, with or without the scheme's outputs, can be a tie.
    bare = set(given) == set("fgFG")
    valid = (bare or set(given) == set(key)) and not _faults(ntru_set, given, not bare)
    if valid and distance_from_tie(ntru_set, given) < TIE:
        return True
    raise CheckError(difference)


def replay(generator: Generator, records: Sequence[Given], advance: Callable[[], None]) -> Replayed:
    """Run one file's records of the generator's set."""
    tally, missed = Replayed(), 0
    for record in records:
        try:
            key, whole = _solve(generator, record.key)
            tally.ties += _compare(generator.set, record.key, key, whole)
            tally.keys.append(key)
        except GaveUp as reason:
            tally.given_up.append(f"{record.label}: {reason}")
            missed += "F" in record.key
        except CheckError as error:
            raise CheckError(f"{record.label}: {error}", error.hint) from None
        advance()
    if not tally.keys:
        raise CheckError(f"nothing was solved: gave up on {tally.given_up[0]}")
    if missed > MOST_GIVEN_UP:
        raise CheckError(f"gave up on {missed} records, and {MOST_GIVEN_UP} are allowed; first on {tally.given_up[0]}")
    return tally
