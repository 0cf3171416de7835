"""Derive the tables of SMAUG-T's transform and fixed-weight sampler."""

from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, c_array, defines, write_or_check

HERE = Path(__file__).resolve().parent


def files() -> dict[str, str]:
    n, ntt = defines(HERE / "params.h")["N"], defines(HERE / "kernels.h")
    tree = Tree(n, ntt["NTT_Q"], small_root=ntt["NTT_ROOT"])
    return {
        "portable/ntt_tables.h": f"#define NTT_Q_INVERSE {pow(tree.q, -1, R)}u /* 1/Q mod R */\n\n"
        + "/* R mod Q, and R^2 / 64 mod Q, which undoes six layers and the 1/R of a product. */\n"
        + f"#define NTT_R             ({tree.montgomery(1)})\n"
        + f"#define NTT_INVERSE_SCALE ({tree.montgomery(R * pow(tree.leaves, -1, tree.q))})\n\n"
        + "/* zetas[m] = psi^bitrev(m) * R mod Q, centred, for a psi of order 128. */"
        + c_array("static const int32_t zetas", tree.portable(), 8),
        "m4/ntt_tables.inc": assembly_table("forward_table", tree.forward(tree.layers - 2))
        + assembly_table("block_table", tree.blocks())
        + assembly_table("inverse_table", tree.inverse() + tree.untwist()),
        "sample_tables.h": "\n"
        + "/* 2^16 mod (N - n): how many 16-bit candidates position n discards, so that the rest divide evenly. */"
        + c_array("static const uint8_t discarded", [(1 << 16) % (n - position) for position in range(n)], 16),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
