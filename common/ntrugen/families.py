"""BAT's, Falcon's and Hawk's key pairs as their specifications define them, checked without the firmware's help.

All that is an integer is checked exactly. The quotients and the means of reciprocals are rationals that the
firmware holds in fixed point; they are checked in double precision, within the allowance for that.
"""

import hashlib
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from m4kem.kinds.keypair import ring
from m4kem.kinds.keypair.sets import ROUNDING_SLACK, Findings, Key, NtruSet, beyond, quotient

MEAN_SLACK = 1.001
Q_PRIME = 64513
W_LIMIT = 65535
HAWK_PRIMES = (2147473409, 2147389441)
FALCON_BOUND = 1.17**2 * 12289


@dataclass(frozen=True)
class Bat(NtruSet):
    gamma2: int
    norm_bound: int
    basis_bound: int

    family = "bat"
    limit = 31
    sign = -1
    solver = "ntru_bat_solve", "ntru"
    outputs = ("F", "G", "w")

    @property
    def name(self) -> str:
        return f"bat-{self.q}-{self.n}"

    def faults(self, key: Key) -> Findings:
        return _bat_faults(self, key)

    def rounding_errors(self, key: Key) -> list[float]:
        return quotient(key) + (error_of_w(self, key) if "w" in key else [])


@dataclass(frozen=True)
class Falcon(NtruSet):
    family = "falcon"

    def faults(self, key: Key) -> Findings:
        return _falcon_faults(self, key)


@dataclass(frozen=True)
class Hawk(NtruSet):
    seed_bytes: int
    eta: int
    least_norm: int
    reciprocal_bound: float
    bits: tuple[int, int, int]  # a coefficient of q00, q01 and q11 is less than 2^bits in size

    family = "hawk"
    outputs = ("F", "G", "q00", "q01", "q11", "seed")

    def faults(self, key: Key) -> Findings:
        return _hawk_faults(self, key)

    def layout(self, field: str) -> struct.Struct:
        return struct.Struct(f"<{self.seed_bytes}B") if field == "seed" else super().layout(field)


def error_of_w(bat: Bat, key: Key) -> list[float]:
    return [Q_PRIME * exact - w for exact, w in zip(quotient(key, bat.gamma2), key["w"], strict=True)]


def _bat_faults(bat: Bat, key: Key) -> Findings:
    f, g, w = key["f"], key["g"], key["w"]
    if (norm := bat.gamma2 * ring.squared_norm(f) + ring.squared_norm(g)) > bat.norm_bound:
        yield f"the squared norm of (f, g) is {norm}, above {bat.norm_bound}"
    yield from (f"{name} is not invertible modulo {bat.q}" for name in "fg" if not ring.is_invertible(key[name], bat.q))
    yield from beyond("w", w, W_LIMIT)
    yield from beyond("the error of w", error_of_w(bat, key), 0.5 + ROUNDING_SLACK)
    fd, gd = (ring.combine(Q_PRIME, key[name.upper()], -1, ring.multiply(key[name], w)) for name in "fg")
    if (norm := bat.gamma2 * ring.squared_norm(fd) + ring.squared_norm(gd)) > bat.basis_bound:
        yield f"the squared norm of (Fd, Gd) is {norm}, above {bat.basis_bound}"


def _falcon_faults(falcon: Falcon, key: Key) -> Findings:
    power = ring.inner(key["f"], key["f"], key["g"], key["g"])
    if power[0] > FALCON_BOUND:
        yield f"the squared norm of (f, g) is {power[0]}, above {int(FALCON_BOUND)}"
    if (norm := falcon.q**2 * ring.mean_reciprocal(power)) > FALCON_BOUND * MEAN_SLACK:
        yield f"the squared norm of the orthogonalised (F, G) is {norm:.0f}, above {int(FALCON_BOUND)}"
    if not ring.is_invertible(key["f"], falcon.q):
        yield f"f is not invertible modulo {falcon.q}"


def expand_seed(hawk: Hawk, seed: Sequence[int]) -> tuple[list[int], list[int]]:
    """Hawk's f and g."""
    share, chunk = hawk.n * hawk.eta // 8, 2 * hawk.eta
    streams = [hashlib.shake_256(bytes([*seed, j])).digest(share) for j in range(4)]
    data = b"".join(stream[i : i + 8] for i in range(0, share, 8) for stream in streams)
    bits = f"{int.from_bytes(data, 'little'):0{8 * len(data)}b}"[::-1]
    values = [bits.count("1", i, i + chunk) - hawk.eta for i in range(0, len(bits), chunk)]
    return values[: hawk.n], values[hawk.n :]


def _hawk_faults(hawk: Hawk, key: Key) -> Findings:
    if "seed" in key and expand_seed(hawk, key["seed"]) != (list(key["f"]), list(key["g"])):
        yield "f and g do not follow from the seed"
    for name, (a, b), bits in zip(("q00", "q01", "q11"), (("f", "f"), ("F", "f"), ("F", "F")), hawk.bits, strict=True):
        second = {"f": key["g"], "F": key["G"]}
        if list(key[name]) != ring.inner(key[a], key[b], second[a], second[b]):
            yield f"{name} does not follow from f, g, F and G"
            return
        yield from beyond(name, key[name], 2**bits - 1, first=int(a == b))
    q00 = key["q00"]
    if q00[0] < hawk.least_norm:
        yield f"the squared norm of (f, g) is {q00[0]}, below {hawk.least_norm}"
    yield from (f"q00 is not invertible modulo {p}" for p in HAWK_PRIMES if not ring.is_invertible(q00, p))
    if (mean := ring.mean_reciprocal(q00)) > hawk.reciprocal_bound * MEAN_SLACK:
        yield f"the constant coefficient of 1/q00 is {mean:.4g}, above {hawk.reciprocal_bound:.4g}"


SETS: Mapping[str, NtruSet] = {
    each.name: each
    for each in (
        Bat(256, 128, 19_180_000, gamma2=1, norm_bound=181, basis_bound=756381852074),
        Bat(512, 257, 57_840_000, gamma2=1, norm_bound=363, basis_bound=1524693345421),
        Bat(1024, 769, 212_450_000, gamma2=5, norm_bound=2671, basis_bound=11296783533487),
        Falcon(256, 12289, 23_100_000),
        Falcon(512, 12289, 66_740_000),
        Falcon(1024, 12289, 286_480_000),
        Hawk(256, 1, 15_990_000, seed_bytes=16, eta=2, least_norm=556, reciprocal_bound=1 / 250, bits=(9, 11, 13)),
        Hawk(512, 1, 38_560_000, seed_bytes=24, eta=4, least_norm=2080, reciprocal_bound=1 / 1000, bits=(9, 12, 15)),
        Hawk(1024, 1, 192_310_000, seed_bytes=40, eta=8, least_norm=7981, reciprocal_bound=1 / 3000, bits=(10, 14, 17)),
    )
}
