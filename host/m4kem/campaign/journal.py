"""The finished results of a long campaign, kept until all of it has run."""

import hashlib
import pickle
from collections.abc import Mapping
from pathlib import Path

from .. import __version__, console, files
from ..errors import UsageError
from ..firmware.sources import cache_folder


def _fingerprint(value: object) -> object:
    """An input file counts by its contents."""
    if isinstance(value, list):
        return [_fingerprint(each) for each in value]
    return hashlib.sha256(value.read_bytes()).hexdigest() if isinstance(value, Path) and value.is_file() else value


class Journal:
    """A result is found again only by the same command, with the same options, on the same image."""

    def __init__(self, settings: Mapping[str, object] | None, fresh: bool) -> None:
        """`settings` are all that shapes a result. Without them nothing is kept, as for keys that are secret."""
        self._repeatable = settings is not None
        self._campaign = repr((__version__, sorted((name, _fingerprint(v)) for name, v in (settings or {}).items())))
        self._fresh = fresh
        self._used: list[Path] = []

    def entry(self, label: str, build_id: bytes) -> Path:
        name = hashlib.sha256(ascii((self._campaign, label, build_id)).encode()).hexdigest()[:24]
        entry = cache_folder() / "campaigns" / name
        self._used.append(entry)
        return entry

    def recall(self, entry: Path) -> object | None:
        """The file is in the user's own cache. One that cannot be read only costs a run."""
        try:
            return None if self._fresh else pickle.loads(entry.read_bytes())
        except (OSError, pickle.PickleError, EOFError, AttributeError, ImportError, TypeError):
            return None

    def keep(self, entry: Path, result: object) -> None:
        """A full cache must not cost the result that is in hand."""
        if not self._repeatable:
            return
        try:
            entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            files.write_bytes(entry, pickle.dumps(result), private=True)
        except (OSError, UsageError) as error:
            console.note(f"an interrupted campaign will run this again: {error}", "warning")

    def discard(self) -> None:
        for entry in self._used:
            entry.unlink(missing_ok=True)
