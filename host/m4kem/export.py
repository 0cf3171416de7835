"""Makes a stand-alone source folder of one implementation."""

import io
import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from string import Template

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from . import catalogue
from .build import Config, build_image
from .catalogue import KemSet
from .errors import BuildError
from .image import Image
from .sources import firmware_root, revision

_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]+)(?:"([^"]+)"|PARAMS_FILE)', re.MULTILINE)
_DEPTH = "wipe_depth_of_"
_PLAIN = ("EXTRA_CFLAGS=",)
_FIT_WIPE = ("fit-wipe.sh", "fit-wipe.awk")


def _symbols(path: Path) -> tuple[set[str], set[str]]:
    """The global names that an object file defines, and those that it needs."""
    table = ELFFile(io.BytesIO(path.read_bytes())).get_section_by_name(".symtab")
    assert isinstance(table, SymbolTableSection)
    entries = [entry for entry in table.iter_symbols() if entry["st_info"]["bind"] != "STB_LOCAL"]
    needed = {entry.name for entry in entries if entry["st_shndx"] == "SHN_UNDEF"}
    return {entry.name for entry in entries} - needed, needed


def _needed_sources(image: Image) -> tuple[list[Path], set[str]]:
    """The sources that the three operations reach, and every global name of the implementation."""
    root = firmware_root()
    symbols = {name: _symbols(root / name) for name in image.objects}
    wanted, reached = set(image.kem[1:]), set[str]()
    while found := [name for name, (defined, _) in symbols.items() if name not in reached and defined & wanted]:
        reached.update(found)
        wanted.update(*(symbols[name][1] for name in found))
    # An object file is OUT/FOLDER/SOURCE.o.
    sources = [Path(name).relative_to(image.toolchain.folder).with_suffix("").parts[1:] for name in sorted(reached)]
    return [root.joinpath(*parts) for parts in sources], {name for defined, _ in symbols.values() for name in defined}


class _Flattener:
    """Copies sources and all that they include into one folder, under names that no other project has."""

    def __init__(self, kem_set: KemSet, prefix: str) -> None:
        self.texts: dict[str, str] = {}
        self._names: dict[Path, str] = {}
        self._prefix = prefix
        self._params = f"params/{kem_set.name}.h"
        extra = [catalogue.variables().get(f"{owner}.includes", "") for owner in (kem_set.scheme, kem_set.name)]
        folders = ["common", "asm", f"schemes/{kem_set.scheme}", *" ".join(extra).split()]
        self._search = [firmware_root() / folder for folder in folders]

    def _name(self, path: Path, suffix: str) -> str:
        """No two sources may share a stem either, as their object files would collide."""
        parts = path.relative_to(firmware_root()).with_suffix("").parts
        kinds = (".c", ".S") if suffix in (".c", ".S") else (suffix,)
        least = 2 if parts[0] == "common" and len(parts) > 2 else 1  # a library's name shows that a file is a hash
        stems = (f"{self._prefix}-{'_'.join(parts[-count:])}" for count in range(least, len(parts) + 1))
        return next(stem for stem in stems if not any(stem + kind in self._names.values() for kind in kinds)) + suffix

    def add(self, path: Path, included: bool = False) -> str:
        path = path.resolve()
        if path not in self._names:
            suffix = ".inc" if included and path.suffix in (".c", ".S") else path.suffix
            name = self._names[path] = self._name(path, suffix)
            text = _INCLUDE.sub(lambda match: self._include(match, path), path.read_text(encoding="utf-8"))
            self.texts[name] = text if included else f'#include "{self._prefix}_names.h"\n\n{text}'
        return self._names[path]

    def _include(self, match: re.Match[str], source: Path) -> str:
        wanted = match[2] or self._params
        for folder in (source.parent, *self._search):
            if (folder / wanted).is_file():
                return f'{match[1]}"{self.add(folder / wanted, included=True)}"'
        raise BuildError(f"{source} includes {wanted}, which does not exist")


def _assumed_depths(images: Iterable[Image]) -> dict[str, int]:
    """What each operation wipes in a build that is not fitted: its deepest in these images, and a margin for other
    compilers and levels, which tests/wipe/test_exports.py shows to be enough."""
    deepest: dict[str, int] = {}
    for image in images:
        for name, symbol in image.symbols.items():
            if name.startswith(_DEPTH):
                operation, depth = name.removeprefix(_DEPTH), int.from_bytes(image.read(symbol.address, 4), "little")
                deepest[operation] = max(depth, deepest.get(operation, 0))
    return {operation: (depth + depth // 8 + 512) // 8 * 8 for operation, depth in sorted(deepest.items())}


def export_files(kem_set: KemSet, impl: str) -> dict[str, str]:
    """The text of each file of the folder, by name."""
    # The folder is the same whatever flags the environment holds.
    image, debug = (build_image(Config(opt=opt, variables=_PLAIN), kem_set.name, impl) for opt in ("speed", "debug"))
    depths = _assumed_depths([image, debug])
    prefix = re.sub(r"\W", "_", f"{kem_set.name}_{impl}")
    sources, names = _needed_sources(image)
    flattener = _Flattener(kem_set, prefix)
    for source in sources:
        flattener.add(source)
    warnings = "".join(f"\n**{line}**\n" for line in catalogue.describe_notes([kem_set]))
    values = {"prefix": prefix, "PREFIX": prefix.upper(), "set": kem_set.name, "impl": impl, "title": kem_set.title}
    values |= {name: str(size) for name, size in kem_set.sizes._asdict().items()}
    values |= {"revision": revision(), "warnings": warnings, "sources": "*.c *.S" if impl == "m4" else "*.c"}
    values["renames"] = "\n".join(f"#define {name} {prefix}_{name}" for name in sorted(names))
    values["depths"] = "\n".join(f"#define WIPE_ASSUMED_{name} {depth}" for name, depth in depths.items())
    values |= {f"{name}_stack": f"{depths[f'crypto_kem_{name}']:,}" for name in ("keypair", "enc", "dec")}
    values["files"] = "\n".join(f"    {name}" for name in sorted(flattener.texts) if name.endswith((".c", ".S")))
    values["languages"] = "C ASM" if impl == "m4" else "C"

    def filled(template: str) -> str:
        return Template(files(__package__).joinpath("templates").joinpath(template).read_text()).substitute(values)

    values["needs"] = filled("needs-m4.md.in") if impl == "m4" else ""
    return flattener.texts | {
        **{name: (firmware_root() / "mk" / name).read_text(encoding="utf-8") for name in _FIT_WIPE},
        "CMakeLists.txt": filled("CMakeLists.txt.in"),
        f"{prefix}_names.h": filled("names.h.in"),
        f"{prefix}.h": filled("prefixed.h.in"),
        "api.h": filled("api.h.in"),
        "README.md": filled("README.md.in"),
        "LICENSE": (firmware_root() / "LICENSE").read_text(encoding="utf-8"),
    }
