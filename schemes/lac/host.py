"""LAC's primitives beside the KEM (CPA encryption, KE and AKE): their vector records, steps and checks."""

import hashlib
from collections.abc import Iterable, Iterator
from random import Random

from m4kem.calls import Argument, Call, In, InOut, Out, require_success
from m4kem.errors import CheckError, UsageError
from m4kem.firmware.parameters import macros
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import Scheme, invalid_ciphertexts, require_rejection
from m4kem.kinds.kind import Step
from m4kem.kinds.probe import Draw, Probe, Subject, first_bytes, outputs_and_value
from m4kem.kinds.records import NUMBER, RecordKind, Values, data
from m4kem.kinds.seeds import SEED_BYTES
from m4kem.results.rsp import Value, difference

MESSAGE_BYTES = 32
BAD_LENGTH = -1


def _agree(what: str, sent: bytes, received: bytes) -> None:
    if problem := difference(what, sent, received):
        raise CheckError(f"the two parties disagree: {problem}")


class Session:
    """Plays both parties of a protocol, checks that they agree, and keeps each call as a step.

    The methods return what a vector record holds, under its names. `offset` misaligns every buffer.
    """

    def __init__(self, kem: Kem, offset: int = 0) -> None:
        self.kem, self.sizes, self.offset = kem, kem.sizes, offset
        self.steps: list[Step] = []

    def _step(self, operation: str, *arguments: Argument) -> Step:
        function = f"lac_{operation}"
        self.steps.append(Step(operation, function, self.kem.target.call(function, *arguments, label=operation)))
        return self.steps[-1]

    def _exchange(self, operation: str, sizes: Iterable[int], *inputs: bytes) -> list[bytes]:
        buffers: list[Argument] = [Out(size, self.offset) for size in sizes]
        buffers += [In(each, self.offset) for each in inputs]
        return list(require_success(self._step(operation, *buffers).call, operation).outputs)

    def _keypair(self, operation: str | None = None) -> list[bytes]:
        call = require_success(self.kem.keygen(), "keygen")
        if operation:
            self.steps.append(Step(operation, self.kem.api.keygen, call))
        return list(call.outputs)

    def ciphertext_bytes(self, message_bytes: int) -> int:
        """A message byte takes 4 bytes of a ciphertext, or 8 in the set that sends each bit twice."""
        c2_bytes = self.sizes.ct - (self.sizes.sk - self.sizes.pk)
        per_byte = 8 if c2_bytes >= 8 * MESSAGE_BYTES else 4
        return self.sizes.ct - per_byte * (MESSAGE_BYTES - message_bytes)

    def _convert(self, operation: str, source: bytes, size: int, key: bytes) -> bytes:
        buffers = Out(size, self.offset), In(source, self.offset), len(source), In(key, self.offset)
        call = self._step(operation, *buffers).call
        if call.value != size:
            raise CheckError(f"{operation}: returned {call.value} in place of the length {size}")
        return call.outputs[0]

    def cpa(self, message: bytes) -> Values:
        pk, sk = self._keypair("cpa_keygen")
        c = self._convert("cpa_encrypt", message, self.ciphertext_bytes(len(message)), pk)
        _agree("msg", message, self._convert("cpa_decrypt", c, len(message), sk))
        return {"pk": pk, "sk": sk, "clen": len(c), "c": c}

    def ke(self) -> Values:
        pk, sk = self._keypair("ke_start")
        c, k = self._exchange("ke_respond", (self.sizes.ct, self.sizes.ss), pk)
        _agree("k", k, *self._exchange("ke_finish", (self.sizes.ss,), c, sk))
        return {"pk": pk, "sk": sk, "c": c, "k": k}

    def ake(self) -> Values:
        pk, sk, ct, ss = self.sizes.pk, self.sizes.sk, self.sizes.ct, self.sizes.ss
        pk_a, sk_a = self._keypair()
        pk_b, sk_b = self._keypair()
        offer, state = self._exchange("ake_start", (pk + ct, sk + ss), pk_b, sk_a)
        reply, k = self._exchange("ake_respond", (2 * ct, ss), offer, pk_a, sk_b)
        _agree("k", k, *self._exchange("ake_finish", (ss,), reply, state, pk_b, sk_a))
        long_term = {"pk_a": pk_a, "sk_a": sk_a, "pk_b": pk_b, "sk_b": sk_b}
        first = {"pk": offer[:pk], "sk": state[:sk], "c_a": offer[pk:], "k1": state[sk:]}
        return {**long_term, **first, "c_b": reply, "k": k}


