"""What each kind of .rsp record runs, and how its outputs are compared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from ..errors import CheckError, TargetError
from ..results.rsp import Record, Value, difference, read_records
from ..run.jobs import Advance

NUMBER = -1  # in place of a size: the field is a decimal number

Program = TypeVar("Program")  # what a kind calls its operations through
Values = Mapping[str, Value]
Fields = Mapping[str, int | None]  # each name's size in bytes; None for any size


@dataclass(frozen=True)
class RecordKind(Generic[Program]):
    """Fits a record that has all of `marks`.

    `run` gets the record's values and yields (field, computed value), a field more than once if need be.
    Each one that the record holds is compared, and every output that the record holds must come.
    A record that has neither the last of `outputs` nor `ret` is cut short.
    """

    marks: tuple[str, ...]
    inputs: Fields
    outputs: Fields
    run: Callable[[Program, Values], Iterable[tuple[str, Value]]]
    optional_inputs: Fields | None = None


def data(values: Values, name: str) -> bytes:
    value = values[name]
    assert isinstance(value, bytes)
    return value


def interpret(record: Record, kinds: Sequence[RecordKind[Program]]) -> tuple[RecordKind[Program], Values]:
    """Choose the first kind that fits and read its fields, or raise a UsageError that names the line."""
    kind = next((kind for kind in kinds if all(mark in record for mark in kind.marks)), None)
    if kind is None:
        record.allow_only(name for kind in kinds for name in (*kind.inputs, *kind.outputs))
        needs = "; ".join(" and ".join(kind.marks) for kind in kinds)
        raise record.error("", "the record has nothing to run", f"it needs one of: {needs}")
    fields = {**kind.inputs, **(kind.optional_inputs or {}), **kind.outputs}
    record.allow_only(fields)
    values: dict[str, Value] = {
        name: record.number(name) if size == NUMBER else record.data(name, size)
        for name, size in fields.items()
        if name in record or name in kind.inputs
    }
    if not any(name in record for name in kind.outputs):
        raise record.error("", "the record holds no output to compare", "a .req file holds no answers")
    last = [name for name in kind.outputs if name != "ret"][-1:]
    if last and last[0] not in record and "ret" not in record:
        raise record.cut_short(last[0])
    if "ret" in values:
        values["ret"] = int(values["ret"] != 0)
    return kind, values


def check_record(program: Program, record: Record, kinds: Sequence[RecordKind[Program]]) -> None:
    kind, values = interpret(record, kinds)
    uncompared = {name for name in kind.outputs if name in values}
    for name, found in kind.run(program, values):
        uncompared.discard(name)
        if name in values and (problem := difference(name, values[name], found)):
            raise CheckError(problem)
    if uncompared:
        raise CheckError(f"the run gave no {', '.join(sorted(uncompared))}")


def check_files(program: Program, kinds: Sequence[RecordKind[Program]], paths: Iterable[Path], advance: Advance) -> str:
    """Say how many records passed. Each file is read whole first, so that a bad one is refused before it runs."""
    count = 0
    for path in paths:
        count += sum(1 for record in read_records(path) if interpret(record, kinds))
        for record in read_records(path):
            try:
                check_record(program, record, kinds)
            except (CheckError, TargetError) as error:
                raise type(error)(f"{record.label}: {error}", error.hint) from None
            advance()
    return f"{count} {'record matches' if count == 1 else 'records match'}"
