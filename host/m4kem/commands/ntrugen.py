"""Measure NTRU key pair generation for BAT, Falcon and Hawk, and check every key.

With --rsp, solve the pairs of a file and compare the results with it; nothing is measured then.
Hawk is broken, and is here for comparison only.
"""

import argparse
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .. import console
from ..campaign import outputs
from ..campaign.campaign import Campaign
from ..campaign.measure import bench_operations
from ..campaign.verdicts import report_failures, show_notes, show_verdicts
from ..console import number
from ..errors import CheckError, M4kemError, UsageError
from ..firmware.catalogue import library_sets
from ..kinds.implementation import Implementation
from ..kinds.keypair import KeypairKind
from ..kinds.keypair.generator import Generator
from ..kinds.keypair.keyfiles import Given, format_keys, read_keys
from ..kinds.keypair.replay import Replayed, replay
from ..kinds.keypair.sets import Key, NtruSet, ntru_set_of
from ..report.spread import STABLE_MEAN_SAMPLES, too_few_runs
from ..results.rows import SECRET_SEED, Row, describe_warnings
from ..run.jobs import Advance, exit_status
from ._options import add_result_options, add_run_options, campaign_of, selection_of


class _Measured(NamedTuple):
    row: Row
    keys: list[Key]


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser, extern=False, sets_help="a set such as falcon-512, a family or a glob (default: all nine)")
    add_result_options(parser, iterations=10)
    parser.set_defaults(seed=None, fixed_seed=parser.get_default("seed"))
    keys_help = "save the key pairs as an .rsp file that only you can read; without --seed they are random"
    parser.add_argument("--keys", type=Path, metavar="FILE", help=keys_help)
    parser.add_argument("--rsp", type=Path, action="append", metavar="FILE", help="solve the pairs of this file")


def _set(subject: Implementation) -> NtruSet:
    assert subject.chosen
    return ntru_set_of(subject.chosen)


def _agreed_keys(
    found: Mapping[Implementation, Sequence[Key]],
) -> tuple[dict[NtruSet, Sequence[Key]], dict[Implementation, M4kemError]]:
    """The implementations promise the same bytes. Those of a set that breaks the promise all fail."""
    keys = {_set(subject): of_subject for subject, of_subject in found.items()}
    disputed = {subject.name for subject, of_subject in found.items() if of_subject != keys[_set(subject)]}
    error = CheckError("the implementations give different keys from the same input")
    for name in sorted(disputed):
        console.show_error(error, name)
    return {each: of_set for each, of_set in keys.items() if each.name not in disputed}, {
        subject: error for subject in found if subject.name in disputed
    }


def _cells(row: Row) -> list[str]:
    published = ntru_set_of(library_sets()[row.scheme]).published_cycles
    mean = number(row.cycles_mean) + ("*" if too_few_runs(row) else " ")
    spread = map(number, (row.cycles_stdev, row.cycles_min, row.cycles_max, published))
    ratio = "-" if row.cycles_mean is None else f"{row.cycles_mean / published:.3f}"
    memory = number(row.scratch_bytes), number(row.stack_bytes, row.memory_is_lower_bound), number(row.flash_bytes)
    return [row.scheme, row.impl, mean, *spread, ratio, *memory]


def _show(rows: Sequence[Row]) -> None:
    first = rows[0]
    sources = {"model": "modelled cycles, not measured on a board", "dwt": "cycles from the board's DWT counter"}
    console.say(f"{first.platform}: {sources.get(first.cycles_source or '', 'no cycles')}; memory in bytes\n")
    headers = ["set", "impl", "mean ", "stdev", "min", "max", "published", "ratio", "scratch", "stack", "flash"]
    console.show_table(headers, map(_cells, rows), right=range(2, len(headers)))
    console.say(f"\nKeys in each row: {first.iterations}, all checked. Scratch includes f and g.")
    console.say("Published: the means of Thomas Pornin's C on a Cortex-M4 board (2025), in 22n bytes.")
    console.say(f"{first.compiler}, {first.flags}")
    for line in describe_warnings(rows):
        console.say(line)
    if any(map(too_few_runs, rows)):
        console.say(f"* the mean rests on few keys; use -i {STABLE_MEAN_SAMPLES}")


