"""Makes a stand-alone source folder of one implementation."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ..errors import BuildError
from . import catalogue
from .catalogue import ParameterSet
from .image import Image
from .parameters import include_folders
from .sources import firmware_root, revision
from .toolchain import Config, make_goals, settings

_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]+)(?:"([^"]+)"|PARAMS_FILE)', re.MULTILINE)
_DECLARED = re.compile(r"\b(\w+)(?=\([^()]*\);)")
_DEPTH = "wipe_depth_of_"
_FIT_WIPE = ("fit-wipe.sh", "fit-wipe.awk")


def configs(keccak: str | None) -> list[Config]:
    """The builds that a folder is made from. It is the same whatever flags the environment holds."""
    variables = ("EXTRA_CFLAGS=", *([f"KECCAK={keccak}"] if keccak else []))
    return [Config(opt=opt, variables=variables) for opt in ("speed", "debug")]


@dataclass(frozen=True)
class Interface:
    """What a kind adds to an export."""

    roots: Sequence[str]  # the symbols that a user needs
    templates: str  # the package whose templates/ has api.h.in, prefixed.h.in and usage.md.in
    values: Mapping[str, object]  # for those


def _symbols(path: Path) -> tuple[set[str], set[str]]:
    """The global names that an object file defines, and those that it needs."""
    table = ELFFile(io.BytesIO(path.read_bytes())).get_section_by_name(".symtab")
    assert isinstance(table, SymbolTableSection)
    entries = [entry for entry in table.iter_symbols() if entry["st_info"]["bind"] != "STB_LOCAL"]
    needed = {entry.name for entry in entries if entry["st_shndx"] == "SHN_UNDEF"}
    return {entry.name for entry in entries} - needed, needed


def _needed_sources(image: Image, roots: Iterable[str]) -> tuple[list[Path], set[str]]:
    """The sources that the roots reach, and every global name of the implementation."""
    root = firmware_root()
    symbols = {name: _symbols(root / name) for name in image.objects}
    wanted, reached = set(roots), set[str]()
    while found := [name for name, (defined, _) in symbols.items() if name not in reached and defined & wanted]:
        reached.update(found)
        wanted.update(*(symbols[name][1] for name in found))
    sources = [root / str(image.source_of(name)) for name in sorted(reached)]
    return sources, {name for defined, _ in symbols.values() for name in defined}


class _Flattener:
    """Copies sources and all that they include into one folder, under names that no other project has."""

    def __init__(self, program: str, prefix: str) -> None:
        self.texts: dict[str, str] = {}
        self._names: dict[Path, str] = {}
        self._prefix = prefix
        self._params = f"params/{program}.h"
        self._search = [firmware_root() / folder for folder in include_folders(program)]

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
    compilers and levels, which tests/common/wipe/test_exports.py shows to be enough."""
    deepest: dict[str, int] = {}
    for image in images:
        for name, symbol in image.symbols.items():
            if name.startswith(_DEPTH):
                operation, depth = name.removeprefix(_DEPTH), int.from_bytes(image.read(symbol.address, 4), "little")
                deepest[operation] = max(depth, deepest.get(operation, 0))
    return {operation: (depth + depth // 8 + 512) // 8 * 8 for operation, depth in sorted(deepest.items())}


def _further_functions(program: str, prefix: str) -> tuple[list[str], str]:
    """The functions that the headers of `exports` declare, and those declarations under the prefix."""
    headers = (firmware_root() / header for header in catalogue.listed(program, "exports"))
    text = "".join(f"\n{header.read_text(encoding='utf-8')}" for header in headers)
    return _DECLARED.findall(text), _DECLARED.sub(rf"{prefix}_\1", text)


def _filled(package: str, template: str, values: Mapping[str, object]) -> str:
    return Template(files(package).joinpath("templates").joinpath(template).read_text()).substitute(values)


def _ram_sections(config: Config, image: Image, placement: str, prefix: str, names: set[str]) -> str:
    """For a linker script. `names` are those that get the prefix."""
    sections = [".text", ".rodata"]
    if placement == "hot":
        listed = image.elf.with_suffix(".hot")
        make_goals(config, [str(listed.relative_to(firmware_root()))])
        found = dict.fromkeys(re.findall(r"(\.\w+)\.(\w+)[^ )]*", listed.read_text()))
        sections = [f"{kind}.{prefix}_{name}" if name in names else f"{kind}.{name}" for kind, name in found]
    lines = "".join(f"*{prefix}-*({section} {section}.*)\n" for section in sections)
    return f"/* The sections that run from RAM: see README.md. */\n{lines}"


def export_files(
    chosen: ParameterSet, impl: str, interface: Interface, config: Config, images: Sequence[Image], placement: str
) -> dict[str, str]:
    """The text of each file of the folder, by name. `images` are the set in each of configs(), `config` the first."""
    depths = _assumed_depths(images)
    prefix = re.sub(r"\W", "_", f"{chosen.name}_{impl}")
    further, declarations = _further_functions(chosen.program, prefix)
    roots = [*interface.roots, *further]
    sources, names = _needed_sources(images[0], roots)
    flattener = _Flattener(chosen.program, prefix)
    for source in sources:
        flattener.add(source)
    has_assembly = any(source.suffix == ".S" for source in sources)
    needs = catalogue.words(f"impl.{impl}.needs")
    defines = [*catalogue.words(f"impl.{impl}.define"), *settings(config)["DEFINES"].split()]
    values = {
        **interface.values,
        "prefix": prefix,
        "PREFIX": prefix.upper(),
        "set": chosen.name,
        "impl": impl,
        "title": chosen.title,
        "revision": revision(),
        "warnings": "".join(f"\n**{line}**\n" for line in catalogue.notes_on([chosen.name])),
        "sources": "*.c *.S" if has_assembly else "*.c",
        "flags": " ".join(["-ffunction-sections", "-fdata-sections", *catalogue.words(f"impl.{impl}.flags")]),
        "languages": "C ASM" if has_assembly else "C",
        "files": "\n".join(f"    {name}" for name in sorted(flattener.texts) if name.endswith((".c", ".S"))),
        "renames": "\n".join(f"#define {name} {prefix}_{name}" for name in sorted(names)),
        "defines": "".join(f"\n#define {name} 1\n" for name in defines),
        "further_declarations": declarations,
        "further_names": "".join(f"#define {name} {prefix}_{name}\n" for name in further),
        "depths": "\n".join(f"#define WIPE_ASSUMED_{name} {depth}" for name, depth in depths.items()),
        "stacks": "\n".join(f"| `{root}` | {depths[root]:,} |" for root in roots if root in depths),
        "needs": "".join(_filled(__package__, f"needs-{need}.md.in", {}) for need in needs),
    }
    ram_code = {"prefix": prefix, "placement": placement}
    values["ram_code"] = "" if placement == "none" else _filled(__package__, "ram-code.md.in", ram_code)
    if placement != "none":
        flattener.texts[f"{prefix}_ram_code.ld"] = _ram_sections(config, images[0], placement, prefix, names)
    values["usage"] = _filled(interface.templates, "usage.md.in", values)
    return flattener.texts | {
        **{name: (firmware_root() / "mk" / name).read_text(encoding="utf-8") for name in _FIT_WIPE},
        "CMakeLists.txt": _filled(__package__, "CMakeLists.txt.in", values),
        f"{prefix}_names.h": _filled(__package__, "names.h.in", values),
        f"{prefix}.h": _filled(interface.templates, "prefixed.h.in", values),
        "api.h": _filled(interface.templates, "api.h.in", values),
        "README.md": _filled(__package__, "README.md.in", values),
        "LICENSE": (firmware_root() / "LICENSE").read_text(encoding="utf-8"),
    }
