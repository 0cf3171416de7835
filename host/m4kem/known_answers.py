"""Known answers: the 100 records of NIST's generator against a pinned digest, or the records of a file."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from .errors import CheckError, TargetError
from .kem import Kem
from .records import check_record, interpret, kem_kinds
from .rsp import format_record, read_records
from .schemes import Scheme

RECORDS = 100


def generate_records(kem: Kem, advance: Callable[[], None]) -> str:
    """The text of a known-answer file below its heading."""
    records = []
    for count, seed in enumerate(kem.nist_seeds(RECORDS)):
        try:
            keygen, encaps, _ = kem.round_trip(seed)
        except (CheckError, TargetError) as error:
            raise type(error)(f"record count = {count}: {error}", error.hint) from None
        (pk, sk), (ct, ss) = keygen.outputs, encaps.outputs
        records.append(format_record({"count": count, "seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}))
        advance()
    return "".join(records)


def file_text(header: str, records: str) -> str:
    return f"# {header}\n\n{records}"


def file_digest(header: str, records: str) -> str:
    return hashlib.sha256(file_text(header, records).encode()).hexdigest()


def check_file(kem: Kem, scheme: Scheme, path: Path, advance: Callable[[], None]) -> int:
    """Return how many records passed. The whole file is read first, so that a bad one is refused before any run."""
    kinds = [*scheme.record_kinds(kem), *kem_kinds(kem.sizes)]
    count = sum(1 for record in read_records(path) if interpret(record, kinds))
    for record in read_records(path):
        try:
            check_record(kem, record, kinds)
        except (CheckError, TargetError) as error:
            raise type(error)(f"{record.label}: {error}", error.hint) from None
        advance()
    return count
