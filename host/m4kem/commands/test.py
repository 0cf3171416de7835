"""Check round trips, altered and hostile inputs, buffer guards and return codes."""

import argparse

from .. import console
from ..campaign.verdicts import Verdict, show_verdicts
from ..errors import CheckError, M4kemError
from ..firmware import catalogue
from ..kinds.implementation import Implementation
from ..kinds.transcript import Transcript
from ..run.jobs import Advance
from ._options import add_run_options, add_seed_option, campaign_of, positive_integer, selection_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    parser.add_argument(
        "-i", "--iterations", type=positive_integer, default=4, metavar="N", help="key pairs (default: %(default)s)"
    )
    add_seed_option(parser)


def _verdict(subject: Implementation, transcript: Transcript, reference: Transcript | M4kemError | None) -> Verdict:
    findings, portable = [f"{transcript.calls:,} calls"], catalogue.implementation("portable")
    if subject.chosen and subject.impl != portable and isinstance(reference, Transcript):
        if what := transcript.first_disagreement(reference):
            error = CheckError(f"{subject.impl} and {portable} disagree [{what}]")
            console.show_error(error, subject.label)
            return error
        findings.append(f"all agree with {portable}")
    return "; ".join(findings + transcript.remarks)


def run(options: argparse.Namespace) -> int:
    campaign = campaign_of(options)
    subjects = selection_of(options).implementations(campaign.config)

    def work(subject: Implementation, advance: Advance) -> Transcript:
        # The cycle model follows sp, and so tells a stray write below the stack from a frame.
        with campaign.open(subject, cycles=subject.folder is not None) as target:
            return subject.running(target).conform(options.iterations, options.seed, advance)

    results = dict(zip(subjects, campaign.run(subjects, work), strict=True))
    references = {
        s.name: result for s, result in results.items() if s.chosen and s.impl == catalogue.implementation("portable")
    }
    verdicts = [r if isinstance(r, M4kemError) else _verdict(s, r, references.get(s.name)) for s, r in results.items()]
    return show_verdicts(subjects, verdicts)
