"""What `m4kem test` does alike for every kind."""

import contextlib
import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

from ..calls import Call
from ..errors import CheckError, TargetError

_FAILING_DRAWS = 3
_RANDOM_INPUTS = 3


@dataclass
class Transcript:
    """What an implementation gave for each input, to set beside another's."""

    digests: dict[str, bytes] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    calls: int = 0

    def add(self, what: str, *calls: Call) -> None:
        """After a non-zero return the outputs are unspecified."""
        outputs = [b"".join(call.outputs) if call.value == 0 else b"refused" for call in calls]
        self.digests[what] = hashlib.sha256(b"".join(outputs)).digest()
        self.calls += len(calls)

    def first_disagreement(self, other: "Transcript") -> str | None:
        return next((what for what, digest in self.digests.items() if other.digests.get(what) != digest), None)


@contextlib.contextmanager
def during(what: str) -> Iterator[str]:
    try:
        yield what
    except (CheckError, TargetError) as error:
        raise type(error)(f"{error} [{what}]", error.hint) from None


def check_failing_generator(
    operation: str, run: Callable[[int], Call], draws: int, outside: bool, transcript: Transcript
) -> None:
    """The contract of common/randombytes.h, at the first draws and the last. `run` takes the draw that fails.

    Outside code never promised it, and only gets a note.
    """
    for draw in sorted({*range(draws)[:_FAILING_DRAWS], *range(draws)[-1:]}):
        with during(f"draw {draw} of randombytes fails"):
            call = run(draw)
            transcript.calls += 1
            if call.random_calls <= draw or (call.value != 0 and not any(map(any, call.outputs))):
                continue
            fault = "leaves its outputs unzeroed" if call.value else "returns 0"
            if not outside:
                raise CheckError(f"{operation}: {fault}, although it got no randomness")
        transcript.remarks.append(f"note: {operation} {fault} when randombytes fails")
        return


def hostile(good: bytes, rng: Random) -> dict[str, bytes]:
    """Extreme and random strings. Some keep the start of the good one, to get past a header or a first check."""
    size = len(good)
    strings = {f"all {byte:02X}": bytes([byte]) * size for byte in (0x00, 0xFF, 0x80, 0x7F, 0x55, 0xAA)}
    strings |= {f"random {index}": rng.randbytes(size) for index in range(_RANDOM_INPUTS)}
    for kept in (1, size // 2):
        strings |= {
            f"{kept} good bytes, then {name}": good[:kept] + strings[name][kept:]
            for name in ("all 00", "all FF", "random 0")
        }
    return strings
