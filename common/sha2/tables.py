"""Derive the SHA-2 constants from the roots of the first primes (FIPS 180-4, sections 4.2 and 5.3)."""

from tools.tablegen import c_array, write_or_check

PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]


def root_fraction(prime: int, degree: int, bits: int) -> int:
    """Return the first bits after the point of the given root."""
    root = 0
    for bit in reversed(range(bits + 8)):
        if (root | 1 << bit) ** degree <= prime << bits * degree:
            root |= 1 << bit
    return root % (1 << bits)


def array(name: str, bits: int, degree: int, primes: list[int]) -> str:
    items = [f"0x{root_fraction(p, degree, bits):0{bits // 4}X}" for p in primes]
    return c_array(f"const uint{bits}_t {name}", items, 256 // bits)


def source() -> str:
    return (
        '/* Fractions of the square and cube roots of primes. */\n#include "sha2/kernels.h"\n'
        + array("sha2_256_initial", 32, 2, PRIMES[:8])
        + array("sha2_256_constants", 32, 3, PRIMES[:64])
        + array("sha2_384_initial", 64, 2, PRIMES[8:16])
        + array("sha2_512_initial", 64, 2, PRIMES[:8])
        + array("sha2_512_constants", 64, 3, PRIMES[:80])
    )


if __name__ == "__main__":
    write_or_check(__file__, {"constants.c": source()})
