"""Anneal the S-box of asm/aes/aes_sbox.inc toward fewer cycles in 14 registers, and print the body of its macro.

    python -m tools.aes_sbox_order [SEED [STEPS]]

It starts from the gates of that file. A step moves a gate, forms a sum from another pair of signals, or computes a
sum a second time. A signal's value is the set of inputs and products that it is the sum of, as a mask.
"""

import math
import random
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).parents[1] / "asm/aes/aes_sbox.inc"
REGISTERS = [*(f"r{n}" for n in range(13)), "lr"]
INPUTS = [1 << bit for bit in range(8)]  # u0 to u7, in r11 down to r4, where o0 to o7 must end
HOMES = [f"r{11 - bit}" for bit in range(8)]
TEMPERATURE = 0.25


class Gate(NamedTuple):
    """A `sum` or a `product`; or, of one operand, a `spill` to the FPU or a `restore`."""

    kind: str
    out: int
    operands: tuple[int, ...]


def read() -> tuple[list[Gate], dict[int, str]]:
    """The gates, and a name for each value."""
    values, gates = {f"u{bit}": value for bit, value in enumerate(INPUTS)}, list[Gate]()
    for kind, out, a, b in re.findall(r"^ +(sum|product) +(\w+), +\w+, +(\w+), +(\w+)$", SOURCE.read_text(), re.M):
        values[out] = values[a] ^ values[b] if kind == "sum" else 256 << len(gates)
        gates.append(Gate(kind, values[out], (values[a], values[b])))
    return gates, {value: name for name, value in values.items()}


def pruned(gates: Sequence[Gate], outputs: Sequence[int]) -> list[Gate] | None:
    """Without the gates that nothing reads; None if a value is read before it is made."""
    wanted, kept = set(outputs), []
    for gate in reversed(gates):
        if gate.out in wanted:
            wanted.remove(gate.out)
            wanted.update(gate.operands)
            kept.append(gate)
    return kept[::-1] if wanted <= set(INPUTS) else None


def with_spills(gates: Sequence[Gate], outputs: Sequence[int]) -> list[Gate]:
    """When the registers are full, the value that is next read latest goes to the FPU (Belady's rule)."""
    next_read, ahead = dict.fromkeys(outputs, len(gates)), []
    for place in reversed(range(len(gates))):
        gate = gates[place]
        ahead.append([(value, next_read.get(value)) for value in (*gate.operands, gate.out)])
        del next_read[gate.out]
        next_read.update(dict.fromkeys(gate.operands, place))
    held, code = next_read, list[Gate]()

    def make_room() -> None:
        if len(held) == len(REGISTERS):
            value = max(held, key=held.__getitem__)
            del held[value]
            code.append(Gate("spill", 0, (value,)))

    for place, (gate, reads) in enumerate(zip(gates, reversed(ahead), strict=True)):
        for value in gate.operands:
            if value not in held:
                make_room()
                held[value] = place
                code.append(Gate("restore", value, ()))
        for value, later in reads:
            if value == gate.out:
                make_room()
            if later is None:
                del held[value]
            else:
                held[value] = later
        code.append(gate)
    return code + [Gate("restore", value, ()) for value in outputs if value not in held]


def changed(gates: list[Gate], rng: random.Random) -> list[Gate]:
    gates, place = gates.copy(), rng.randrange(len(gates))
    gate, choice = gates[place], rng.random()
    if choice < 0.6:
        gates.insert(max(0, place + round(rng.gauss(0, 6))), gates.pop(place))
        return gates
    made = {*INPUTS, *(earlier.out for earlier in gates[:place])}
    again = choice > 0.9 or gate.kind != "sum"
    value = rng.choice(gate.operands) if again else gate.out
    if pairs := [(a, a ^ value) for a in sorted(made) if a ^ value in made]:
        gates[place : place + (not again)] = [Gate("sum", value, rng.choice(pairs))]
    return gates


def anneal(gates: list[Gate], outputs: Sequence[int], rng: random.Random, steps: int) -> list[Gate]:
    """The shortest code that was met."""
    shortest = now = with_spills(gates, outputs)
    for _ in range(steps):
        if candidate := pruned(changed(gates, rng), outputs):
            code = with_spills(candidate, outputs)
            if rng.random() < math.exp(min(0, len(now) - len(code)) / TEMPERATURE):
                gates, now, shortest = candidate, code, min(shortest, code, key=len)
    return shortest


def registers(code: Sequence[Gate], outputs: Sequence[int], rng: random.Random) -> list[str] | None:
    """The register of each gate's result. It goes backwards at random, and gives up if an input's home is taken."""
    first_made = {gate.out: place for place, gate in reversed(list(enumerate(code)))}
    held, chosen = dict(zip(outputs, HOMES, strict=True)), []
    for place, gate in reversed(list(enumerate(code))):
        chosen.append(held.pop(gate.out, ""))
        for value in sorted(set(gate.operands) - set(held)):
            free = [register for register in REGISTERS if register not in held.values()]
            if value in INPUTS and first_made.get(value, place) >= place:
                free = [register for register in free if register == HOMES[INPUTS.index(value)]]
            if not free:
                return None
            held[value] = rng.choice(free)
    return chosen[::-1]


def lines(code: Sequence[Gate], chosen: Sequence[str], names: dict[int, str]) -> Iterator[str]:
    slots: dict[int, str] = {}
    for gate, register in zip(code, chosen, strict=True):
        operands = [names[value] for value in gate.operands]
        if gate.kind == "spill":
            yield f"    vmov    {slots.setdefault(gate.operands[0], f's{len(slots)}')}, {operands[0]}"
        else:
            *fields, last = names[gate.out], register, *(operands or [slots[gate.out]])
            yield f"    {gate.kind:8}{''.join(f'{field},'.ljust(5) for field in fields)}{last}"


def search(seed: int = 0, steps: int = 200_000) -> list[str]:
    (gates, names), rng = read(), random.Random(seed)
    outputs = [value for _, value in sorted((name, value) for value, name in names.items() if name[0] == "o")]
    code = anneal(gates, outputs, rng, steps)
    chosen = next(found for _ in count() if (found := registers(code, outputs, rng)))
    return list(lines(code, chosen, names))


if __name__ == "__main__":
    print(*search(*map(int, sys.argv[1:])), sep="\n")
