"""What a kind of program must offer the commands, which name no operation themselves."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from ..calls import Call
from ..firmware.catalogue import ParameterSet
from ..firmware.export import Interface
from ..firmware.image import Image
from ..results.rsp import Value
from ..run.jobs import Advance
from ..target import Target
from .experiment import Experiment
from .seeds import SEED_BYTES
from .transcript import Transcript


class Step(NamedTuple):
    """One measured step of a protocol."""

    operation: str  # the name of its row
    function: str
    call: Call


class Kind(ABC):
    """The class describes a kind. An instance is one running implementation of it; outside code has no set."""

    title: ClassVar[str]  # of a table
    operations: ClassVar[tuple[str, ...]]  # those of a round trip; the first makes the keys
    retrying: ClassVar[tuple[str, ...]]  # those that may retry at random, so that their mean is the typical figure
    size_names: ClassVar[tuple[str, ...]] = ()  # of the `bytes` that a set declares
    buffers: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # the sizes that each operation takes from its caller
    on_the_wire: ClassVar[tuple[str, ...]] = ()
    known_answers: ClassVar[int] = 100  # the records that a pinned digest covers

    def __init__(self, target: Target, chosen: ParameterSet | None = None) -> None:
        self.target = target
        self.chosen = chosen

    @classmethod
    @abstractmethod
    def interface(cls, image: Image, chosen: ParameterSet | None) -> Interface:
        """What a user links, and what an export offers."""

    @property
    def sizes(self) -> tuple[int, ...]:
        return ()

    @abstractmethod
    def round_trip(self, seed: bytes) -> Sequence[Call]:
        """One call of each operation, checked against the others."""

    def protocol_steps(self) -> Iterable[Step]:
        """Run each further protocol once. The generator is already seeded."""
        return ()

    def nist_inputs(self, index: int) -> Mapping[str, int]:
        """The sizes of the fields that NIST's generator draws for a record, in their order."""
        return {"seed": SEED_BYTES}

    @abstractmethod
    def known_answer(self, inputs: Mapping[str, bytes]) -> Mapping[str, Value]:
        """The fields of one record."""

    @abstractmethod
    def check_files(self, paths: Sequence[Path], advance: Advance) -> str:
        """Run the records of .rsp files, and say what passed."""

    @abstractmethod
    def conform(self, iterations: int, seed: str, advance: Advance) -> Transcript:
        """The checks of `m4kem test`. Raises at the first failure."""

    @abstractmethod
    def keygen_experiment(self, stream: str, count: int) -> Experiment:
        """So many runs of the first operation."""

    @abstractmethod
    def experiments(self, keys: Sequence[bytes], stream: str, messages: int, further_keys: int) -> list[Experiment]:
        """All else that must not leak, given the outputs of the first run of `keygen_experiment`."""
