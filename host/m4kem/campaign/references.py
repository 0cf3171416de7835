"""Judges an implementation's known answers: by a pinned digest, by a META.yml, and by other implementations'."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import CheckError, UsageError
from ..files import read_text
from ..firmware import catalogue
from ..firmware.catalogue import ParameterSet
from ..kinds.known_answers import count_of, file_digest
from ..results.rsp import Record, difference, parse_records

_META_DIGEST = re.compile(r"""^nistkat-sha256[ \t]*:[ \t]*["']?([^\s"'#]*)""", re.MULTILINE)


@dataclass(frozen=True)
class Claim:
    """What an implementation's name and place say that it is."""

    scheme: str | None = None
    pinned: ParameterSet | None = None
    outside: bool = False
    meta: Path | None = None
    meta_digest: str = ""


@dataclass(frozen=True)
class Answers:
    label: str
    claim: Claim
    sizes: tuple[int, ...]
    records: str


def _meta_digest(path: Path) -> str:
    found = _META_DIGEST.search(read_text(path, 1 << 20)) if path.is_file() else None
    if found and not re.fullmatch("[0-9a-fA-F]{64}", found[1]):
        raise UsageError(f"{path}: nistkat-sha256 is not a SHA-256 digest: '{found[1][:80]}'")
    return found[1].lower() if found else ""


def claim_of_folder(folder: Path) -> Claim:
    """pqm4 and PQClean keep an implementation in crypto_KIND/SCHEME/IMPL, and pqm4 has PQClean's META.yml files."""
    sets, above = catalogue.scheme_sets(), folder.parent
    in_tree = above.parent.name.startswith("crypto_")
    places = [folder, above]
    if in_tree:
        places += [above.parents[1] / top / above.parent.name / above.name for top in ("mupq/pqclean", "pqclean")]
    digests = ((place / "META.yml", _meta_digest(place / "META.yml")) for place in places)
    meta, digest = next(((path, digest) for path, digest in digests if digest), (None, ""))
    pinned = sets.get(above.name) if in_tree else sets.get(folder.name) or sets.get(above.name)
    return Claim(pinned.name if pinned else above.name if in_tree else None, pinned, True, meta, digest)


def recognise(records: str) -> ParameterSet | None:
    """The set whose pinned known answers these are."""
    return next(
        (s for s in catalogue.scheme_sets().values() if file_digest(s.kat_header, records) == s.kat_digest), None
    )


def _check_pinned(claim: Claim, records: str) -> str | None:
    pinned, known = claim.pinned, recognise(records) if claim.outside else None
    if pinned and (digest := file_digest(pinned.kat_header, records)) != pinned.kat_digest:
        message = f"the {count_of(records)} records have the SHA-256 {digest}, and {pinned.kat_digest} is pinned"
        if claim.outside:
            message += f" for {pinned.name}; " + (f"they are {known.name}'s" if known else "the revision may differ")
        raise CheckError(message, "--rsp with the right known-answer file shows the first difference")
    if matched := pinned or known:
        whose = f" of {matched.name}" if claim.outside else ""
        return f"{count_of(records)} records match the pinned SHA-256{whose} ({matched.kat_origin})"
    return None


def _check_meta(claim: Claim, records: str) -> str | None:
    """PQClean pins the first record alone, without the empty line after it."""
    if not claim.meta:
        return None
    digest = hashlib.sha256(records[: records.index("\n\n") + 1].encode()).hexdigest()
    if digest != claim.meta_digest:
        raise CheckError(f"the first record has the SHA-256 {digest}, and {claim.meta} gives {claim.meta_digest}")
    return f"the first record matches nistkat-sha256 of {claim.meta}"


def check_references(claim: Claim, records: str) -> list[str]:
    """What the records match. Raises if they differ from a reference that the claim names."""
    return [found for check in (_check_pinned, _check_meta) if (found := check(claim, records))]


def _is_peer(one: Answers, other: Answers) -> bool:
    """A folder whose name says nothing is taken for the scheme whose sizes it has."""
    if one.claim.scheme and other.claim.scheme:
        return one.claim.scheme == other.claim.scheme
    if one.claim.meta and other.claim.meta:
        return one.claim.meta_digest == other.claim.meta_digest
    return one.sizes == other.sizes


def _first_difference(expected: str, found: str) -> str:
    for wanted, got in zip(*(parse_records(text.splitlines(), "") for text in (expected, found)), strict=True):
        for name in wanted.fields:
            if wanted.fields[name] != got.fields[name]:
                read = Record.number if name.endswith("len") else Record.data
                problem = difference(name, read(wanted, name), read(got, name))
                return f"record count = {wanted.fields['count']}: {problem}"
    raise AssertionError("the records are equal")


def check_peers(answers: Answers, everyone: Sequence[Answers]) -> list[str]:
    """Implementations of one scheme must agree. One that gives a pinned digest needs no witness."""
    if recognise(answers.records) or not answers.claim.outside:
        return []
    peers = [other for other in everyone if other is not answers and _is_peer(answers, other)]
    for other in peers:
        if other.records != answers.records:
            message = f"disagrees with {other.label}: {_first_difference(other.records, answers.records)}"
            raise CheckError(message, "if they are different schemes, check them in separate runs")
    return (
        [f"{count_of(answers.records)} records agree with {', '.join(other.label for other in peers)}"] if peers else []
    )
