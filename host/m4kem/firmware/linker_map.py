"""Which file each piece of an image comes from."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .image import Image

# An input section's address, size and file. A long name pushes them to the next line.
_SECTION = re.compile(r"^ \.(?!debug|comment|ARM)\S+\s+0x([0-9a-f]+) +0x([0-9a-f]+) (.+)$", re.MULTILINE)


class Section(NamedTuple):
    extent: range
    source: str  # an object file, or ARCHIVE(MEMBER)


def sections(image: Image) -> Iterator[Section]:
    # What comes before this heading was discarded.
    kept = image.map.read_text(errors="replace").partition("Linker script and memory map")[2]
    for match in _SECTION.finditer(kept):
        start, size = int(match[1], 16), int(match[2], 16)
        if size:
            yield Section(range(start, start + size), match[3])
