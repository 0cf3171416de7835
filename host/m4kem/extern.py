"""Builds somebody's KEM folder, in pqm4's or PQClean's style, without editing it."""

import contextlib
import re
import shlex
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from .build import HOST_PLATFORMS, Config, make_goals, toolchain
from .errors import BuildError, UsageError
from .image import Image
from .sources import firmware_root
from .toolchain import Toolchain, run_tool

_SOURCE_SUFFIXES = (".c", ".S", ".s")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_HARNESS_DEFINITION = re.compile(r"\b(?:int|void)\s+(main|(?:PQCLEAN_)?randombytes)\s*\([^;{)]*\)\s*\{")
_WIDE_LENGTH = re.compile(r"\b(?:int|void)\s+randombytes\s*\([^,;{)]*,[^;{)]*(?:long\s+long|int64_t)")
_SIZE_MACRO = re.compile(r"^#define (\w*)CRYPTO_PUBLICKEYBYTES\b", re.MULTILINE)


@dataclass(frozen=True)
class Folder:
    path: Path
    name: str
    impl: str
    sources: tuple[Path, ...]
    includes: tuple[Path, ...]
    remarks: tuple[str, ...]


def _names(path: Path) -> tuple[str, str]:
    """pqm4 and PQClean keep an implementation in crypto_kem/SCHEME/IMPL."""
    if path.parent.parent.name == "crypto_kem":
        return path.parent.name, path.name
    return path.name, "extern"


def _sources_in(folder: Path) -> list[Path]:
    sources = sorted(path for path in folder.iterdir() if path.suffix in _SOURCE_SUFFIXES and path.name[0] != ".")
    for path in sources:
        if not path.exists():
            raise UsageError(f"{path} is a broken link", "does the repository have submodules to check out?")
    return [path for path in sources if path.is_file()]


def _harness_definition(source: Path, command: Sequence[str]) -> str | None:
    """`main` or `randombytes`, if the file defines one other than under a false #if."""
    found = _HARNESS_DEFINITION.search(_COMMENT.sub(" ", source.read_text(errors="replace")))
    if found:
        with contextlib.suppress(BuildError):  # a driver for the host often needs headers that the target lacks
            found = _HARNESS_DEFINITION.search(run_tool([*command, "-E", "-P", source]))
    return found[1] if found else None


def _inspect(given: Path, additions: Sequence[Path], chain: Toolchain) -> Folder:
    path = given.resolve()
    if not path.is_dir():
        raise UsageError(f"--extern {given}: there is no such folder")
    # Some projects keep their headers and sources in two subfolders.
    homes = [home for home in (path, path / "include", path / "src") if home.is_dir()]
    if not any((home / "api.h").is_file() for home in homes):
        below = sorted(header.parent for header in path.glob("*/api.h"))
        raise UsageError(f"--extern {given}: the folder has no api.h", f"try {below[0]}" if below else None)

    candidates = [source for home in homes for source in _sources_in(home)]
    candidates += [addition for addition in additions if addition.suffix in _SOURCE_SUFFIXES and addition.is_file()]
    includes = tuple(dict.fromkeys(homes + [each if each.is_dir() else each.parent for each in additions]))
    sources: list[Path] = []
    remarks = []
    for source in {candidate.resolve(): candidate for candidate in reversed(candidates)}.values():
        if found := _harness_definition(source, _compile_command(chain, includes)):
            remarks.append(f"{source} is left out: it defines {found}, which the harness supplies")
        else:
            sources.insert(0, source)
    if not sources:
        raise UsageError(f"--extern {given}: the folder has no C or assembly source")
    return Folder(path, *_names(path), tuple(sources), includes, tuple(remarks))


