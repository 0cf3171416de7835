"""Calls the firmware's key pair generator for one set, and unpacks what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...calls import Argument, Call, In, InOut, Out
from ...errors import CheckError
from ...target import Target
from .sets import Key, NtruSet

SCRATCH_PER_COEFFICIENT = 20
REJECTED = -4
REASONS = {
    -1: "the resultants share a factor or are too long",
    -2: "the precision ran out",
    -3: "F or G is beyond its limit",
    REJECTED: "an acceptance test failed",
}

_PAINT = 0xA5


@dataclass(frozen=True)
class Generated:
    key: Key
    call: Call  # its buffers are f, g and the scratch area up to its last byte that changed


class GaveUp(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(REASONS.get(status, f"status {status}"))
        self.status = status


class Generator:
    def __init__(self, target: Target, ntru_set: NtruSet) -> None:
        self.target = target
        self.set = ntru_set
        self._scratch_bytes = SCRATCH_PER_COEFFICIENT * ntru_set.n

    def _address(self, prefix: str) -> int:
        return self.target.image.symbol(self.set.symbol(prefix)).address

    def _unpack(self, fields: Sequence[str], data: bytes) -> tuple[dict[str, Sequence[int]], bytes]:
        """The fields at the start of the data, and the rest."""
        key: dict[str, Sequence[int]] = {}
        for field in fields:
            layout = self.set.layout(field)
            key[field], data = layout.unpack_from(data), data[layout.size :]
        return key, data

    @property
    def arguments(self) -> list[Argument]:
        """Those of ntrugen_keypair."""
        return [self._address("ntrugen"), Out(self.set.n), Out(self.set.n), Out(self._scratch_bytes)]

    def keypair(self, seed: bytes) -> Generated:
        """The scratch area is painted and larger than promised, so that its use is measured and not assumed."""
        n = self.set.n
        self.target.seed(seed)
        painted = InOut(bytes([_PAINT]) * (self._scratch_bytes + n), name="the scratch area")
        call = self.target.call(
            "ntrugen_keypair", self._address("ntrugen"), Out(n, name="f"), Out(n, name="g"), painted
        )
        if call.value != 0:
            raise CheckError(f"ntrugen_keypair returned {call.value}")
        f, g, scratch = call.outputs
        touched = len(scratch.rstrip(bytes([_PAINT])))
        if touched > self._scratch_bytes:
            raise CheckError(f"ntrugen_keypair used {touched:,} bytes of scratch, and may use {self._scratch_bytes:,}")
        key, rest = self._unpack(("f", "g", *self.set.outputs), f + g + scratch)
        if rest.rstrip(bytes([_PAINT])).strip(b"\0"):
            raise CheckError("ntrugen_keypair did not wipe its scratch area")
        return Generated(key, replace(call, buffer_bytes=2 * n + touched, scratch_bytes=2 * n + touched))

    def _run(self, function: str, prefix: str, pair: Key, outputs: Sequence[str]) -> Key:
        f, g = (In(self.set.layout(name).pack(*pair[name]), name=name) for name in "fg")
        call = self.target.call(
            function, self._address(prefix), f, g, Out(self._scratch_bytes, name="the scratch area")
        )
        if call.value != 0:
            raise GaveUp(call.value)
        return {"f": pair["f"], "g": pair["g"], **self._unpack(outputs, call.outputs[0])[0]}

    def complete(self, pair: Key) -> Key:
        """Every test and output for a given f and g."""
        return self._run("ntrugen_complete", "ntrugen", pair, [name for name in self.set.outputs if name != "seed"])

    def solve(self, pair: Key) -> Key:
        """Only F and G, without the scheme's tests."""
        return self._run(*self.set.solver, pair, "FG")

    def expand(self, seed: Sequence[int]) -> Key:
        """Hawk's f and g."""
        outputs = Out(self.set.n, name="f"), Out(self.set.n, name="g"), Out(self._scratch_bytes)
        call = self.target.call("ntrugen_hawk_expand", self._address("ntrugen"), In(bytes(seed)), *outputs)
        if call.value != 0:
            raise GaveUp(call.value)
        return self._unpack("fg", b"".join(call.outputs))[0]
