"""From a command's options to its work done on each chosen implementation."""

import argparse
import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from . import catalogue, console, extern, tools
from .boards.board import Board
from .boards.journal import Journal
from .build import HOST_PLATFORMS, Config, build_images, settings, toolchain
from .catalogue import KemSet
from .errors import BuildError, CheckError, M4kemError, TargetError, UsageError, suggestion
from .extern_build import OutsideImage, build_folder
from .image import Image
from .jobs import Advance, activity, run_jobs
from .kem import Kem
from .model import cycle_plugin
from .options import IMPLS
from .plugins import Plugin, plugins_unavailable
from .schemes import Scheme, scheme_of
from .target import Target, emulate

Result = TypeVar("Result")


@dataclass(frozen=True)
class Subject:
    """One implementation to run: of a set, of a library, or from an outside folder."""

    name: str
    impl: str
    kem_set: KemSet | None = None
    folder: extern.Folder | None = None
    library: str | None = None  # the image to run, where that is not the name

    @property
    def label(self) -> str:
        return f"{self.name} ({self.impl})"

    @property
    def scheme(self) -> Scheme:
        return scheme_of(self.kem_set) if self.kem_set else Scheme(self.name)


def _platform(name: str) -> str:
    known = catalogue.variables()
    name = known.get(f"platform.{name}", name)
    platforms = known["PLATFORMS"].split()
    if name not in platforms:
        raise UsageError(f"there is no platform '{name}'", suggestion(name, platforms) or f"choose from {platforms}")
    return name


