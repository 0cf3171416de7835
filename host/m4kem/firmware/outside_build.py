"""Builds an outside folder, without editing it."""

import functools
import re
import shlex
import shutil
import tempfile
import threading
import weakref
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from ..errors import BuildError
from . import catalogue
from .image import Image
from .linker_map import sections
from .outside import Folder, compile_command
from .sources import firmware_root
from .toolchain import HOST_PLATFORMS, Config, Toolchain, make_goals, run_tool, toolchain
from .trees import Tree

_WIDE_LENGTH = re.compile(r"\b(?:int|void)\s+randombytes\s*\([^,;{)]*,[^;{)]*(?:long\s+long|int64_t)")
_MACRO_NAME = re.compile(r"^#define (\w+)", re.MULTILINE)
_SIZE_MACRO = "CRYPTO_PUBLICKEYBYTES"
_END = "m4kem_names"
_HASH_SOURCE = re.compile(r"fips202|keccak|sha-?[235]|aes|crypto_hash", re.IGNORECASE)
_NO_HASH = "(hal_api.c.o)"  # the one member of the suite's archive that is none
# The members of the suite's archive, and the headers whose types they were compiled with.
_INTERFACES = {"fips202.c.o": "fips202.h", "sha2_api.c.o": "sha2.h", "aes_api.c.o": "aes.h"}
_INTERFACES |= {"aes_public_api.c.o": "aes-publicinputs.h", "cshake.c.o": "fips202.h"}
_tree_lock = threading.Lock()


class _Scratch:
    """A temporary folder that lasts as long as this object."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="m4kem-extern-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)

    def compile(self, command: Sequence[str], sources: Sequence[Path], jobs: int) -> dict[Path, str]:
        """The object file of each source."""
        objects = {
            s: str(self.path / f"{i}-{re.sub(r'[^A-Za-z0-9_.-]', '_', s.name)}.o") for i, s in enumerate(sources)
        }
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(run_tool, ([*command, "-c", source, "-o", name] for source, name in objects.items())))
        return objects


class OutsideImage(Image):
    def __init__(self, scratch: _Scratch, chain: Toolchain) -> None:
        super().__init__(scratch.path / "extern.elf", chain)
        self._scratch = scratch
        self.outside = True
        self.kind = ""
        self.unused: list[Path] = []  # the added sources of which nothing was linked


@functools.cache
def _tree_archive(config: Config, tree: Tree, jobs: int) -> tuple[str, _Scratch]:
    """Like the suite's own archive, it gives only what the folder does not bring, and takes no part in LTO."""
    chain, scratch = toolchain(config), _Scratch()
    objects = scratch.compile([*compile_command(chain, tree.includes), "-fno-lto"], tree.sources, jobs)
    archive = str(scratch.path / "tree.a")
    run_tool([chain.archiver, "rcs", archive, *objects.values()])
    return archive, scratch


def _expand(command: Sequence[str], *flags: str, text: str = "") -> str:
    """What the preprocessor makes of a text after api.h."""
    with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
        source.write(f'#include <stddef.h>\n#include <stdint.h>\n#include "api.h"\n{text}\n')
        source.flush()
        return run_tool([*command, "-w", "-E", *flags, source.name])


def _read_api(command: Sequence[str], folder: Folder) -> tuple[str, str, dict[str, str]]:
    """The prefix of its names, its kind, and what it calls the functions that the kind may have."""
    macros = set(_MACRO_NAME.findall(_expand(command, "-dM")))
    prefixes = [name.removesuffix(_SIZE_MACRO) for name in macros if name.endswith(_SIZE_MACRO)]
    if not prefixes:
        raise BuildError(f"the api.h of {folder.path} does not define {_SIZE_MACRO}, with or without a prefix")
    prefix = min(prefixes, key=len)
    marks = {kind: catalogue.words(f"kind.{kind}.macro") for kind in catalogue.words("OUTSIDE_KINDS")}
    kind = next(kind for kind, names in marks.items() if all(prefix + name in macros for name in names))
    if not (optional := catalogue.words(f"kind.{kind}.optional")):
        return prefix, kind, {}
    declarations, _, names = _expand(command, "-P", text=" ".join([_END, *(prefix + n for n in optional)])).partition(
        _END
    )
    # Only the entry table's functions are adapted to 64-bit lengths.
    narrow = (n if not re.search(rf"\b{n}\s*\([^)]*(long\s+long|int64_t)", declarations) else "" for n in names.split())
    return prefix, kind, dict(zip(optional, narrow, strict=True))


