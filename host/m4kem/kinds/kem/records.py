"""The .rsp records that every KEM has."""

from collections.abc import Iterable

from ...calls import require_success
from ...errors import CheckError
from ...results.rsp import Value, difference
from ..records import NUMBER, RecordKind, Values, data
from ..seeds import SEED_BYTES
from .operations import Kem, Sizes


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


def kem_kinds(sizes: Sizes) -> list[RecordKind[Kem]]:
    """The kinds that every KEM has, in the order in which they are tried."""
    pk, sk, ct = {"pk": sizes.pk}, {"sk": sizes.sk}, {"ct": sizes.ct}
    result = {"ss": sizes.ss, "ret": NUMBER}
    return [
        RecordKind(("seed",), {"seed": SEED_BYTES}, pk | sk | ct | result, _whole),
        RecordKind(("enc_seed",), {"enc_seed": SEED_BYTES} | pk, ct | result, _seeded_encapsulation, sk),
        RecordKind(("sk", "ct"), sk | ct, result, _decapsulation),
    ]
