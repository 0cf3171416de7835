"""Reads the records that CT_DECLASSIFY, CT_EXEMPT and ct_exempt leave in a Cortex-M4 image."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import CheckError
from ..firmware.image import Image

EXEMPTIONS = ("branch", "address", "division")
_SECTION = ".debug_ct_markers"
_RECORD = re.compile(rb"(.{4})([^\0]*)\0([^\0]*)\0([^\0]*)\0", re.DOTALL)  # see CT_MARKER in common/ct.h


@dataclass(frozen=True)
class Marker:
    kind: str  # one of EXEMPTIONS, a declassified "flag" or "data", or a probe's "public" function
    place: str  # a function, or FILE:LINE
    reason: str
    address: int = 0

    def __str__(self) -> str:
        what = {"flag": "public decision at", "data": "public data at", "public": "only public data in"}
        return f"{what.get(self.kind, f'exempt {self.kind} in')} {self.place}: {self.reason}"


def exemptions(image: Image, kind: str, function: str, reason: str) -> list[Marker]:
    """One for each function of that name, and for each copy that the compiler specialised, as f.constprop.0."""
    found = (s for s in image.all_symbols if s.is_function and function in (s.name, s.name.partition(".")[0]))
    return [Marker(kind, function, reason, symbol.address) for symbol in found]


def read_markers(image: Image) -> Sequence[Marker]:
    """Markers in code that the linker dropped are left out."""
    section = image.parse().get_section_by_name(_SECTION)
    markers = []
    for word, *texts in _RECORD.findall(section.data() if section else b""):
        kind, place, reason = (text.decode(errors="replace") for text in texts)
        if not reason.strip():
            raise CheckError(f"the marker for {place} gives no reason")
        if kind in EXEMPTIONS:
            markers += exemptions(image, kind, place, reason)
        elif kind not in ("flag", "data"):
            raise CheckError(f"{place} is exempt from '{kind}'", f"the kinds are: {', '.join(EXEMPTIONS)}")
        elif address := int.from_bytes(word, "little") & ~1:
            markers.append(Marker(kind, place, reason, address))
    return markers
