"""What the kinds share whose code has an api.h, as in NIST's process, and whose first operation makes pk and sk."""

from abc import abstractmethod
from collections.abc import Sequence

from ..calls import InOut, Out
from ..errors import CheckError
from ..firmware.catalogue import ParameterSet
from ..firmware.export import Interface
from ..firmware.image import Image
from ..target import Target
from .experiment import Experiment, Run
from .kind import Kind
from .seeds import derive_seed


class ApiKind(Kind):
    def __init__(self, target: Target, chosen: ParameterSet | None = None) -> None:
        super().__init__(target, chosen)
        self._sizes, self._functions = self.entry_points(target.image)
        if chosen and self._sizes != chosen.sizes:
            raise CheckError(f"api.h gives {self._sizes}, and scheme.mk {chosen.sizes}")

    @staticmethod
    @abstractmethod
    def entry_points(image: Image) -> tuple[tuple[int, ...], Sequence[str]]:
        """The sizes, as in `size_names`, and the function of each operation."""

    @classmethod
    def interface(cls, image: Image, chosen: ParameterSet | None) -> Interface:
        sizes, functions = cls.entry_points(image)
        return Interface(functions, cls.__module__, dict(zip(cls.size_names, sizes, strict=True)))

    def keygen_experiment(self, stream: str, count: int) -> Experiment:
        keys = zip(("pk", "sk"), self._sizes, strict=False)
        outside = self.target.image.outside
        outputs = [InOut(bytes(size), name=name) if outside else Out(size, name=name) for name, size in keys]
        runs = [Run(f"key pair {i + 1}", outputs, derive_seed(f"{stream}/key", i)) for i in range(count)]
        return Experiment("keygen", self._functions[0], runs)
