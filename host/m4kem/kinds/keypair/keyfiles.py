"""Key pairs in .rsp files. docs/ntru-solver.md has the format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...firmware.catalogue import notes_on, select_sets
from ...results.rsp import Record, format_record, read_records
from .sets import Key, NtruSet, ntru_set_of


@dataclass(frozen=True)
class Given:
    """A record: f and g, and whichever other fields it has."""

    set: NtruSet
    key: Key
    label: str


def _fields(ntru_set: NtruSet) -> list[str]:
    return sorted(["f", "g", *ntru_set.outputs], key=lambda name: name != "seed")


def fields_of(ntru_set: NtruSet, key: Key) -> dict[str, bytes]:
    return {name: ntru_set.layout(name).pack(*key[name]) for name in _fields(ntru_set) if name in key}


def _set_of(record: Record, chosen: Sequence[NtruSet], known: Sequence[NtruSet]) -> NtruSet:
    if len(chosen) == 1:
        return chosen[0]
    record.allow_only(name for each in known for name in _fields(each))
    n, names = len(record.data("f")), set(record.fields) - {"count", "comment", "f", "g"}
    if not names:
        raise record.error("f", "f and g alone do not tell the set", "name one set")
    of_size = [each for each in known if each.n == n]
    if not of_size:
        sizes = ", ".join(map(str, sorted({each.n for each in known})))
        raise record.error("f", f"'f' has {n} bytes, and one of {sizes} is needed", "is the file cut off?")
    found = min(of_size, key=lambda each: (len(names - set(each.outputs)), len(each.outputs)))
    if found not in chosen:
        raise record.error("f", f"the record is for {found.name}, which is not among the chosen sets")
    return found


def read_keys(path: Path, chosen: Sequence[NtruSet]) -> Iterator[Given]:
    """With one set chosen, every record is for it. Otherwise a record's fields and sizes tell its set."""
    previous: tuple[NtruSet | None, list[str]] = None, []
    known = [ntru_set_of(each) for each in select_sets([], kind="keypair")]
    for record in read_records(path):
        ntru_set = _set_of(record, chosen, known)
        record.allow_only(("f", "g", *ntru_set.outputs))
        layouts = {name: ntru_set.layout(name) for name in _fields(ntru_set) if name in record or name in ("f", "g")}
        key = {name: layout.unpack(record.data(name, layout.size)) for name, layout in layouts.items()}
        for first, last in (("F", "G"), ("q00", "q11")):
            if first in record and last not in record:
                raise record.cut_short(last)
        yield Given(ntru_set, key, record.label)
        before, previous = previous, (ntru_set, list(record.fields))
    (same_set, whole), names = before, previous[1]
    if same_set == ntru_set and len(names) < len(whole) and names == whole[: len(names)]:
        raise record.cut_short(whole[len(names)])


def format_keys(keys: Mapping[NtruSet, Sequence[Key]], origin: str, seeds: Mapping[str, str] | None = None) -> str:
    """`seeds` has, by the name of a set, the --seed that gives its keys."""
    text = (
        f"# NTRU key pairs from m4kem ntrugen. {origin}\n"
        "# f, g, F and G are signed bytes, coefficient 0 first. q00 and q01 are signed 16-bit words,\n"
        "# and w and q11 signed 32-bit words, all little-endian.\n\n"
    )
    for ntru_set, of_set in keys.items():
        text += f"# {ntru_set.name}: {ntru_set.equation} in Z[x]/(x^{ntru_set.n} + 1)\n"
        text += "".join(f"# {note}\n" for note in notes_on([ntru_set.name]))
        text += f"# --seed {seeds[ntru_set.name]!r}\n\n" if seeds else "\n"
        for count, key in enumerate(of_set):
            text += format_record({"count": count, **fields_of(ntru_set, key)})
    return text
