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

from .. import console, outputs
from ..campaign import Campaign, Subject
from ..console import number
from ..errors import CheckError, M4kemError, UsageError
from ..jobs import Advance, exit_status
from ..kem import derive_seed
from ..measure import STABLE_MEAN_SAMPLES, summarise, varies_widely
from ..ntrugen import checks, sets
from ..ntrugen.generator import Generator
from ..ntrugen.keyfiles import Given, format_keys, read_keys
from ..ntrugen.replay import Tally, replay
from ..ntrugen.sets import SETS, Key, NtruSet
from ..options import add_result_options, add_run_options
from ..results import SECRET_SEED, Row, describe_warnings
from ..verdicts import report_failures, show_notes, show_verdicts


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


def _subjects(campaign: Campaign, chosen: Sequence[NtruSet]) -> list[Subject]:
    return [Subject(each.name, impl, library=sets.LIBRARY) for each in chosen for impl in campaign.impls]


def _agreed_keys(
    found: Mapping[Subject, Sequence[Key]],
) -> tuple[dict[NtruSet, Sequence[Key]], dict[Subject, M4kemError]]:
    """The implementations promise the same bytes. Those of a set that breaks the promise all fail."""
    keys = {SETS[subject.name]: of_subject for subject, of_subject in found.items()}
    disputed = {subject.name for subject, of_subject in found.items() if of_subject != keys[SETS[subject.name]]}
    error = CheckError("the implementations give different keys from the same input")
    for name in sorted(disputed):
        console.show_error(error, name)
        del keys[SETS[name]]
    return keys, {subject: error for subject in found if subject.name in disputed}


def _cells(row: Row) -> list[str]:
    published = SETS[row.scheme].published_cycles
    mean = number(row.cycles_mean) + ("*" if varies_widely(row) else " ")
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
    if any(map(varies_widely, rows)):
        console.say(f"* the mean rests on few keys; use -i {STABLE_MEAN_SAMPLES}")


def _measure(campaign: Campaign, chosen: Sequence[NtruSet]) -> int:
    options, subjects = campaign.options, _subjects(campaign, chosen)
    campaign.prepare_to_measure()
    # A drawn seed is as secret as its keys, and goes nowhere but into their file. Sets that shared one would have
    # related keys.
    drawn = options.seed is None
    seeds = {each.name: secrets.token_hex(32) if drawn else options.seed for each in chosen}

    def work(subject: Subject, advance: Advance) -> _Measured:
        with campaign.open(subject, cycles=True) as target:
            generator, made = Generator(target, SETS[subject.name]), []
            for index in range(options.iterations):
                made.append(generator.keypair(derive_seed(seeds[subject.name], index)))
                checks.check_key(
                    generator.set, made[-1].key, f"key {index}" + ("" if drawn else f" of seed '{options.seed}'")
                )
                advance()
            calls = [replace(each.call, buffer_bytes=each.touched_bytes) for each in made]
            row = summarise(subject.name, subject.impl, "ntrugen", calls, target, generator.footprint())
        row = replace(row, scratch_bytes=row.buffer_bytes, seed=SECRET_SEED if drawn else options.seed)
        return _Measured(row, [each.key for each in made])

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


def _replay(campaign: Campaign, chosen: Sequence[NtruSet]) -> int:
    options = campaign.options
    if options.json or options.csv:
        raise UsageError("--rsp measures nothing, so there are no rows for --json or --csv")
    records: dict[str, dict[Path, list[Given]]] = {}
    for path in dict.fromkeys(options.rsp):
        for given in read_keys(path, chosen):
            records.setdefault(given.set.name, {}).setdefault(path, []).append(given)
    subjects = _subjects(campaign, [each for each in chosen if each.name in records])

    def work(subject: Subject, advance: Advance) -> list[Tally]:
        with campaign.open(subject) as target:
            generator = Generator(target, SETS[subject.name])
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
    campaign = Campaign(options)
    chosen = sets.select(options.sets, options.exclude)
    outputs.check_outputs({"--json": options.json, "--csv": options.csv, "--keys": options.keys}, options.rsp or ())
    return (_replay if options.rsp else _measure)(campaign, chosen)
