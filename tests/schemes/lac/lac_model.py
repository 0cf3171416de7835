"""LAC's pieces by their definitions, with big integers and no regard for time. It shares no code with tables.py."""

import hashlib
import itertools
from typing import NamedTuple

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from m4kem.kinds.keypair import ring

Q = 251
GENERATORS = {16: 0x12B6BD0545DB34C1E01D5296E58C8ED2701AD, 8: 0x1B8BA069B8B1FFE26E5}


class Set(NamedTuple):
    name: str
    n: int
    weight: int
    planes: int
    t: int
    copies: int
    budget: int

    @property
    def parity_bytes(self):
        return 9 * self.t // 8

    @property
    def word_bytes(self):
        return 32 + self.parity_bytes


SETS = [
    Set("lac-128", 512, 256, 2, 16, 1, 336),
    Set("lac-192", 1024, 256, 4, 8, 1, 176),
    Set("lac-256", 1024, 512, 2, 16, 2, 496),
]


def stream(key, length):
    out = bytearray(Cipher(algorithms.AES(key), modes.CTR(bytes(16))).encryptor().update(bytes(length)))
    if tail := length % 16:
        last, out[-tail:] = out[-tail:], bytes(tail)
        out[length // 16 - 1 : length // 16 - 1 + tail] = last
    return bytes(out)


def reserve(seed):
    while True:
        seed = hashlib.sha256(seed).digest()
        yield from seed


def words(stream_of_bytes):
    source = iter(stream_of_bytes)
    return (low + 256 * high for low, high in zip(source, source, strict=False))


def bits(data):
    return [byte >> i & 1 for byte in data for i in range(8)]


def uniform(p, seed):
    spare = (byte for byte in reserve(seed) if byte < Q)
    return bytes(byte if byte < Q else next(spare) for byte in stream(seed, p.n))


def place(p, primary, spare):
    """Raises StopIteration if the spare candidates run out."""
    vector, spare = [0] * p.n, iter(spare)
    for i, candidate in enumerate(primary):
        while vector[candidate % p.n]:
            candidate = next(spare)
        vector[candidate % p.n] = 1 if i < p.weight // 2 else -1
    return vector


def fixed(p, seed):
    return place(p, words(stream(seed, 2 * p.weight)), words(reserve(seed)))


def small(p, seed, count):
    all_bits = bits(stream(seed, p.planes * count // 8))
    planes = [all_bits[k * count : (k + 1) * count] for k in range(p.planes)]
    return [(a - b) * (rest[0] - rest[1] if rest else 1) for a, b, *rest in zip(*planes, strict=True)]


def multiply(a, s):
    return bytes(c % Q for c in ring.multiply(list(a), list(s)))


def remainder(dividend, divisor):
    while dividend.bit_length() >= divisor.bit_length():
        dividend ^= divisor << dividend.bit_length() - divisor.bit_length()
    return dividend


def codeword(p, message):
    parity = remainder(int.from_bytes(message, "big") << 9 * p.t, GENERATORS[p.t])
    return message + parity.to_bytes(p.parity_bytes, "big")


def field_product(x, y):
    product = 0
    for bit in range(9):
        product ^= (y >> bit & 1) * x << bit
    return remainder(product, 0x211)


def encode_c2(p, mask, code, seed):
    carried = bits(code) * p.copies
    noise = small(p, seed, len(carried))
    rounded = [((x + e + 125 * bit) % Q + 8) // 16 for x, e, bit in zip(mask, noise, carried, strict=False)]
    return bytes((even ^ 16 * odd) % 256 for even, odd in zip(rounded[::2], rounded[1::2], strict=True))


def decode_c2(p, c2, mask):
    unpacked = itertools.chain.from_iterable((byte % 16 * 16, byte // 16 * 16) for byte in c2)
    y = [(x - m) % Q for x, m in zip(unpacked, mask, strict=False)]
    count = len(y) // p.copies
    if p.copies == 1:
        decided = [62 <= x <= 187 for x in y]
    else:
        decided = [abs(y[i] - 125) + abs(y[i + count] - 125) <= 125 for i in range(count)]
    return sum(bit << i for i, bit in enumerate(decided)).to_bytes(count // 8, "little")


def encrypt(p, pk, message, coins):
    seeds = stream(coins, 96)
    r, e1 = fixed(p, seeds[:32]), fixed(p, seeds[32:64])
    c1 = bytes((x + e) % Q for x, e in zip(multiply(uniform(p, pk[:32]), r), e1, strict=True))
    code = codeword(p, message.rjust(32, b"\0"))[32 - len(message) :]
    return c1 + encode_c2(p, multiply(pk[32:], r), code, seeds[64:])
