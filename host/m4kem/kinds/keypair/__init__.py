"""Stand-alone NTRU key pairs: running a generator, and checking what it returns."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ...calls import Call, In
from ...firmware.catalogue import ParameterSet
from ...firmware.export import Interface
from ...firmware.image import Image
from ...results.rsp import Value
from ...run.jobs import Advance
from ...target import Target
from ..experiment import Experiment, Run
from ..kind import Kind
from ..seeds import derive_seed
from ..transcript import Transcript, check_failing_generator, during
from .generator import SCRATCH_PER_COEFFICIENT, Generator
from .keyfiles import fields_of, read_keys
from .replay import replay
from .sets import Key, check_key, ntru_set_of

_C_TYPES = {"b": "int8_t", "B": "uint8_t", "h": "int16_t", "i": "int32_t"}


class KeypairKind(Kind):
    title = "Key pairs"
    operations = retrying = ("ntrugen",)
    known_answers = 4  # the host checks each key, which takes longer than making it

    def __init__(self, target: Target, chosen: ParameterSet | None = None) -> None:
        assert chosen, "no outside code has this kind"
        super().__init__(target, chosen)
        self.generator = Generator(target, ntru_set_of(chosen))
        self.keys: list[Key] = []  # all that its round trips have made

    @classmethod
    def interface(cls, image: Image, chosen: ParameterSet | None) -> Interface:
        assert chosen
        ntru_set = ntru_set_of(chosen)
        formats = {name: ntru_set.layout(name).format for name in ntru_set.outputs}
        values = {
            "n": ntru_set.n,
            "scratch": SCRATCH_PER_COEFFICIENT * ntru_set.n,
            "table": ntru_set.symbol("ntrugen"),
            "equation": ntru_set.equation,
            "outputs": "\n".join(f" *     {_C_TYPES[f[-1]]} {name}[{f[1:-1]}]" for name, f in formats.items()),
        }
        return Interface(["ntrugen_keypair", ntru_set.symbol("ntrugen")], __name__, values)

    def round_trip(self, seed: bytes) -> Sequence[Call]:
        made = self.generator.keypair(seed)
        check_key(self.generator.set, made.key, f"key {len(self.keys)}")
        self.keys.append(made.key)
        return [made.call]

    def known_answer(self, inputs: Mapping[str, bytes]) -> Mapping[str, Value]:
        self.round_trip(inputs["seed"])
        return fields_of(self.generator.set, self.keys[-1])

    def check_files(self, paths: Sequence[Path], advance: Advance) -> str:
        files = [list(read_keys(path, [self.generator.set])) for path in paths]
        return "; ".join(str(replay(self.generator, records, advance)) for records in files)

    def conform(self, iterations: int, seed: str, advance: Advance) -> Transcript:
        transcript = Transcript()
        for index in range(iterations):
            with during(f"key pair {index}") as what:
                transcript.add(what, *self.round_trip(derive_seed(seed, index)))
            advance()

        def without(draw: int) -> Call:
            return self.target.call("ntrugen_keypair", *self.generator.arguments, failing_draw=draw)

        check_failing_generator("ntrugen", without, 1, False, transcript)
        return transcript

    def keygen_experiment(self, stream: str, count: int) -> Experiment:
        seeds = (derive_seed(f"{stream}/key", index) for index in range(count))
        runs = [Run(f"key pair {i + 1}", self.generator.arguments, seed) for i, seed in enumerate(seeds)]
        return Experiment("ntrugen", "ntrugen_keypair", runs)

    def experiments(self, keys: Sequence[bytes], stream: str, messages: int, further_keys: int) -> list[Experiment]:
        """All but the search: the solver and every test, on pairs that pass them."""
        search = self.keygen_experiment(stream, 1 + min(further_keys, 1))
        pairs = [keys, *(search.perform(self.target, run).outputs for run in search.runs[1:])]
        table, *_, scratch = self.generator.arguments
        runs = [
            Run(f"key pair {i + 1}", [table, In(f, secret=True), In(g, secret=True), scratch])
            for i, (f, g, _) in enumerate(pairs)
        ]
        return [Experiment("ntrugen_complete", "ntrugen_complete", runs)]
