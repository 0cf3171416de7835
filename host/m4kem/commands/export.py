"""Write one implementation as a stand-alone source folder."""

import argparse
from pathlib import Path

from .. import catalogue, console, files
from ..errors import UsageError
from ..export import export_files
from ..options import IMPLS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", metavar="SET")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--impl", choices=IMPLS, default="m4", help="default: %(default)s")


def run(options: argparse.Namespace) -> int:
    kem_set, *others = catalogue.select_sets([options.set])
    if others:
        raise UsageError(
            f"'{options.set}' is several sets", f"name one: {' '.join(s.name for s in [kem_set, *others])}"
        )
    files.check_empty_folder(options.folder)
    texts = export_files(kem_set, options.impl)
    files.write_folder(options.folder, texts)
    console.say(f"Wrote {len(texts)} files to {options.folder}; its README.md says how to build them.")
    for line in catalogue.describe_notes([kem_set]):
        console.note(line, "warning")
    return 0
