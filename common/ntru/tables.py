"""Derive the NTRU solver's twiddles and profiles, and the tables of the key pair generators built on it."""

import cmath
import math
from dataclasses import dataclass
from pathlib import Path

from tools.tablegen import bit_reverse, c_array, centred, defines, rows, write_or_check

LIMB_BITS = 28
P = defines(Path(__file__).with_name("kernels.h"))["NTRU_P"]
WIDE = defines(Path(__file__).with_name("product.h"))["NTRU_WIDE"]
HAWK_PRIMES = (2147473409, 2147389441)
SEARCHED = {"falcon_256": 553_000}  # find_lookup takes seconds to refuse the multipliers below this
SIGMAS = 4.0  # of margin on every size: a pair beyond it is given up
STEPS_PER_BIT = 2.019  # divsteps for each bit of a random pair; their variance is 0.07 times the bits


@dataclass(frozen=True)
class Set:
    name: str
    q: int
    limit: int
    units: int
    scale: int  # fraction bits that bring the norm of f to about 2^28, and keep a shifted coefficient in a word
    sigma: float  # of a coefficient of f and g
    largest: int  # size of a coefficient of f and g
    bits: str  # of the largest coefficient of f from depth 2 on: mean/deviation, measured on Pornin's ntrugen

    @property
    def logn(self) -> int:
        return len(self.bits.split()) + 1

    def size(self, depth: int) -> tuple[float, float]:
        mean, _, deviation = self.bits.split()[depth - 2].partition("/")
        return float(mean), float(deviation or 0.5)


def falcon(n: int, largest: int, bits: str) -> Set:
    return Set(f"falcon_{n}", 12289, 127, 1, 22, 1.17 * math.sqrt(12289 / (2 * n)), largest, bits)


def bat(q: int, n: int, gamma2: int, largest: int, bits: str) -> Set:
    spread = math.log(gamma2) / (gamma2 - 1) if gamma2 > 1 else 1
    sigma = math.sqrt(q * math.sqrt(gamma2) / n * math.sqrt(spread / (gamma2 + 1)))
    return Set(f"bat_{q}_{n}", q, 31, 2, 24, sigma, largest, bits)


