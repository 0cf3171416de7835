"""ML-KEM's own records and checks, and its kernels."""

import hashlib
from collections.abc import Iterable
from random import Random

from m4kem.calls import Call, In, Out, require_success
from m4kem.errors import CheckError
from m4kem.kinds.kem import Kem, Scheme, invalid_ciphertexts, require_rejection
from m4kem.kinds.records import NUMBER, RecordKind, Values, data
from m4kem.results.rsp import Value
from schemes.mlkem.probes import probes

__all__ = ["MlKem", "probes"]

_SEED_BYTES = 32
_Q = 3329
_Fields = Iterable[tuple[str, Value]]


def keypair_derand(kem: Kem, coins: bytes) -> Call:
    """The outputs are pk and sk."""
    return kem.target.call("crypto_kem_keypair_derand", Out(kem.sizes.pk), Out(kem.sizes.sk), In(coins))


def enc_derand(kem: Kem, pk: bytes, coins: bytes) -> Call:
    """The outputs are ct and ss."""
    return kem.target.call("crypto_kem_enc_derand", Out(kem.sizes.ct), Out(kem.sizes.ss), In(pk), In(coins))


def passes_check(kem: Kem, which: str, key: bytes) -> bool:
    """`which` is pk or sk."""
    return kem.target.call(f"crypto_kem_check_{which}", In(key)).value == 0


def with_field(pk: bytes, index: int, value: int) -> bytes:
    """The key with one 12-bit coefficient replaced."""
    number = int.from_bytes(pk, "little") & ~(0xFFF << 12 * index) | value << 12 * index
    return number.to_bytes(len(pk), "little")


def _keys_record(kem: Kem, values: Values) -> _Fields:
    call = require_success(keypair_derand(kem, data(values, "d") + data(values, "z")), "keypair_derand")
    return zip(("pk", "sk"), call.outputs, strict=True)


def _encapsulation_record(kem: Kem, values: Values) -> _Fields:
    call = enc_derand(kem, data(values, "pk"), data(values, "m"))
    if "ret" not in values:
        require_success(call, "enc_derand")
    return zip(("ret", "ct", "ss"), (int(call.value != 0), *call.outputs), strict=True)


def _check_kind(which: str, size: int) -> RecordKind[Kem]:
    def run(kem: Kem, values: Values) -> _Fields:
        yield f"{which}_valid", int(passes_check(kem, which, data(values, which)))

    return RecordKind((f"{which}_valid",), {which: size}, {f"{which}_valid": NUMBER}, run)


def _check_public_keys(kem: Kem, pk: bytes, rng: Random) -> None:
    fields = (len(pk) - _SEED_BYTES) * 2 // 3
    for index in (0, rng.randrange(fields), fields - 1):
        for value in (_Q - 1, _Q, 0xFFF):
            key, valid = with_field(pk, index, value), value < _Q
            what = f"a public key whose coefficient {index} is {value} is {'refused' if valid else 'accepted'}"
            if passes_check(kem, "pk", key) != valid:
                raise CheckError(f"check_pk: {what}")
            for name, call in (("encaps", kem.encaps(key)), ("enc_derand", enc_derand(kem, key, bytes(_SEED_BYTES)))):
                if (call.value == 0) != valid:
                    raise CheckError(f"{name}: {what}")
                if not valid and any(b"".join(call.outputs)):
                    raise CheckError(f"{name}: the outputs for a refused public key are not all zero")


def _check_secret_keys(kem: Kem, sk: bytes, rng: Random) -> None:
    if not passes_check(kem, "sk", sk):
        raise CheckError("check_sk: a good secret key is refused")
    end = len(sk) - _SEED_BYTES  # of the public key and its digest
    start = end - _SEED_BYTES - kem.sizes.pk
    for at in (start, rng.randrange(start, end), end - _SEED_BYTES - 1, end - _SEED_BYTES, end - 1):
        if passes_check(kem, "sk", sk[:at] + bytes([sk[at] ^ 1]) + sk[at + 1 :]):
            raise CheckError(f"check_sk: a secret key that is altered at byte {at} is accepted")


def _check_derandomised(kem: Kem, pk: bytes, rng: Random) -> None:
    coins, message = rng.randbytes(2 * _SEED_BYTES), rng.randbytes(_SEED_BYTES)
    for name, drawn, given in (
        ("keypair_derand", kem.keygen(coins), keypair_derand(kem, coins)),
        ("enc_derand", kem.encaps(pk, message), enc_derand(kem, pk, message)),
    ):
        if require_success(given, name).outputs != drawn.outputs or given.random_calls:
            raise CheckError(f"{name}: it does not act as if randombytes had returned its coins")


class MlKem(Scheme):
    def record_kinds(self, kem: Kem) -> list[RecordKind[Kem]]:
        pk, sk, ct, ss = kem.sizes
        return [
            RecordKind(("d",), {"d": _SEED_BYTES, "z": _SEED_BYTES}, {"pk": pk, "sk": sk}, _keys_record),
            RecordKind(
                ("m",), {"pk": pk, "m": _SEED_BYTES}, {"ct": ct, "ss": ss, "ret": NUMBER}, _encapsulation_record
            ),
            _check_kind("pk", pk),
            _check_kind("sk", sk),
        ]

    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> Iterable[str]:
        for ct in invalid_ciphertexts(kem, pk, rng):
            require_rejection(kem, ct, sk, hashlib.shake_256(sk[-_SEED_BYTES:] + ct).digest(kem.sizes.ss))
        _check_public_keys(kem, pk, rng)
        _check_secret_keys(kem, sk, rng)
        _check_derandomised(kem, pk, rng)
        return ()
