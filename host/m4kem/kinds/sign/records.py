"""The .rsp records that every signature has."""

from collections.abc import Iterable

from ...calls import require_success
from ...errors import UsageError
from ...results.rsp import Value
from ..records import NUMBER, RecordKind, Values, data
from ..seeds import SEED_BYTES
from .operations import Signer, SignSizes, written


def _whole(signer: Signer, values: Values) -> Iterable[tuple[str, Value]]:
    message = data(values, "msg")
    if values["mlen"] != len(message):
        raise UsageError(f"mlen is {values['mlen']!r}, but msg has {len(message)} bytes")
    keygen, sign, _ = signer.round_trip(data(values, "seed"), message)
    pk, sk = keygen.outputs
    return ("pk", pk), ("sk", sk), ("smlen", len(written(sign))), ("sm", written(sign))


def _context(values: Values) -> bytes:
    return data(values, "ctx") if "ctx" in values else b""


def _signing(signer: Signer, values: Values) -> Iterable[tuple[str, Value]]:
    call = signer.signature(data(values, "msg"), _context(values), data(values, "sk"), data(values, "rnd"))
    if "ret" not in values:
        require_success(call, "signature")
    return ("ret", int(call.value != 0)), ("sig", b"" if call.value else written(call))


def _verification(signer: Signer, values: Values) -> Iterable[tuple[str, Value]]:
    call = signer.verify(data(values, "sig"), data(values, "msg"), _context(values), data(values, "pk"))
    return (("ret", int(call.value != 0)),)


def sign_kinds(sizes: SignSizes) -> list[RecordKind[Signer]]:
    """In the order in which they are tried."""
    pk, sk, message, context = {"pk": sizes.pk}, {"sk": sizes.sk}, {"msg": None}, {"ctx": None}
    nist = {"seed": SEED_BYTES, "mlen": NUMBER, **message}
    return [
        RecordKind(("seed",), nist, {**pk, **sk, "smlen": NUMBER, "sm": None}, _whole),
        RecordKind(("sk", "rnd"), {**sk, **message, "rnd": None}, {"sig": None, "ret": NUMBER}, _signing, context),
        RecordKind(("pk", "sig"), {**pk, **message, "sig": None}, {"ret": NUMBER}, _verification, context),
    ]
