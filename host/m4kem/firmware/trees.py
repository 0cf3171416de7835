"""The checkouts that outside folders lie in, and the hash code that each gives its folders."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import UsageError

_PORTABLE = ("fips202", "keccakf1600", "sp800-185", "nistseedexpander", "sha2", "aes")


@dataclass(frozen=True)
class Tree:
    root: Path
    includes: tuple[Path, ...]
    sources: tuple[Path, ...]


def _portable(common: Path) -> dict[str, Path]:
    return {name: source for name in _PORTABLE if (source := common / f"{name}.c").is_file()}


def _pqm4(root: Path, native: bool) -> Tree:
    """Its own kernels replace mupq's C, except on the host."""
    mupq = root / "mupq" / "common"
    sources = _portable(mupq)
    if not sources:
        hint = "run git submodule update --init --recursive there, or choose --hashes m4kem"
        raise UsageError(f"{root} is a pqm4 checkout without its hash code: {mupq} is empty", hint)
    if native:
        return Tree(root, (mupq,), tuple(sources.values()))
    patterns = ("keccakf1600.S", "aes.[cS]", "aes-*.[cS]", "crypto_hashblocks_*.[csS]")
    kernels = [path for pattern in patterns for path in sorted((root / "common").glob(pattern))]
    kept = [source for name, source in sources.items() if name not in {kernel.stem for kernel in kernels}]
    return Tree(root, (root / "common", mupq), (*kept, *kernels))


def tree_of(folder: Path, native: bool) -> Tree | None:
    """The outermost checkout counts, since pqm4 gives its hashes to the mupq and the PQClean within it."""
    roots = [parent.parent for parent in folder.parents if parent.name.startswith("crypto_")][:1]
    while roots and roots[0].name in ("mupq", "pqclean"):
        roots.insert(0, roots[0].parent)
    for root in roots:
        if (root / "common" / "keccakf1600.S").is_file():
            return _pqm4(root, native)
        if (root / "common" / "fips202.c").is_file():
            return Tree(root, (root / "common",), tuple(_portable(root / "common").values()))
    return None
