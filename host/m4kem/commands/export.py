"""Write one implementation as a stand-alone source folder."""

import argparse
from pathlib import Path

from .. import console, files
from ..build import build_image
from ..campaign.selection import Selection
from ..errors import UsageError
from ..firmware import catalogue
from ..firmware.export import configs, export_files
from ..firmware.toolchain import Config
from ._options import add_keccak_option


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", metavar="SET")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--impl", help="the implementation (default: the fastest, m4)")
    ram_help = "mark the hottest 8 KiB, or all code, for your linker script to place in RAM"
    parser.add_argument("--ram-code", choices=("none", "hot", "all"), default="none", help=ram_help)
    add_keccak_option(parser)


def run(options: argparse.Namespace) -> int:
    selection = Selection([options.set], impls=[options.impl or catalogue.implementation("fastest")])
    subject, *others = selection.implementations(Config())
    if others:
        names = " ".join(each.name for each in (subject, *others))
        raise UsageError(f"'{options.set}' is several sets", f"name one: {names}")
    assert subject.chosen
    files.check_empty_folder(options.folder)
    builds = configs(options.keccak)
    images = [build_image(config, subject.program, subject.impl) for config in builds]
    interface = subject.kind(images[0]).interface(images[0], subject.chosen)
    texts = export_files(subject.chosen, subject.impl, interface, builds[0], images, options.ram_code)
    files.write_folder(options.folder, texts)
    console.say(f"Wrote {len(texts)} files to {options.folder}; its README.md says how to build them.")
    for line in catalogue.notes_on([subject.name]):
        console.note(line, "warning")
    return 0
