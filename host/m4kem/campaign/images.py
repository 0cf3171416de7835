"""The images of a campaign, each built once."""

from collections.abc import Sequence
from dataclasses import replace

from ..build import build_images
from ..errors import BuildError, UsageError
from ..firmware.image import Image
from ..firmware.outside import Folder
from ..firmware.outside_build import OutsideImage, build_folder
from ..firmware.toolchain import Config, toolchain
from ..kinds.implementation import Implementation
from ..run.jobs import activity

_Key = tuple[str, str] | Folder


def _key(subject: Implementation) -> _Key:
    return subject.folder or (subject.program, subject.impl)


class Images:
    def __init__(self, config: Config, jobs: int) -> None:
        self._config = config
        self._jobs = self._folder_jobs = jobs
        self._built: dict[_Key, Image | BuildError] = {}
        self._enlarged: set[Folder] = set()

    def __getitem__(self, subject: Implementation) -> Image:
        """Raises if it did not build."""
        key = _key(subject)
        if key not in self._built:
            self._build([key])
        image = self._built[key]
        if isinstance(image, BuildError):
            raise image
        return image

    def build(self, subjects: Sequence[Implementation]) -> None:
        """Many outside folders are left until each is asked for, so that they build side by side and show progress."""
        missing = [key for key in dict.fromkeys(map(_key, subjects)) if key not in self._built]
        if sum(isinstance(key, Folder) and not key.added for key in missing) > self._jobs:
            missing = [key for key in missing if isinstance(key, tuple)]
            self._folder_jobs = 1
        if missing:
            toolchain(self._config)
            with activity(f"Building {len(missing)} {'image' if len(missing) == 1 else 'images'}"):
                self._build(missing)
            self._check_additions()

    def enlarge(self, subject: Implementation) -> bool:
        """Build outside code again with all the RAM of QEMU's board, if it does not have that yet."""
        folder = subject.folder
        if not folder or self._config.platform != "qemu" or folder in self._enlarged:
            return False
        self._enlarged.add(folder)
        self._build([folder])
        return True

    def _build(self, keys: Sequence[_Key]) -> None:
        own = [key for key in keys if isinstance(key, tuple)]
        self._built.update(zip(own, build_images(self._config, own, self._jobs), strict=True))
        for folder in (key for key in keys if isinstance(key, Folder)):
            variables = self._config.variables + ("LARGE_MEMORY=1",) * (folder in self._enlarged)
            try:
                self._built[folder] = build_folder(
                    replace(self._config, variables=variables), folder, self._folder_jobs
                )
            except BuildError as error:
                self._built[folder] = error

    def _check_additions(self) -> None:
        """A source that --extern-add has named must serve at least one of the folders."""
        images = [image for key, image in self._built.items() if isinstance(key, Folder)]
        unused = [set(image.unused) if isinstance(image, OutsideImage) else set() for image in images]
        if names := ", ".join(map(str, sorted(set.intersection(*unused or [set()])))):
            hint = "leave it out, or add the source that calls it too; m4kem's hashes call no outside kernel"
            raise UsageError(f"--extern-add {names}: nothing calls it, so it would not be measured", hint)
