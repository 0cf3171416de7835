"""BAT from its definitions, slowly, and the memory layouts of the C types."""

from itertools import accumulate
from pathlib import Path

from support import array, values_of

from m4kem.kinds.keypair.ring import multiply
from m4kem.results.rsp import read_records
from schemes.bat.keys import CIPHERTEXT, FIELD_BITS, expand, from_digits, pack_fields

SETS = ["bat-128-256", "bat-257-512", "bat-769-1024"]
Q2 = 64513
RECORDS = Path(__file__).parent / "records"


def centred(value, modulus):
    """In (-modulus / 2, modulus / 2]."""
    return modulus // 2 - (modulus // 2 - value) % modulus


def times_u(values):
    total = sum(values)
    return [2 * partial - total for partial in accumulate(values)]


# ---- Memory ----


def ring_modulus(p):
    return p.q if p.q % 2 else 256


def ring_poly(p, values):
    return array("h", values) if p.q % 2 else bytes(value % 256 for value in values).ljust(27 * 32, b"\0")


def ring_bytes(p):
    return len(ring_poly(p, [0] * p.n))


def ring_values(p, data):
    return values_of("h" if p.q % 2 else "b", data)[: p.n]


def bit_poly(values):
    return from_digits([value % 2 for value in values], 2).to_bytes(len(values) // 8, "little")


def low_poly(p, values):
    return bit_poly(values) if p.q % 2 else ring_poly(p, values)


def wide_modulus(p):
    return Q2 * (p.q if p.q % 2 else 1)


def wide_poly(values):
    return array("i", values[::2] + values[1::2] if len(values) > 512 else values)


def wide_values(data):
    values = values_of("i", data)
    return [values[i % 2 * 512 + i // 2] for i in range(1024)] if len(values) > 512 else values


# ---- Formats ----


def with_fields(p, sk, **polys):
    changed = bytearray(sk)
    for name, values in polys.items():
        changed[p.layout[name]] = pack_fields(values, FIELD_BITS[name])
    return bytes(changed)


# ---- The KEM ----


def encrypt(p, h, message):
    """s, c and the rounding error."""
    beta = expand(message, p.label(0x73), p.n // 8, p.hash_name)
    s = [byte >> bit & 1 for byte in beta for bit in range(8)]
    y = [centred(value, p.q) for value in multiply(h, s)]
    c = [(value + p.step // 2) // p.step for value in y]
    return s, c, [p.step * rounded - value for rounded, value in zip(c, y, strict=True)]


def encapsulate(p, h, message):
    s, c, _ = encrypt(p, h, message)
    masked = bytes(a ^ b for a, b in zip(message, p.plain_hash(bit_poly(s)), strict=True))
    return p.header(CIPHERTEXT) + p.pack_c(c) + masked, expand(message, p.label(0x67), 32, p.hash_name)


def authors_key(p):
    """pk and sk of the first record."""
    record = next(read_records(RECORDS / f"{p.name}.rsp"))
    return record.data("pk"), record.data("sk")