def _seeded(kem: Kem, values: Values) -> Session:
    kem.target.seed(data(values, "seed"))
    return Session(kem)


def _cpa_record(kem: Kem, values: Values) -> Iterable[tuple[str, Value]]:
    message = data(values, "msg")
    if values["mlen"] != len(message):
        raise UsageError(f"mlen is {values['mlen']!r}, but msg has {len(message)} bytes")
    if len(message) > MESSAGE_BYTES:
        raise UsageError(f"mlen is {len(message)}, but LAC.CPA takes at most {MESSAGE_BYTES} bytes")
    return _seeded(kem, values).cpa(message).items()


class Lac(Scheme):
    def record_kinds(self, kem: Kem) -> list[RecordKind[Kem]]:
        pk, sk, ct, ss = kem.sizes.pk, kem.sizes.sk, kem.sizes.ct, kem.sizes.ss
        seed, keys = {"seed": SEED_BYTES}, {"pk": pk, "sk": sk}
        cpa_inputs = {**seed, "mlen": NUMBER, "msg": None}
        ake = {"pk_a": pk, "sk_a": sk, "pk_b": pk, "sk_b": sk, **keys, "c_a": ct, "k1": ss, "c_b": 2 * ct, "k": ss}
        return [
            RecordKind(("mlen",), cpa_inputs, {**keys, "clen": NUMBER, "c": None}, _cpa_record),
            RecordKind(("c_a",), seed, ake, lambda kem, values: _seeded(kem, values).ake().items()),
            RecordKind(("k",), seed, {**keys, "c": ct, "k": ss}, lambda kem, values: _seeded(kem, values).ke().items()),
        ]

    def protocol_steps(self, kem: Kem) -> Iterable[Step]:
        session = Session(kem)
        session.cpa(bytes(range(MESSAGE_BYTES)))
        session.ke()
        session.ake()
        return session.steps

    def further_checks(self, kem: Kem, pk: bytes, sk: bytes, rng: Random) -> Iterator[str]:
        rejection_key = hashlib.sha256(sk[: -len(pk)]).digest()
        for ct in invalid_ciphertexts(kem, pk, rng):
            require_rejection(kem, ct, sk, hashlib.sha256(rejection_key + ct).digest())

        session = Session(kem, offset=rng.randrange(1, 4))
        for length in (0, rng.randrange(1, MESSAGE_BYTES), MESSAGE_BYTES):
            session.cpa(rng.randbytes(length))
        session.ke()
        session.ake()

        longest, shortest = session.ciphertext_bytes(MESSAGE_BYTES), session.ciphertext_bytes(0)
        step = longest - session.ciphertext_bytes(MESSAGE_BYTES - 1)
        refusals = [("encrypt", MESSAGE_BYTES + 1, pk)]
        refusals += [("decrypt", length, sk) for length in (0, shortest - step, longest - 1, longest + step)]
        for verb, length, key in refusals:
            # The output goes as an input, so that writing to it is an error.
            call = kem.target.call(f"lac_cpa_{verb}", In(bytes(longest)), In(bytes(length)), length, In(key))
            if call.value != BAD_LENGTH:
                raise CheckError(f"cpa_{verb}: returned {call.value} for the bad length {length}")
        yield "CPA, KE and AKE agree too, and CPA refuses bad lengths"


