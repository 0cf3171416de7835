"""Show the sets, with their sizes, security level and status."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from .. import catalogue, console, outputs
from ..catalogue import KemSet
from ..options import IMPLS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sets", nargs="*", metavar="SET", help="a set, a scheme or a glob (default: all)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the list")


def run(options: argparse.Namespace) -> int:
    outputs.check_outputs({"--json": options.json})
    sets = catalogue.select_sets(options.sets)
    with outputs.saving(outputs.text_file(options.json, lambda: _to_json(sets))):
        _show(sets)
    return 0


def _show(sets: Sequence[KemSet]) -> None:
    status = {"comparison": "comparison only"}
    console.show_table(
        ["set", "scheme", "level", "pk", "sk", "ct", "ss", "status"],
        ([s.name, s.title, str(s.level or "<1"), *map(str, s.sizes), status.get(s.status, s.status)] for s in sets),
        right=range(2, 7),
    )
    console.say("\nSizes are in bytes. The level is NIST's security category, as the authors claim it.")
    for line in catalogue.describe_notes(sets):
        console.say(line)


def _to_json(sets: Sequence[KemSet]) -> str:
    entries = [
        {"name": s.name, "scheme": s.scheme, "title": s.title, "impls": IMPLS}
        | {"level": s.level, "status": s.status, "note": s.note}
        | {f"{name}_bytes": size for name, size in s.sizes._asdict().items()}
        for s in sets
    ]
    return json.dumps({"format": 1, "sets": entries}, indent=2) + "\n"
