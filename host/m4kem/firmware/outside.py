"""Somebody's folder, in pqm4's or PQClean's style: its name, its sources and its hashes."""

import contextlib
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import BuildError, UsageError
from ..files import read_text
from .toolchain import HOST_PLATFORMS, Config, Toolchain, run_tool, toolchain
from .trees import Tree, tree_of

_SOURCE_SUFFIXES = (".c", ".S", ".s")
_ASSIGNMENT = re.compile(r"(?:[^:=]*:)?\s*(?:CPPFLAGS|CFLAGS)\s*[+:?]?=(.*)")
_CODE_FLAG = re.compile(r"-[DU]\w+(=[\w.+()-]*)?|-O\w*|-(f(?!plugin|dump|profile)|m|W(?![alp],)|std=)[\w=+-]+")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_DEFINITION = re.compile(r"(\bstatic\b[\w\s]*?)?\b(?:int|void)\s+(main|(?:PQCLEAN_)?randombytes)\s*\([^;{)]*\)\s*\{")


@dataclass(frozen=True)
class Folder:
    path: Path
    name: str
    impl: str
    sources: tuple[Path, ...]
    includes: tuple[Path, ...]
    added: tuple[Path, ...]  # those of the sources that --extern-add has named
    tree: Tree | None  # gives the hashes, in place of m4kem
    flags: tuple[str, ...]  # from its config.mk
    remarks: tuple[str, ...]
    defect: str = ""  # why it cannot be built, for a folder that was found and not named

    @property
    def is_portable(self) -> bool:
        return all(source.suffix == ".c" for source in self.sources)


def names_of(path: Path) -> tuple[str, str]:
    """pqm4 and PQClean keep an implementation in crypto_KIND/SCHEME/IMPL."""
    if path.parent.parent.name.startswith("crypto_"):
        return path.parent.name, path.name
    return path.name, "extern"


def _sources_in(folder: Path) -> list[Path]:
    sources = sorted(path for path in folder.iterdir() if path.suffix in _SOURCE_SUFFIXES and path.name[0] != ".")
    for path in sources:
        if not path.exists():
            raise UsageError(f"{path} is a broken link", "does the repository have submodules to check out?")
    return [path for path in sources if path.is_file()]


def _global_definition(text: str) -> str | None:
    return next((name for static, name in _DEFINITION.findall(text) if not static), None)


def _harness_definition(source: Path, command: Sequence[str]) -> str | None:
    """`main` or `randombytes`, if the file defines one for the whole program, and not under a false #if."""
    found = _global_definition(_COMMENT.sub(" ", source.read_text(errors="replace")))
    if found:
        with contextlib.suppress(BuildError):  # a driver for the host often needs headers that the target lacks
            found = _global_definition(run_tool([*command, "-E", "-P", source]))
    return found


def _configured_flags(folder: Path, remarks: list[str]) -> tuple[str, ...]:
    """The flags and definitions of a config.mk. It is read and never run, since make could do anything."""
    path, flags = folder / "config.mk", []
    for line in read_text(path, 1 << 20).replace("\\\n", " ").splitlines() if path.is_file() else ():
        statement = line.partition("#")[0].strip()
        assignment = _ASSIGNMENT.fullmatch(statement)
        words = assignment[1].split() if assignment else [statement] if statement else []
        flags += [word for word in words if assignment and _CODE_FLAG.fullmatch(word)]
        if rest := [word for word in words if word not in flags]:
            remarks.append(f"{path}: only flags and definitions are used, and not '{' '.join(rest)}'")
    return tuple(flags)


def _homes(folder: Path) -> list[Path]:
    """Some projects keep their headers and sources in two subfolders."""
    return [home for home in (folder, folder / "include", folder / "src") if home.is_dir()]


def has_api(folder: Path) -> bool:
    return any((home / "api.h").is_file() for home in _homes(folder))


