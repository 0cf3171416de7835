"""NTRU+'s arithmetic by its definitions, and the kernels of a running image on lists of integers."""

import functools
import operator

from support import array, values_of

from m4kem.build import Config, build_image
from m4kem.calls import In, InOut
from m4kem.firmware.catalogue import listed
from m4kem.firmware.parameters import macros
from m4kem.target import emulate
from schemes.ntruplus.host import INT16, Parameters, Q

SETS = listed("ntruplus", "sets")

CENTRED_BOUND, FIELD_BOUND, NTT_MIN, NTT_MAX = macros(
    SETS[0], "CENTRED_BOUND", "FIELD_BOUND", "NTT_MIN", "NTT_MAX", header="kernels.h"
)
INT16_MIN, INT16_MAX = INT16
LAMBDA = -pow(2, -32, Q) % Q


def scale(x):
    return x * pow(LAMBDA, -1, Q) % Q


def centred(x):
    return (x + CENTRED_BOUND) % Q - CENTRED_BOUND


def block_product(a, b, z):
    """Schoolbook, modulo x^len(a) - z."""
    product = [0] * len(a)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[(i + j) % len(a)] += x * y * (z if i + j >= len(a) else 1)
    return [x % Q for x in product]


@functools.cache
class Ring:
    def __init__(self, name):
        self.params = params = Parameters.of(name)
        self.n, self.block = params.n, params.block
        self.chunk = 192 if self.block == 3 else 128
        self.order = order = 3 * self.n // self.block
        exponents = [order // 6, 5 * order // 6]
        for radix in [3] * params.radix3_layers + [2] * params.radix2_layers:
            exponents = [(e + i * order) // radix for e in exponents for i in range(radix)]
        self.roots = [pow(params.root, e, Q) for e in exponents]
        powers = [pow(params.root, e, Q) for e in range(order)]
        self._root_powers = [[powers[e * k % order] for k in range(len(exponents))] for e in exponents]

    def stretches(self):
        """(first, count) of the whole polynomial, and of its first, second and last chunks."""
        last = (self.n - 1) // self.chunk * self.chunk
        return [(0, self.n), (0, self.chunk), (self.chunk, self.chunk), (last, self.n - last)]

    def ntt(self, a):
        """Block i is the remainder modulo x^block - roots[i]."""
        columns = [a[j :: self.block] for j in range(self.block)]
        return [sum(map(operator.mul, column, powers)) % Q for powers in self._root_powers for column in columns]

    def multiply(self, a, b, first=0):
        d = self.block
        starts = range(0, len(a), d)
        return [x for i in starts for x in block_product(a[i : i + d], b[i : i + d], self.roots[(first + i) // d])]

    def schoolbook(self, a, b):
        """The product modulo x^n - x^(n/2) + 1."""
        n, product = self.n, [0] * (2 * self.n)
        for i, x in enumerate(a):
            if x:
                product[i : i + n] = [total + x * y for total, y in zip(product[i : i + n], b, strict=True)]
        for i in reversed(range(n, 2 * n)):
            product[i - n // 2] += product[i]
            product[i - n] -= product[i]
        return [x % Q for x in product[:n]]

    @functools.cached_property
    def bit_order(self):
        """The bit of each plane that stands for each coefficient."""
        if not self.params.revision_1:
            return list(range(self.n))
        order = []
        for run in [256] * (self.n // 256) + [run for run in (128, 64, 32) if self.n & run]:
            order += [len(order) + 16 * j + k for k in range(16) for j in range(run // 16)]
        return order

    def ternary(self, string):
        bits = int.from_bytes(string, "little")
        return [(bits >> i & 1) - (bits >> self.n + i & 1) for i in self.bit_order]

    def string(self, ternary):
        places = zip(self.bit_order, ternary, strict=True)
        return sum(1 << i + self.n * (x < 0) for i, x in places if x).to_bytes(self.n // 4, "little")


class Kernels:
    def __init__(self, target):
        self.target, self.call = target, target.call

    def in_place(self, kernel, a, *arguments):
        return values_of("h", self.call(kernel, InOut(array("h", a)), *arguments).outputs[0])

    def ntt(self, ternary, constant=0):
        return self.in_place("poly_ntt", [x + 1 for x in ternary], constant)

    def intt(self, a, factor=1):
        return self.in_place("poly_intt", a, scale(factor))

    def multiply(self, a, b, first=0):
        return self.in_place("chunk_multiply", a, In(array("h", b)), first, len(a))

    def invert(self, a, first=0):
        """None if there is no inverse."""
        call = self.call("chunk_invert", InOut(array("h", a)), InOut(bytes(2 * len(a))), first, len(a))
        return values_of("h", call.outputs[0]) if call.value else None


def instrumented(name, impl):
    """Run a set that is linked with instruments.c."""
    sources = f"ntruplus.sources={' '.join(listed('ntruplus', 'sources'))} tests/schemes/ntruplus/instruments.c"
    return emulate(build_image(Config(variables=("EXTRA_CFLAGS=-Wl,--wrap=hash_expand", sources)), name, impl))
