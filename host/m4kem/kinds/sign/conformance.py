"""The checks of `m4kem test` for a signature."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from ...calls import Call, require_success
from ...errors import CheckError
from ...run.jobs import Advance
from ..seeds import derive_seed
from ..transcript import Transcript, check_failing_generator, during, hostile
from .operations import MESSAGE_BYTES, Signer, written
from .scheme import SignScheme

_LONG_MESSAGE_BYTES = 5000
_SPREAD_FLIPS = 48
_LONGEST_CONTEXT = 255


def _flipped(data: bytes, position: int, bit: int = 0) -> bytes:
    return data[:position] + bytes([data[position] ^ 1 << bit]) + data[position + 1 :]


def _flips(size: int, rng: Random) -> list[tuple[int, int]]:
    """Both ends, and one bit in each of many equal stretches. Verification is too dear for every byte."""
    edges = [size * part // _SPREAD_FLIPS for part in range(_SPREAD_FLIPS + 1)]
    spread = [(rng.randrange(start, stop), rng.randrange(8)) for start, stop in pairwise(edges) if start < stop]
    return list(dict.fromkeys([(0, 0), (size - 1, 0), *spread]))


def _trimmed(call: Call) -> Call:
    """What lies beyond the length that it gives is unspecified."""
    return replace(call, outputs=[written(call)])


def _refuse(what: str, transcript: Transcript, run: Callable[..., Call], *arguments: bytes) -> None:
    with during(what):
        call = run(*arguments)
        if call.value == 0:
            raise CheckError(f"{what} was accepted")
    transcript.add(what, call)


def _check_altered(signer: Signer, sm: bytes, pk: bytes, other_pk: bytes, rng: Random, transcript: Transcript) -> None:
    """The message lies at one end of a signed message or near it, so both ends get flips of their own."""
    ends = [(at, 0) for at in (MESSAGE_BYTES // 2, len(sm) - MESSAGE_BYTES // 2)]
    for position, bit in dict.fromkeys(_flips(len(sm), rng) + ends):
        what = f"a signed message with bit {bit} of byte {position} flipped"
        _refuse(what, transcript, signer.open, _flipped(sm, position, bit), pk)
    for length in (len(sm) - 1, len(sm) // 2, 1, 0):
        _refuse(f"a signed message cut to {length} bytes", transcript, signer.open, sm[:length], pk)
    _refuse("a signed message under another key", transcript, signer.open, sm, other_pk)
    for name, bad in hostile(sm, rng).items():
        if bad != sm:
            _refuse(f"a signed message of {name}", transcript, signer.open, bad, pk)
    for name, bad in hostile(pk, rng).items():
        with during(f"pk: {name}") as what:
            call = signer.open(sm, bad)
            transcript.add(what, call if call.value else _trimmed(call))


def _check_detached(signer: Signer, pk: bytes, sk: bytes, rng: Random, transcript: Transcript) -> None:
    message = rng.randbytes(MESSAGE_BYTES)
    for context in [b"", rng.randbytes(_LONGEST_CONTEXT)][: 1 + signer.has_context]:
        with during(f"a detached signature with a context of {len(context)} bytes") as what:
            call = require_success(signer.signature(message, context, sk), "signature")
            sig = written(call)
            transcript.add(what, _trimmed(call), require_success(signer.verify(sig, message, context, pk), "verify"))
        altered = {
            "another message": (sig, _flipped(message, rng.randrange(len(message))), context),
            "a longer message": (sig, message + b"\0", context),
            "a bit flipped": (_flipped(sig, len(sig) // 2), message, context),
            "its last byte missing": (sig[:-1], message, context),
            "a byte added": (sig + b"\0", message, context),
        }
        if signer.has_context:
            altered["another context"] = sig, message, _flipped(context, len(context) - 1) if context else b"\0"
        for name, arguments in altered.items():
            _refuse(f"{what} and {name}", transcript, signer.verify, *arguments, pk)
    if signer.has_context:
        _refuse("a context of 256 bytes", transcript, signer.signature, message, bytes(_LONGEST_CONTEXT + 1), sk)


def _check_repeatable(signer: Signer, seed: str, trips: Sequence[Sequence[Call]], transcript: Transcript) -> None:
    variants = [(f"buffers at offset {at}", Signer(signer.target, at), 0) for at in (1, 2, 3)]
    variants += [(f"round trip {i}, after the ones before it", Signer(signer.target, warm=True), i) for i in (0, 1)]
    for name, variant, index in variants:
        with during(name):
            trip = variant.round_trip(derive_seed(seed, index))
            same = trip[0].outputs == trips[index][0].outputs and written(trip[1]) == written(trips[index][1])
            if not same:
                raise CheckError("the same seed gives other outputs than before")
        transcript.calls += len(trip)


def check_signature(signer: Signer, scheme: SignScheme, iterations: int, seed: str, advance: Advance) -> Transcript:
    """Raises at the first failure."""
    transcript, rng, trips = Transcript(), Random(derive_seed(seed, 0)), []
    for index in range(max(iterations, 2)):  # the second lends its key
        with during(f"round trip {index}") as what:
            trips.append(signer.round_trip(derive_seed(seed, index)))
        transcript.add(what, trips[-1][0], _trimmed(trips[-1][1]), _trimmed(trips[-1][2]))
    (keygen, sign, _), other_pk = trips[0], trips[1][0].outputs[0]
    pk, sk = keygen.outputs
    for length in (0, 1, _LONG_MESSAGE_BYTES):
        with during(f"a message of {length} bytes") as what:
            transcript.add(what, *map(_trimmed, signer.sign_and_open(rng.randbytes(length), pk, sk)))
    advance()
    _check_altered(signer, written(sign), pk, other_pk, rng, transcript)
    advance()
    if signer.has_detached:
        _check_detached(signer, pk, sk, rng, transcript)
    else:
        transcript.remarks.append("it has no detached signatures")
    _check_repeatable(signer, seed, trips, transcript)

    def keygen_without(draw: int) -> Call:
        signer.target.seed(derive_seed(seed, 0))
        return signer.keygen(failing_draw=draw)

    def sign_without(draw: int) -> Call:
        return signer.sign(bytes(MESSAGE_BYTES), sk, failing_draw=draw)

    check_failing_generator("keygen", keygen_without, keygen.random_calls, signer.outside, transcript)
    check_failing_generator("sign", sign_without, sign.random_calls, signer.outside, transcript)
    transcript.remarks += scheme.further_checks(signer, pk, sk, rng)
    advance()
    return transcript
