"""Check round trips, altered ciphertexts, hostile inputs, buffer guards and return codes."""

import argparse

from .. import console
from ..campaign import Campaign, Subject
from ..conformance import STEPS, Transcript, check_kem
from ..errors import CheckError, M4kemError
from ..jobs import Advance
from ..options import add_run_options, add_seed_option, positive_integer
from ..verdicts import show_verdicts


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    parser.add_argument(
        "-i", "--iterations", type=positive_integer, default=4, metavar="N", help="key pairs (default: %(default)s)"
    )
    add_seed_option(parser)


def _verdict(subject: Subject, transcript: Transcript, reference: Transcript | M4kemError | None) -> str | M4kemError:
    findings = [f"{transcript.calls:,} calls"]
    if subject.kem_set and subject.impl != "ref" and isinstance(reference, Transcript):
        if what := transcript.first_disagreement(reference):
            error = CheckError(f"{subject.impl} and ref disagree [{what}]")
            console.show_error(error, subject.label)
            return error
        findings.append("all agree with ref")
    return "; ".join(findings + transcript.remarks)


def run(options: argparse.Namespace) -> int:
    campaign = Campaign(options)
    subjects = campaign.kem_subjects()

    def work(subject: Subject, advance: Advance) -> Transcript:
        # The cycle model follows sp, and so tells a stray write below the stack from a frame.
        with campaign.open_kem(subject, cycles=subject.folder is not None) as kem:
            return check_kem(kem, subject.scheme, options.iterations, options.seed, advance)

    results = dict(zip(subjects, campaign.run(subjects, work, STEPS), strict=True))
    references = {s.name: result for s, result in results.items() if s.kem_set and s.impl == "ref"}
    verdicts = [r if isinstance(r, M4kemError) else _verdict(s, r, references.get(s.name)) for s, r in results.items()]
    return show_verdicts(subjects, verdicts)
