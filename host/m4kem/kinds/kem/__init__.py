"""Key encapsulation: NIST's crypto_kem_keypair, crypto_kem_enc and crypto_kem_dec."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from ...calls import Call
from ...firmware.catalogue import ParameterSet
from ...results.rsp import Value
from ...run.jobs import Advance
from ...target import Target
from ..api_kind import ApiKind
from ..experiment import Experiment
from ..kind import Step
from ..records import check_files
from ..transcript import Transcript
from .conformance import check_kem
from .experiments import further_key_pairs, kem_experiments
from .operations import OPERATIONS, Kem, Sizes, entry_points
from .records import kem_kinds
from .scheme import Scheme, invalid_ciphertexts, require_rejection, scheme_of

__all__ = ["Kem", "KemKind", "Scheme", "Sizes", "invalid_ciphertexts", "require_rejection"]


class KemKind(ApiKind):
    title = "KEMs"
    operations = OPERATIONS
    retrying = ("keygen",)
    size_names = Sizes._fields
    buffers: ClassVar = {"keygen": ("pk", "sk"), "encaps": ("ct", "ss", "pk"), "decaps": ("ss", "ct", "sk")}
    on_the_wire = ("pk", "ct")
    entry_points = staticmethod(entry_points)

    def __init__(self, target: Target, chosen: ParameterSet | None = None) -> None:
        super().__init__(target, chosen)
        self.kem, self.scheme = Kem(target), scheme_of(chosen)

    @property
    def sizes(self) -> Sizes:
        return self.kem.sizes

    def round_trip(self, seed: bytes) -> Sequence[Call]:
        return self.kem.round_trip(seed)

    def protocol_steps(self) -> Iterable[Step]:
        return self.scheme.protocol_steps(self.kem)

    def known_answer(self, inputs: Mapping[str, bytes]) -> Mapping[str, Value]:
        keygen, encaps, _ = self.kem.round_trip(inputs["seed"])
        return {**inputs, **dict(zip(self.size_names, [*keygen.outputs, *encaps.outputs], strict=True))}

    def check_files(self, paths: Sequence[Path], advance: Advance) -> str:
        return check_files(self.kem, [*self.scheme.record_kinds(self.kem), *kem_kinds(self.sizes)], paths, advance)

    def conform(self, iterations: int, seed: str, advance: Advance) -> Transcript:
        return check_kem(self.kem, self.scheme, iterations, seed, advance)

    def experiments(self, keys: Sequence[bytes], stream: str, messages: int, further_keys: int) -> list[Experiment]:
        return kem_experiments(self.kem, [keys, *further_key_pairs(self.kem, stream, further_keys)], stream, messages)
