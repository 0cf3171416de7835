"""Derive ML-DSA's twiddle factors from params.h."""

from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, c_array, defines, write_or_check

HERE = Path(__file__).resolve().parent


def inverse_table(tree: Tree) -> list[int]:
    """Return R / N, and then three twiddles for each block of each pass of poly_inverse."""
    scale = R * pow(tree.n, -1, tree.q)
    factors = [scale]
    for level in reversed(range(0, tree.layers, 2)):
        for node in range(1 << level, 2 << level):
            outer, left, right = (pow(tree.zeta(each), -1, tree.q) for each in (node, 2 * node, 2 * node + 1))
            factors += [outer * scale if node == 1 else outer, left, right]
    return tree.twiddles(factors)


def files() -> dict[str, str]:
    numbers = defines(HERE / "params.h")
    tree = Tree(numbers["N"], numbers["Q"], block=1, psi=numbers["ROOT"])
    inverse = f"#define Q_INVERSE {pow(tree.q, -1, R)}u /* modulo 2^32 */\n"
    quarters = [tree.montgomery(tree.wrap(node) ** power) for node in range(4, 8) for power in range(4)]
    return {
        "portable/tables.h": inverse + c_array("static const int32_t zetas", tree.portable(), 8),
        "streamed/tables.h": inverse + c_array("static const int32_t quarter_factors", quarters, 4),
        "m4/ntt_tables.inc": assembly_table("forward_table", tree.forward(tree.layers))
        + assembly_table("inverse_table", inverse_table(tree)),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
