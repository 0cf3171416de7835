"""Derive the tables of the ntt library from a size and a prime. The schemes' tables.py import this.

X^n + 1 factors as a binary tree. Node 1 is the whole ring; node m, some X^(2h) - zeta(m)^2, splits into
X^h - zeta(m) at node 2m and X^h + zeta(m) at node 2m + 1. The leaves have degree four by default. A transform keeps
the residues of a level side by side, so nodes 2 and 3 are its halves and nodes 4 to 7 its quarters.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from tools.tablegen import bit_reverse, centred

R = 1 << 32


class Tree:
    """The factors of X^n + 1 modulo the prime q.

    With small_root, a root of X^4 + 1 modulo q, the first two layers are those of ntt32_step_small.
    With psi, that is the root of unity that the constants are powers of.
    """

    def __init__(self, n: int, q: int, small_root: int | None = None, block: int = 4, psi: int | None = None) -> None:
        self.n, self.q = n, q
        self.leaves = n // block
        self.layers = self.leaves.bit_length() - 1
        if n < 32 or n != block << self.layers:
            raise ValueError(f"n = {n} is not a power of two from 32 upwards")
        if q < 3 or q >= 1 << 30 or any(q % d == 0 for d in range(2, int(q**0.5) + 1)):
            raise ValueError(f"q = {q} is not an odd prime below 2^30")
        if (q - 1) % (2 * self.leaves):
            raise ValueError(f"n = {n} needs q = 1 modulo {2 * self.leaves}, and q is {q}")
        if small_root is not None and (small_root**4 + 1) % q:
            raise ValueError(f"{q} does not divide {small_root}^4 + 1")
        roots = [psi] if psi else (pow(base, (q - 1) // (2 * self.leaves), q) for base in range(2, q))
        self.psi = next(
            root
            for root in roots
            if pow(root, self.leaves, q) == q - 1
            and (small_root is None or pow(root, self.leaves // 4, q) == small_root % q)
        )

    def zeta(self, node: int) -> int:
        """Return the constant that splits an inner node."""
        return pow(self.psi, bit_reverse(node, self.layers), self.q)

    def wrap(self, node: int) -> int:
        """Return the c of the node's modulus X^h - c, for any node but the first."""
        zeta = self.zeta(node // 2)
        return self.q - zeta if node % 2 else zeta

    def layers_below(self, node: int) -> int:
        """Return how many layers lie between a node and its leaves."""
        return self.layers + 1 - node.bit_length()

    def montgomery(self, value: int) -> int:
        """Return value * R, centred."""
        return centred(value * R, self.q)

    def portable(self) -> list[int]:
        """Return the zetas of common/ntt/template.h."""
        return [self.montgomery(self.zeta(node)) for node in range(self.leaves)]

    def twiddles(self, factors: Iterable[int]) -> list[int]:
        """Return the two words that asm/montgomery.inc needs for each factor."""
        words = []
        for factor in factors:
            w = self.montgomery(factor)
            if w % 2 == 0:
                w += self.q if w <= 0 else -self.q
            words += [w, centred(w * pow(self.q, -1, R), R)]
        return words

    def forward(self, layers: int, node: int = 1) -> list[int]:
        """Return the table of ntt32_forward for the last `layers` layers under a node."""
        depth = self.layers_below(node) - layers
        order: list[int] = []
        if layers % 2:
            order += _descendants(node, depth)
        for level in range(depth + layers % 2, depth + layers, 2):
            for parent in _descendants(node, level):
                order += [parent, 2 * parent, 2 * parent + 1]
        return self.twiddles(map(self.zeta, order))

    def blocks(self, node: int = 1) -> list[int]:
        """Return the table of ntt32_multiply for a node."""
        return [self.montgomery(self.wrap(leaf)) for leaf in _descendants(node, self.layers_below(node))]

    def inverse(self, node: int = 1) -> list[int]:
        """Return the table of ntt32_inverse, which is the same for all nodes of a level."""
        layers = self.layers_below(node)
        factors = [] if layers % 2 else [pow(self.psi, -self.leaves // 2, self.q)]
        for level in range(2 - layers % 2, layers, 2):
            run = 1 << level
            root = pow(self.psi, -self.leaves // (2 * run), self.q)  # of order 4 * run
            for place in range(run):
                factors += [pow(root, power, self.q) for power in (2 * place, place, place + run)]
        return self.twiddles(factors)

    def untwist(self, node: int = 1, scale: int = R) -> list[int]:
        """Return the table of ntt32_untwist, which also multiplies by scale.

        The default cancels the 1/R of one ntt32_multiply.
        """
        layers = self.layers_below(node)
        first = self.wrap(node << layers)
        scale *= pow(2, -layers, self.q)
        return self.twiddles(scale * pow(first, -block, self.q) for block in range(1 << layers))

    def plantard(self, factors: Iterable[int]) -> list[int]:
        """Return the constant of asm/plantard.inc for each factor."""
        return [centred(-self.montgomery(factor) * pow(self.q, -1, R), R) for factor in factors]

    def paired_passes(self, passes: Sequence[int] = ()) -> list[list[list[int]]]:
        """Return the nodes that each block of each pass of ntt16_forward splits.

        `passes` has the layers of each. The default is three, with any others on top.
        """
        passes = passes or [self.layers % 3] * (self.layers % 3 > 0) + [3] * (self.layers // 3)
        return [
            [[node for depth in range(layers) for node in _descendants(root, depth)] for root in _descendants(1, level)]
            for level, layers in zip(accumulate(passes, initial=0), passes, strict=False)
        ]

    def paired_forward(self, passes: Sequence[int] = ()) -> list[int]:
        """Return the table of the passes of ntt16_forward."""
        return self.plantard(
            -self.zeta(node) for blocks in self.paired_passes(passes) for nodes in blocks for node in nodes
        )

    def paired_inverse(self) -> list[int]:
        """Return the table of the passes of ntt16_inverse."""
        scale = pow(2, -self.layers, self.q)
        factors = []
        for blocks in reversed(self.paired_passes()):
            for nodes in blocks:
                factors += [scale if nodes[0] == 1 else 1]
                factors += [pow(self.zeta(node), -1, self.q) * (scale if node == 1 else 1) for node in nodes]
        return self.plantard(factors)


def _descendants(node: int, depth: int) -> range:
    return range(node << depth, (node + 1) << depth)