def _draws_with_wide_length(command: Sequence[str], folder: Folder) -> bool:
    """NIST's packages declare randombytes with a 64-bit length, which a 32-bit core passes in other registers."""
    callers = (s for s in folder.sources if s.suffix == ".c" and b"randombytes" in s.read_bytes())
    return any(_WIDE_LENGTH.search(run_tool([*command, "-E", "-P", source])) for source in callers)


def _check_interfaces(includes: Sequence[Path], archive: str, linked: set[str]) -> None:
    """A hash function must not get a context that another header has laid out."""
    for member, name in _INTERFACES.items():
        foreign = [home / name for home in includes if (home / name).is_file()]
        if foreign and f"{archive}({member})" in linked:
            raise BuildError(
                f"{foreign[0]} replaces m4kem's header, but its source was not given, and m4kem's does not fit it",
                f"add {Path(name).stem}.c and what that needs with --extern-add, or choose --hashes tree",
            )


def _whose_hashes(objects: Mapping[Path, str], archives: Mapping[str, str], linked: set[str]) -> str:
    members = [source for source in linked if _NO_HASH not in source]
    whose = [name for name, archive in archives.items() if any(each.startswith(f"{archive}(") for each in members)]
    own = any(_HASH_SOURCE.match(source.name) for source, name in objects.items() if name in linked)
    return "+".join(whose + ["own"] * (own or not whose))


def _link(config: Config, folder: Folder, flags: Sequence[str], jobs: int) -> OutsideImage:
    chain, scratch = toolchain(config), _Scratch()
    chain = replace(chain, flags=" ".join([chain.flags, *map(shlex.quote, folder.flags)]))
    image = OutsideImage(scratch, chain)
    *harness, support = chain.harness
    archives, includes = {"m4kem": support}, folder.includes
    if folder.tree:
        with _tree_lock:
            archives = {"tree": _tree_archive(config, folder.tree, jobs)[0], **archives}
        includes += folder.tree.includes
    command = [*compile_command(chain, includes), *flags]
    if config.platform not in HOST_PLATFORMS and _draws_with_wide_length(command, folder):
        command.append("-Drandombytes=randombytes_wide")

    prefix, image.kind, image.aliases = _read_api(command, folder)
    objects, api = scratch.compile(command, folder.sources, jobs), str(scratch.path / "api.o")
    api_source = firmware_root() / f"common/harness/{image.kind}_api.c"
    run_tool([*command, "-O2", "-fno-lto", "-DAPI_ADAPTED", f"-DAPI_PREFIX={prefix}", "-c", api_source, "-o", api])
    measured = [*objects.values(), api, *archives.values()]
    image.elf.with_suffix(".objects").write_text("".join(f"{name}\n" for name in measured))
    keep = [f"-Wl,--undefined={n}" for n in (f"harness_{image.kind}", "randombytes", *image.aliases.values()) if n]
    files = [*measured, *harness, *chain.libraries, "-lm"]
    run_tool([*chain.link, *keep, "-Xlinker", f"-Map={image.map}", *files, "-o", image.elf])

    linked = {section.source for section in sections(image)}
    image.unused = [source for source in folder.added if source in objects and objects[source] not in linked]
    image.hashes = _whose_hashes(objects, archives, linked)
    _check_interfaces(includes, support, linked)
    return image


@functools.cache
def _build_support(config: Config, jobs: int) -> None:
    make_goals(config, ["SETS=", "extern-support"], jobs)


def build_folder(config: Config, folder: Folder, jobs: int = 1) -> OutsideImage:
    """Compiles afresh each time, into a folder that lasts as long as the image does."""
    if folder.defect:
        raise BuildError(folder.defect)
    _build_support(config, jobs)
    image = _link(config, folder, [], jobs)
    if folder.added and image.toolchain.lto:  # which leaves no trace of what came from where
        plain = _link(config, folder, ["-fno-lto"], jobs)
        image.unused, image.hashes = plain.unused, plain.hashes
    return image
