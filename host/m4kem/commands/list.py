"""Show the sets, with their sizes, security level and status."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from .. import console
from ..campaign import outputs
from ..firmware import catalogue
from ..firmware.catalogue import ParameterSet
from ..kinds import KINDS
from ..report.facts import level_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sets", nargs="*", metavar="SET", help="a set, a scheme or a glob (default: all)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the list")


def run(options: argparse.Namespace) -> int:
    outputs.check_outputs({"--json": options.json})
    sets = catalogue.select_sets(options.sets)
    with outputs.saving(outputs.text_file(options.json, lambda: _to_json(sets))):
        _show(sets)
    return 0


def _show(sets: Sequence[ParameterSet]) -> None:
    status = {"comparison": "comparison only"}
    for name in dict.fromkeys(each.kind for each in sets):
        sizes = KINDS[name].size_names
        lines = (
            [s.name, s.title, level_text(s.level), *map(str, s.sizes), status.get(s.status, s.status)]
            for s in sets
            if s.kind == name
        )
        console.show_table(["set", "scheme", "level", *sizes, "status"], lines, right=range(2, 3 + len(sizes)))
        console.say()
    console.say("Sizes are in bytes. The level is NIST's security category, as the authors claim it.")
    for line in catalogue.notes_on(each.name for each in sets):
        console.say(line)


def _to_json(sets: Sequence[ParameterSet]) -> str:
    entries = [
        {"name": s.name, "scheme": s.family, "kind": s.kind, "title": s.title, "impls": catalogue.implementations()}
        | {"level": s.level, "status": s.status, "note": s.note}
        | {f"{name}_bytes": size for name, size in zip(KINDS[s.kind].size_names, s.sizes, strict=True)}
        for s in sets
    ]
    return json.dumps({"format": 1, "sets": entries}, indent=2) + "\n"
