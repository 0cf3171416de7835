"""Which implementations a command is to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import console
from ..errors import UsageError
from ..firmware import catalogue
from ..firmware.outside import inspect_folders
from ..firmware.toolchain import HOST_PLATFORMS, Config
from ..kinds.implementation import Implementation


@dataclass(frozen=True)
class Selection:
    patterns: Sequence[str] = ()
    excluded: Sequence[str] = ()
    impls: Sequence[str] = ()  # none means all that the platform runs
    folders: Sequence[Path] = ()
    additions: Sequence[Path] = ()
    hashes: str | None = None

    @property
    def wants_sets(self) -> bool:
        """With outside folders, sets run only if they are named."""
        return bool(self.patterns or not self.folders)

    def chosen_impls(self, config: Config) -> list[str]:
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
        folders = inspect_folders(self.folders, self.additions, config, self.hashes)
        for folder in folders:
            if config.platform in HOST_PLATFORMS and not folder.is_portable:
                raise UsageError(f"--extern {folder.path}: it has assembly, and the host runs only portable code")
            for remark in folder.remarks:
                console.note(remark)
        return [Implementation(folder.name, folder.impl, folder=folder) for folder in folders]

    def implementations(self, config: Config, kind: str | None = None) -> list[Implementation]:
        """The chosen sets, then the outside folders."""
        impls, outside = self.chosen_impls(config), self.outside(config)
        if self.excluded and not self.wants_sets:
            raise UsageError("--exclude leaves out sets, and with --extern alone none runs")
        sets = catalogue.select_sets(self.patterns, self.excluded, kind) if self.wants_sets else []
        return [Implementation(each.name, impl, each) for each in sets for impl in impls] + outside
