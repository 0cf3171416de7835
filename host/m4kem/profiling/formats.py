"""Profiles as files: JSON, callgrind's format and a flame graph."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from xml.sax.saxutils import escape

from ..console import printable
from .functions import Function
from .loops import overflowing_loops
from .profile import Profile

FLAME_WIDTH = 1200
FLAME_ROW = 17
_CHARACTER_WIDTH = 7.3


class Profiled(NamedTuple):
    scheme: str
    impl: str
    operation: str
    profile: Profile

    @property
    def subject(self) -> str:
        return f"{self.scheme} ({self.impl})"


def to_json(entries: Sequence[Profiled]) -> str:
    profiles = [
        {
            "scheme": scheme,
            "impl": impl,
            "operation": operation,
            "iterations": profile.iterations,
            "cycles": profile.mean_cycles,
            "cycles_source": "model",
            "functions": [
                {"name": name, "calls": calls, "cycles": own, "stall_cycles": stalls, "cycles_with_callees": total}
                | {"code_stall_cycles": for_code, "table_stall_cycles": for_tables}
                for name, calls, own, stalls, total, for_code, for_tables in profile.by_function()
            ],
            "overflowing_loops": [loop._asdict() for loop in overflowing_loops(profile)],
        }
        for scheme, impl, operation, profile in entries
    ]
    return json.dumps({"format": 1, "profiles": profiles}, indent=1) + "\n"


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _callgrind_part(entry: Profiled) -> Iterator[str]:
    profile = entry.profile
    own: dict[Function, list[str]] = defaultdict(list)
    for address, instruction in sorted(profile.instructions.items()):
        own[profile.functions.at(address)].append(f"{address:#x} 0 {instruction.cycles.total()}")
    below: dict[Function, Counter[Function]] = defaultdict(Counter)
    for stack, cycles in profile.cycles.items():
        for caller, callee in set(pairwise(stack)):
            below[caller][callee] += cycles
    calls: Counter[tuple[Function, ...]] = Counter()
    for stack, times in profile.calls.items():
        calls[stack[-2:]] += times

    # Naming each operation as a file of its own keeps its functions apart from the others'.
    yield f"fl={entry.operation} of {_one_line(entry.subject)}"
    for function, lines in own.items():
        yield f"fn={_one_line(function.name)}"
        yield from lines
        for callee, cycles in below[function].items():
            yield f"cfn={_one_line(callee.name)}"
            yield f"calls={max(calls[function, callee], 1)} {callee.start:#x} 0"
            yield f"{function.start:#x} 0 {cycles}"


def to_callgrind(entries: Sequence[Profiled]) -> str:
    """The format holds whole numbers, so these are sums over the iterations."""
    total = sum(entry.profile.cycles.total() for entry in entries)
    header = ["# callgrind format", "version: 1", "creator: m4kem", "cmd: m4kem profile", "positions: instr line"]
    header += ["events: ModelledCycles", f"summary: {total}", ""]
    return "\n".join([*header, *(line for entry in entries for line in _callgrind_part(entry))]) + "\n"


@dataclass
class _Box:
    cycles: float = 0
    children: dict[str, "_Box"] = field(default_factory=lambda: defaultdict(_Box))


def _boxes(entries: Sequence[Profiled]) -> Iterator[tuple[str, int, float, float]]:
    """The name, row, first cycle and cycles of each frame."""
    root = _Box()
    for entry in entries:
        for stack, cycles in entry.profile.cycles.items():
            frame = root
            for name in (entry.subject, entry.operation, *(function.name for function in stack)):
                frame = frame.children[name]
                frame.cycles += cycles / entry.profile.iterations
    pending = [(root, 0, 0.0)]
    while pending:
        frame, row, start = pending.pop()
        children = sorted(frame.children.items(), key=lambda child: child[0]) if row > 1 else frame.children.items()
        for name, child in children:
            yield name, row, start, child.cycles
            pending.append((child, row + 1, start))
            start += child.cycles


def to_flame_graph(entries: Sequence[Profiled]) -> str:
    """An SVG without scripts; each box has its figures as a tooltip."""
    whole = sum(entry.profile.cycles.total() / entry.profile.iterations for entry in entries)
    scale = FLAME_WIDTH / whole
    boxes = [box for box in _boxes(entries) if box[3] * scale >= 0.1]
    height = (max(row for _, row, _, _ in boxes) + 3) * FLAME_ROW
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {FLAME_WIDTH} {height}"'
        ' font-family="monospace" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="3" y="14">Modelled Cortex-M4 cycles; the full width is {whole:,.0f}</text>',
    ]
    for name, row, start, cycles in boxes:
        text, x, y, width = _one_line(name), start * scale, height - (row + 1) * FLAME_ROW, cycles * scale
        room = int((width - 4) / _CHARACTER_WIDTH)
        label = text if len(text) <= room else text[: room - 1] + "…" if room > 2 else ""
        parts.append(
            f"<g><title>{escape(text)}: {cycles:,.0f} modelled cycles, {100 * cycles / whole:.1f}%</title>"
            f'<rect x="{x:.2f}" y="{y}" width="{width:.2f}" height="{FLAME_ROW - 1}" stroke="white"'
            f' stroke-width="0.3" fill="hsl({10 + zlib.crc32(text.encode()) % 45},85%,68%)"/>'
            f'<text x="{x + 3:.2f}" y="{y + 12}">{escape(label)}</text></g>'
        )
    return "\n".join([*parts, "</svg>\n"])
