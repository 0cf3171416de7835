"""The checks of `m4kem test`. Every call also has its guards, inputs and registers checked: see target.py."""

from collections.abc import Callable
from random import Random

from ...calls import Call
from ...errors import CheckError
from ..seeds import derive_seed
from ..transcript import Transcript, check_failing_generator, during, hostile
from .operations import Kem
from .scheme import Scheme

# Between them, the three layouts give each buffer every offset from a word boundary.
_MISALIGNMENTS = ((1, 2, 3, 1), (2, 3, 1, 2), (3, 1, 2, 3))
_RANDOM_BIT_FLIPS = 64
_SHORT_CIPHERTEXT = 128


def _bit_flips(size: int, rng: Random) -> list[tuple[int, int]]:
    """The lowest bit of every byte, which is the likeliest to leave the message as it is; then other bits."""
    flips = [(position, 0) for position in range(size)]
    every_bit = range(size) if size <= _SHORT_CIPHERTEXT else (0, size - 1)
    flips += [(position, bit) for position in every_bit for bit in range(8)]
    flips += [(rng.randrange(size), rng.randrange(8)) for _ in range(_RANDOM_BIT_FLIPS)]
    return list(dict.fromkeys(flips))


def _check_altered(kem: Kem, trips: list[tuple[Call, Call, Call]], rng: Random, transcript: Transcript) -> None:
    for index, (position, bit) in enumerate(_bit_flips(kem.sizes.ct, rng)):
        keygen, encaps, _ = trips[index % len(trips)]
        altered = bytearray(encaps.outputs[0])
        altered[position] ^= 1 << bit
        with during(f"bit {bit} of ciphertext byte {position} flipped") as what:
            call = kem.decaps(bytes(altered), keygen.outputs[1])
            if call.outputs[0] == encaps.outputs[1]:
                raise CheckError("decaps: an altered ciphertext still gives the honest shared secret")
        transcript.add(what, call)


def _check_hostile(kem: Kem, pk: bytes, sk: bytes, ct: bytes, rng: Random, transcript: Transcript) -> None:
    for name, bad in hostile(pk, rng).items():
        with during(f"pk: {name}") as what:
            kem.target.seed(derive_seed(what, 0))
            transcript.add(what, kem.encaps(bad))
    for name, bad in hostile(ct, rng).items():
        with during(f"ct: {name}") as what:
            transcript.add(what, kem.decaps(bad, sk))
    for (name, bad), bad_ct in zip(hostile(sk, rng).items(), hostile(ct, rng).values(), strict=True):
        with during(f"sk: {name}") as what:
            transcript.add(what, kem.decaps(ct, bad), kem.decaps(bad_ct, bad))


def _check_misaligned(kem: Kem, seed: bytes, aligned: tuple[Call, Call, Call], transcript: Transcript) -> None:
    for offsets in _MISALIGNMENTS:
        with during(f"misaligned buffers: pk, sk, ct and ss at offsets {offsets}") as what:
            trip = Kem(kem.target, offsets).round_trip(seed)
            if [call.outputs for call in trip] != [call.outputs for call in aligned]:
                raise CheckError("the same seed gives other outputs than with aligned buffers")
        transcript.add(what, *trip)


def _check_warm(kem: Kem, seed: str, trips: list[tuple[Call, Call, Call]], transcript: Transcript) -> None:
    """All other calls start as after a reset. What one call leaves in static data must not mislead the next."""
    warm = Kem(kem.target, warm=True)
    for index, cold in enumerate(trips):
        with during(f"round trip {index}, after the ones before it") as what:
            trip = warm.round_trip(derive_seed(seed, index))
        transcript.add(what, *trip)
        if [call.outputs for call in trip] != [call.outputs for call in cold] and trip[0].random_calls:
            raise CheckError(f"the same seed gives other outputs than after a reset [{what}]")


def _check_failing_generator(kem: Kem, seed: bytes, trip: tuple[Call, Call, Call], transcript: Transcript) -> None:
    keygen, encaps, _ = trip

    def keygen_without(draw: int) -> Call:
        kem.target.seed(seed)
        return kem.keygen(failing_draw=draw)

    def encaps_without(draw: int) -> Call:
        return kem.encaps(keygen.outputs[0], failing_draw=draw)

    check_failing_generator("keygen", keygen_without, keygen.random_calls, kem.outside, transcript)
    check_failing_generator("encaps", encaps_without, encaps.random_calls, kem.outside, transcript)


def check_kem(kem: Kem, scheme: Scheme, iterations: int, seed: str, advance: Callable[[], None]) -> Transcript:
    """Raises at the first failure."""
    transcript, rng, trips = Transcript(), Random(derive_seed(seed, 0)), []
    for index in range(iterations):
        with during(f"round trip {index}") as what:
            trips.append(kem.round_trip(derive_seed(seed, index)))
        transcript.add(what, *trips[-1])
    (pk, sk), ct = trips[0][0].outputs, trips[0][1].outputs[0]
    advance()
    _check_altered(kem, trips, rng, transcript)
    advance()
    _check_hostile(kem, pk, sk, ct, rng, transcript)
    advance()
    _check_misaligned(kem, derive_seed(seed, 0), trips[0], transcript)
    _check_warm(kem, seed, trips, transcript)
    _check_failing_generator(kem, derive_seed(seed, 0), trips[0], transcript)
    transcript.remarks += scheme.further_checks(kem, pk, sk, rng)
    advance()
    return transcript
