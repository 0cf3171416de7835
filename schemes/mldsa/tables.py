"""Derive ML-DSA's twiddle factors from params.h."""

from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, c_array, defines, write_or_check

HERE = Path(__file__).resolve().parent


def top_table(tree: Tree) -> list[int]:
    """Return R / N, and then the forward table's first block with that factor in its first twiddle."""
    scale = R * pow(tree.n, -1, tree.q)
    return tree.twiddles([scale, tree.zeta(1) * scale, tree.zeta(2), tree.zeta(3)])


def files() -> dict[str, str]:
    numbers = defines(HERE / "params.h")
    tree = Tree(numbers["N"], numbers["Q"], block=1, psi=numbers["ROOT"])
    inverse = f"#define Q_INVERSE {pow(tree.q, -1, R)}u /* modulo 2^32 */\n"
    quarters = [tree.montgomery(tree.wrap(node) ** power) for node in range(4, 8) for power in range(4)]
    return {
        "portable/tables.h": inverse + c_array("static const int32_t zetas", tree.portable(), 8),
        "streamed/tables.h": inverse + c_array("static const int32_t quarter_factors", quarters, 4),
        "m4/ntt_tables.inc": assembly_table("forward_table", tree.forward(tree.layers))
        + assembly_table("top_table", top_table(tree)),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
