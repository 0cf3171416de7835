"""Set up the cycle model for an image: its chip's memories, and which of its code is hashing."""

import re
from collections import defaultdict
from collections.abc import Iterable

from .firmware import catalogue
from .firmware.image import Image, Symbol
from .firmware.linker_map import sections
from .run.plugins import Plugin

Range = tuple[int, int]

_HASH, _HELPER = "hash", "helper"  # the roles that a library.mk may declare
_RUNTIME = re.compile(r"/lib(c|g|m|gcc|nosys)(_nano)?\.a\(")

# Outside code declares nothing, so it is known by its names. First, files that are named after a hash.
_HASH_OBJECT = re.compile(
    r"(^|[/(])(\d+[-_])?(\w+-)?(keccak|fips202|sp800.185|c?shake|sha-?[1235]|aes|blake2|crypto_hash)[^/]*$",
    re.IGNORECASE,
)
# A name that starts with a hash, or has one in full after a namespace. A bare "aes" or "shake" further on
# usually names a variant of the scheme, as in frodo_mul_aes.
_HASH_FUNCTION = re.compile(
    r"^_*(shake|aes|sha2)_|(^|_)(keccak|blake2|sha3_|sha(224|256|384|512)|c?shake(128|256)|aes_?(128|192|256))",
    re.IGNORECASE,
)
_NAMESPACE = re.compile(r"^PQCLEAN_[A-Z0-9]+_[A-Z0-9]+_")
_WIPE_FUNCTION = re.compile(r"(^|_)(wipe|zeroi[sz]e|cleanse|bzero|memzero)|^_sbrk", re.IGNORECASE)


def cycle_plugin(image: Image, profile: bool = False) -> Plugin:
    """The plugin that reports cycles, instructions, hash_cycles and stack_bytes for each call into `image`.

    LTO moves hash code into its callers, so no hash_cycles are counted under it: the share is then unknown.
    """
    hashes, helpers = classify(_roles(image), image.all_symbols, image.outside)
    options = [("hash", "" if image.toolchain.lto else _format(hashes)), ("helpers", _format(helpers))]
    options += _chip_options(image)
    if profile:
        options.append(("profile", "on"))
    return Plugin("cycles", tuple((name, value) for name, value in options if value))


def _chip_options(image: Image) -> list[tuple[str, str]]:
    if not image.toolchain.flash_model:
        return []
    described = [option.partition("=")[::2] for option in image.toolchain.flash_model]
    code, bank = image.extent("core_ram_code"), image.extent("core_code_bank")
    return [
        *described,
        ("flash_bytes", str(image.symbol("core_flash_end").address)),
        ("code_ram", _format([(code.start, code.stop)])),
        ("code_bank", _format([(bank.start, bank.stop)])),
    ]


def role_by_name(object_file: str) -> str | None:
    return _HELPER if _RUNTIME.search(object_file) else _HASH if _HASH_OBJECT.search(object_file) else None


def _roles(image: Image) -> list[tuple[Range, str | None]]:
    declared = {
        source: role
        for library in catalogue.words("LIBRARIES")
        for role in catalogue.words(f"{library}.role")
        for key in ("sources", *catalogue.implementations())
        for source in catalogue.listed(library, key)
    }
    support = f"{image.toolchain.harness[-1]}("  # the archive that offers our hashes to outside code

    def role(object_file: str) -> str | None:
        if source := image.source_of(object_file):
            return declared.get(source)
        return _HASH if object_file.startswith(support) else role_by_name(object_file)

    return [((at.start, at.stop + len(at) % 2), role(object_file)) for at, object_file in sections(image)]


def classify(
    roles: Iterable[tuple[Range, str | None]], symbols: Iterable[Symbol], outside: bool
) -> tuple[list[Range], list[Range]]:
    """The address ranges of hash code, and of helpers that are charged to their caller. Helpers take precedence."""
    found: dict[str | None, list[Range]] = defaultdict(list)
    for extent, role in roles:
        found[role].append(extent)
    for symbol in symbols:
        name, extent = symbol.name, (symbol.address, symbol.address + symbol.size)
        if not symbol.is_function or not symbol.size:
            continue
        wipes = outside and _WIPE_FUNCTION.search(name) and not _contains(found[_HASH], symbol.address)
        if wipes or name.startswith("ct_wipe"):  # that is inline in ct.h, so a copy of it may lie in any object
            found[_HELPER].append(extent)
        elif outside and _HASH_FUNCTION.search(_NAMESPACE.sub("", name)):
            found[_HASH].append(extent)
    return _merge(found[_HASH]), _merge(found[_HELPER])


def _contains(ranges: Iterable[Range], address: int) -> bool:
    return any(start <= address < end for start, end in ranges)


def _merge(ranges: Iterable[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _format(ranges: Iterable[Range]) -> str:
    return ":".join(f"{start:x}-{end:x}" for start, end in ranges)
