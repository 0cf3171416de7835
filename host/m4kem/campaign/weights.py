"""The flash of an implementation without its hashes, and a digest of its sources."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..firmware import catalogue
from ..firmware.image import Image
from ..firmware.parameters import include_folders
from ..firmware.sources import firmware_root
from ..kinds.implementation import Implementation
from ..model import role_by_name
from .outputs import outside_sources, with_included


def _sources(owners: Iterable[str], impl: str) -> list[str]:
    return [source for owner in owners for key in ("sources", impl) for source in catalogue.listed(owner, key)]


def scheme_flash(subject: Implementation, image: Image, roots: Sequence[str]) -> int | None:
    """None where the hashes cannot be told from the rest: under LTO, or in a folder whose file names hide its own."""
    if image.toolchain.lto:
        return None
    if image.outside:
        own = [name for name in image.objects if not name.endswith(".a")]
        kept = [name for name in own if role_by_name(name) != "hash"]
        if "own" in image.hashes and kept == own:
            return None
    else:
        libraries = (name for name in catalogue.words("LIBRARIES") if "hash" in catalogue.words(f"{name}.role"))
        hashes = _sources(libraries, subject.impl)
        kept = [name for name in image.objects if image.source_of(name) not in hashes]
    return image.footprint(roots, only=kept).flash_bytes


def source_digest(subject: Implementation) -> str:
    """Of the sources and all that they include. It does not depend on where they lie."""
    paths: Iterable[Path] = outside_sources([subject.folder])
    if not subject.folder:
        root, program = firmware_root(), subject.program
        folders = [root / folder for folder in include_folders(program)]
        sources = [root / name for name in _sources([program, *catalogue.libraries_of([program])], subject.impl)]
        paths = with_included([*sources, *(folder / "params" / f"{program}.h" for folder in folders)], folders)
    digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in paths)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:12]
