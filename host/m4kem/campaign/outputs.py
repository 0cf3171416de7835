"""A command's output files: checked before anything runs, and each one tried afterwards."""

import contextlib
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from .. import files
from ..errors import UsageError
from ..firmware.outside import Folder
from ..firmware.sources import firmware_files
from ..results.rows import Row, to_csv, to_json

_SOURCE_SUFFIXES = (".c", ".h", ".S", ".s", ".inc", ".i")
_INCLUSION = re.compile(rb'(?:#\s*include|\.include|\.incbin)\s*["<]([^">\n\0]{1,200})[">]')

Writer = Callable[[], None]


def with_included(sources: Iterable[Path], folders: Sequence[Path]) -> Iterator[Path]:
    """The sources, those that lie in the include folders, and every file that any of them includes."""
    beside = [path for folder in folders for path in folder.glob("*") if path.suffix in _SOURCE_SUFFIXES]
    waiting, seen = [*sources, *beside], set()
    while waiting:
        path = waiting.pop()
        if path.is_file() and path.resolve() not in seen:
            seen.add(path.resolve())
            yield path
            names = [name.decode(errors="surrogateescape") for name in _INCLUSION.findall(path.read_bytes())]
            waiting += [folder / name for name in names for folder in (path.parent, *folders)]


def outside_sources(folders: Iterable[Folder | None]) -> Iterator[Path]:
    """What --extern and --extern-add bring in."""
    for folder in filter(None, folders):
        yield from with_included(folder.sources, folder.includes)


def _identity(path: Path) -> Hashable:
    """The same for every name of a file."""
    return (path.stat().st_dev, path.stat().st_ino) if path.exists() else path.resolve()


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path] = ()) -> None:
    """Refuse outputs, given by their options, that cannot be written or would replace an input or each other."""
    claimed: dict[Hashable, str] = {}
    for option, path in outputs.items():
        files.check_writable(path)
        if not path or (path.exists() and not path.is_file()):
            continue  # a device takes any number of outputs
        if (other := claimed.setdefault(_identity(path), option)) != option:
            raise UsageError(f"{other} and {option} name the same file", "give each output a file of its own")
    if any(path and path.is_file() for path in outputs.values()):
        for path in (*inputs, *firmware_files()):
            if option := claimed.get(_identity(path), ""):
                raise UsageError(f"{option} would overwrite {path}, which is also an input", "nothing was written")
    for option, path in outputs.items():  # a build may reach sources by ways that no option names
        if path and path.is_file() and path.resolve().suffix in _SOURCE_SUFFIXES:
            raise UsageError(f"{option} would overwrite {path}, which is a source file", "nothing was written")


def text_file(path: Path | None, render: Callable[[], str], *, private: bool = False) -> list[Writer]:
    """The writer of an output, if it was asked for."""
    return [lambda: files.write_text(path, render(), private=private)] if path else []


def result_files(rows: Sequence[Row], json: Path | None, csv: Path | None) -> list[Writer]:
    return text_file(json, lambda: to_json(rows)) + text_file(csv, lambda: to_csv(rows))


@contextlib.contextmanager
def saving(writers: Iterable[Writer]) -> Iterator[None]:
    """Run the block, which prints, and then every writer. None of them is lost because another fails."""
    problems = []
    try:
        yield
    finally:
        for write in writers:
            try:
                write()
            except UsageError as error:
                problems.append(str(error))
    if problems:
        raise UsageError("; ".join(problems))
