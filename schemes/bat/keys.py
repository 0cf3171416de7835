"""BAT's key formats and seed expansion in plain Python, and the rules that a generated key pair must meet."""

import hashlib
import struct
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from common.ntrugen.families import SETS
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.keypair.ring import multiply
from m4kem.kinds.keypair.sets import check_key

SEED_BYTES = 32
LONG_KEY, SHORT_KEY, PUBLIC_KEY, CIPHERTEXT = range(4)
FIELD_BITS = {"f": 4, "g": 4, "F": 6, "G": 6, "w": 17}

# About one candidate in 15 becomes a key, so this many are never exhausted.
_SEEDS_SEARCHED = 10000
_STREAM_PIECE = 128


def expand(seed: bytes, label: int, length: int, hash_name: str = "blake2s") -> bytes:
    blocks = range(-(-length // hashlib.new(hash_name).digest_size))
    return b"".join(hashlib.new(hash_name, struct.pack("<QQ", label, j) + seed).digest() for j in blocks)[:length]


def from_digits(values: Sequence[int], base: int) -> int:
    """The first value is the lowest digit."""
    return sum(value * base**place for place, value in enumerate(values))


def split_form(values: Sequence[int], low_bits: int) -> bytes:
    """The encoding modulo 257: groups of eight values, whose top bits share a byte after eight groups."""
    packed = bytearray()
    for block in range(0, len(values), 64):
        top_bits = 0
        for place in range(8):
            group = values[block + 8 * place : block + 8 * place + 8]
            number = from_digits([v % 2**low_bits for v in group], 2**low_bits)
            number += from_digits([v >> low_bits for v in group], 17) << 8 * low_bits
            top_bit, rest = divmod(number, 256 ** (low_bits + 4))
            packed += rest.to_bytes(low_bits + 4, "little")
            top_bits |= top_bit << place
        packed.append(top_bits)
    return bytes(packed)


def pack_fields(values: Sequence[int], width: int) -> bytes:
    number = int("".join(f"{value % 2**width:0{width}b}" for value in values), 2)
    return number.to_bytes(len(values) * width // 8, "big")


def read_fields(packed: bytes, width: int) -> list[int]:
    """Two's complement values, from the top bit of the first byte down."""
    bits = "".join(f"{byte:08b}" for byte in packed)
    return [int(bits[at : at + width], 2) - (int(bits[at]) << width) for at in range(0, len(bits), width)]


@dataclass(frozen=True)
class Parameters:
    name: str
    log_n: int
    q: int
    step: int
    modulus_tag: int
    message_bytes: int
    hash_name: str
    h_bytes: int
    lower_thresholds: tuple[int, ...]

    @classmethod
    def of(cls, name: str) -> "Parameters":
        names = "LOG_N", "Q", "1 << LOG_STEP", "MODULUS_TAG", "MESSAGE_BYTES", "HASH_IS_BLAKE2B", "H_BYTES"
        *numbers, blake2b, h_bytes, thresholds = macros(name, *names, "GAUSS_THRESHOLDS")
        log_n, q, step, modulus_tag, message_bytes = numbers
        hash_name = "blake2b" if blake2b else "blake2s"
        return cls(name, log_n, q, step, modulus_tag, message_bytes, hash_name, h_bytes, thresholds)

    @property
    def n(self) -> int:
        return 1 << self.log_n

    @property
    def thresholds(self) -> list[int]:
        return [*self.lower_thresholds, *(2**64 - 2 - value for value in reversed(self.lower_thresholds))]

    @property
    def layout(self) -> dict[str, slice]:
        """Where each part of a long key lies."""
        fields = {name: self.n * width // 8 for name, width in FIELD_BITS.items()}
        sizes = {"header": 1, "seed": SEED_BYTES, "r": SEED_BYTES, **fields, "h": self.h_bytes}
        edges = pairwise(accumulate(sizes.values(), initial=0))
        return {name: slice(*edge) for name, edge in zip(sizes, edges, strict=True)}

    @property
    def short_key_bytes(self) -> int:
        return 1 + SEED_BYTES + self.n * FIELD_BITS["F"] // 8

    def header(self, kind: int) -> bytes:
        return bytes([kind << 6 | self.modulus_tag << 4 | self.log_n])

    def label(self, use: int) -> int:
        return use << 24 | self.log_n << 16 | self.q

    def shorten(self, sk: bytes) -> bytes:
        return self.header(SHORT_KEY) + sk[self.layout["seed"]] + sk[self.layout["F"]]

    def sample(self, seed: bytes) -> tuple[list[int], list[int]]:
        """f and g."""
        key, thresholds = expand(seed, self.label(0), SEED_BYTES), self.thresholds
        stream = b"".join(expand(key, label, _STREAM_PIECE) for label in range(16 * self.n // _STREAM_PIECE))
        values = [bisect_left(thresholds, word) - len(thresholds) // 2 for (word,) in struct.iter_unpack("<Q", stream)]
        return values[: self.n], values[self.n :]

    def pack_h(self, h: Sequence[int]) -> bytes:
        if self.q == 128:
            return from_digits(h, 128).to_bytes(self.h_bytes, "little")
        if self.q == 257:
            return split_form(h, 4)
        groups = (h[at : at + 5] for at in range(0, self.n - 4, 5))
        numbers = (from_digits([v % 8 for v in g], 8) + (from_digits([v // 8 for v in g], 97) << 15) for g in groups)
        return b"".join(v.to_bytes(6, "little") for v in numbers) + from_digits(h[-4:], 1024).to_bytes(5, "little")

    @property
    def c_range(self) -> tuple[int, int]:
        """The least and the greatest coefficient of a ciphertext."""
        return {128: (-31, 32), 257: (-64, 64), 769: (-96, 96)}[self.q]

    def pack_c(self, c: Sequence[int]) -> bytes:
        raised = [value - self.c_range[0] for value in c]
        if self.q == 128:
            return from_digits(raised, 64).to_bytes(192, "little")
        if self.q == 257:
            return split_form(raised, 3)
        groups = [from_digits(raised[at : at + 5], 193) for at in range(0, self.n - 4, 5)]
        return from_digits(groups, 2**38).to_bytes(969, "little") + bytes(raised[-4:])

    def plain_hash(self, data: bytes) -> bytes:
        return bytes(getattr(hashlib, self.hash_name)(data, digest_size=self.message_bytes).digest())

    def rejection_secret(self, sk: bytes, c: Sequence[int], masked: bytes) -> bytes:
        """What the invalid ciphertext with this polynomial and this masked message decapsulates to."""
        stand_in = self.plain_hash(struct.pack(f"<Q32s{self.n}b", self.label(0x62), sk[self.layout["r"]], *c) + masked)
        return expand(stand_in, self.label(0x66), 32, self.hash_name)

    def divide(self, g: Sequence[int], f: Sequence[int]) -> list[int]:
        """g/f modulo q. f(x) f(-x) has only even powers, so repeating that step leaves a constant to invert."""
        stride = 1
        while stride < self.n:
            image = [-value if i & stride else value for i, value in enumerate(f)]
            f, g = ([value % self.q for value in multiply(each, image)] for each in (f, g))
            stride *= 2
        try:
            return [value * pow(f[0], -1, self.q) % self.q for value in g]
        except ValueError:
            raise CheckError("f has no inverse modulo q") from None


def check_key_pair(params: Parameters, entropy: bytes, pk: bytes, sk: bytes) -> None:
    """Solvers give up on different candidates, so a key pair is held to these rules and not to known bytes."""
    parts = {name: sk[where] for name, where in params.layout.items()}
    if parts["header"] != params.header(LONG_KEY) or pk[:1] != params.header(PUBLIC_KEY):
        raise CheckError("a key has the wrong header")
    master = expand(entropy, 0, SEED_BYTES)
    if not any(expand(master, index, SEED_BYTES) == parts["seed"] for index in range(_SEEDS_SEARCHED)):
        raise CheckError("the key seed does not come from the entropy")
    if parts["r"] != expand(parts["seed"], params.label(0x72), SEED_BYTES, params.hash_name):
        raise CheckError("the rejection key does not follow from the key seed")
    polys = {name: read_fields(parts[name], width) for name, width in FIELD_BITS.items()}
    f, g = polys["f"], polys["g"]
    if (f, g) != params.sample(parts["seed"]):
        raise CheckError("f and g do not follow from the key seed")
    if not pk[1:] == parts["h"] == params.pack_h(params.divide(g, f)):
        raise CheckError("h is not g/f in both keys")
    check_key(SETS[params.name], polys, "the private key")
