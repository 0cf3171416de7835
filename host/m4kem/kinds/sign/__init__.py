"""Signatures: crypto_sign_keypair, crypto_sign and crypto_sign_open, and the detached forms where there are any."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from ...calls import Call, In
from ...firmware.catalogue import ParameterSet
from ...results.rsp import Value
from ...run.jobs import Advance
from ...target import Target
from ..api_kind import ApiKind
from ..experiment import Experiment, Run, with_secret_of
from ..hosts import subclass_of
from ..records import check_files
from ..seeds import SEED_BYTES, derive_seed
from ..transcript import Transcript
from .conformance import check_signature
from .operations import MESSAGE_BYTES, OPERATIONS, Signer, SignSizes, sign_entry_points, written
from .records import sign_kinds
from .scheme import SignScheme

__all__ = ["SignKind", "SignScheme", "SignSizes", "Signer", "written"]

_NIST_MESSAGE_STEP = 33  # record i has a message of 33 (i + 1) bytes


class SignKind(ApiKind):
    title = "Signatures"
    operations = OPERATIONS
    retrying = ("keygen", "sign")
    size_names = SignSizes._fields
    buffers: ClassVar = {"keygen": ("pk", "sk"), "sign": ("sig", "sk"), "verify": ("sig", "pk")}
    on_the_wire = ("pk", "sig")
    known_answers = 20  # signing is slow, and the messages grow
    entry_points = staticmethod(sign_entry_points)

    def __init__(self, target: Target, chosen: ParameterSet | None = None) -> None:
        super().__init__(target, chosen)
        self.signer, self.scheme = Signer(target), subclass_of(SignScheme, chosen)(chosen.name if chosen else "")

    @property
    def sizes(self) -> SignSizes:
        return self.signer.sizes

    def round_trip(self, seed: bytes) -> Sequence[Call]:
        return self.signer.round_trip(seed)

    def nist_inputs(self, index: int) -> Mapping[str, int]:
        return {"seed": SEED_BYTES, "msg": _NIST_MESSAGE_STEP * (index + 1)}

    def known_answer(self, inputs: Mapping[str, bytes]) -> Mapping[str, Value]:
        seed, message = inputs["seed"], inputs["msg"]
        keygen, sign, _ = self.signer.round_trip(seed, message)
        (pk, sk), sm = keygen.outputs, written(sign)
        return {"seed": seed, "mlen": len(message), "msg": message, "pk": pk, "sk": sk, "smlen": len(sm), "sm": sm}

    def check_files(self, paths: Sequence[Path], advance: Advance) -> str:
        return check_files(self.signer, sign_kinds(self.sizes), paths, advance)

    def conform(self, iterations: int, seed: str, advance: Advance) -> Transcript:
        return check_signature(self.signer, self.scheme, iterations, seed, advance)

    def experiments(self, keys: Sequence[bytes], stream: str, messages: int, further_keys: int) -> list[Experiment]:
        """Signing one message, with other randomness and with the secrets of other keys. Verification has no secret."""
        pk, sk = keys
        secret, search = self.scheme.secret_ranges(pk, sk), self.keygen_experiment(stream, 1 + further_keys)

        def run(label: str, key: bytes, index: int) -> Run:
            arguments = self.signer.sign_arguments(bytes(MESSAGE_BYTES), In(key, name="sk", secret=secret))
            return Run(label, arguments, derive_seed(f"{stream}/signing", index))

        runs = [run(f"randomness {index + 1}", sk, index) for index in range(messages)]
        for other in search.runs[1:]:
            spliced = with_secret_of(sk, search.perform(self.target, other).outputs[1], secret)
            runs.append(run(f"the secret of {other.label}", spliced, 0))
        return [Experiment("sign", self.signer.api.sign, runs, retries=True)]