class Campaign:
    """Takes the options of `options.add_run_options`."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        chosen = {"CLOCK": options.clock, "CC_FAMILY": options.cc, "LTO": int(options.lto)}
        variables = tuple(f"{name}={value}" for name, value in chosen.items() if value)
        self.config = Config(_platform(options.platform), options.opt, variables)
        self.on_host = self.config.platform in HOST_PLATFORMS
        self._images: dict[tuple[str, str] | extern.Folder, Image | BuildError] = {}
        self._board: Board | None = None
        if not self.on_host and self.config.platform != "qemu":
            self._board = Board(self.config.platform, settings(self.config), options)
        elif given := [name for name in ("uart", "probe", "clock", "fresh") if getattr(options, name)]:
            raise UsageError(f"--{given[0]} is for a board, and the platform is {self.config.platform}")
        if self.config.platform == "qemu":
            tools.qemu()
        if self.on_host and "m4" in (options.impl or ()):
            raise UsageError("the host runs only portable code, --impl ref")
        self.impls = [impl for impl in IMPLS if impl in (options.impl or (["ref"] if self.on_host else IMPLS))]

    def extern_subjects(self) -> list[Subject]:
        folders = extern.inspect_folders(self.options.extern, self.options.extern_add, self.config, self.options.hashes)
        for folder in folders:
            if self.on_host and not folder.is_portable:
                raise UsageError(f"--extern {folder.path}: it has assembly, and the host runs only portable code")
            for remark in folder.remarks:
                console.note(remark)
        return [Subject(folder.name, folder.impl, folder=folder) for folder in folders]

    def kem_subjects(self) -> list[Subject]:
        """The chosen sets, then the outside folders. With folders, sets run only if they are named."""
        options, outside = self.options, self.extern_subjects()
        if outside and options.exclude and not options.sets:
            raise UsageError("--exclude leaves out sets, and with --extern alone none runs")
        sets = catalogue.select_sets(options.sets, options.exclude) if options.sets or not outside else []
        return [Subject(kem_set.name, impl, kem_set) for kem_set in sets for impl in self.impls] + outside

    def build(self, subjects: Sequence[Subject]) -> None:
        """A subject that fails to build raises that when its image is asked for."""
        missing = [key for key in dict.fromkeys(map(self._key, subjects)) if key not in self._images]
        if not missing:
            return
        toolchain(self.config)
        with activity(f"Building {len(missing)} {'image' if len(missing) == 1 else 'images'}"):
            own = [key for key in missing if isinstance(key, tuple)]
            self._images.update(zip(own, build_images(self.config, own, self.options.jobs), strict=True))
            for folder in (key for key in missing if isinstance(key, extern.Folder)):
                try:
                    self._images[folder] = build_folder(self.config, folder, self.options.jobs)
                except BuildError as error:
                    self._images[folder] = error
        self._check_additions()

    def _check_additions(self) -> None:
        """A source that --extern-add has named must serve at least one of the folders."""
        images = [image for key, image in self._images.items() if isinstance(key, extern.Folder)]
        unused = [set(image.unused) if isinstance(image, OutsideImage) else set() for image in images]
        if names := ", ".join(map(str, sorted(set.intersection(*unused or [set()])))):
            hint = "leave it out, or add the source that calls it too; m4kem's hashes call no outside kernel"
            raise UsageError(f"--extern-add {names}: nothing calls it, so it would not be measured", hint)

    @staticmethod
    def _key(subject: Subject) -> tuple[str, str] | extern.Folder:
        return subject.folder or (subject.library or subject.name, subject.impl)

    def image(self, subject: Subject) -> Image:
        self.build([subject])
        image = self._images[self._key(subject)]
        if isinstance(image, BuildError):
            raise image
        if subject.kem_set and image.kem.sizes != subject.kem_set.sizes:
            raise CheckError(f"api.h gives {image.kem.sizes}, and scheme.mk {subject.kem_set.sizes}")
        return image

    @contextlib.contextmanager
    def open(self, subject: Subject, *, cycles: bool = False, plugins: Sequence[Plugin] = ()) -> Iterator[Target]:
        """Start a subject's image. With `cycles`, its calls are counted where that is possible."""
        image = self.image(subject)
        if cycles and self.config.platform == "qemu" and not plugins_unavailable():
            plugins = [*plugins, cycle_plugin(image)]
        with self._board.open(image) if self._board else emulate(image, plugins, self.options.timeout) as target:
            yield target

    @contextlib.contextmanager
    def open_kem(self, subject: Subject, *, cycles: bool = False, plugins: Sequence[Plugin] = ()) -> Iterator[Kem]:
        with self.open(subject, cycles=cycles, plugins=plugins) as target:
            yield Kem(target, outside=subject.folder is not None)

    def run(
        self, subjects: Sequence[Subject], work: Callable[[Subject, Advance], Result], steps: int | None = None
    ) -> list[Result | M4kemError]:
        """Build the subjects and do the work for each, as `jobs.run_jobs` does."""
        if self._board:
            return self._run_on_board(self._board, subjects, work, steps)
        self.build(subjects)
        return run_jobs(subjects, work, lambda subject: subject.label, self.options.jobs, steps)

    def _run_on_board(
        self, board: Board, subjects: Sequence[Subject], work: Callable[[Subject, Advance], Result], steps: int | None
    ) -> list[Result | M4kemError]:
        """One at a time. What has finished is kept until all of them have run to their end."""
        board.check()
        self.build(subjects)
        journal = Journal(self.options)

        def resume_or_work(subject: Subject, advance: Advance) -> Result:
            entry = journal.entry(subject.label, self.image(subject).build_id)
            if (kept := journal.recall(entry)) is not None:
                console.note(f"{subject.label}: resumed from an unfinished campaign; --fresh would run it again")
                return cast(Result, kept)
            result = board.attempt(subject.label, lambda: work(subject, advance))
            journal.keep(entry, result)
            return result

        results = run_jobs(subjects, resume_or_work, lambda subject: subject.label, 1, steps)
        if any(isinstance(result, TargetError) for result in results):
            console.note("finished results are kept: the same command goes on from here")
        else:
            journal.discard()
        return results

    def prepare_to_measure(self) -> None:
        """Warn if there will be no cycles."""
        if self.on_host:
            raise UsageError("the host measures nothing", "use -p qemu or a board")
        if self.config.platform == "qemu" and (reason := plugins_unavailable()):
            console.note(f"memory only, no cycles: {reason}", "warning")
