"""One implementation to run."""

from dataclasses import dataclass

from ..firmware.catalogue import ParameterSet
from ..firmware.image import Image
from ..firmware.outside import Folder
from ..firmware.outside_build import OutsideImage
from ..target import Target
from . import KINDS
from .kind import Kind
from .probe import Subject


@dataclass(frozen=True)
class Implementation:
    """Of a set, from an outside folder, or else of the library of this name."""

    name: str
    impl: str
    chosen: ParameterSet | None = None
    folder: Folder | None = None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.impl})"

    @property
    def program(self) -> str:
        """The suite's image that holds it."""
        return self.chosen.program if self.chosen else self.name

    @property
    def owner(self) -> str:
        return self.chosen.owner if self.chosen else self.name

    @property
    def is_library(self) -> bool:
        return not self.chosen and not self.folder

    def kind(self, image: Image) -> type[Kind]:
        """Outside code shows its kind only once it is built."""
        if isinstance(image, OutsideImage):
            return KINDS[image.kind]
        assert self.chosen, "a library has no kind"
        return KINDS[self.chosen.kind]

    def running(self, target: Target) -> Kind:
        return self.kind(target.image)(target, self.chosen)

    def probed(self, target: Target) -> Subject:
        """What its list of kernels is given."""
        return Subject(self.name, self.impl, target, self.running(target).sizes if self.chosen else ())
