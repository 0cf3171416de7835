"""The solver and BAT's tests, on different pairs that succeed. The probes of ntrugen run every other profile."""

import math
import struct
from collections.abc import Iterator
from random import Random

from m4kem.calls import Argument, In, InOut, Out
from m4kem.errors import CheckError
from m4kem.kinds.probe import Probe, Subject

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
            found.append({"ntru_bat_predict": fresh, "ntru_bat_solve": fresh, "ntru_bat_w": last})
        if len(found) == _PAIRS:
            return found
    raise CheckError(f"{name}: only {len(found)} of {_ATTEMPTS} pairs were accepted")


def probes(subject: Subject) -> Iterator[Probe]:
    for name in _BAT_SETS:
        pairs = _accepted(subject, name)
        for function in pairs[0]:
            yield Probe.on(function, [steps[function] for steps in pairs])
