"""Check known answers on the target.

Without --rsp, regenerate 100 records and compare them with a pinned SHA-256, with a META.yml beside an outside folder,
and between the implementations of a scheme. An implementation with nothing to be compared with does not pass.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from .. import console
from ..campaign import outputs
from ..campaign.campaign import Campaign
from ..campaign.references import Answers, Claim, check_peers, check_references, claim_of_folder, recognise
from ..campaign.verdicts import Skipped, Verdict, show_verdicts
from ..errors import CheckError, M4kemError, UsageError
from ..kinds.implementation import Implementation
from ..kinds.known_answers import count_of, file_text, generate_records
from ..results.rsp import read_records
from ..run.jobs import Advance
from ._options import add_run_options, campaign_of, selection_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    add = parser.add_argument
    add("--rsp", type=Path, action="append", metavar="FILE", help="run the records of this file")
    add("--write-rsp", type=Path, metavar="FILE", help="save the 100 records, to compare later runs with")


def _check_files(campaign: Campaign, subjects: Sequence[Implementation], paths: Sequence[Path]) -> int:
    for path in paths:
        next(read_records(path))  # a missing, huge or empty file needs no build to refuse

    def work(subject: Implementation, advance: Advance) -> str:
        with campaign.open(subject) as target:
            return subject.running(target).check_files(paths, advance)

    return show_verdicts(subjects, campaign.run(subjects, work))


def _judge(answers: Answers, everyone: Sequence[Answers], saving: bool) -> Verdict:
    try:
        matches = check_references(answers.claim, answers.records) + check_peers(answers, everyone)
    except CheckError as error:
        console.show_error(error, answers.label)
        return error
    if matches:
        return "; ".join(matches)
    reason = f"{count_of(answers.records)} round trips agree, but no known answer was compared"
    if saving:
        return Skipped(reason, status=0)
    return Skipped(f"{reason}: give --rsp with the authors' file, or with one that --write-rsp made from trusted code")


def _reference_file(everyone: Sequence[Answers], verdicts: Sequence[Verdict], path: Path) -> str:
    if any(isinstance(verdict, M4kemError) for verdict in verdicts):
        raise CheckError(f"{path} was not written: what fails a check is no reference")
    first = everyone[0]
    if any(other.records != first.records for other in everyone):
        raise UsageError(f"{path} was not written: the implementations are of different schemes")
    known = first.claim.pinned or recognise(first.records)
    return file_text(known.kat_header if known else ascii(first.label)[1:-1], first.records)


def _check_generated(campaign: Campaign, subjects: Sequence[Implementation], path: Path | None) -> int:
    claims = {s: claim_of_folder(s.folder.path) if s.folder else Claim(s.name, s.chosen) for s in subjects}
    if path and len({claim.scheme for claim in claims.values()} - {None}) > 1:
        raise UsageError("--write-rsp saves the records of one set, and several are chosen")
    metas = [claim.meta for claim in claims.values() if claim.meta]
    outputs.check_outputs({"--write-rsp": path}, [*metas, *outputs.outside_sources(s.folder for s in subjects)])

    def work(subject: Implementation, advance: Advance) -> Answers:
        with campaign.open(subject) as target:
            running = subject.running(target)
            return Answers(subject.label, claims[subject], running.sizes, generate_records(running, advance))

    results = campaign.run(subjects, work)
    everyone = [result for result in results if isinstance(result, Answers)]
    verdicts = [_judge(each, everyone, bool(path)) if isinstance(each, Answers) else each for each in results]
    with outputs.saving(outputs.text_file(path, lambda: _reference_file(everyone, verdicts, path)) if path else []):
        return show_verdicts(subjects, verdicts)


def run(options: argparse.Namespace) -> int:
    if options.rsp and options.write_rsp:
        raise UsageError("--write-rsp saves the records that kat generates, and with --rsp it generates none")
    campaign = campaign_of(options)
    subjects = selection_of(options).implementations(campaign.config)
    if options.rsp:
        return _check_files(campaign, subjects, options.rsp)
    return _check_generated(campaign, subjects, options.write_rsp)
