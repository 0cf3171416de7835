"""Measure cycles, the share of hashing, stack, RAM and flash."""

import argparse
from collections.abc import Sequence

from .. import console
from ..campaign import outputs
from ..campaign.measure import bench_operations, bench_protocols
from ..campaign.verdicts import report_failures, show_notes
from ..console import number
from ..errors import M4kemError
from ..kinds.implementation import Implementation
from ..report.spread import STABLE_MEAN_SAMPLES, deviation_text, too_few_runs, varies
from ..report.tables import memory_cells
from ..results.rows import Row, describe_warnings
from ..run.jobs import Advance, exit_status
from ._options import add_result_options, add_run_options, campaign_of, selection_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    add_result_options(parser, iterations=10)
    parser.add_argument(
        "--protocols", action="store_true", help="also measure the steps of a scheme's further protocols"
    )


def _cells(row: Row) -> list[str]:
    cycles = (
        number(row.cycles_median),
        number(row.cycles_mean) + ("*" if too_few_runs(row) else " "),
        deviation_text(row),
    )
    hashing = "-" if row.hash_percent is None else f"{row.hash_percent:.0f}%"
    return [row.scheme, row.impl, row.operation, *cycles, hashing, *memory_cells(row)]


def _show(rows: Sequence[Row]) -> None:
    first = rows[0]
    sources = {"model": "modelled cycles, not measured on a board", "dwt": "cycles from the board's DWT counter"}
    clock = f" at {first.clock_hz / 1e6:g} MHz" if first.clock_hz else ""
    clock += f", {first.ram_code} code in RAM" if first.ram_code else ""
    console.say(f"{first.platform}{clock}: {sources.get(first.cycles_source or '', 'no cycles')}; memory in bytes\n")
    headers = ["set", "impl", "operation", "median", "mean ", "spread", "hashing", "stack", "RAM", "flash"]
    console.show_table(headers, map(_cells, rows), right=range(3, len(headers)))
    code = f", and at most {max(row.ram_code_bytes or 0 for row in rows):,} bytes of code" if first.ram_code else ""
    console.say(f"\nIterations: {first.iterations}. RAM is stack, static data, heap and the caller's buffers{code}.")
    if any(map(varies, rows)):
        console.say("Spread is the standard deviation, where it is over 1% of the mean.")
    console.say(f"{first.compiler}, {first.flags}")
    if whose := [f"{row.scheme} ({row.impl}): {row.hashes}" for row in rows if row.hashes not in (None, "m4kem")]:
        console.say(f"Hashes other than m4kem's: {', '.join(dict.fromkeys(whose))}")
    for line in describe_warnings(rows):
        console.say(line)
    for row in filter(too_few_runs, rows):
        spread = f"from {number(row.cycles_min)} to {number(row.cycles_max)}"
        console.say(
            f"* {row.scheme} ({row.impl}) {row.operation}: the mean rests on too few runs ({row.iterations}, {spread});"
            f" use -i {STABLE_MEAN_SAMPLES}"
        )


def run(options: argparse.Namespace) -> int:
    campaign = campaign_of(options)
    subjects = selection_of(options).implementations(campaign.config)
    outputs.check_outputs(
        {"--json": options.json, "--csv": options.csv}, outputs.outside_sources(s.folder for s in subjects)
    )
    campaign.prepare_to_measure()

    def work(subject: Implementation, advance: Advance) -> list[Row]:
        with campaign.open(subject, cycles=True) as target:
            running = subject.running(target)
            rows = bench_operations(subject, running, options.iterations, options.seed, advance)
            if options.protocols:
                rows += bench_protocols(subject, running, options.iterations, options.seed)
        return rows

    results = campaign.run(subjects, work, options.iterations)
    rows = [row for result in results if not isinstance(result, M4kemError) for row in result]
    failures = report_failures(subjects, results, campaign.config.platform)
    with outputs.saving(outputs.result_files([*rows, *failures], options.json, options.csv)):
        if rows:
            _show(rows)
            show_notes(subjects)
    return exit_status(results)
