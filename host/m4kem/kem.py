"""The three KEM operations on running firmware."""

import functools
import hashlib
from collections.abc import Iterator

from .calls import Buffer, Call, In, InOut, Out
from .errors import CheckError
from .target import Target

OPERATIONS = ("keygen", "encaps", "decaps")
SEED_BYTES = 48


def derive_seed(stream: str, index: int) -> bytes:
    """Seed number `index` of a named stream, for NIST's generator."""
    return hashlib.shake_256(f"{stream}/{index}".encode(errors="surrogateescape")).digest(SEED_BYTES)


def require_success(call: Call, operation: str) -> Call:
    if call.value != 0:
        raise CheckError(f"{operation}: returned {call.value}, a non-zero return on good input")
    return call


class Kem:
    """`offsets` misaligns pk, sk, ct and ss by so many bytes.

    For `outside` code, keys and ciphertexts start as zeros and not as junk, as some of it leaves padding unwritten.
    Each call starts as after a reset, so that none gains from what another has left in static data, unless `warm`.
    """

    def __init__(
        self, target: Target, offsets: tuple[int, ...] = (0, 0, 0, 0), outside: bool = False, warm: bool = False
    ) -> None:
        self.target = target
        self.api = target.image.kem
        self.sizes = self.api.sizes
        self.outside = outside
        self._call = functools.partial(target.call, fresh=not warm)
        self._offsets = dict(zip(self.sizes._fields, offsets, strict=True))

    def _in(self, name: str, data: bytes) -> In:
        return In(data, self._offsets[name], name)

    def _out(self, name: str) -> Buffer:
        size, offset = getattr(self.sizes, name), self._offsets[name]
        return InOut(bytes(size), offset, name) if self.outside and name != "ss" else Out(size, offset, name)

    def keygen(self, random: bytes = b"", failing_draw: int = -1) -> Call:
        """The outputs are pk and sk."""
        buffers = self._out("pk"), self._out("sk")
        return self._call(self.api.keygen, *buffers, random=random, failing_draw=failing_draw, label="keygen")

    def encaps(self, pk: bytes, random: bytes = b"", failing_draw: int = -1) -> Call:
        """The outputs are ct and ss."""
        buffers = self._out("ct"), self._out("ss"), self._in("pk", pk)
        return self._call(self.api.encaps, *buffers, random=random, failing_draw=failing_draw, label="encaps")

    def decaps(self, ct: bytes, sk: bytes) -> Call:
        """The output is ss."""
        buffers = self._out("ss"), self._in("ct", ct), self._in("sk", sk)
        return self._call(self.api.decaps, *buffers, label="decaps")

    def round_trip(self, seed: bytes) -> tuple[Call, Call, Call]:
        """The three operations from one seed, as a known-answer record makes them. The two secrets must agree."""
        self.target.seed(seed)
        keygen = require_success(self.keygen(), "keygen")
        pk, sk = keygen.outputs
        encaps = require_success(self.encaps(pk), "encaps")
        ct, ss = encaps.outputs
        decaps = require_success(self.decaps(ct, sk), "decaps")
        if decaps.outputs[0] != ss:
            hint = "does it rely on static data from an earlier call? each call starts as after a reset"
            raise CheckError(
                "wrong shared secret: decapsulation does not give the one from encapsulation",
                hint if self.outside else None,
            )
        return keygen, encaps, decaps

    def nist_seeds(self, count: int) -> Iterator[bytes]:
        """The seeds of every NIST known-answer file: the generator's output from the entropy 0, 1, ... 47."""
        self.target.seed(bytes(range(SEED_BYTES)))
        return iter([self.target.call("randombytes", Out(SEED_BYTES), SEED_BYTES).outputs[0] for _ in range(count)])
