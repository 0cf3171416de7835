"""The kernels; then the solver and BAT's tests, on pairs that succeed. The probes of ntrugen run the other profiles."""

import math
import struct
from collections.abc import Iterator
from random import Random

from m4kem.calls import Argument, In, InOut, Out
from m4kem.errors import CheckError
from m4kem.firmware.parameters import macros
from m4kem.kinds.probe import Draw, Probe, Subject, first_bytes, outputs_and_value, residues
from m4kem.target import GUARD_BYTES

_WORD = -(2**31), 2**31 - 1
_LIMBS = 32
_JOB_BYTES = 64
_PAIRS = 3
_ATTEMPTS = 200
_BAT_SETS = {"bat_128_256": (256, 0.5946), "bat_257_512": (512, 0.5958), "bat_769_1024": (1024, 0.6594)}  # n, sigma


def _odd_gaussian(n: int, sigma: float, rng: Random) -> In:
    values = range(-3, 4)
    weights = [math.exp(-(x**2) / (2 * sigma**2)) for x in values]
    while sum(coefficients := rng.choices(values, weights, k=n)) % 2 == 0:
        pass
    return In(struct.pack(f"{n}b", *coefficients), secret=True)


def _accepted(subject: Subject, name: str) -> list[dict[str, list[Argument]]]:
    """For each pair that all three steps accept, the arguments of each step."""
    (n, sigma), table, rng = _BAT_SETS[name], subject.address(f"ntru_{name}"), Random(name)
    found = []
    for _ in range(_ATTEMPTS):
        pair: list[Argument] = [table, _odd_gaussian(n, sigma, rng), _odd_gaussian(n, sigma, rng)]
        fresh = [*pair, Out(20 * n)]
        if subject.call("ntru_bat_predict", *fresh).value or (solved := subject.call("ntru_bat_solve", *fresh)).value:
            continue
        last = [*pair, InOut(solved.outputs[0], secret=True)]
        if subject.call("ntru_bat_w", *last).value == 0:
            found.append({"predict": fresh, "solve": fresh, "w": last})
        if len(found) == _PAIRS:
            return found
    raise CheckError(f"{name}: only {len(found)} of {_ATTEMPTS} pairs were accepted")


def correlation(subject: Subject, out: bytes, a: bytes, b: bytes, *steps: int) -> InOut:
    """A job holds addresses, so the result and the operands follow it in its buffer, which is a call's first."""
    first = subject.target.hello.arena + GUARD_BYTES + _JOB_BYTES
    places = first, first + len(out), first + len(out + a)
    job = struct.pack(
        f"<3{'I' if subject.target.image.thumb_bit else 'Q'}7i", *places, len(a) // 8, len(b) // 8, *steps
    )
    whole = job.ljust(_JOB_BYTES, b"\0") + out + a + b
    return InOut(whole, secret=[(_JOB_BYTES, len(whole))])


def _transforms(logn: int) -> Iterator[Probe]:
    """The sums of an FFT may wrap, and the implementations must agree even then."""
    n, (p,) = 1 << logn, macros("ntru", "NTRU_P", header="ntru/kernels.h")
    same = residues(p, "i")
    yield Probe("ntru_ntt", lambda d: [d.in_place(n, -(2**30), 2**30, "i"), logn], result=same, case=str(n))
    yield Probe(
        "ntru_inverse_ntt", lambda d: [d.in_place(n, 1 - 2**29, 2**29 - 1, "i"), logn, p // 2], result=same, case=str(n)
    )
    for function in ("ntru_fft", "ntru_inverse_fft"):
        yield Probe(function, lambda d: [d.in_place(n, *_WORD, "i"), logn], case=str(n))


def _rows() -> Iterator[Probe]:
    n = 256

    def words(draw: Draw, count: int = n) -> In:
        return draw.secret(count, *_WORD, "i")

    def division(draw: Draw) -> list[Argument]:
        return [draw.in_place(2 * n, -(2**20), 2**20 - 1, "i"), draw.secret(n, 2**15, 2**32 - 1, "I"), n, 5]

    yield Probe("ntru_widen", lambda d: [Out(4 * n), d.secret(n), n, 25], case=str(n))
    yield Probe("ntru_times_row", lambda d: [d.in_place(n, *_WORD, "i"), words(d), n], case=str(n))
    yield Probe("ntru_times_neighbours", lambda d: [Out(4 * n), words(d, 2 * n), n], case=str(n))
    yield Probe("ntru_divide_row", division, result=outputs_and_value, case=str(n))


def _big_integers(subject: Subject) -> Iterator[Probe]:
    half, shift = macros("ntru", "1 << NTRU_LIMB_BITS - 1", "NTRU_PAIR_SHIFT", header="ntru/kernels.h")
    case = f"{_LIMBS}-limbs"

    def fraction(draw: Draw) -> In:
        (denominator,) = draw.values(1, 1, 2**63 - 1)
        return In(struct.pack("<qqQ", *draw.values(2, -denominator, denominator - 1), denominator), secret=True)

    def product(draw: Draw) -> list[Argument]:
        a, b = (draw.ints(2 * _LIMBS, -half, half, "i") for _ in range(2))
        return [correlation(subject, bytes(16 * _LIMBS), a, b, 1 - _LIMBS, 1, 2 * _LIMBS, 1, 0)]

    def words(draw: Draw, count: int = _LIMBS) -> In:
        return draw.secret(count, *_WORD, "i")

    def divsteps(draw: Draw) -> list[Argument]:
        f, g = draw.values(2, *_WORD)
        return [Out(16), *draw.values(1, -300, 300), In(struct.pack("<ii", f | 1, g), secret=True)]

    def combination(draw: Draw) -> list[Argument]:
        limbs = [limb << shift for limb in draw.values(2 * _LIMBS - 2, -2 * half, 2 * half)] + draw.values(2, *_WORD)
        pairs = In(struct.pack(f"<{2 * _LIMBS}i", *limbs), secret=True)
        return [Out(8 * _LIMBS + 8), pairs, _LIMBS, draw.secret(4, -half, half, "i")]

    def toeplitz(width: int) -> Probe:
        def arguments(draw: Draw) -> list[Argument]:
            return [draw.in_place(18, *_WORD, "i"), words(draw, 6 * width), words(draw, 12 * width), width, 2]

        return Probe("ntru_toeplitz", arguments, case=f"2x{width}")

    yield Probe("ntru_divide", lambda d: [Out(8), fraction(d)], result=outputs_and_value)
    yield Probe("ntru_correlate", product, result=lambda call: call.outputs[0][_JOB_BYTES:], case=case)
    if subject.impl != "small":
        yield from map(toeplitz, (8, 16, 64))
        yield Probe("ntru_three_dots", lambda d: [d.in_place(24), words(d), words(d, _LIMBS + 2), _LIMBS], case=case)
    yield Probe("ntru_dot", lambda d: [d.in_place(8), words(d), words(d), _LIMBS], case=case)
    yield Probe("ntru_divsteps", divsteps, result=outputs_and_value)
    yield Probe("ntru_combine", combination, case=case)


def probes(subject: Subject) -> Iterator[Probe]:
    for logn in (8, 9, 10):
        yield from _transforms(logn)
    yield from _rows()
    yield from _big_integers(subject)
    for name, (n, _) in _BAT_SETS.items():
        pairs = _accepted(subject, name)
        for step, written in (("predict", 0), ("solve", 2 * n), ("w", 6 * n)):
            prepared = [steps[step] for steps in pairs]
            yield Probe.on(f"ntru_bat_{step}", prepared, result=first_bytes(written), case=name.replace("_", "-"))
