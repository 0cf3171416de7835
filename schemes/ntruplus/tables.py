"""Derive NTRU+'s twiddle factors, in tables/, from params/."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.tablegen import assembly_object, c_array, centred, defines, write_or_check

HERE = Path(__file__).resolve().parent
Q = 3457
LAMBDA_INVERSE = -(2**32) % Q


@dataclass(frozen=True)
class Tree:
    """The layers of a transform. A segment with exponent e is a remainder modulo x^length - root^e."""

    root: int
    radix3_layers: int
    radix2_layers: int

    @property
    def order(self) -> int:
        return 6 * int(3**self.radix3_layers) << self.radix2_layers

    def power(self, exponent: int) -> int:
        return pow(self.root, exponent, Q)

    def exponents(self, segments: int) -> list[int]:
        """Return the exponents of the layer that has this many segments."""
        layer = [self.order // 6, 5 * self.order // 6]
        for radix in [3] * self.radix3_layers + [2] * self.radix2_layers:
            if len(layer) < segments:
                layer = [(e + i * self.order) // radix for e in layer for i in range(radix)]
        return layer


def read_trees() -> set[Tree]:
    sets = map(defines, HERE.glob("params/*.h"))
    return {Tree(each["ROOT"], each["RADIX3_LAYERS"], each["RADIX2_LAYERS"]) for each in sets}


def portable_file(tree: Tree) -> str:
    powers = [centred(tree.power(e) * LAMBDA_INVERSE, Q) for e in range(tree.order)]
    return (
        f"/* For the root {tree.root}: see portable/field.h. */\n"
        '#include "portable/field.h"\n\n'
        f'_Static_assert(ORDER == {tree.order} && ROOT == {tree.root}, "the tables of another set");\n'
        + c_array("const int16_t ntruplus_powers", powers, 12)
        + c_array("const uint16_t ntruplus_exponents", tree.exponents(tree.order // 3), 12)
    )


def constant(factor: int) -> int:
    """Return the Plantard constant that multiplies by `factor`: see asm/plantard.inc."""
    return centred(factor * LAMBDA_INVERSE, Q) * pow(Q, -1, 2**32) % 2**32


def passes(tree: Tree) -> Iterator[tuple[int, list[int]]]:
    """Yield the radix and the segments' exponents of each pass below the top one: see m4/passes.inc."""
    segments = 6
    for radix in [3] * (tree.radix3_layers - 1) + [2] * (tree.radix2_layers % 2) + [4] * (tree.radix2_layers // 2):
        yield radix, tree.exponents(segments)
        segments *= radix


def twiddles(tree: Tree, radix: int, e: int) -> list[int]:
    """Return what m4/ntt.S multiplies a segment's columns by, and m4/intt.inc those of its mirror image."""
    first, second = tree.power(e // radix), tree.power((e + tree.order) // radix)
    if radix == 2:
        return [first]
    if radix == 3:
        return [first, first**2, second, second**2]
    return [first, first**3, second, second**3, first**2]


def top_matrix(tree: Tree) -> list[list[int]]:
    """Return the rows of the inverse top pass, for sixths 0, 3, 1, 2, 4 and 5, without their repeated entries."""
    psi = tree.power(tree.order // 6)
    high = pow(2 * psi - 1, -1, Q)
    weights = [(1 - psi * high, psi * high), (high, -high)]  # of the two halves in the low and the high half
    division = pow(tree.order // 6, -1, Q)
    exponents = tree.exponents(6)
    return [
        [
            division * weights[k // 3][j // 3] * tree.power(-exponents[j] * (k % 3))
            for j in ((0, 3) if k % 3 == 0 else (0, 1, 3, 4))
        ]
        for k in (0, 3, 1, 2, 4, 5)
    ]


def recovery_factors(tree: Tree) -> list[int]:
    """Return the factors of poly_recover in m4/halves.S."""
    psi = tree.power(tree.order // 6)
    scale = LAMBDA_INVERSE * pow(tree.order // 6, -1, Q)
    high = scale * pow(2 * psi - 1, -1, Q)
    return [high, scale - psi * high, scale]


def comparison_words(tree: Tree) -> list[int]:
    """Return the constants of poly_differs in m4/halves.S."""
    psi = tree.power(tree.order // 6)
    scale = tree.order // 6 * pow(LAMBDA_INVERSE, -1, Q)
    low, left, right = (centred(scale * factor, Q) for factor in (1, psi, 1 - psi))
    quotients = [factor * pow(Q, -1, 2**32) % 2**32 for factor in (1, -low, -left, -right)]
    return quotients + [(8 * Q + low + high) * 0x10001 for high in (left, right)]


def word_line(words: Iterable[int]) -> str:
    return ".word " + ", ".join(f"0x{word:08X}" for word in words)


def factor_lines(comment: str, rows: Sequence[Sequence[int]]) -> list[str]:
    """Return the constants of factors that come in rows."""
    return [f"@ {comment}", *(word_line(map(constant, row)) for row in rows)]


def assembly_file(tree: Tree) -> str:
    def layer(radix: int, exponents: list[int]) -> list[str]:
        return factor_lines(f"radix {radix}", [twiddles(tree, radix, e) for e in exponents])

    roots = [tree.power(e) for e in tree.exponents(tree.order // 3)]
    root_rows = [roots[i : i + 8] for i in range(0, len(roots), 8)]
    tables = {
        "twiddles": [
            *layer(3, tree.exponents(2)),
            *(line for radix, exponents in passes(tree) for line in layer(radix, exponents)),
        ],
        "top_matrix": factor_lines("a row for each sixth", top_matrix(tree)),
        "block_roots": [
            "#ifdef SMALL",
            *(".hword " + ", ".join(str(centred(z * LAMBDA_INVERSE, Q)) for z in row) for row in root_rows),
            "#else",
            *factor_lines("z of each block", root_rows),
            "#endif",
        ],
        "recover": [word_line(map(constant, recovery_factors(tree)))],
        "compare": [word_line(comparison_words(tree))],
    }
    return "\n".join(
        [
            f"/* Plantard constants for the root {tree.root}. */\n"
            '#include "params.h"\n\n'
            f"#if ORDER != {tree.order} || ROOT != {tree.root}\n"
            '#error "the tables of another set"\n'
            "#endif\n",
            *(assembly_object(f"ntruplus_{name}", lines, exported=True) for name, lines in tables.items()),
        ]
    )


def files() -> Iterator[tuple[str, str]]:
    for tree in read_trees():
        yield f"tables/powers{tree.order}.c", portable_file(tree)
        yield f"tables/twiddles{tree.order}.S", assembly_file(tree)


if __name__ == "__main__":
    write_or_check(__file__, dict(files()))
