"""BAT: short private keys, checks of what known answers cannot pin, and the list of kernels."""

import struct
from collections.abc import Iterator
from random import Random

from m4kem.calls import Argument, Call, In, InOut, Out, require_success
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import Scheme, require_rejection
from m4kem.kinds.probe import Draw, Probe, Result, Subject, first_bytes, outputs_and_value, residues
from m4kem.kinds.records import RecordKind, Values, data
from m4kem.results.rsp import Value, difference
from schemes.bat.keys import CIPHERTEXT, FIELD_BITS, PUBLIC_KEY, SEED_BYTES, Parameters, check_key_pair, pack_fields

_KEYS = 3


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


class Kernels:
    """Their arguments. For q = 128 a ring_poly has room to spare, and a transform is private to its implementation."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.params = subject, Parameters.of(subject.name)
        self.n, self.q, self.prime = self.params.n, self.params.q, bool(self.params.q % 2)
        self.code, self.used = ("h", 2 * self.n) if self.prime else ("b", self.n)
        (self.size,) = self.macros("4 * RING_WORDS")

    def macros(self, *names: str) -> tuple[int, ...]:
        return macros(self.subject.name, *names, header="kernels.h")

    def poly(self, draw: Draw, bound: int) -> InOut:
        low, high = (-bound, bound) if self.prime else (-128, 127)
        return InOut(draw.ints(self.n, low, high, self.code).ljust(self.size, b"\0"), secret=True)

    def after(self, function: str, poly: InOut, *others: InOut) -> InOut:
        return InOut(self.subject.output(function, poly, *others), secret=True)

    def ring(self) -> Iterator[Probe]:
        inputs, transforms, products = self.macros("RING_INPUT_BOUND", "RING_TRANSFORM_BOUND", "RING_PRODUCT_BOUND")
        n, one = self.n, InOut(b"\1".ljust(self.size, b"\0"))

        def transform(draw: Draw) -> InOut:
            return self.poly(draw, transforms) if self.prime else self.after("ring_forward", self.poly(draw, 0))

        def product(draw: Draw) -> InOut:
            if self.prime:
                return self.poly(draw, products)
            return self.after("ring_multiply", transform(draw), transform(draw))

        def coefficients(poly: InOut) -> bytes:
            return self.after("ring_inverse", poly).data[:n]

        def transformed(call: Call) -> object:
            if self.prime:
                return residues(self.q, "h")(call)
            return coefficients(self.after("ring_multiply", InOut(call.outputs[0]), self.after("ring_forward", one)))

        multiplied: Result = transformed if self.prime else lambda call: coefficients(InOut(call.outputs[0]))
        yield Probe("ring_forward", lambda d: [self.poly(d, inputs)], result=transformed)
        yield Probe("ring_multiply", lambda d: [transform(d), In(transform(d).data, secret=True)], result=multiplied)
        yield Probe("ring_inverse", lambda d: [product(d)], result=first_bytes(self.used))
        yield Probe("ring_transform_small", lambda d: [Out(self.size), d.secret(n, -128, 127, "b")], result=transformed)
        yield Probe("ring_transform_bits", lambda d: [Out(self.size), d.secret(n // 8)], result=transformed)
        yield Probe(
            "ring_round", lambda d: [Out(n), In(self.poly(d, self.q // 2).data, secret=True)], result=outputs_and_value
        )
        yield Probe(
            "ring_reciprocal",
            lambda d: [Out(self.size), d.secret(n, -7, 7, "b"), Out(2 * self.size)],
            result=lambda call: call.value or transformed(call),
        )

    def wide(self) -> Iterator[Probe]:
        n, modulus, bound, parts = self.macros("WIDE_N", "WIDE_Q", "WIDE_INPUT_BOUND", "WIDE_PARTS")
        out, result = Out(4 * n), residues(modulus, "i")

        def part(draw: Draw) -> InOut:
            return draw.in_place(n, -bound, bound, "i")

        def transform(draw: Draw) -> In:
            return In(self.subject.output("wide_forward", part(draw)), secret=True)

        def product(draw: Draw) -> InOut:
            return InOut(self.subject.output("wide_product", out, transform(draw), transform(draw)), secret=True)

        yield Probe("wide_forward", lambda d: [part(d)], result=result)
        yield Probe("wide_product", lambda d: [out, transform(d), transform(d)], result=result)
        yield Probe("wide_inverse", lambda d: [product(d)], result=result)
        if parts > 1:
            yield Probe("wide_product_add", lambda d: [product(d), transform(d), transform(d)], result=result)
            yield Probe("wide_times_y", lambda d: [out, transform(d)], result=result)

    def decoder(self) -> Iterator[Probe]:
        params, n, (wide,) = self.params, self.n, self.macros("WIDE_Q - 1")
        bits, row, low = Out(n // 8), Out(4 + n + self.size), Out(n // 8 if self.prime else self.size)
        limits = {name: 2 ** (width - 1) - 1 for name, width in FIELD_BITS.items()}

        def key(draw: Draw, *names: str) -> In:
            sk = bytearray(self.subject.sizes.sk)
            for name in names:
                sk[params.layout[name]] = pack_fields(draw.values(n, -limits[name], limits[name]), FIELD_BITS[name])
            return In(bytes(sk), secret=True)

        def multiplied_row(draw: Draw, name: str) -> In:
            sums = draw.values(n, -2 * limits[name], 2 * limits[name])
            return In(struct.pack(f"<i{n}b", sum(sums), *sums) + self.poly(draw, self.q // 2).data, secret=True)

        def second(draw: Draw) -> list[Argument]:
            return [draw.secret(n, -wide, wide, "i"), draw.secret(low.size), bits, multiplied_row(draw, "F")]

        def unpacked_row(call: Call) -> object:
            return call.outputs[0][: 4 + n + self.used], call.outputs[1], call.value

        def with_low_part(call: Call) -> object:
            return call.outputs[0], [output[:n] for output in call.outputs[1:]]

        yield Probe("unpack_fg", lambda d: [row, bits, key(d, "f", "g")], result=unpacked_row)
        yield Probe("unpack_big_fg", lambda d: [row, bits, key(d, "F", "G")], result=unpacked_row)
        yield Probe("unpack_w", lambda d: [Out(4 * n), low, key(d, "w")], result=with_low_part)
        yield Probe("lift_first", lambda d: [Out(4 * n), low, bits, multiplied_row(d, "f")], result=with_low_part)
        yield Probe("lift_second", second)

    def others(self) -> Iterator[Probe]:
        params, n, (leaf,) = self.params, self.n, self.macros("4 * BITS_LEAF_WORDS")
        yield Probe("bits_leaf_product", lambda d: [Out(2 * leaf), d.secret(leaf), d.secret(leaf)])
        yield Probe("sample_values", lambda d: [Out(n), d.secret(8 * n)], result=outputs_and_value)
        yield Probe(
            "h_unpack",
            lambda d: [Out(self.size), In(params.pack_h(d.values(n, 0, self.q - 1)), secret=True)],
            result=first_bytes(self.used),
        )
        yield Probe("c_pack", lambda d: [Out(len(params.pack_c([0] * n))), d.secret(n, *params.c_range, "b")])
        yield Probe(
            "c_unpack",
            lambda d: [Out(n), In(params.pack_c(d.values(n, *params.c_range)), secret=True)],
            result=outputs_and_value,
        )


def probes(subject: Subject) -> Iterator[Probe]:
    kernels, sizes = Kernels(subject), subject.sizes
    for group in (kernels.ring, kernels.wide, kernels.decoder, kernels.others):
        yield from group()
    # Key expansion is all of key generation but the search for a seed and the solver's own work.
    entropies = (bytes([index]) * SEED_BYTES for index in range(_KEYS))
    pairs = (subject.call("crypto_kem_keypair", Out(sizes.pk), Out(sizes.sk), random=each) for each in entropies)
    short_keys = [In(kernels.params.shorten(pair.outputs[1]), secret=True) for pair in pairs]
    yield Probe.on("crypto_kem_expand_key", [[Out(sizes.sk), key] for key in short_keys], timed=False)