def inspect_folders(paths: Sequence[Path], additions: Sequence[Path], config: Config) -> list[Folder]:
    """Check --extern and --extern-add. Folders whose names collide are named by their paths."""
    if additions and not paths:
        raise UsageError("--extern-add needs --extern")
    for addition in additions:
        if not addition.is_dir() and not (addition.is_file() and addition.suffix in (*_SOURCE_SUFFIXES, ".h")):
            raise UsageError(f"--extern-add {addition}: this is neither a folder nor a C or assembly file")
    additions = [addition.absolute() for addition in additions]
    folders = list(dict.fromkeys(_inspect(path, additions, toolchain(config)) for path in paths))
    names = [(folder.name, folder.impl) for folder in folders]
    return [
        replace(folder, name=str(folder.path)) if names.count(name) > 1 else folder
        for folder, name in zip(folders, names, strict=True)
    ]


def _compile_command(chain: Toolchain, folders: Sequence[Path]) -> list[str]:
    """The folder's headers come before the suite's. The assembler has a search path of its own."""
    includes = [word for path in folders for word in ("-I", str(path), "-Xassembler", f"-I{path}")]
    # pqm4 defines PQM4 and MUPQ_NAMESPACE; PQClean's randombytes.h renames the function.
    defines = ["-DPQM4", "-DMUPQ_NAMESPACE=", "-DPQCLEAN_randombytes=randombytes"]
    return [*chain.cc, "-std=gnu11", "-g", *shlex.split(chain.flags), *includes, "-Icommon/pqm4", "-Icommon", *defines]


def _api_prefix(command: Sequence[str], folder: Folder) -> str:
    macros = run_tool([*command, "-dM", "-E", "-include", "stdint.h", "-include", "api.h", "-x", "c", "/dev/null"])
    prefixes = _SIZE_MACRO.findall(macros)
    if not prefixes:
        raise BuildError(f"the api.h of {folder.path} does not define CRYPTO_PUBLICKEYBYTES, with or without a prefix")
    return str(min(prefixes, key=len))


def _draws_with_wide_length(command: Sequence[str], folder: Folder) -> bool:
    """NIST's packages declare randombytes with a 64-bit length, which a 32-bit core passes in other registers."""
    callers = (s for s in folder.sources if s.suffix == ".c" and b"randombytes" in s.read_bytes())
    return any(_WIDE_LENGTH.search(run_tool([*command, "-E", "-P", source])) for source in callers)


def build_folder(config: Config, folder: Folder, jobs: int = 1) -> Image:
    """Compiles afresh each time, into a folder that lasts as long as the image does."""
    chain = toolchain(config)
    make_goals(config, ["extern-support"], jobs)
    out = Path(tempfile.mkdtemp(prefix="m4kem-extern-"))
    image = Image(out / "extern.elf", chain)
    weakref.finalize(image, shutil.rmtree, out, ignore_errors=True)

    command = _compile_command(chain, folder.includes)
    if config.platform not in HOST_PLATFORMS and _draws_with_wide_length(command, folder):
        command.append("-Drandombytes=randombytes_wide")
    objects = [str(out / f"{i}-{re.sub(r'[^A-Za-z0-9_.-]', '_', s.name)}.o") for i, s in enumerate(folder.sources)]
    api = str(out / "kem_api.o")
    steps = [[*command, "-c", str(source), "-o", name] for source, name in zip(folder.sources, objects, strict=True)]
    api_source = firmware_root() / "common/harness/kem_api.c"
    steps.append([*command, f"-DKEM_PREFIX={_api_prefix(command, folder)}", "-c", str(api_source), "-o", api])
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(run_tool, steps))

    *harness, support = chain.harness
    image.elf.with_suffix(".objects").write_text("".join(f"{name}\n" for name in (*objects, support)))
    keep = [f"-Wl,--undefined={name}" for name in ("harness_kem", "randombytes", "drbg_generate")]
    files = [*objects, support, api, *harness, *chain.libraries, "-lm"]
    run_tool([*chain.link, *keep, "-Xlinker", f"-Map={image.map}", *files, "-o", image.elf])
    return image
