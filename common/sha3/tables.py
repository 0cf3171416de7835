"""Derive Keccak's round constants and rotation offsets (FIPS 202, algorithms 2, 5 and 6)."""

from tools.tablegen import c_list, write_or_check


def round_constants() -> list[int]:
    constants, register = [], 1
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def rho() -> list[int]:
    offsets, x, y = [0] * 25, 1, 0
    for t in range(24):
        offsets[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def interleave(lane: int) -> list[int]:
    """Return the even bits of a lane as one word, and the odd bits as another."""
    return [sum((lane >> 2 * i + half & 1) << i for i in range(32)) for half in (0, 1)]


def source() -> str:
    return (
        "/* Lists for C and assembly. */\n"
        + c_list("KECCAK_ROUND_CONSTANTS", [f"0x{c:016X}" for c in round_constants()], 4)
        + "\n/* The same, each as its even bits and its odd bits. */\n"
        + c_list("KECCAK_ROUND_HALVES", [f"0x{w:08X}" for c in round_constants() for w in interleave(c)], 8)
        + "\n/* The left rotation of lane x + 5y. */\n"
        + c_list("KECCAK_RHO", rho(), 5)
    )


if __name__ == "__main__":
    write_or_check(__file__, {"keccak_tables.h": source()})
