"""The macros of asm/ntt/ntt32.inc at every size, against remainders and schoolbook products in Python."""

from random import Random

import pytest
from support import array, values_of

from m4kem.build import Config, build_image
from m4kem.calls import In, InOut
from m4kem.target import emulate
from tools.ntt32 import Tree

SIZES = [32, 64, 128, 256, 512, 1024]
SMALL_ROOTS = {5308417: 48, 40960001: 80, 12289: None}


def bodies(n, q):
    layers = n.bit_length() - 3
    yield "forward", f"ntt32_forward {n}, {layers}, {q}"
    yield "multiply", f"ntt32_multiply {n}, {q}"
    yield "add", f"ntt32_multiply {n}, {q}, accumulate=1"
    yield "inverse", f"ntt32_inverse {n}, {layers}, {q}\nntt32_untwist {n}, {q}"
    if SMALL_ROOTS[q]:
        rest = f"ntt32_forward {n}, {layers - 2}, {q}, unroll={min(16, n // 4)}"
        columns = (f"ntt32_load {at}, {n}\nntt32_step_small\nntt32_store {at}, {n}\n" for at in range(0, n, 4))
        yield "small", f"ntt32_small_constants {SMALL_ROOTS[q]}\n{''.join(columns)}{rest}"


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    """The macros as functions, built in a folder of their own in the place of a library's sources."""
    folder = tmp_path_factory.mktemp("ntt32")
    source = '#include "macros.inc"\n#include "ntt/ntt32.inc"\n'
    for n in SIZES:
        for q in SMALL_ROOTS:
            for kind, body in bodies(n, q):
                name = f"{kind}_{n}_{q}"
                source += f"function {name}\npush {{r4-r11, lr}}\n{body}\npop {{r4-r11, pc}}\nendfunction {name}\n"
    (folder / "macros.S").write_text(source)
    variables = (f"BUILD={folder}", f"sha3.sources={folder / 'macros.S'}", "sha3.m4=")
    with emulate(build_image(Config(variables=variables), "sha3", "m4"), []) as t:

        def run(kind, q, values, *inputs):
            first, *rest = (array("i", words) for words in (values, *inputs))
            output = t.call(f"{kind}_{len(values)}_{q}", InOut(first), *map(In, rest)).outputs[0]
            return values_of("i", output)

        yield run


def schoolbook(a, b, wrap):
    """a * b modulo X^n - wrap."""
    n, total = len(a), [0] * len(a)
    for j, factor in enumerate(b):
        rotated = [wrap * x for x in a[n - j :]] + a[: n - j]
        total = [t + factor * x for t, x in zip(total, rotated, strict=True)]
    return total


def remainders(tree, values):
    result = []
    for leaf in range(tree.leaves, 2 * tree.leaves):
        wrap, block = tree.wrap(leaf), [0] * 4
        for start in reversed(range(0, tree.n, 4)):
            block = [(x * wrap + y) % tree.q for x, y in zip(block, values[start : start + 4], strict=True)]
        result += block
    return result


@pytest.mark.parametrize("q", SMALL_ROOTS)
@pytest.mark.parametrize("n", SIZES)
def test_the_forward_transform_gives_remainders_up_to_the_largest_inputs(call, n, q):
    tree, rng, root = Tree(n, q, SMALL_ROOTS[q]), Random(n), SMALL_ROOTS[q]
    room = 2**31 - 1 - tree.layers * q
    values = rng.choices((room, -room, 1), k=n)
    assert [x % q for x in call("forward", q, values, tree.forward(tree.layers))] == remainders(tree, values)
    if root:
        top = room // (1 + root + root**2 + root**3)
        values = rng.choices((top, -top), k=n)
        assert [x % q for x in call("small", q, values, tree.forward(tree.layers - 2))] == remainders(tree, values)


@pytest.mark.parametrize("q", SMALL_ROOTS)
@pytest.mark.parametrize("n", SIZES)
def test_a_sum_of_products_comes_back_exactly(call, n, q):
    tree = Tree(n, q)
    a, b = [q * 2 // 5 // (2 * n)] * n, [1] * n  # the last coefficient of 2ab is close to 0.4 q
    b[1 : n // 4] = Random(n).choices((-1, 0, 1), k=n // 4 - 1)
    fa, fb = (call("forward", q, x, tree.forward(tree.layers)) for x in (a, b))
    total = call("add", q, call("multiply", q, [7] * n, fa, fb, tree.blocks()), fa, fb, tree.blocks())
    assert call("inverse", q, total, tree.inverse() + tree.untwist()) == [2 * x for x in schoolbook(a, b, -1)]


@pytest.mark.parametrize("node", [2, 3, 4, 5, 6, 7])
def test_a_half_or_a_quarter_is_a_ring_of_its_own(call, node):
    q, rng = 5308417, Random(node)
    tree = Tree(512, q, 48)
    layers = tree.layers_below(node)
    a, b = (rng.choices(range(q), k=4 << layers) for _ in range(2))
    fa, fb = (call("forward", q, x, tree.forward(layers, node)) for x in (a, b))
    product = call(
        "inverse", q, call("multiply", q, a, fa, fb, tree.blocks(node)), tree.inverse(node) + tree.untwist(node)
    )
    assert [x % q for x in product] == [x % q for x in schoolbook(a, b, tree.wrap(node))]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((96, 12289), "power of two"),
        ((256, 769 * 257), "prime"),
        ((1024, 769), "modulo 512"),
        ((256, 769, 48), "divide"),
    ],
)
def test_the_generator_refuses_parameters_without_a_transform(arguments, message):
    with pytest.raises(ValueError, match=message):
        Tree(*arguments)
