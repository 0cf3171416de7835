"""Show where the modelled cycles go, by function or by instruction."""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from .. import console
from ..campaign import outputs
from ..campaign.campaign import Campaign
from ..campaign.measure import labelled
from ..campaign.verdicts import show_notes
from ..errors import M4kemError, UsageError, suggestion
from ..firmware.image import Image
from ..kinds import KINDS
from ..kinds.implementation import Implementation
from ..kinds.seeds import derive_seed
from ..model import cycle_plugin
from ..profiling import display, formats
from ..profiling.formats import Profiled
from ..profiling.functions import Functions
from ..profiling.listing import annotate
from ..profiling.profile import Profile
from ..results.rows import Row
from ..run.jobs import Advance, exit_status
from ._options import add_run_options, add_seed_option, campaign_of, positive_integer, selection_of, to_profile

_OUTPUTS = "json", "flame", "callgrind"


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser, sets_help="a set, a scheme or a glob")
    add = parser.add_argument
    iterations_help = "show the mean of N runs, which is the mean of bench -i N (default: %(default)s)"
    add("-i", "--iterations", type=positive_integer, default=1, metavar="N", help=iterations_help)
    add_seed_option(parser)
    add("--operation", action="append", default=[], help="such as decaps (default: all)")
    add("--top", type=positive_integer, metavar="N", help="list only the N dearest functions")
    add("--annotate", action="append", default=[], metavar="FUNCTION", help="show its instructions instead")
    add("--flame", type=Path, metavar="FILE", help="save a flame graph, as SVG")
    add("--callgrind", type=Path, metavar="FILE", help="save a file for KCachegrind or callgrind_annotate")
    add("--json", type=Path, metavar="FILE", help="save the tables of functions")


def _check_annotated(campaign: Campaign, subjects: Sequence[Implementation], names: Sequence[str]) -> None:
    """Refuse a misspelt function before a long run. It need not be in every image."""
    campaign.images.build(subjects)
    known = []
    for subject in subjects:
        try:
            known += Functions(campaign.images[subject].all_symbols).named
        except M4kemError:
            return  # the run reports it
    for name in names:
        if not any(function.is_called(name) for function in known):
            hint = suggestion(name, (function.name for function in known)) or "the compiler may have inlined it"
            raise UsageError(f"there is no function '{name}'", hint)


def _measure(
    campaign: Campaign, subject: Implementation, options: argparse.Namespace, advance: Advance
) -> list[Profiled]:
    image = campaign.images[subject]
    functions = Functions(image.all_symbols)
    profiles: dict[str, Profile] = defaultdict(lambda: Profile(functions))
    with campaign.open(subject, plugins=[cycle_plugin(image, profile=True)]) as target:
        running = subject.running(target)
        if options.operation and not set(options.operation) & set(running.operations):
            raise UsageError(f"it has no operation '{options.operation[0]}'", f"it has {' '.join(running.operations)}")
        for index in range(options.iterations):
            for operation, call in zip(
                running.operations, running.round_trip(derive_seed(options.seed, index)), strict=True
            ):
                if operation in (options.operation or running.operations):
                    profiles[operation].add(call.reports["cycles"])
            advance()
    return [Profiled(subject.name, subject.impl, operation, profile) for operation, profile in profiles.items()]


def _show(image: Image, subject: Implementation, entries: Sequence[Profiled], options: argparse.Namespace) -> None:
    if not options.annotate:
        for entry in entries:
            console.say(f"{subject.label} {entry.operation}: {entry.profile.mean_cycles:,} modelled cycles\n")
            display.show_functions(entry.profile, options.top)
            console.say()
    profiles = [entry.profile for entry in entries]
    for function in profiles[0].functions.named:
        if any(map(function.is_called, options.annotate)):
            console.say(f"{subject.label} {function.name}, in {' + '.join(entry.operation for entry in entries)}\n")
            display.show_listing(annotate(image, function, profiles))
            console.say()


def _to_json(runs: Sequence[tuple[Row, Sequence[Profiled]]]) -> str:
    """Each profile has the conditions of its run, under the names of the result columns."""
    document = json.loads(formats.to_json([entry for _, entries in runs for entry in entries]))
    for profile, labels in zip(document["profiles"], (row for row, entries in runs for _ in entries), strict=True):
        profile |= {name: value for name, value in vars(labels).items() if value and name not in profile}
    return json.dumps(document, indent=1) + "\n"


def run(options: argparse.Namespace) -> int:
    campaign = campaign_of(options)
    subjects = to_profile(selection_of(options), campaign, "profile")
    known = list(dict.fromkeys(operation for kind in KINDS.values() for operation in kind.operations))
    if unknown := set(options.operation) - set(known):
        raise UsageError(f"there is no operation '{min(unknown)}'", f"choose from {' '.join(known)}")
    paths = {name: getattr(options, name) for name in _OUTPUTS}
    outputs.check_outputs(
        {f"--{name}": path for name, path in paths.items()}, outputs.outside_sources(s.folder for s in subjects)
    )
    if options.annotate:
        _check_annotated(campaign, subjects, options.annotate)

    results = campaign.run(
        subjects, lambda subject, advance: _measure(campaign, subject, options, advance), options.iterations
    )
    done = [(s, result) for s, result in zip(subjects, results, strict=True) if not isinstance(result, M4kemError)]
    if not done:
        return exit_status(results)
    everything = [entry for _, entries in done for entry in entries]
    renderers: dict[str, Callable[[], str]] = {
        "json": lambda: _to_json([(labelled(s, campaign.images[s], options.seed), entries) for s, entries in done]),
        "flame": partial(formats.to_flame_graph, everything),
        "callgrind": partial(formats.to_callgrind, everything),
    }
    writers = (outputs.text_file(paths[name], render) for name, render in renderers.items())
    with outputs.saving(chain.from_iterable(writers)):
        for subject, entries in done:
            _show(campaign.images[subject], subject, entries, options)
        console.say(f"Modelled, not measured on a board. Totals are the means of m4kem bench -i {options.iterations}.")
        show_notes(subjects)
    return exit_status(results)
