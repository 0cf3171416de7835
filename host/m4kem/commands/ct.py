"""Check that no branch, address or division of the compiled code depends on a secret.

SET may also be a library, such as sha3. The libraries that the chosen sets use are checked with them.
"""

import argparse
import functools
from collections.abc import Sequence
from dataclasses import replace

from .. import console, tools
from ..build import Config, build_image
from ..campaign.selection import Selection, offered
from ..campaign.verdicts import Skipped, Verdict, show_verdicts
from ..ct.check import Examination, Scope, check_binary, check_source
from ..ct.libraries import checkable
from ..ct.markers import EXEMPTIONS, Marker
from ..errors import CheckError, M4kemError, UsageError
from ..firmware import catalogue
from ..firmware.outside_build import build_folder
from ..kinds.implementation import Implementation
from ..run.jobs import Advance, run_jobs
from ..run.plugins import plugins_unavailable
from ._options import add_run_options, add_seed_option, campaign_of, positive_integer, selection_of

_VALGRIND = "valgrind"  # in place of an implementation's name


def _exemption(text: str) -> Marker:
    function, kind, reason, *_ = [*text.split(":", 2), "", ""]
    if not function or kind not in EXEMPTIONS or not reason.strip():
        raise argparse.ArgumentTypeError(f"'{text}' is not FUNCTION:KIND:REASON, with KIND {' or '.join(EXEMPTIONS)}")
    return Marker(kind, function, reason)


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    add = parser.add_argument
    add("-i", "--iterations", type=positive_integer, default=12, metavar="N", help="messages (default: %(default)s)")
    add_seed_option(parser)
    add("--no-valgrind", action="store_true", help="only trace the Cortex-M4 binary")
    add("--with-keys", action="store_true", help="for --extern: also run its C on this computer, under Valgrind")
    add("--skip-keygen", action="store_true", help="leave key generation out")
    exempt_help = f"declare a function's {' or '.join(EXEMPTIONS)} public, in code that cannot carry a marker"
    add("--exempt", type=_exemption, action="append", default=[], metavar="FUNCTION:KIND:REASON", help=exempt_help)


def _subjects(selection: Selection, config: Config) -> list[Implementation]:
    """The sets, then their libraries, then the outside folders."""
    impls, outside, names = selection.chosen_impls(config), selection.outside(config), []
    if selection.wants_sets:
        names = selection.sets_and_libraries()
        programs = list(map(catalogue.program_of, names))
        used = {*programs, *catalogue.libraries_of(programs)} & set(selection.sets_and_libraries(whole=True))
        names += [name for name in checkable() if name in used and name not in names]
    return (
        offered([Implementation(name, impl, catalogue.set_named(name)) for name in names for impl in impls]) + outside
    )


def _valgrind_subjects(subjects: Sequence[Implementation], options: argparse.Namespace) -> list[Implementation]:
    """One for each set or library, whichever implementations are chosen: they share their C."""
    chosen = []
    for subject in () if options.no_valgrind else subjects:
        folder = subject.folder
        if folder is None or (options.with_keys and folder.is_portable):
            chosen.append(replace(subject, impl=_VALGRIND))
        elif options.with_keys:
            console.note(f"{subject.label} has assembly, so Valgrind cannot run it", "warning")
    return list(dict.fromkeys(chosen))


def _verdict(subject: Implementation, outcome: Examination | M4kemError) -> Verdict:
    if isinstance(outcome, M4kemError):
        return outcome
    for finding in outcome.findings:
        console.say(f"{subject.label}: {finding}\n")
    if not outcome.findings:
        return Skipped(f"{outcome.unchecked} ({outcome.summary})") if outcome.unchecked else outcome.summary
    more = len(outcome.findings) - 1
    return CheckError(outcome.findings[0].headline + (f", and {more} more" if more else ""))


def _show_declarations(outcomes: dict[Implementation, Examination]) -> None:
    declared: dict[str, dict[str, None]] = {}
    for subject, outcome in outcomes.items():
        for marker in outcome.markers:
            declared.setdefault(str(marker), {})[subject.name] = None
    if declared:
        console.say("\nDeclared, and so not findings:")
    for text, names in declared.items():
        console.say(f"  {text}\n    [{', '.join(names)}]")
    for subject, outcome in outcomes.items():
        for remark in outcome.remarks:
            console.note(f"{subject.label}: {remark}")


def run(options: argparse.Namespace) -> int:
    campaign = campaign_of(options)
    if not campaign.emulated:
        raise UsageError("only QEMU can trace the code", "leave out --platform: the schemes compile alike for a board")
    if reason := plugins_unavailable():
        raise UsageError(f"the code cannot be traced: {reason}")
    scope = Scope(options.iterations, options.seed, options.with_keys, options.skip_keygen, options.exempt)
    traced = _subjects(selection_of(options), campaign.config)
    on_host = _valgrind_subjects(traced, options)
    if on_host:
        try:
            tools.valgrind()
        except UsageError as error:
            raise UsageError(str(error), f"{error.hint}; or leave that check out with --no-valgrind") from None
    reference = catalogue.implementation("portable")
    portable = functools.partial(replace, impl=reference)
    campaign.images.build([*traced, *map(portable, on_host)])
    host = Config(_VALGRIND, options.opt, (f"CC_FAMILY={options.cc}",) if options.cc else ())

    def work(subject: Implementation, _: Advance) -> Examination:
        if subject not in on_host:
            return check_binary(
                campaign.images[subject], lambda plugins: campaign.open(subject, plugins=plugins), subject, scope
            )
        binary = campaign.images[portable(subject)]
        image = build_folder(host, subject.folder) if subject.folder else build_image(host, subject.program, reference)
        return check_source(image, binary, portable(subject), scope, options.timeout)

    order = [subject.name for subject in traced]
    subjects = sorted([*traced, *on_host], key=lambda subject: order.index(subject.name))
    results = dict(zip(subjects, run_jobs(subjects, work, lambda subject: subject.label, options.jobs), strict=True))
    status = show_verdicts(subjects, [_verdict(subject, result) for subject, result in results.items()])
    _show_declarations({subject: result for subject, result in results.items() if isinstance(result, Examination)})
    return status
