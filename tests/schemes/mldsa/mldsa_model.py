"""FIPS 204 as it is written, in plain integers."""

import hashlib

N, Q, ROOT = 256, 8380417, 1753
R = 2**32
POINTS = [pow(ROOT, 2 * int(f"{i:08b}"[::-1], 2) + 1, Q) for i in range(N)]


def residues(values):
    return [value % Q for value in values]


def transform(values):
    """By the definition: the polynomial at each root."""
    results = []
    for point in POINTS:
        total = 0
        for value in reversed(values):
            total = (total * point + value) % Q
        results.append(total)
    return results


def centred(value, modulus):
    """In (-modulus / 2, modulus / 2]."""
    return modulus // 2 - (modulus // 2 - value) % modulus


def decompose(value, gamma2):
    low = centred(value % Q, 2 * gamma2)
    return (0, low - 1) if value % Q - low == Q - 1 else ((value % Q - low) // (2 * gamma2), low)


def packed(fields, width):
    return sum(field << width * i for i, field in enumerate(fields)).to_bytes(len(fields) * width // 8, "little")


def candidates(stream):
    found = (int.from_bytes(stream[at : at + 3], "little") % 2**23 for at in range(0, len(stream), 3))
    return [value for value in found if value < Q]


def challenge(commitment, tau):
    stream = hashlib.shake_256(commitment).digest(1000)
    signs, places, c = int.from_bytes(stream[:8], "little"), iter(stream[8:]), [0] * N
    for i in range(N - tau, N):
        j = next(place for place in places if place <= i)
        c[i] = c[j]
        c[j] = 1 - 2 * (signs >> i + tau - N & 1)
    return c
