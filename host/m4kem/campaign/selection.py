"""Which implementations a command is to run."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import console
from ..ct.libraries import checkable
from ..errors import UsageError
from ..firmware import catalogue
from ..firmware.outside import folders_below, has_api, inspect_folders, names_of
from ..firmware.toolchain import HOST_PLATFORMS, Config
from ..kinds.implementation import Implementation

_OTHER_PROCESSOR = re.compile(r"(^|[-_])(avx\d*|sse\w*|vec|aesni|aarch64|neon|amd64|x86\w*|ppc\w*|riscv\w*)($|[-_])")


@dataclass(frozen=True)
class Selection:
    patterns: Sequence[str] = ()
    excluded: Sequence[str] = ()
    impls: Sequence[str] = ()  # none means all that the platform runs
    folders: Sequence[Path] = ()
    additions: Sequence[Path] = ()
    hashes: str | None = None

    @functools.cached_property
    def trees(self) -> list[Path]:
        """The folders that hold implementations further down."""
        return [path for path in self.folders if path.is_dir() and not has_api(path) and any(folders_below(path))]

    @property
    def wants_sets(self) -> bool:
        """With outside folders, sets run only if they are named. With a tree, the names are of its folders."""
        return not self.trees and bool(self.patterns or not self.folders)

    def found(self) -> list[Path]:
        """The folders of the trees that the patterns choose, by SCHEME or SCHEME/IMPL, and that suit this core."""
        every = [folder.resolve() for tree in self.trees for folder in folders_below(tree)]
        ours = [folder for folder in every if not _OTHER_PROCESSOR.search(folder.name)]
        if len(ours) < len(every):
            console.note(f"skipped {len(every) - len(ours)} of {len(every)} folders, which are for other processors")
        names = {folder: names_of(folder) for folder in ours}
        groups = {f"{scheme}/{impl}": scheme for scheme, impl in names.values()}
        chosen = set(catalogue.select(groups, self.patterns, self.excluded, globs_families=True)) if groups else set()
        found = [
            f for f, (name, impl) in names.items() if f"{name}/{impl}" in chosen and impl in (self.impls or [impl])
        ]
        if every and not found:
            raise UsageError("no folder of the tree is left to run", "see m4kem list --extern")
        return found

    def chosen_impls(self, config: Config) -> list[str]:
        if self.trees:
            return []
        known, portable = catalogue.implementations(), catalogue.implementation("portable")
        for impl in self.impls:
            if impl not in known:
                raise UsageError(f"there is no implementation '{impl}'", f"choose from {' '.join(known)}")
        if config.platform not in HOST_PLATFORMS:
            return [impl for impl in known if impl in (self.impls or known)]
        if set(self.impls) - {portable}:
            raise UsageError(f"the host runs only portable code, --impl {portable}")
        return [portable]

    def outside(self, config: Config) -> list[Implementation]:
        trees = self.trees
        named = [path for path in self.folders if path not in trees]
        folders = inspect_folders(named, self.additions, config, self.hashes, self.found())
        if trees and config.platform in HOST_PLATFORMS:
            if left_out := sum(not folder.is_portable for folder in folders):
                console.note(f"skipped {left_out} folders with assembly, as the host runs only portable code")
            folders = [folder for folder in folders if folder.is_portable]
        for folder in folders:
            if config.platform in HOST_PLATFORMS and not folder.is_portable:
                raise UsageError(f"--extern {folder.path}: it has assembly, and the host runs only portable code")
            for remark in folder.remarks:
                console.note(remark)
        return [Implementation(folder.name, folder.impl, folder=folder) for folder in folders]

    def sets_and_libraries(self, whole: bool = False) -> list[str]:
        """The chosen names, where a library with kernels counts too; with `whole`, all that are not excluded."""
        groups = catalogue.families(catalogue.scheme_sets()) | {name: name for name in checkable()}
        spare = catalogue.families(catalogue.library_sets())
        return catalogue.select(groups, [] if whole else self.patterns, self.excluded, spare)

    def implementations(self, config: Config, kind: str | None = None) -> list[Implementation]:
        """The chosen sets, then the outside folders."""
        impls, outside = self.chosen_impls(config), self.outside(config)
        if self.excluded and not self.wants_sets and not self.trees:
            raise UsageError("--exclude leaves out sets, and with --extern alone none runs")
        sets = catalogue.select_sets(self.patterns, self.excluded, kind) if self.wants_sets else []
        return offered([Implementation(each.name, impl, each) for each in sets for impl in impls]) + outside


def offered(subjects: Sequence[Implementation]) -> list[Implementation]:
    """Not every set has every implementation. One that has none of those that were asked for is named."""
    found = [subject for subject in subjects if subject.impl in catalogue.implementations(subject.program)]
    lacking = dict.fromkeys(each.name for each in subjects if all(each.name != other.name for other in found))
    if lacking:
        message = (
            f"no {' or '.join(dict.fromkeys(each.impl for each in subjects))} implementation: {', '.join(lacking)}"
        )
        if not found:
            raise UsageError(message, "m4kem list shows the implementations of each set")
        console.note(f"left out, with {message}")
    return found
