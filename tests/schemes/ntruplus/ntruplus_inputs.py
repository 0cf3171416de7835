"""Inputs that reach the bounds of NTRU+'s kernels and steps."""

import itertools

from ntruplus_model import CENTRED_BOUND, NTT_MAX, NTT_MIN, Q

from m4kem.kinds.probe import Draw


def inputs(rng, count, low, high):
    """The runs of a listed kernel, for a stretch or an argument that the list does not have."""
    return (Draw(index, rng).values(count, low, high) for index in range(4))


def corners(count, block, low, high, repeat=1):
    """Blocks that run through every combination of the two ends, each `repeat` times."""
    blocks = itertools.cycle([corner for corner in itertools.product((low, high), repeat=block) for _ in range(repeat)])
    return list(itertools.islice(itertools.chain.from_iterable(blocks), count))


def residues(values):
    return [x % Q for x in values]


def has_inverse(block, z):
    """Gaussian elimination on the matrix of the product by this block."""
    d = len(block)
    rows = [[block[(k - j) % d] * (z if k < j else 1) % Q for k in range(d)] for j in range(d)]
    for k in range(d):
        pivot = next((row for row in rows if row[k]), None)
        if pivot is None:
            return False
        rows.remove(pivot)
        rows = [[(x * pivot[k] - y * row[k]) % Q for x, y in zip(row, pivot, strict=True)] for row in rows]
    return True


def without_singular_blocks(ring, a, first):
    d, a = ring.block, list(a)
    for i in range(0, len(a), d):
        if not has_inverse(a[i : i + d], ring.roots[(first + i) // d]):
            a[i : i + d] = [1] + [0] * (d - 1)
    return a


def strings(ring, rng):
    plane = ring.n // 8
    yield from (bytes([plus]) * plane + bytes([minus]) * plane for plus in (0, 255) for minus in (0, 255))
    yield from (rng.randbytes(2 * plane) for _ in range(4))


def square_waves(ring):
    """Those of every period fill the sums and the differences of each layer of an inverse transform in turn."""
    for period in (p for p in range(ring.block, ring.n) if ring.n % p == 0):
        for high in (CENTRED_BOUND, -CENTRED_BOUND):
            yield [-high if i // period % 2 else high for i in range(ring.n)]


def every_pair(ring, rng):
    """Every centred value, in each half of a word beside both extremes, which carry the least and the most."""
    values = range(-CENTRED_BOUND, CENTRED_BOUND + 1)
    pairs = [pair for x in values for end in (values[0], values[-1]) for pair in ((x, end), (end, x))]
    every = [x for pair in pairs for x in pair]
    every += rng.choices(values, k=-len(every) % ring.n + ring.n)
    return (every[start : start + ring.n] for start in range(0, len(every), ring.n))


def with_one_singular_block(ring, rng):
    """Zero in another representative; and where x^block - z has factors, a block that is one of them."""
    d = ring.block
    good = without_singular_blocks(ring, [rng.randint(NTT_MIN, NTT_MAX) for _ in range(ring.n)], 0)
    for index in (0, 1, rng.randrange(ring.n // d), ring.n // d - 1):
        singular = [[Q * rng.randint(NTT_MIN // Q, NTT_MAX // Q) for _ in range(d)]]
        if d % 2 == 0:
            for root in (x for x in range(Q) if x * x % Q == ring.roots[index]):
                singular.append([root, 1] if d == 2 else [root, 0, 1, 0])
        for block in singular:
            assert not has_inverse(block, ring.roots[index])
            yield good[: index * d] + block + good[(index + 1) * d :]
