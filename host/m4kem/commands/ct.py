"""Check that no branch, address or division of the compiled code depends on a secret.

SET may also be a library, such as sha3. The libraries that the chosen sets use are checked with them.
"""

import argparse
import functools
from collections.abc import Sequence
from dataclasses import replace

from .. import catalogue, console, tools
from ..build import Config, build_image
from ..campaign import Campaign, Subject
from ..ct import libraries
from ..ct.check import Outcome, Settings, check_binary, check_source
from ..ct.markers import EXEMPTIONS, Marker
from ..errors import CheckError, M4kemError, UsageError
from ..extern_build import build_folder
from ..jobs import Advance, run_jobs
from ..options import add_run_options, add_seed_option, positive_integer
from ..plugins import plugins_unavailable
from ..verdicts import Skipped, Verdict, show_verdicts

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


def _subjects(campaign: Campaign) -> list[Subject]:
    """The sets, then their libraries, then the outside folders."""
    options, sets = campaign.options, catalogue.kem_sets()
    outside = campaign.extern_subjects()
    names = []
    if options.sets or not outside:
        checkable = libraries.checkable()
        groups = {name: kem_set.scheme for name, kem_set in sets.items()} | {name: name for name in checkable}
        names = catalogue.select(groups, options.sets, options.exclude)
        allowed, used = catalogue.select(groups, [], options.exclude), libraries.used_by(names)
        names += [name for name in checkable if name in used and name in allowed and name not in names]
    own = [Subject(name, impl, sets.get(name)) for name in names for impl in campaign.impls]
    return own + outside


def _valgrind_subjects(subjects: Sequence[Subject], options: argparse.Namespace) -> list[Subject]:
    """One for each set or library, whichever implementations are chosen: they share their C."""
    chosen = []
    for subject in () if options.no_valgrind else subjects:
        folder = subject.folder
        if folder is None or (options.with_keys and folder.is_portable):
            chosen.append(replace(subject, impl=_VALGRIND))
        elif options.with_keys:
            console.note(f"{subject.label} has assembly, so Valgrind cannot run it", "warning")
    return list(dict.fromkeys(chosen))


def _verdict(subject: Subject, outcome: Outcome | M4kemError) -> Verdict:
    if isinstance(outcome, M4kemError):
        return outcome
    for finding in outcome.findings:
        console.say(f"{subject.label}: {finding}\n")
    if not outcome.findings:
        return Skipped(f"{outcome.unchecked} ({outcome.summary})") if outcome.unchecked else outcome.summary
    more = len(outcome.findings) - 1
    return CheckError(outcome.findings[0].headline + (f", and {more} more" if more else ""))


def _show_declarations(outcomes: dict[Subject, Outcome]) -> None:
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
    campaign = Campaign(options)
    if campaign.config.platform != "qemu":
        raise UsageError("only QEMU can trace the code", "leave out --platform: the schemes compile alike for a board")
    if reason := plugins_unavailable():
        raise UsageError(f"the code cannot be traced: {reason}")
    settings = Settings(options.iterations, options.seed, options.with_keys, options.skip_keygen, options.exempt)
    traced = _subjects(campaign)
    on_host = _valgrind_subjects(traced, options)
    if on_host:
        try:
            tools.valgrind()
        except UsageError as error:
            raise UsageError(str(error), f"{error.hint}; or leave that check out with --no-valgrind") from None
    portable = functools.partial(replace, impl="ref")
    campaign.build([*traced, *map(portable, on_host)])
    host = Config(_VALGRIND, options.opt, (f"CC_FAMILY={options.cc}",) if options.cc else ())

    def work(subject: Subject, _: Advance) -> Outcome:
        if subject not in on_host:
            return check_binary(campaign, subject, settings)
        binary = campaign.image(portable(subject))
        image = build_folder(host, subject.folder) if subject.folder else build_image(host, subject.name, "ref")
        return check_source(image, binary, subject, settings, options.timeout)

    order = [subject.name for subject in traced]
    subjects = sorted([*traced, *on_host], key=lambda subject: order.index(subject.name))
    results = dict(zip(subjects, run_jobs(subjects, work, lambda subject: subject.label, options.jobs), strict=True))
    status = show_verdicts(subjects, [_verdict(subject, result) for subject, result in results.items()])
    _show_declarations({subject: result for subject, result in results.items() if isinstance(result, Outcome)})
    return status