def hawk(n: int, scale: int, bits: str) -> Set:
    return Set(f"hawk_{n}", 1, 127, 0, scale, math.sqrt(n / 256), n // 128, bits)


SETS = (
    bat(128, 256, 1, 2, "11/1 24/1 48/2 93/3 182/6 358/11 715/21"),
    bat(257, 512, 1, 2, "13 28/1 56/2 110/3 218/5 427/9 844/15 1687/30"),
    bat(769, 1024, 5, 3, "16 33/1 67/1 132/2 261/4 516/7 1023/12 2031/20 4062/40"),
    falcon(256, 24, "25 50/1 101/2 199/3 394/5 782/9 1563/17"),
    falcon(512, 17, "24 50/1 101/1 201/2 397/5 787/8 1564/12 3128/24"),
    falcon(1024, 12, "24 50/1 101/1 201/2 398/4 790/7 1570/10 3125/17 6250/33"),
    hawk(256, 24, "15 31/1 62/2 121/3 238/5 469/9 938/18"),
    hawk(512, 23, "18/1 38/1 77/1 153/3 301/4 596/7 1182/12 2363/24"),
    hawk(1024, 22, "22 46/1 93/1 185/2 366/4 725/7 1439/11 2864/19 5728/38"),
)


def limbs(bits: float) -> int:
    return math.ceil(bits / LIMB_BITS)


def product_bits(s: Set, depth: int) -> float:
    """A bound on the bits of f*g."""
    mean, deviation = s.size(depth)
    return 2 * mean + SIGMAS * math.sqrt(2) * deviation


def fraction_bits(s: Set, depth: int) -> float:
    """The ascent multiplies an error by f*g of this depth over f*g of depth 0, and must leave 2^-17.

    Deep down, the quotient is that at one root, where the divisor may be far below its mean.
    """
    top = math.log2(s.sigma**2 * 2**s.logn)
    return product_bits(s, depth) - top + 17 + min(2 * (depth - 2), 8)


def check_room(logn: int, norms: list[int], products: list[int], fractions: list[int], cofactors: int) -> None:
    """The bottom and the faster products must fit between the fractions and the stack of norms. Sizes are in words."""
    n = 1 << logn
    stack = {1: 4 * n, 2: 5 * n // 2, 3: 5 * n - (n >> 2) * norms[3]}  # where a depth's f and g start
    for depth in range(4, logn):
        stack[depth] = stack[depth - 1] - (2 * n >> depth) * norms[depth]
    last = logn - 1
    assert 2 * cofactors + 8 + 3 * norms[logn] + 4 * norms[last] + 8 <= stack[last]
    assert 3 * fractions[logn] + 2 * max(products[last], fractions[last]) + products[last] + 4 <= stack[last - 1]
    for depth in range(1, logn):
        width = n >> depth + 1
        fraction, spread = width * fractions[depth + 1], 9 * width * norms[depth]
        if width >= WIDE:
            assert fraction + 2 * width * products[depth] + spread <= stack[depth]
        if width >= 2 * WIDE:
            assert spread + 3 <= min(stack[depth], stack[depth + 1])
            lifted = 2 * width * max(products[depth], fractions[depth])
            end = {1: 4 * n, 2: 3 * n, 3: 5 * n}.get(depth) or stack[depth - 1]
            assert fraction * 5 // 2 + lifted + 3 * width * products[depth] <= end


def profile(s: Set) -> dict[str, int | list[int]]:
    depths = range(2, s.logn + 1)
    mean, deviation = s.size(s.logn)
    stray = 8 + 0.4 * math.sqrt(mean)  # of the GCD's lengths from their line
    head = math.ceil(40 + SIGMAS * math.sqrt(2) * deviation)  # covers the ratio of the two resultants
    steps = STEPS_PER_BIT * mean + SIGMAS * math.sqrt((STEPS_PER_BIT * deviation) ** 2 + 0.07 * mean)
    rounds = limbs(head + steps)

    fractions = [0, 1]
    for depth in depths:
        fractions.append(max(limbs(fraction_bits(s, depth)), fractions[-1] + 1))
    assert fractions[-1] <= rounds
    norms = [0, 0] + [limbs(s.size(d)[0] + SIGMAS * s.size(d)[1] + 1) for d in depths]
    products = [0, 1] + [limbs(product_bits(s, d) + 2) for d in depths[:-1]]
    least, spare = math.floor(mean - SIGMAS * deviation), math.ceil(s.q.bit_length() + stray)
    check_room(s.logn, norms, products, fractions, limbs(rounds * LIMB_BITS - head - least + spare))
    return {
        "logn": s.logn,
        "limit": s.limit,
        "scale": s.scale,
        "units": s.units,
        "q": s.q,
        "radix_mod_q": 2**LIMB_BITS % s.q,
        "q_reciprocal": round(2**32 / s.q) if s.units else 0,
        "norm_limbs": norms,
        "product_limbs": products,
        "fraction_limbs": fractions,
        "gcd_head": head,
        "gcd_rounds": rounds,
        "least_bits": least,
        "most_bits": math.ceil(mean + SIGMAS * deviation + stray),
        "spare_bits": spare,
    }


def root_of_unity(p: int) -> int:
    """Of order 2048."""
    non_residue = next(a for a in range(2, p) if pow(a, p // 2, p) != 1)
    return pow(non_residue, (p - 1) // 2048, p)


def ntt_twiddles() -> list[int]:
    """Times 2^32."""
    return [centred(pow(root_of_unity(P), bit_reverse(k, 10), P) << 32, P) for k in range(1024)]


def fft_twiddles() -> list[tuple[int, int]]:
    angles = [-math.pi / 4, math.pi / 4]  # entry 0 serves only to give entry 1, times i
    for k in range(2, 512):
        angles.append(angles[k // 2] / 2 + k % 2 * math.pi / 2)
    points = [cmath.rect(2**31, angle) for angle in angles]
    return [(round(z.real), round(z.imag)) for z in points]


def gaussian_thresholds(sigma: float, largest: int) -> list[int]:
    """round(65535 * C(j)) for j = 0 ... largest - 1. The thresholds for negative j are their mirror image."""
    weights = [math.exp(-(x**2) / (2 * sigma**2)) for x in range(100)]
    total = 2 * sum(weights) - 1
    return [round(65535 * (1 - sum(weights[j + 1 :]) / total)) for j in range(largest)]


def lookup_word(multiplier: int, pivots: dict[int, int]) -> int | None:
    """A word that shows each number at the rotation of its pivot, unless two of them disagree on a bit."""
    ones = zeros = 0
    for number, pivot in pivots.items():
        at = (multiplier * centred(pivot, 1 << 16) >> 16) % 32 + 1
        ones |= (number << at) * (2**32 + 1) >> 32
        zeros |= (15 - number << at) * (2**32 + 1) >> 32
        if ones & zeros:
            return None
    return ones % 2**32


def find_lookup(s: Set) -> tuple[int, int, list[int]]:
    """The multiplier, the lookup and the thresholds of ntrugen_distribution. Any low value may lead those."""
    thresholds = gaussian_thresholds(s.sigma, s.largest)
    choices = [thresholds] if s.largest % 2 else [[low, *thresholds] for low in range(256)]
    upper = dict(enumerate(choices[0][2::2], start=2))
    for multiplier in range(SEARCHED.get(s.name, 0), 1 << 21):
        if lookup_word(multiplier, upper) is not None:
            for choice in choices:
                if (word := lookup_word(multiplier, {1: choice[0], **upper})) is not None:
                    return multiplier, word, choice
    raise ValueError(f"no multiplier suits the pivots of {s.name}")


def complex_array(name: str, points: list[tuple[int, int]]) -> str:
    return c_array(f"const ntru_complex {name}", [f"{{{re}, {im}}}" for re, im in points], 4)


def twiddles_source() -> str:
    quotients = [centred(-w * pow(P, -1, 2**32), 2**32) for w in ntt_twiddles()]
    return (
        '/* The twiddles of kernels.h, as asm/ntru/ntt.S and fft.S read them. */\n#include "ntru/kernels.h"\n'
        + c_array("const int32_t ntru_ntt_quotients", quotients, 8)
        + complex_array("ntru_fft_twiddles", fft_twiddles())
    )


def portable_twiddles_source() -> str:
    ntt, fft = ntt_twiddles(), fft_twiddles()
    assert fft[1::2] == [(-im, re) for re, im in fft[::2]]
    return (
        '#include "ntru/portable/twiddles.h"\n'
        + c_array("const int32_t ntru_ntt_coarse", ntt[::32], 8)
        + c_array("const int32_t ntru_ntt_fine", ntt[:32], 8)
        + complex_array("ntru_fft_even_twiddles", fft[::2])
    )


def profiles_source() -> str:
    text = '#include "ntru/ntru.h"\n'
    for s in SETS:
        text += f"\nconst ntru_profile ntru_profile_{s.name} = {{\n"
        for name, value in profile(s).items():
            text += f"    .{name} = {str(value).replace('[', '{').replace(']', '}')},\n"
        text += "};\n"
    return text


def distribution_source(s: Set) -> str:
    assert s.largest <= defines(Path(__file__).parent.parent / "ntrugen/kernels.h")["NTRUGEN_MOST_THRESHOLDS"]
    multiplier, lookup, thresholds = find_lookup(s)
    return (
        f"\nconst ntrugen_distribution ntrugen_gaussian_{s.name} = {{\n"
        f"    .offset = 0 - {2 - s.largest % 2} * BOTH, .multiplier = {multiplier}, .lookup = 0x{lookup:08X}, "
        f".borders = {s.largest // 2}, .thresholds = {{\n"
        + "".join(f"        {row},\n" for row in rows([f"{t} * BOTH" for t in thresholds], 7))
        + "    },\n};\n"
    )


def generator_source() -> str:
    text = '#include "ntrugen/tables.h"\n\n#define BOTH 0x10001u\n'
    for s in SETS:
        if not s.name.startswith("hawk"):
            text += distribution_source(s)
    text += "\nconst ntrugen_prime ntrugen_hawk_primes[2] = {\n"
    for p in HAWK_PRIMES:
        roots = [centred(pow(root_of_unity(p), 1024 >> k, p) << 32, p) for k in range(11)]
        text += f"    {{{p}, 0x{-pow(p, -1, 2**32) % 2**32:08X}, {{\n"
        text += "".join(f"        {row},\n" for row in rows(roots, 6)) + "    }},\n"
    return text + "};\n"


if __name__ == "__main__":
    write_or_check(
        __file__,
        {
            "twiddles.c": twiddles_source(),
            "portable/twiddles.c": portable_twiddles_source(),
            "profiles.c": profiles_source(),
            "../ntrugen/tables.c": generator_source(),
        },
    )
