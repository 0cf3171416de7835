"""Derive BAT's twiddle factors from params/*.h."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, c_list, centred, defines, write_or_check

HERE = Path(__file__).resolve().parent
Q2 = 64513
RING_BLOCK = 8
LONGEST_WIDE_PART = 512


class CompositeTree(Tree):
    """The factors of X^n + 1 modulo a product of distinct primes, by the Chinese remainder theorem."""

    def __init__(self, n: int, primes: Iterable[int]) -> None:
        first, *others = primes
        super().__init__(n, first)
        for prime in others:
            step = (Tree(n, prime).psi - self.psi) * pow(self.q, -1, prime) % prime
            self.psi += step * self.q
            self.q *= prime


@dataclass(frozen=True)
class Trees:
    """The transforms of one set. Modulo 128 there is no ring transform."""

    q: int
    wide: Tree
    ring: Tree | None


def read_sets() -> Iterator[Trees]:
    for header in sorted((HERE / "params").glob("*.h")):
        numbers = defines(header)
        n, q = 1 << numbers["LOG_N"], numbers["Q"]
        wide = CompositeTree(min(n, LONGEST_WIDE_PART), [Q2, q] if q % 2 else [Q2])
        yield Trees(q, wide, Tree(n, q, block=RING_BLOCK) if q % 2 else None)


def ring_tables(tree: Tree) -> str:
    wraps = [centred(tree.wrap(leaf), tree.q) for leaf in range(tree.leaves, 2 * tree.leaves)]
    assert wraps[1::2] == [-wrap for wrap in wraps[::2]]
    return (
        assembly_table("ring_forward_table", tree.paired_forward())
        + assembly_table("ring_inverse_table", tree.paired_inverse())
        + assembly_table("ring_block_table", wraps[::2])
    )


def wide_tables(tree: Tree) -> str:
    return (
        assembly_table("wide_forward_table", tree.forward(tree.layers))
        + assembly_table("wide_inverse_table", tree.inverse() + tree.untwist())
        + assembly_table("wide_block_table", tree.blocks())
        + assembly_table("wide_zetas", tree.portable())
    )


def portable_tables(name: str, tree: Tree) -> str:
    return f"#define {name}_Q_INVERSE {pow(tree.q, -1, R)}u\n" + c_list(f"{name}_ZETAS", tree.portable(), 8)


def by_modulus(sections: Iterable[tuple[int, str]]) -> str:
    return "".join(f"\n#if Q == {q}\n{text}#endif\n" for q, text in sections)


def files() -> dict[str, str]:
    sets = list(read_sets())
    portable = by_modulus(
        (s.q, portable_tables("WIDE", s.wide) + (portable_tables("RING", s.ring) if s.ring else "")) for s in sets
    )
    return {
        "portable/tables.h": f"/* See ntt/template.h. */\n{portable}",
        "m4/ntt_tables.inc": by_modulus((s.q, ring_tables(s.ring)) for s in sets if s.ring),
        "m4/wide_tables.inc": by_modulus((s.q, wide_tables(s.wide)) for s in sets),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
