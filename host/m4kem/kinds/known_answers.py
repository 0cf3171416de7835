"""The known-answer file that NIST's generator gives, and its digest."""

import hashlib

from ..errors import CheckError, TargetError
from ..results.rsp import format_record
from ..run.jobs import Advance
from .kind import Kind
from .seeds import nist_seeds


def generate_records(running: Kind, advance: Advance) -> str:
    """The text of a known-answer file below its heading."""
    records = []
    for count, seed in enumerate(nist_seeds(running.target, running.known_answers)):
        try:
            records.append(format_record({"count": count, **running.known_answer(seed)}))
        except (CheckError, TargetError) as error:
            raise type(error)(f"record count = {count}: {error}", error.hint) from None
        advance()
    return "".join(records)


def file_text(header: str, records: str) -> str:
    return f"# {header}\n\n{records}"


def file_digest(header: str, records: str) -> str:
    return hashlib.sha256(file_text(header, records).encode()).hexdigest()


def count_of(records: str) -> int:
    return records.count("\n\n")
