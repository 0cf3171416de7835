"""Where the firmware sources are, and which revision they are."""

import functools
import hashlib
import os
import shutil
import tempfile
from pathlib import Path

from .. import __version__, processes
from ..errors import UsageError

_PACKAGE = Path(__file__).resolve().parents[1]
_FIRMWARE = ("Makefile", "mk", "asm", "common", "platforms", "schemes", "host/plugins")


def shipped_root() -> Path:
    """The folder with the Makefile and benchmarks.csv: inside an installed package, or the checkout."""
    packaged = _PACKAGE / "shipped"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1]


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "m4kem"


def firmware_files() -> list[Path]:
    paths = (path for name in _FIRMWARE for path in (shipped_root() / name, *(shipped_root() / name).rglob("*")))
    return sorted(path for path in paths if path.is_file() and path.suffix != ".pyc")


@functools.cache
def _digest() -> str:
    root, digest = shipped_root(), hashlib.sha256()
    for path in firmware_files():
        digest.update(f"{path.relative_to(root)}\0{path.stat().st_size}\0".encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def copy_tree(source: Path, copy: Path) -> None:
    """The copy is writable, and appears whole or not at all."""
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
            partial = Path(scratch) / "copy"
            for path in filter(Path.is_file, source.rglob("*")):
                (partial / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, partial / path.relative_to(source))
            partial.rename(copy)
    except OSError as error:
        if not copy.is_dir():  # unless another run got there first
            message = f"cannot copy the firmware to the cache {copy.parent}: {error.strerror}"
            raise UsageError(message, "make room there, or set XDG_CACHE_HOME to another folder") from error


@functools.cache
def firmware_root() -> Path:
    """The folder in which make runs. An installed package may be read-only, so it is built in a cached copy."""
    shipped = shipped_root()
    if shipped.parent != _PACKAGE:
        return shipped
    copy = cache_folder() / _digest()
    if not copy.is_dir():
        copy_tree(shipped, copy)
    return copy


@functools.cache
def revision() -> str:
    """The checkout's commit; without one, or with changed firmware, a digest of the sources is added or stands in."""
    root = shipped_root()
    if (root / ".git").exists() and shutil.which("git"):
        status, commit = processes.run(["git", "rev-parse", "--short=10", "HEAD"], 30, cwd=root)
        _, changes = processes.run(["git", "status", "--porcelain", "--", *_FIRMWARE], 30, cwd=root)
        if status == 0:
            return f"g{commit.strip()}" + (f"+{_digest()}" if changes else "")
    return f"v{__version__}+{_digest()}"
