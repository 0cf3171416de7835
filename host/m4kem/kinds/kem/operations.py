"""The three KEM operations on running firmware."""

import functools
from typing import NamedTuple

from ...calls import Buffer, Call, In, InOut, Out, require_success
from ...errors import CheckError
from ...firmware.image import Image
from ...target import Target

OPERATIONS = ("keygen", "encaps", "decaps")


class Sizes(NamedTuple):
    pk: int
    sk: int
    ct: int
    ss: int


class EntryPoints(NamedTuple):
    """The names that the three operations have in an image."""

    keygen: str
    encaps: str
    decaps: str


def entry_points(image: Image) -> tuple[Sizes, EntryPoints]:
    sizes, functions = image.entry_table("kem", len(Sizes._fields), len(OPERATIONS))
    return Sizes(*sizes), EntryPoints(*functions)


class Kem:
    """`offsets` misaligns pk, sk, ct and ss by so many bytes.

    For outside code, keys and ciphertexts start as zeros and not as junk, as some of it leaves padding unwritten.
    Each call starts as after a reset, so that none gains from what another has left in static data, unless `warm`.
    """

    def __init__(self, target: Target, offsets: tuple[int, ...] = (0, 0, 0, 0), warm: bool = False) -> None:
        self.target = target
        self.sizes, self.api = entry_points(target.image)
        self.outside = target.image.outside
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
