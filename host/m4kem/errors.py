"""The errors that a user can meet, each with its exit status."""

from collections.abc import Iterable
from difflib import get_close_matches


class M4kemError(Exception):
    """Says what failed, with the evidence; the hint says what to try."""

    status = 1

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.hint = hint


class UsageError(M4kemError):
    """Bad arguments, a bad input file or a missing tool."""

    status = 2


class BuildError(M4kemError):
    """The compiler, the linker or make failed."""


class TooLargeError(BuildError):
    """An image does not fit the platform's memory."""


class TargetError(M4kemError):
    """The firmware faulted, went silent or is not the one expected. It cannot take further calls."""


class LineError(TargetError):
    """The probe, the port or the line failed, and not the code under test. Another attempt may work."""


class ShortageError(TargetError):
    """The code under test needs more stack, heap or room for its buffers than the platform has."""


class CheckError(M4kemError):
    """The code under test ran to its end and did something wrong."""


def suggestion(word: str, choices: Iterable[str]) -> str | None:
    """A hint that names the choices nearest to a misspelt word, if any is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), by_folded, n=2)
    near = [name for name in by_folded if sorted(name) == sorted(word.casefold())] or near  # swapped characters
    return f"did you mean {' or '.join(by_folded[name] for name in near)}?" if near else None
