"""Somebody's folder, in pqm4's or PQClean's style: its name, its sources and its hashes."""

import contextlib
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import BuildError, UsageError
from . import catalogue
from .toolchain import HOST_PLATFORMS, Config, Toolchain, run_tool, toolchain
from .trees import Tree, tree_of

_SOURCE_SUFFIXES = (".c", ".S", ".s")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_DEFINITION = re.compile(r"(\bstatic\b[\w\s]*?)?\b(?:int|void)\s+(main|(?:PQCLEAN_)?randombytes)\s*\([^;{)]*\)\s*\{")


@dataclass(frozen=True)
class Folder:
    path: Path
    name: str
    impl: str
    kind: str
    sources: tuple[Path, ...]
    includes: tuple[Path, ...]
    added: tuple[Path, ...]  # those of the sources that --extern-add has named
    tree: Tree | None  # gives the hashes, in place of m4kem
    remarks: tuple[str, ...]

    @property
    def is_portable(self) -> bool:
        return all(source.suffix == ".c" for source in self.sources)


def _names(path: Path) -> tuple[str, str]:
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


def _inspect(given: Path, additions: Sequence[Path], chain: Toolchain, hashes: str | None) -> Folder:
    path = given.resolve()
    if not path.is_dir():
        raise UsageError(f"--extern {given}: there is no such folder")
    # Some projects keep their headers and sources in two subfolders.
    homes = [home for home in (path, path / "include", path / "src") if home.is_dir()]
    if not any((home / "api.h").is_file() for home in homes):
        below = sorted(header.parent for header in path.glob("*/api.h"))
        raise UsageError(f"--extern {given}: the folder has no api.h", f"try {below[0]}" if below else None)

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
        *_names(path),
        catalogue.variables()["DEFAULT_KIND"],
        tuple(sources),
        includes,
        added,
        tree,
        tuple(remarks),
    )


def inspect_folders(
    paths: Sequence[Path], additions: Sequence[Path], config: Config, hashes: str | None = None
) -> list[Folder]:
    """Check --extern and --extern-add. Folders whose names collide are named by their paths."""
    if (additions or hashes == "tree") and not paths:
        raise UsageError(f"{'--extern-add' if additions else '--hashes tree'} needs --extern")
    for addition in additions:
        if not addition.is_dir() and not (addition.is_file() and addition.suffix in (*_SOURCE_SUFFIXES, ".h")):
            raise UsageError(f"--extern-add {addition}: this is neither a folder nor a C or assembly file")
    additions = [addition.absolute() for addition in additions]
    folders = list(dict.fromkeys(_inspect(path, additions, toolchain(config), hashes) for path in paths))
    names = [(folder.name, folder.impl) for folder in folders]
    return [
        replace(folder, name=str(folder.path)) if names.count(name) > 1 else folder
        for folder, name in zip(folders, names, strict=True)
    ]


def compile_command(chain: Toolchain, folders: Sequence[Path]) -> list[str]:
    """The folder's headers come before the suite's. The assembler has a search path of its own."""
    includes = [word for path in folders for word in ("-I", str(path), "-Xassembler", f"-I{path}")]
    # pqm4 defines PQM4 and MUPQ_NAMESPACE; PQClean's randombytes.h renames the function.
    defines = ["-DPQM4", "-DMUPQ_NAMESPACE=", "-DPQCLEAN_randombytes=randombytes"]
    return [*chain.cc, "-std=gnu11", "-g", *shlex.split(chain.flags), *includes, "-Icommon/pqm4", "-Icommon", *defines]
