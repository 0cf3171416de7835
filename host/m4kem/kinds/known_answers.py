"""The known-answer file that NIST's generator gives, and its digest."""

import hashlib

from ..calls import Out
from ..errors import CheckError, TargetError
from ..results.rsp import format_record
from ..run.jobs import Advance
from .kind import Kind
from .seeds import SEED_BYTES


def nist_inputs(running: Kind) -> list[dict[str, bytes]]:
    """Those of every NIST known-answer file: the generator's output from the entropy 0, 1, ... 47."""
    running.target.seed(bytes(range(SEED_BYTES)))
    return [
        {name: running.target.call("randombytes", Out(size), size).outputs[0] for name, size in sizes.items()}
        for sizes in map(running.nist_inputs, range(running.known_answers))
    ]


def generate_records(running: Kind, advance: Advance) -> str:
    """The text of a known-answer file below its heading."""
    records = []
    for count, inputs in enumerate(nist_inputs(running)):
        try:
            records.append(format_record({"count": count, **running.known_answer(inputs)}))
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