def _measure(campaign: Campaign, subjects: Sequence[Implementation], options: argparse.Namespace) -> int:
    campaign.prepare_to_measure()
    # A drawn seed is as secret as its keys, and goes nowhere but into their file. Sets that shared one would have
    # related keys.
    drawn = options.seed is None
    seeds = {each.name: secrets.token_hex(32) if drawn else options.seed for each in subjects}

    def work(subject: Implementation, advance: Advance) -> _Measured:
        with campaign.open(subject, cycles=True) as target:
            running = KeypairKind(target, subject.chosen)
            (row,) = bench_operations(subject, running, options.iterations, seeds[subject.name], advance)
        return _Measured(replace(row, seed=SECRET_SEED) if drawn else row, running.keys)

    results = campaign.run(subjects, work, options.iterations)
    outcomes = dict(zip(subjects, results, strict=True))
    keys, disputed = _agreed_keys({s: each.keys for s, each in outcomes.items() if isinstance(each, _Measured)})
    results = [disputed.get(subject, each) for subject, each in outcomes.items()]
    rows = [result.row for result in results if isinstance(result, _Measured)]
    failures = report_failures(subjects, results, campaign.config.platform)
    origin = "Keep them and their seeds secret." if drawn else "Whoever guesses the seed has them."
    writers = outputs.result_files([*rows, *failures], options.json, options.csv)
    writers += outputs.text_file(options.keys if keys else None, lambda: format_keys(keys, origin, seeds), private=True)
    with outputs.saving(writers):
        if rows:
            _show(rows)
            show_notes(subjects)
    return exit_status(results)


def _replay(campaign: Campaign, subjects: Sequence[Implementation], options: argparse.Namespace) -> int:
    chosen = list(dict.fromkeys(map(_set, subjects)))
    if options.json or options.csv:
        raise UsageError("--rsp measures nothing, so there are no rows for --json or --csv")
    records: dict[str, dict[Path, list[Given]]] = {}
    for path in dict.fromkeys(options.rsp):
        for given in read_keys(path, chosen):
            records.setdefault(given.set.name, {}).setdefault(path, []).append(given)
    subjects = [subject for subject in subjects if subject.name in records]

    def work(subject: Implementation, advance: Advance) -> list[Replayed]:
        with campaign.open(subject) as target:
            generator = Generator(target, _set(subject))
            return [replay(generator, of_file, advance) for of_file in records[subject.name].values()]

    outcomes = dict(zip(subjects, campaign.run(subjects, work), strict=True))
    passed = {subject: each for subject, each in outcomes.items() if not isinstance(each, M4kemError)}
    keys, disputed = _agreed_keys({s: [key for tally in each for key in tally.keys] for s, each in passed.items()})
    verdicts = [r if isinstance(r, M4kemError) else "; ".join(map(str, r)) for r in (outcomes | disputed).values()]
    text = format_keys(keys, "They solve the pairs given with --rsp.")
    with outputs.saving(outputs.text_file(options.keys if keys else None, lambda: text, private=True)):
        return show_verdicts(subjects, verdicts)


def run(options: argparse.Namespace) -> int:
    if options.seed is None and (options.rsp or not options.keys):
        options.seed = options.fixed_seed
    campaign = campaign_of(options, repeatable=options.seed is not None)
    subjects = selection_of(options).implementations(campaign.config, "keypair")
    outputs.check_outputs({"--json": options.json, "--csv": options.csv, "--keys": options.keys}, options.rsp or ())
    return (_replay if options.rsp else _measure)(campaign, subjects, options)
