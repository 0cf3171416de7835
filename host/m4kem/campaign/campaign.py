"""Does a piece of work on each implementation: side by side in QEMU or on the host, one at a time on a board."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from .. import console
from ..errors import M4kemError, ShortageError, TargetError, TooLargeError, UsageError
from ..firmware.toolchain import HOST_PLATFORMS, Config, settings
from ..kinds.implementation import Implementation
from ..model import cycle_plugin
from ..run.boards.board import Board, Wiring
from ..run.jobs import Advance, run_jobs
from ..run.plugins import Plugin, plugins_unavailable
from ..target import Target, attach, emulate
from .images import Images
from .journal import Journal

Result = TypeVar("Result")
Work = Callable[[Implementation, Advance], Result]
_FEW_FOLDERS = 2


@dataclass(frozen=True)
class Campaign:
    config: Config
    images: Images
    jobs: int
    timeout: float
    board: Board | None
    journal: Journal

    @classmethod
    def start(cls, config: Config, jobs: int, timeout: float, wiring: Wiring, journal: Journal) -> "Campaign":
        board = Board(config.platform, settings(config), wiring) if is_board(config) else None
        return cls(config, Images(config, jobs), jobs, timeout, board, journal)

    @property
    def emulated(self) -> bool:
        return not self.board and self.config.platform not in HOST_PLATFORMS

    def prepare_to_measure(self) -> None:
        """Warn if there will be no cycles."""
        if self.config.platform in HOST_PLATFORMS:
            raise UsageError("the host measures nothing", "use -p qemu or a board")
        if self.emulated and (reason := plugins_unavailable()):
            console.note(f"memory only, no cycles: {reason}", "warning")

    @contextlib.contextmanager
    def open(
        self, subject: Implementation, *, cycles: bool = False, plugins: Sequence[Plugin] = ()
    ) -> Iterator[Target]:
        """Start an image. With `cycles`, its calls are counted where that is possible."""
        image = self.images[subject]
        if self.board:
            with self.board.open(image, self.timeout) as link, attach(link) as target:
                yield target
            return
        if cycles and self.emulated and not plugins_unavailable():
            plugins = [*plugins, cycle_plugin(image)]
        with emulate(image, plugins, self.timeout) as target:
            yield target

    def run(
        self, subjects: Sequence[Implementation], work: Work[Result], steps: int | None = None
    ) -> list[Result | M4kemError]:
        """Build the subjects and do the work for each, as `run_jobs` does.

        On a board, and for many outside folders, what has finished is kept until all have run to their end."""
        if self.board:
            self.board.check()
        self.images.build(subjects)
        resumable = self.board or sum(bool(subject.folder) for subject in subjects) > _FEW_FOLDERS

        def resume_or_work(subject: Implementation, advance: Advance) -> Result:
            if not resumable:
                return work(subject, advance)
            entry = self.journal.entry(subject.label, self.images[subject].build_id)
            if (kept := self.journal.recall(entry)) is not None:
                console.note(f"{subject.label}: resumed from an unfinished campaign; --fresh would run it again")
                return cast(Result, kept)
            attempt = functools.partial(work, subject, advance)
            result = self.board.attempt(subject.label, attempt) if self.board else attempt()
            self.journal.keep(entry, result)
            return result

        def with_room(subject: Implementation, advance: Advance) -> Result:
            try:
                return resume_or_work(subject, advance)
            except (ShortageError, TooLargeError):
                if not self.images.enlarge(subject):
                    raise
                return resume_or_work(subject, advance)

        results = run_jobs(subjects, with_room, lambda subject: subject.label, 1 if self.board else self.jobs, steps)
        if self.board and any(isinstance(result, TargetError) for result in results):
            console.note("finished results are kept: the same command goes on from here")
        else:
            self.journal.discard()
        return results


def is_board(config: Config) -> bool:
    """Its platform.mk says how to flash it."""
    return bool(settings(config)["OPENOCD_SETUP"])
