"""Derive LAC's BCH constants and NTT tables from the parameters in params/."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tools.ntt32 import R, Tree
from tools.tablegen import assembly_table, centred, defines, write_or_check

HERE = Path(__file__).resolve().parent
FIELD_BITS = 9
FIELD_POLYNOMIAL = 0x211
ORDER = 2**FIELD_BITS - 1
MESSAGE_BYTES = 32
BATCHES = 2


def defined(name: str) -> list[int]:
    """Return the values that the headers give a numeric parameter."""
    headers = map(defines, [HERE / "params.h", *HERE.glob("params/*.h")])
    return sorted({numbers[name] for numbers in headers if name in numbers})


def remainder(dividend: int, divisor: int) -> int:
    """Divide polynomials over GF(2); bit j is the coefficient of x^j."""
    while (excess := dividend.bit_length() - divisor.bit_length()) >= 0:
        dividend ^= divisor << excess
    return dividend


POWER = [remainder(1 << exponent, FIELD_POLYNOMIAL) for exponent in range(ORDER)]
LOG = {element: exponent for exponent, element in enumerate(POWER)}


def generator(t: int) -> int:
    """Return the product of x - r over a, a^2, ..., a^2t and their conjugates."""
    product = [1]
    for root in {(j << k) % ORDER for j in range(1, 2 * t + 1) for k in range(FIELD_BITS)}:
        scaled = [POWER[(LOG[c] + root) % ORDER] if c else 0 for c in product]
        product = [low ^ high for low, high in zip([*scaled, 0], [0, *product], strict=True)]
    return sum(c << j for j, c in enumerate(product))


def vector(lanes: Sequence[int], digits: int = 8) -> str:
    """Return the initialiser of a gf_vector or, with four digits, of a gf_half_vector."""
    slices = (sum((x >> b & 1) << lane for lane, x in enumerate(lanes)) for b in range(FIELD_BITS))
    return "{{" + ", ".join(f"0x{each:0{digits}X}" for each in slices) + "}}"


def generator_words(t: int) -> Iterable[str]:
    count = -(-FIELD_BITS * t // 32)
    aligned = generator(t) << (32 * count - FIELD_BITS * t)
    return (f"0x{(aligned >> 32 * word) % R:08X}" for word in reversed(range(count)))


def syndrome_rows(t: int) -> Iterable[str]:
    for exponent in reversed(range(FIELD_BITS * t)):
        yield vector([POWER[exponent * j % ORDER] for j in range(1, 2 * t, 2)], digits=4)


def position_powers(t: int) -> Iterable[str]:
    top = 8 * MESSAGE_BYTES + FIELD_BITS * t - 1
    for batch in range(BATCHES):
        exponents = [top - 8 * (32 * batch + 4 * (lane % 8) + lane // 8) for lane in range(32)]
        rows = (vector([POWER[-e * j % ORDER] for e in exponents]) for j in range(1, t + 1))
        yield "{" + ",\n     ".join(rows) + "}"


def bch_tables(t: int) -> str:
    tables = {
        "uint32_t bch_generator[BCH_PARITY_WORDS]": generator_words(t),
        "gf_half_vector bch_syndrome_rows[8 * PARITY_BYTES]": syndrome_rows(t),
        "gf_vector bch_position_powers[BCH_BATCHES][BCH_T]": position_powers(t),
    }
    return "\n".join(
        f"const {name} = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n" for name, rows in tables.items()
    )


def halfwords(low: int, high: int) -> int:
    return centred(low % 2**16 + (high << 16), R)


def ntt_tables(log_n: int) -> str:
    """Return the constants of m4/poly.S in the order that it reads them."""
    (q,), (root,) = defined("Q"), defined("AUX_ROOT")
    aux = root**4 + 1
    tree = Tree(1 << log_n, aux, small_root=root)
    words = []
    for node in range(4, 8):
        w = [centred(tree.wrap(node) ** k, aux) for k in range(4)]
        words += [halfwords(w[0], w[2]), halfwords(w[1] // 16, w[3] // 16), -2 * sum(w)]
        words += tree.forward(tree.layers - 2, node) + tree.blocks(node)
    words += tree.inverse()
    for montgomery_form in tree.untwist()[::2]:
        z = centred(montgomery_form * pow(R, -1, aux), aux)
        words += [(2 * z * R + aux) // (2 * aux), centred(z * (R // q + 1), R)]
    return assembly_table("product_tables", words)


def by_parameter(name: str, section: Callable[[int], str]) -> str:
    """Return one preprocessor branch for each value of a parameter."""
    branches = "#el".join(f"if {name} == {value}\n{section(value)}" for value in defined(name))
    return f'#{branches}#else\n#error "no tables for this {name}: run make tables"\n#endif\n'


def files() -> dict[str, str]:
    layout = (
        "@ For each quarter: the powers of its w, its twiddles and its block constants. Then the twiddles\n"
        "@ of the inverse, and two words for each block of narrow_to_bytes.\n"
    )
    return {
        "bch_tables.c": '#include "bch_tables.h"\n\n' + by_parameter("BCH_T", bch_tables),
        "m4/ntt_tables.inc": layout + by_parameter("LOG_N", ntt_tables),
    }


if __name__ == "__main__":
    write_or_check(__file__, files())
