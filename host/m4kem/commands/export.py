"""Write one implementation as a stand-alone source folder."""

import argparse
from pathlib import Path

from .. import console, files
from ..build import build_image
from ..campaign.selection import Selection
from ..errors import UsageError
from ..firmware import catalogue
from ..firmware.export import export_files
from ..firmware.toolchain import Config


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", metavar="SET")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--impl", help="the implementation (default: the fastest, m4)")


def run(options: argparse.Namespace) -> int:
    selection = Selection([options.set], impls=[options.impl or catalogue.implementation("fastest")])
    subject, *others = selection.implementations(Config())
    if others:
        names = " ".join(each.name for each in (subject, *others))
        raise UsageError(f"'{options.set}' is several sets", f"name one: {names}")
    assert subject.chosen
    files.check_empty_folder(options.folder)
    # The folder is the same whatever flags the environment holds.
    configs = (Config(opt=opt, variables=("EXTRA_CFLAGS=",)) for opt in ("speed", "debug"))
    images = [build_image(config, subject.program, subject.impl) for config in configs]
    texts = export_files(subject.chosen, subject.impl, subject.kind.interface(images[0], subject.chosen), images)
    files.write_folder(options.folder, texts)
    console.say(f"Wrote {len(texts)} files to {options.folder}; its README.md says how to build them.")
    for line in catalogue.notes_on([subject.name]):
        console.note(line, "warning")
    return 0
