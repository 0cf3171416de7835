"""What a command says of each implementation at its end, and the exit status that follows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import console
from ..errors import CheckError, M4kemError
from ..firmware import catalogue
from ..kinds.implementation import Implementation
from ..results.rows import Row, failure_row
from ..run.jobs import exit_status


class Skipped(NamedTuple):
    """Nothing was checked. That fails the command, unless no check was asked for."""

    reason: str
    status: int = CheckError.status


Verdict = str | Skipped | M4kemError  # a text says what passed


def _cells(verdict: Verdict) -> tuple[str, str]:
    if isinstance(verdict, Skipped):
        return "SKIPPED", verdict.reason
    return "ok" if isinstance(verdict, str) else "FAILED", str(verdict).partition("\n")[0]


def show_notes(subjects: Iterable[Implementation]) -> None:
    for line in catalogue.notes_on(subject.name for subject in subjects):
        console.say(line)


def show_verdicts(subjects: Sequence[Implementation], verdicts: Sequence[Verdict]) -> int:
    """Print a line for each subject and the counts, and return the exit status."""
    lines = [[subject.name, subject.impl, *_cells(each)] for subject, each in zip(subjects, verdicts, strict=True)]
    console.show_table(["set", "impl", "result", ""], lines)
    console.say()
    show_notes(subjects)
    counts = Counter(line[2] for line in lines)
    console.say(f"{counts['ok']} passed, {counts['FAILED']} failed, {counts['SKIPPED']} skipped")
    return max([exit_status(verdicts), *(each.status for each in verdicts if isinstance(each, Skipped))])


def report_failures(subjects: Sequence[Implementation], results: Sequence[object], platform: str) -> list[Row]:
    """Name what could not be measured, and return the rows that say so in a result file."""
    failed = {s: result for s, result in zip(subjects, results, strict=True) if isinstance(result, M4kemError)}
    if failed:
        console.note(f"failed, and has no figures: {', '.join(subject.label for subject in failed)}", "error")
    return [failure_row(s.name, s.impl, platform, str(error).partition("\n")[0]) for s, error in failed.items()]
