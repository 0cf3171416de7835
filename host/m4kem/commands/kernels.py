"""Measure the cycles, stack and code bytes of one call of each kernel.

SET may also be a library, such as sha3 or ntru. For outside code, name the functions with --function.
"""

import argparse
from collections.abc import Sequence

from .. import console
from ..campaign import outputs
from ..campaign.campaign import Campaign
from ..campaign.kernels import listed_kernels, profiled_kernels
from ..campaign.selection import Selection, offered
from ..campaign.verdicts import report_failures
from ..errors import M4kemError, UsageError
from ..firmware import catalogue
from ..kinds.implementation import Implementation
from ..model import cycle_plugin
from ..report import markup
from ..report.baseline import Baseline
from ..report.entries import typical_cycles
from ..report.tables import View, result_document
from ..results.rows import Row
from ..run.jobs import Advance, exit_status
from ._options import add_result_options, add_run_options, campaign_of, selection_of, to_profile


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser, sets_help="a set, a scheme, a library or a glob (default: all)")
    add_result_options(parser, iterations=3)
    function_help = "in place of the listed kernels, the mean call of these functions in a profile; may be a glob"
    parser.add_argument("--function", action="extend", type=lambda names: names.split(","), help=function_help)


def _listed(selection: Selection, campaign: Campaign) -> list[Implementation]:
    """The kernels of a library's set are the library's."""
    if selection.folders:
        hint = "name them, as in --function ntt,'*basemul*'; m4kem profile shows what there is"
        raise UsageError("outside code has no list of its kernels", hint)
    programs = dict.fromkeys(map(catalogue.program_of, selection.sets_and_libraries()))
    impls = selection.chosen_impls(campaign.config)
    return offered(
        [Implementation(name, impl, catalogue.scheme_sets().get(name)) for name in programs for impl in impls]
    )


def _show(rows: Sequence[Row]) -> None:
    portable, impls = catalogue.implementation("portable"), {row.impl for row in rows if typical_cycles(row)}
    baseline = Baseline(portable, rows) if impls > {portable} else None
    console.say(markup.to_text(result_document(rows, View(rows, baseline=baseline))).rstrip())


def run(options: argparse.Namespace) -> int:
    campaign = campaign_of(options)
    selection = selection_of(options)
    subjects = to_profile(selection, campaign, "--function") if options.function else _listed(selection, campaign)
    outputs.check_outputs(
        {"--json": options.json, "--csv": options.csv}, outputs.outside_sources(s.folder for s in subjects)
    )
    campaign.prepare_to_measure()

    def work(subject: Implementation, _: Advance) -> list[Row]:
        if options.function:
            with campaign.open(subject, plugins=[cycle_plugin(campaign.images[subject], profile=True)]) as target:
                return list(profiled_kernels(subject, target, options.function, options.iterations, options.seed))
        with campaign.open(subject, cycles=True) as target:
            rows = list(listed_kernels(subject, target, options.iterations, options.seed))
        if not rows:
            raise UsageError(f"{catalogue.folder_of(subject.owner)}/host.py lists no kernels", "see --function")
        return rows

    results = campaign.run(subjects, work)
    rows = [row for result in results if not isinstance(result, M4kemError) for row in result]
    failures = report_failures(subjects, results, campaign.config.platform)
    with outputs.saving(outputs.result_files([*rows, *failures], options.json, options.csv)):
        if rows:
            _show(rows)
    return exit_status(results)
