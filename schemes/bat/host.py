"""BAT: short private keys, and checks of what known answers cannot pin."""

from collections.abc import Iterator
from random import Random

from m4kem.calls import Call, In, Out, require_success
from m4kem.errors import CheckError
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import Scheme, require_rejection
from m4kem.kinds.probe import Probe, Subject
from m4kem.kinds.records import RecordKind, Values, data
from m4kem.results.rsp import Value, difference
from schemes.bat.keys import CIPHERTEXT, PUBLIC_KEY, SEED_BYTES, Parameters, check_key_pair

_KEYS = 3
_SAMPLES = 16


def expand_key(kem: Kem, short_key: bytes) -> Call:
    buffers = Out(kem.sizes.sk, 1, "sk"), In(short_key, 3, "sk_short")
    return kem.target.call("crypto_kem_expand_key", *buffers, label="key expansion")


def shorten_key(kem: Kem, params: Parameters, sk: bytes) -> Call:
    buffers = Out(params.short_key_bytes, 3, "sk_short"), In(sk, 1, "sk")
    return kem.target.call("crypto_kem_shorten_key", *buffers, label="key shortening")


def _require_refusal(call: Call, what: str) -> None:
    if call.value == 0:
        raise CheckError(f"{what} was accepted")
    if any(b"".join(call.outputs)):
        raise CheckError(f"{what} was refused, but the outputs are not zero")


class Bat(Scheme):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.params = Parameters.of(name)

    def record_kinds(self, kem: Kem) -> list[RecordKind[Kem]]:
        outputs = {"sk": kem.sizes.sk, "pk": kem.sizes.pk}
        return [RecordKind(("sk_short",), {"sk_short": self.params.short_key_bytes}, outputs, self._short_record)]

    def _short_record(self, kem: Kem, values: Values) -> Iterator[tuple[str, Value]]:
        (sk,) = require_success(expand_key(kem, data(values, "sk_short")), "key expansion").outputs
        yield "sk", sk
        yield "pk", self.params.header(PUBLIC_KEY) + sk[self.params.layout["h"]]
        yield "sk_short", require_success(shorten_key(kem, self.params, sk), "key shortening").outputs[0]

    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> tuple[()]:
        self._rejection(kem, sk, rng)
        self._generated_key(kem, rng.randbytes(SEED_BYTES))
        self._short_key(kem, pk, sk, rng)
        return ()

    def _rejection(self, kem: Kem, sk: bytes, rng: Random) -> None:
        """A random polynomial does not decode. Zero does, to s = 0, and fails only the comparison after that."""
        params = self.params
        for c in ([rng.randint(*params.c_range) for _ in range(params.n)], [0] * params.n):
            masked = rng.randbytes(params.message_bytes)
            ct = params.header(CIPHERTEXT) + params.pack_c(c) + masked
            require_rejection(kem, ct, sk, params.rejection_secret(sk, c, masked))

    def _generated_key(self, kem: Kem, entropy: bytes) -> None:
        call = require_success(kem.keygen(random=entropy), "keygen")
        if (call.random_calls, call.random_bytes) != (1, SEED_BYTES):
            raise CheckError(f"keygen: drew {call.random_bytes} random bytes in {call.random_calls} calls")
        try:
            check_key_pair(self.params, entropy, *call.outputs)
        except CheckError as error:
            raise CheckError(f"keygen: {error} [entropy {entropy.hex().upper()}]") from None

    def _short_key(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> None:
        (short_key,) = require_success(shorten_key(kem, self.params, sk), "key shortening").outputs
        if problem := difference("sk_short", self.params.shorten(sk), short_key):
            raise CheckError(f"key shortening: {problem}")
        if problem := difference("sk", sk, require_success(expand_key(kem, short_key), "key expansion").outputs[0]):
            raise CheckError(f"key expansion: {problem}")

        for part, position in (("header", 0), ("seed", 1 + rng.randrange(SEED_BYTES)), ("F", len(short_key) - 1)):
            altered = bytearray(short_key)
            altered[position] ^= 1
            _require_refusal(expand_key(kem, bytes(altered)), f"a short key with a bit of its {part} flipped")
        ct = require_success(kem.encaps(pk), "encaps").outputs[0]
        padded = short_key.ljust(len(sk), b"\0")
        _require_refusal(kem.decaps(ct, padded), "a short key given to decapsulation")
        _require_refusal(shorten_key(kem, self.params, padded), "a short key given to key shortening")


def probes(subject: Subject) -> Iterator[Probe]:
    """Key expansion, which is all of key generation but the search for a seed and the solver's own work."""
    params, sizes = Parameters.of(subject.name), subject.sizes
    entropies = (bytes([index]) * SEED_BYTES for index in range(_KEYS))
    pairs = (subject.call("crypto_kem_keypair", Out(sizes.pk), Out(sizes.sk), random=each) for each in entropies)
    short_keys = [params.shorten(pair.outputs[1]) for pair in pairs]
    yield Probe(
        "crypto_kem_expand_key", lambda d: [Out(sizes.sk), In(short_keys[d.index % _KEYS], secret=True)], runs=_KEYS
    )
    yield Probe("sample_values", lambda d: [Out(_SAMPLES), In(d.bytes(8 * _SAMPLES), secret=True)])
