"""Set up the cycle model for an image: work out which of its code is hashing."""

import re
from collections.abc import Iterable, Iterator

from .image import Image, Symbol
from .plugins import Plugin

Range = tuple[int, int]

# A code section in a linker map: its address, size and object. A long name pushes them to the next line.
_SECTION = re.compile(r"^ \.(?!debug|comment|ARM)\S+\s+0x([0-9a-f]+) +0x([0-9a-f]+) (.+)$", re.MULTILINE)
_RUNTIME = re.compile(r"/lib(c|g|m|gcc|nosys)(_nano)?\.a\(")

# Our hash libraries, the archive that offers them to outside code, and files named after a hash.
_HASH_OBJECT = re.compile(
    r"common/(sha3|sha2|aes|blake2|pqm4)/[^/]*$|extern-support\.a\("
    r"|(^|[/(])(\d+[-_])?(\w+-)?(keccak|fips202|sp800.185|c?shake|sha-?[1235]|aes|blake2|crypto_hash)[^/]*$",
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
    hashes, helpers = classify(image.map.read_text(errors="replace"), image.all_symbols)
    if image.toolchain.lto:
        hashes = []
    options = [("hash", _format(hashes)), ("helpers", _format(helpers))]
    if profile:
        options.append(("profile", "on"))
    return Plugin("cycles", tuple((name, value) for name, value in options if value))


def classify(linker_map: str, symbols: Iterable[Symbol]) -> tuple[list[Range], list[Range]]:
    """The address ranges of hash code, and of helpers that are charged to their caller. Helpers take precedence."""
    hashes: list[Range] = []
    helpers: list[Range] = []
    schemes: list[Range] = []
    for extent, source in _sections(linker_map):
        if _RUNTIME.search(source):
            helpers.append(extent)
        elif _HASH_OBJECT.search(source):
            hashes.append(extent)
        elif "/schemes/" in source:
            schemes.append(extent)

    for symbol in symbols:
        name, start = symbol.name, symbol.address
        if not symbol.is_function or not symbol.size:
            continue
        if name.startswith("ct_wipe") or (_WIPE_FUNCTION.search(name) and not _contains(hashes, start)):
            helpers.append((start, start + symbol.size))
        elif _HASH_FUNCTION.search(_NAMESPACE.sub("", name)) and not _contains(schemes, start):
            hashes.append((start, start + symbol.size))
    return _merge(hashes), _merge(helpers)


def _sections(linker_map: str) -> Iterator[tuple[Range, str]]:
    # What comes before this heading was discarded.
    for match in _SECTION.finditer(linker_map.partition("Linker script and memory map")[2]):
        start, size = int(match[1], 16), int(match[2], 16)
        if size:
            yield (start, start + size + size % 2), match[3]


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
