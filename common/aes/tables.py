"""Derive the table of the public-key-only AES from the field (FIPS 197, sections 4 and 5.1)."""

from tools.tablegen import c_array, write_or_check


def double(x: int) -> int:
    return x << 1 ^ (0x11B if x & 0x80 else 0)


def sbox() -> list[int]:
    powers = [1]  # of the generator x + 1
    for _ in range(254):
        powers.append(double(powers[-1]) ^ powers[-1])
    inverse = {0: 0} | {power: powers[-i] for i, power in enumerate(powers)}
    spread = [v ^ v << 1 ^ v << 2 ^ v << 3 ^ v << 4 for v in map(inverse.__getitem__, range(256))]
    return [(v ^ v >> 8 ^ 0x63) & 0xFF for v in spread]


def source() -> str:
    items = [f"0x{double(s) ^ s:02X}{s:02X}{s:02X}{double(s):02X}" for s in sbox()]
    return '#include "aes/public.h"\n' + c_array("const uint32_t aes_public_table", items, 8)


if __name__ == "__main__":
    write_or_check(__file__, {"public_table.c": source()})