def folders_below(top: Path) -> Iterator[Path]:
    for folder in sorted(path for path in top.iterdir() if path.is_dir() and not path.name.startswith(".")):
        if has_api(folder):
            yield folder
        elif not folder.is_symlink():
            yield from folders_below(folder)


def _inspect(given: Path, additions: Sequence[Path], chain: Toolchain, hashes: str | None) -> Folder:
    path = given.resolve()
    if not path.is_dir():
        raise UsageError(f"--extern {given}: there is no such folder")
    if not has_api(path):
        raise UsageError(f"--extern {given}: there is no api.h in the folder, or in any below it")
    homes = _homes(path)

    candidates = [source for home in homes for source in _sources_in(home)]
    added = tuple(addition for addition in additions if addition.suffix in _SOURCE_SUFFIXES and addition.is_file())
    candidates += added
    includes = tuple(dict.fromkeys(homes + [each if each.is_dir() else each.parent for each in additions]))
    sources: list[Path] = []
    remarks = []
    for source in {candidate.resolve(): candidate for candidate in reversed(candidates)}.values():
        if found := _harness_definition(source, compile_command(chain, includes)):
            if source in added:
                raise UsageError(f"--extern-add {source}: it defines {found}, which the harness supplies")
            remarks.append(f"{source} is left out: it defines {found}, which the harness supplies")
        else:
            sources.insert(0, source)
    if not sources:
        raise UsageError("; ".join([f"--extern {given}: the folder has no C or assembly source to build", *remarks]))
    native = chain.platform in HOST_PLATFORMS
    tree = None if hashes == "m4kem" else tree_of(path, native)
    if hashes == "tree" and not tree:
        raise UsageError(f"--hashes tree: {given} lies in no checkout of pqm4, mupq or PQClean")
    return Folder(
        path,
        *names_of(path),
        tuple(sources),
        includes,
        added,
        tree,
        _configured_flags(path, remarks),
        tuple(remarks),
    )


def inspect_folders(
    paths: Sequence[Path],
    additions: Sequence[Path],
    config: Config,
    hashes: str | None = None,
    found: Sequence[Path] = (),
) -> list[Folder]:
    """Check the folders that were named, those `found` below others, and --extern-add.

    Folders whose names collide are named by their paths."""
    if (additions or hashes == "tree") and not paths and not found:
        raise UsageError(f"{'--extern-add' if additions else '--hashes tree'} needs --extern")
    for addition in additions:
        if not addition.is_dir() and not (addition.is_file() and addition.suffix in (*_SOURCE_SUFFIXES, ".h")):
            raise UsageError(f"--extern-add {addition}: this is neither a folder nor a C or assembly file")
    additions = [addition.absolute() for addition in additions]
    folders = [_inspect(path, additions, toolchain(config), hashes) for path in paths]
    for path in found:
        try:
            folders.append(_inspect(path, additions, toolchain(config), hashes))
        except UsageError as error:  # it must not stop the rest
            folders.append(Folder(path, *names_of(path), (), (), (), None, (), (), str(error)))
    folders = list(dict.fromkeys(folders))
    names = [(folder.name, folder.impl) for folder in folders]
    return [
        replace(folder, name=str(folder.path)) if names.count(name) > 1 else folder
        for folder, name in zip(folders, names, strict=True)
    ]


def compile_command(chain: Toolchain, folders: Sequence[Path]) -> list[str]:
    """The folder's headers come before the suite's. The assembler has a search path of its own."""
    includes = [word for path in folders for word in ("-I", str(path), "-Xassembler", f"-I{path}")]
    # pqm4 defines PQM4, MUPQ and MUPQ_NAMESPACE; PQClean's randombytes.h renames the function.
    defines = ["-DPQM4", "-DMUPQ", "-DMUPQ_NAMESPACE=", "-DPQCLEAN_randombytes=randombytes"]
    return [*chain.cc, "-std=gnu11", "-g", *shlex.split(chain.flags), *includes, "-Icommon/pqm4", "-Icommon", *defines]
