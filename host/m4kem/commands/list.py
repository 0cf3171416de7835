"""Show the sets, with their sizes, security level and status."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from .. import console
from ..campaign import outputs
from ..campaign.selection import Selection
from ..errors import UsageError
from ..firmware import catalogue
from ..firmware.catalogue import ParameterSet
from ..firmware.outside import has_api, names_of
from ..kinds import KINDS
from ..report.facts import level_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sets", nargs="*", metavar="SET", help="a set, a scheme or a glob (default: all)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the list")
    parser.add_argument("--extern", type=Path, action="append", metavar="PATH", help="list the folders there instead")


def run(options: argparse.Namespace) -> int:
    outputs.check_outputs({"--json": options.json})
    if options.extern:
        return _list_folders(Selection(options.sets, folders=options.extern), options.json)
    sets = catalogue.select_sets(options.sets)
    with outputs.saving(outputs.text_file(options.json, lambda: _to_json(sets))):
        _show(sets)
    return 0


def _list_folders(selection: Selection, json_path: Path | None) -> int:
    named = [path.resolve() for path in selection.folders if path not in selection.trees]
    if missing := [path for path in named if not has_api(path)]:
        raise UsageError(f"--extern {missing[0]}: there is no api.h in the folder, or in any below it")
    lines = [[*names_of(path), str(path)] for path in (*named, *selection.found())]
    entries = [dict(zip(("name", "impl", "folder"), line, strict=True)) for line in lines]
    with outputs.saving(outputs.text_file(json_path, lambda: json.dumps({"format": 1, "folders": entries}, indent=2))):
        console.show_table(["set", "impl", "folder"], lines)
        console.say(f"\n{len(lines)} {'implementation' if len(lines) == 1 else 'implementations'}")
    return 0


def _show(sets: Sequence[ParameterSet]) -> None:
    status = {"comparison": "comparison only"}
    for name in dict.fromkeys(each.kind for each in sets):
        sizes = KINDS[name].size_names
        lines = (
            [
                s.name,
                s.title,
                level_text(s.level),
                *map(str, s.sizes),
                status.get(s.status, s.status),
                " ".join(catalogue.implementations(s.program)),
            ]
            for s in sets
            if s.kind == name
        )
        console.show_table(["set", "scheme", "level", *sizes, "status", "impl"], lines, right=range(2, 3 + len(sizes)))
        console.say()
    console.say("Sizes are in bytes. The level is NIST's security category, as the authors claim it.")
    for line in catalogue.notes_on(each.name for each in sets):
        console.say(line)


def _to_json(sets: Sequence[ParameterSet]) -> str:
    entries = [
        {
            "name": s.name,
            "scheme": s.family,
            "kind": s.kind,
            "title": s.title,
            "impls": catalogue.implementations(s.program),
        }
        | {"level": s.level, "status": s.status, "note": s.note}
        | {f"{name}_bytes": size for name, size in zip(KINDS[s.kind].size_names, s.sizes, strict=True)}
        for s in sets
    ]
    return json.dumps({"format": 1, "sets": entries}, indent=2) + "\n"
