"""The user's files. Those that are written appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from .errors import UsageError

_PRIVATE = 0o600


def check_writable(path: Path | None) -> None:
    """Refuse an output path now, rather than after a long run."""
    if path is None:
        return
    folder = path.resolve().parent
    if path.is_dir():
        raise UsageError(f"cannot write {path}: it is a folder")
    if not _is_device(path) and not folder.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else folder, os.W_OK):
        raise UsageError(f"cannot write {path}: permission denied")


def _is_device(path: Path) -> bool:
    return path.exists() and (not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/")))


def write_text(path: Path, text: str, *, private: bool = False) -> None:
    write_bytes(path, text.encode(errors="backslashreplace"), private=private)


def write_bytes(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step. A device or a pipe is simply written to.

    Nobody but its owner can ever open a `private` file. Any other keeps the mode of the file that it replaces.
    """
    try:
        if _is_device(path):
            if private and path.is_file():  # standard output, redirected
                path.chmod(_PRIVATE)
            with path.open("ab") as stream:
                stream.write(data)
            return
        final = path.resolve()
        partial = final.with_name(f".m4kem-{secrets.token_hex(6)}")
        mode = _PRIVATE if private or final.exists() else 0o666
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                stream.write(data)
            if final.exists() and not private:
                shutil.copymode(final, partial)
            partial.replace(final)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def check_empty_folder(folder: Path) -> None:
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists and is not an empty folder", "nothing was written; name a new folder")


def write_folder(folder: Path, texts: Mapping[str, str]) -> None:
    """Fill a new or empty folder, or leave none of the files in it."""
    check_empty_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, text in texts.items():
            write_text(folder / name, text)
    except BaseException:
        for name in texts:
            (folder / name).unlink(missing_ok=True)
        raise


def read_text(path: Path, limit: int) -> str:
    """A user's file of at most `limit` bytes: UTF-8, UTF-16 with its byte order mark, or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = None if path.stat().st_size > limit else file.read(limit + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    if data is None or len(data) > limit:
        raise UsageError(f"{path} is too large: the limit is {limit >> 20} MiB")
    from bs4.dammit import UnicodeDammit  # it takes a fifth of a second, and most runs read no file

    return (data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""
