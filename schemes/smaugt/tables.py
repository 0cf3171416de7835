"""Derive the tables of SMAUG-T's transforms and fixed-weight sampler."""

import math
from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, c_array, defines, write_or_check

HERE = Path(__file__).resolve().parent


def fft_tables() -> str:
    """Return the constants of m4/fft.S. An angle is in turns, and a group is modulo X^(4 * part) - r^4."""

    def words(*angles: float) -> list[int]:
        return [round(2**31 * part(math.tau * angle)) for angle in angles for part in (math.cos, math.sin)]

    def below(angles: list[float]) -> list[float]:
        return [(angle + turn) / 4 for angle in angles for turn in (0, 1 / 2, 1 / 4, 3 / 4)]

    top = 1 / 16
    middle = below([top])
    last = below(middle)
    constants = zip(("COSINE", "SINE", "HALF_ROOT"), words(top, 2 * top), strict=False)
    return (
        "".join(f"#define FFT_{name} {value}\n" for name, value in constants)
        + assembly_table("forward_twiddles", [w for r in middle + last for w in words(r, 2 * r)] + [0, 0])
        + assembly_table("inverse_twiddles", [w for r in last + middle for w in words(-r, -3 * r, -2 * r)])
    )


def files() -> dict[str, str]:
    n, ntt = defines(HERE / "params.h")["N"], defines(HERE / "portable/ntt.c")
    tree = Tree(n, ntt["NTT_Q"])
    return {
        "portable/ntt_tables.h": f"#define NTT_Q_INVERSE {pow(tree.q, -1, R)}u /* 1/Q mod R */\n\n"
        + "/* R mod Q, and R^2 / 64 mod Q, which undoes six layers and the 1/R of a product. */\n"
        + f"#define NTT_R             ({tree.montgomery(1)})\n"
        + f"#define NTT_INVERSE_SCALE ({tree.montgomery(R * pow(tree.leaves, -1, tree.q))})\n\n"
        + "/* zetas[m] = psi^bitrev(m) * R mod Q, centred, for a psi of order 128. */"
        + c_array("static const int32_t zetas", tree.portable(), 8),
        "m4/fft_tables.inc": fft_tables(),
        "sample_tables.h": "\n"
        + "/* 2^16 mod (N - n): how many 16-bit candidates position n discards, so that the rest divide evenly. */"
        + c_array("static const uint8_t discarded", [(1 << 16) % (n - position) for position in range(n)], 16),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
