"""A finding, and where in the source it lies."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..firmware.image import Image
from .source_map import SourceFrame, SourceMap

_TRAMPOLINES = ("core_call", "hal_call")


@dataclass(frozen=True)
class Finding:
    """Findings of one kind in one place are equal, whichever experiment met them."""

    what: str
    frames: tuple[SourceFrame, ...]  # innermost first
    evidence: str = field(compare=False)

    @property
    def headline(self) -> str:
        return f"{self.what} in {self.frames[0]}"

    def __str__(self) -> str:
        return "\n    ".join([self.headline, *(f"from {frame}" for frame in self.frames[1:]), self.evidence])


def without_harness(frames: Sequence[SourceFrame]) -> tuple[SourceFrame, ...]:
    end = next((i for i, frame in enumerate(frames) if i and frame.function in _TRAMPOLINES), len(frames))
    return tuple(frames[:end])


def locate(image: Image, pc: int, returns: Sequence[int] = ()) -> tuple[SourceFrame, ...]:
    """The frames of an instruction and of the calls that led to it, inlined functions included."""
    addresses = [pc, *(address - 2 for address in returns if address)]  # within the calling instruction
    source = SourceMap(image)
    return without_harness([frame for address in addresses for frame in source.frames(address)])
