"""Made-up rows, for tests that need no firmware."""

from dataclasses import replace

from m4kem.kinds.kem.operations import OPERATIONS
from m4kem.results.rows import Row, to_json


def rows(scheme="ntruplus-768", cycles=1_234_567, ram=6000, **changes):
    """Each operation takes 1000 cycles and 1000 bytes of RAM more than the one before."""
    found = []
    for index, operation in enumerate(OPERATIONS):
        count = cycles + 1000 * index
        values = dict.fromkeys(("cycles_min", "cycles_median", "cycles_mean", "cycles_max"), count)
        values |= {"scheme": scheme, "impl": "m4", "platform": "qemu", "operation": operation, "iterations": 10}
        values |= {"cycles_source": "model", "hash_percent": 45.5, "flash_bytes": 30_000, "heap_bytes": 0}
        values |= {"stack_bytes": ram - 2000 + 1000 * index, "static_bytes": 0, "buffer_bytes": 2000}
        values |= {"ram_bytes": ram + 1000 * index, "compiler": "gcc 12, Debian's", "flags": "-O3", "revision": "g12"}
        found.append(Row(**values | changes))
    return found


def signatures(scheme, *arguments, **changes):
    named = zip(rows(scheme, *arguments, **changes), ("keygen", "sign", "verify"), strict=True)
    return [replace(row, operation=operation) for row, operation in named]


def save(folder, found, name="results.json"):
    (folder / name).write_text(to_json(found))
    return folder / name
