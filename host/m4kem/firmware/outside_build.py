"""Builds an outside folder, without editing it."""

import functools
import re
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..errors import BuildError
from .image import Image
from .linker_map import sections
from .outside import Folder, compile_command
from .sources import firmware_root
from .toolchain import HOST_PLATFORMS, Config, Toolchain, make_goals, run_tool, toolchain
from .trees import Tree

_WIDE_LENGTH = re.compile(r"\b(?:int|void)\s+randombytes\s*\([^,;{)]*,[^;{)]*(?:long\s+long|int64_t)")
_SIZE_MACRO = re.compile(r"^#define (\w*)CRYPTO_PUBLICKEYBYTES\b", re.MULTILINE)
_HASH_SOURCE = re.compile(r"fips202|keccak|sha-?[235]|aes|crypto_hash", re.IGNORECASE)
# The members of the suite's archive, and the headers whose types they were compiled with.
_INTERFACES = {"fips202.c.o": "fips202.h", "sha2_api.c.o": "sha2.h", "aes_api.c.o": "aes.h"}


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
        self.unused: list[Path] = []  # the added sources of which nothing was linked


@functools.cache
def _tree_archive(config: Config, tree: Tree, jobs: int) -> tuple[str, _Scratch]:
    """Like the suite's own archive, it gives only what the folder does not bring, and takes no part in LTO."""
    chain, scratch = toolchain(config), _Scratch()
    objects = scratch.compile([*compile_command(chain, tree.includes), "-fno-lto"], tree.sources, jobs)
    archive = str(scratch.path / "tree.a")
    run_tool([chain.archiver, "rcs", archive, *objects.values()])
    return archive, scratch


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


def _check_interfaces(folder: Folder, archive: str, linked: set[str]) -> None:
    """A hash function must not get a context that another header has laid out."""
    for member, name in _INTERFACES.items():
        foreign = [home / name for home in folder.includes if (home / name).is_file()]
        if foreign and f"{archive}({member})" in linked:
            raise BuildError(
                f"{foreign[0]} replaces m4kem's header, but its source was not given, and m4kem's does not fit it",
                f"add {Path(name).stem}.c and what that needs with --extern-add, or choose --hashes tree",
            )


def _link(config: Config, folder: Folder, flags: Sequence[str], jobs: int) -> OutsideImage:
    chain, scratch = toolchain(config), _Scratch()
    image = OutsideImage(scratch, chain)
    *harness, archive = chain.harness
    includes = folder.includes
    if folder.tree:
        archive, includes = _tree_archive(config, folder.tree, jobs)[0], includes + folder.tree.includes
    command = [*compile_command(chain, includes), *flags]
    if config.platform not in HOST_PLATFORMS and _draws_with_wide_length(command, folder):
        command.append("-Drandombytes=randombytes_wide")

    objects, api = scratch.compile(command, folder.sources, jobs), str(scratch.path / "api.o")
    api_source = firmware_root() / f"common/harness/{folder.kind}_api.c"
    run_tool([*command, "-fno-lto", f"-DAPI_PREFIX={_api_prefix(command, folder)}", "-c", api_source, "-o", api])
    image.elf.with_suffix(".objects").write_text("".join(f"{name}\n" for name in (*objects.values(), archive)))
    keep = [f"-Wl,--undefined={name}" for name in (f"harness_{folder.kind}", "randombytes")]
    files = [*objects.values(), archive, api, *harness, *chain.libraries, "-lm"]
    run_tool([*chain.link, *keep, "-Xlinker", f"-Map={image.map}", *files, "-o", image.elf])

    linked = {section.source for section in sections(image)}
    image.unused = [source for source in folder.added if source in objects and objects[source] not in linked]
    if any(source.startswith(f"{archive}(") for source in linked):
        image.hashes = "tree" if folder.tree else "m4kem"
        if any(_HASH_SOURCE.match(source.name) for source, name in objects.items() if name in linked):
            image.hashes += "+own"
    else:
        image.hashes = "own"
    if not folder.tree:
        _check_interfaces(folder, archive, linked)
    return image


def build_folder(config: Config, folder: Folder, jobs: int = 1) -> OutsideImage:
    """Compiles afresh each time, into a folder that lasts as long as the image does."""
    make_goals(config, ["extern-support"], jobs)
    image = _link(config, folder, [], jobs)
    if folder.added and image.toolchain.lto:  # which leaves no trace of what came from where
        plain = _link(config, folder, ["-fno-lto"], jobs)
        image.unused, image.hashes = plain.unused, plain.hashes
    return image