def _ring_kernels(subject: Subject) -> Iterator[Probe]:
    names = "N", "Q", "2 * (WEIGHT + RESERVE_BUDGET)", "CODEWORD_BYTES", "C2_BYTES(CODEWORD_BYTES)", "COPIES"
    n, q, candidates, word, c2, copies = macros(subject.name, *names)

    def packed(draw: Draw) -> In:
        return In(subject.output("ternary_pack", Out(n // 4), draw.secret(n)), secret=True)

    def times_one(call: Call) -> bytes:
        return subject.output("poly_mul", Out(n), In(b"\1".ljust(n, b"\0")), In(call.outputs[0]), n)

    def noise(draw: Draw) -> In:
        plus, minus = draw.bytes(copies * word), draw.bytes(copies * word)
        return In(plus + bytes(b & ~a for a, b in zip(plus, minus, strict=True)), secret=True)

    yield Probe("ternary_pack", lambda d: [Out(n // 4), d.secret(n)], result=times_one)
    yield Probe("poly_mul", lambda d: [Out(n), d.secret(n), packed(d), n])
    yield Probe("poly_sub", lambda d: [d.in_place(n, 0, q - 1), d.secret(n, 0, q)])
    yield Probe(
        "place_positions",
        lambda d: [InOut(d.bytes(candidates) + bytes(n), secret=True), 1, q - 1],
        result=lambda call: call.value and call.outputs[0][candidates:],
    )
    yield Probe(
        "encode_c2", lambda d: [d.in_place(n, 0, q - 1), d.secret(word), word, noise(d)], result=first_bytes(c2)
    )
    yield Probe("decode_c2", lambda d: [Out(word), word, d.secret(c2), d.secret(n, 0, q - 1)])


def _code_kernels(subject: Subject) -> Iterator[Probe]:
    bits, errors, parity, words = macros(subject.name, "BCH_FIELD_BITS", "BCH_T", "PARITY_BYTES", "BCH_PARITY_WORDS")
    vector, rows = 4 * bits, subject.address("bch_syndrome_rows")
    yield Probe("gf_lane", lambda d: [d.secret(vector), 31], result=outputs_and_value)
    yield Probe("gf_scale", lambda d: [Out(vector), d.secret(vector), *d.values(1, 0, 2**bits - 1)])
    yield Probe("gf_sum_rows", lambda d: [Out(2 * (bits + 1)), rows, d.secret(parity)])
    yield Probe("gf_roots", lambda d: [Out(32), d.secret(vector * (errors + 1))])
    yield Probe("gf2_remainder", lambda d: [Out(4 * words), d.secret(MESSAGE_BYTES)])


def _protocol_steps(subject: Subject) -> Iterator[Probe]:
    """The steps of KE and AKE. They reach CPA and its full BCH decoder, which the KEM does not run.

    Key generation is left to Valgrind: its time varies with the public element, which a probe cannot hold fixed.
    """
    sizes = subject.sizes
    pk, _ = subject.call("crypto_kem_keypair", Out(sizes.pk), Out(sizes.sk), random=bytes(32)).outputs
    n = sizes.sk - sizes.pk
    key = Out(sizes.ss)

    def secret_key(draw: Draw, extra: int = 0) -> In:
        """AKE's state is a secret key and then a shared secret."""
        return In(draw.bytes(n) + pk + draw.bytes(extra), secret=[(0, n), (sizes.sk, sizes.sk + extra)])

    yield Probe("lac_ke_respond", lambda _: [Out(sizes.ct), key, In(pk)], runs=3, timed=False)
    yield Probe("lac_ke_finish", lambda d: [key, In(d.bytes(sizes.ct)), secret_key(d)], runs=4, timed=False)
    yield Probe(
        "lac_ake_respond",
        lambda d: [Out(2 * sizes.ct), key, In(pk + d.bytes(sizes.ct)), In(pk), secret_key(d)],
        runs=3,
        timed=False,
    )
    yield Probe(
        "lac_ake_finish",
        lambda d: [key, In(d.bytes(2 * sizes.ct)), secret_key(d, sizes.ss), In(pk), secret_key(d)],
        runs=3,
        timed=False,
    )


def probes(subject: Subject) -> Iterator[Probe]:
    yield from _ring_kernels(subject)
    yield from _code_kernels(subject)
    yield from _protocol_steps(subject)
