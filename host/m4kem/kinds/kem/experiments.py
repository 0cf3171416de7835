"""The calls of a KEM whose traces must agree."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from ...calls import Buffer, Call, In, InOut, Out, require_success
from ...errors import CheckError
from ..experiment import Experiment, Run, secret_ranges, with_secret_of
from ..seeds import derive_seed
from .operations import Kem


def near_misses(ct: bytes, count: int) -> Iterator[tuple[int, bytes]]:
    """Copies with one bit cleared, at positions spread from the start to the end.

    They stay well-formed: no packed field grows, and the first byte, which may be a header, is kept.
    """
    positions = [i for i in range(1, len(ct)) if ct[i]]
    chosen = (positions[i * (len(positions) - 1) // (count - 1)] for i in range(count)) if positions else ()
    for at in dict.fromkeys(chosen):
        yield at, ct[:at] + bytes([ct[at] & (ct[at] - 1)]) + ct[at + 1 :]


def _output(kem: Kem, name: str) -> Buffer:
    size = getattr(kem.sizes, name)
    return InOut(bytes(size), name=name) if kem.outside else Out(size, name=name)


def further_key_pairs(kem: Kem, stream: str, count: int) -> list[Sequence[bytes]]:
    pairs = []
    for index in range(count):
        kem.target.seed(derive_seed(f"{stream}/key", 1 + index))
        pairs.append(require_success(kem.keygen(), "keygen").outputs)
    return pairs


def kem_experiments(kem: Kem, pairs: Sequence[Sequence[bytes]], stream: str, messages: int) -> list[Experiment]:
    """Encapsulation and decapsulation under the first key pair. The others lend ciphertexts and secrets."""
    (pk, sk), *others = pairs
    secret = secret_ranges(pk, sk)

    def encapsulate(key: bytes, run: Run) -> Call:
        kem.target.seed(run.seed)
        return require_success(kem.encaps(key, run.random), "encaps")

    def decapsulation(label: str, ct: bytes, key: bytes = sk) -> Run:
        return Run(label, [_output(kem, "ss"), In(ct, name="ct"), In(key, name="sk", secret=secret)])

    arguments = [_output(kem, "ct"), _output(kem, "ss"), In(pk, name="pk")]
    encaps = [Run(f"message {i + 1}", arguments, derive_seed(f"{stream}/message", i)) for i in range(messages)]
    sent = [encapsulate(pk, run) for run in encaps]
    drawn = min(call.random_bytes for call in sent)
    for label, byte in (("a message of zeros", b"\x00"), ("a message of ones", b"\xff")):
        encaps.append(Run(label, arguments, random=byte * drawn))
        sent.append(encapsulate(pk, encaps[-1]))
    valid = [call.outputs[0] for call in sent]
    if len(set(valid)) == 1:
        raise CheckError("encaps gives one ciphertext whatever randombytes returns, so its message cannot be varied")
    # Were the valid ciphertexts rejected too, one of the two paths would go untraced.
    if require_success(kem.decaps(valid[0], sk), "decaps").outputs[0] != sent[0].outputs[1]:
        raise CheckError("wrong shared secret: decapsulation does not give the one from encapsulation")

    decaps = [decapsulation(f"the valid ciphertext of {run.label}", ct) for run, ct in zip(encaps, valid, strict=True)]
    for run, (foreign, _) in zip(encaps[: max(1, messages // 3)], cycle(others)):
        decaps.append(
            decapsulation("a rejected ciphertext, made for another key", encapsulate(foreign, run).outputs[0])
        )
    for at, ct in near_misses(valid[0], max(2, messages // 2)):
        decaps.append(decapsulation(f"a rejected ciphertext, altered at byte {at}", ct))
    for i, (_, other) in enumerate(others):
        decaps.append(decapsulation(f"the secret of key pair {i + 2}", valid[0], with_secret_of(sk, other, secret)))
    return [Experiment("encaps", kem.api.encaps, encaps), Experiment("decaps", kem.api.decaps, decaps)]
