"""What each kind of .rsp record runs, and how its outputs are compared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from .catalogue import Sizes
from .errors import CheckError
from .kem import SEED_BYTES, Kem, require_success
from .rsp import Record, Value, difference

NUMBER = -1  # in place of a size: the field is a decimal number

Values = Mapping[str, Value]
Fields = Mapping[str, int | None]  # each name's size in bytes; None for any size


@dataclass(frozen=True)
class RecordKind:
    """Fits a record that has all of `marks`.

    `run` gets the record's values and yields (field, computed value), a field more than once if need be.
    Each one that the record holds is compared, and every output that the record holds must come.
    A record that has neither the last of `outputs` nor `ret` is cut short.
    """

    marks: tuple[str, ...]
    inputs: Fields
    outputs: Fields
    run: Callable[[Kem, Values], Iterable[tuple[str, Value]]]
    optional_inputs: Fields | None = None


def data(values: Values, name: str) -> bytes:
    value = values[name]
    assert isinstance(value, bytes)
    return value


def _whole(kem: Kem, values: Values) -> Iterable[tuple[str, Value]]:
    kem.target.seed(data(values, "seed"))
    pk, sk = require_success(kem.keygen(), "keygen").outputs
    yield from (("pk", pk), ("sk", sk))
    yield from _encapsulate(kem, {**values, "pk": pk, "sk": sk})


def _seeded_encapsulation(kem: Kem, values: Values) -> Iterable[tuple[str, Value]]:
    kem.target.seed(data(values, "enc_seed"))
    return _encapsulate(kem, values)


def _encapsulate(kem: Kem, values: Values) -> Iterable[tuple[str, Value]]:
    call = kem.encaps(data(values, "pk"))
    if "ret" not in values:
        require_success(call, "encaps")
    ct, ss = call.outputs
    yield from (("ret", int(call.value != 0)), ("ct", ct), ("ss", ss))
    if "sk" in values and call.value == 0:
        (opened,) = require_success(kem.decaps(ct, data(values, "sk")), "decaps").outputs
        if problem := difference("ss", ss, opened):
            raise CheckError(f"wrong shared secret from decapsulation: {problem}")


def _decapsulation(kem: Kem, values: Values) -> Iterable[tuple[str, Value]]:
    call = kem.decaps(data(values, "ct"), data(values, "sk"))
    if "ret" not in values:
        require_success(call, "decaps")
    return (("ret", int(call.value != 0)), ("ss", call.outputs[0]))


def kem_kinds(sizes: Sizes) -> list[RecordKind]:
    """The kinds that every KEM has, in the order in which they are tried."""
    pk, sk, ct = {"pk": sizes.pk}, {"sk": sizes.sk}, {"ct": sizes.ct}
    result = {"ss": sizes.ss, "ret": NUMBER}
    return [
        RecordKind(("seed",), {"seed": SEED_BYTES}, pk | sk | ct | result, _whole),
        RecordKind(("enc_seed",), {"enc_seed": SEED_BYTES} | pk, ct | result, _seeded_encapsulation, sk),
        RecordKind(("sk", "ct"), sk | ct, result, _decapsulation),
    ]


def interpret(record: Record, kinds: Sequence[RecordKind]) -> tuple[RecordKind, Values]:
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


def check_record(kem: Kem, record: Record, kinds: Sequence[RecordKind]) -> None:
    kind, values = interpret(record, kinds)
    uncompared = {name for name in kind.outputs if name in values}
    for name, found in kind.run(kem, values):
        uncompared.discard(name)
        if name in values and (problem := difference(name, values[name], found)):
            raise CheckError(problem)
    if uncompared:
        raise CheckError(f"the run gave no {', '.join(sorted(uncompared))}")
