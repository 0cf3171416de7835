"""Derive ML-KEM's twiddle factors from params.h."""

from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, c_array, centred, defines, write_or_check

HERE = Path(__file__).resolve().parent
FORWARD_PASSES = (2, 3, 2)


def inverse_table(tree: Tree) -> list[int]:
    """Return the constants of the three passes of poly_inverse, in the order of their use."""
    words = tree.leaves

    def twiddle(half: int, place: int) -> int:
        return pow(tree.psi, -place * words // half, tree.q)

    def untwist(word: int) -> int:
        return pow(words, -1, tree.q) * pow(tree.psi, -word, tree.q)

    # The library's butterfly takes its factor negated.
    factors = [-twiddle(4, place) for place in range(4)]
    for column in range(8):
        factors += [-twiddle(half, place) for half in (8, 16, 32) for place in range(column, half, 8)]
    for low in range(words // 2):
        high, last = low + words // 2, twiddle(words // 2, low)
        factors += [untwist(low), untwist(low) * last, untwist(high), -untwist(high) * last]
    return tree.plantard(factors)


def files() -> dict[str, str]:
    numbers = defines(HERE / "params.h")
    tree = Tree(numbers["N"], numbers["Q"], block=2, psi=numbers["ROOT"])
    top = "".join(f"    .set    ZETA{node}, {centred(tree.zeta(node), tree.q)}\n" for node in (1, 2, 3))
    return {
        "portable/tables.h": f"#define Q_INVERSE {pow(tree.q, -1, R)}u /* modulo 2^32 */\n"
        + c_array("static const int16_t zetas", tree.portable(), 16),
        "m4/ntt_tables.inc": top
        + assembly_table("forward_table", tree.paired_forward(FORWARD_PASSES))
        + assembly_table("inverse_table", inverse_table(tree)),
        "m4/multiply_table.inc": assembly_table(
            "wrap_table", tree.plantard(map(tree.zeta, range(tree.leaves // 2, tree.leaves)))
        ),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
