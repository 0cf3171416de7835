"""A signature's operations on running firmware."""

import functools
import hashlib
from dataclasses import replace
from typing import NamedTuple

from ...calls import Argument, Buffer, Call, In, InOut, Out, require_success
from ...errors import CheckError, UsageError
from ...firmware.image import Image
from ...target import Target

OPERATIONS = ("keygen", "sign", "verify")
MESSAGE_BYTES = 59  # of the timed message, as in pqm4
_LENGTH_BYTES = 8  # room for a size_t, or for NIST's unsigned long long


class SignSizes(NamedTuple):
    pk: int
    sk: int
    sig: int  # the most that a signature adds to its message


class SignEntryPoints(NamedTuple):
    """The names that the three operations have in an image."""

    keygen: str
    sign: str
    verify: str


def sign_entry_points(image: Image) -> tuple[SignSizes, SignEntryPoints]:
    sizes, functions = image.entry_table("sign", len(SignSizes._fields), len(OPERATIONS))
    return SignSizes(*sizes), SignEntryPoints(*functions)


def written(call: Call) -> bytes:
    """The first output, cut to the length that is the second."""
    data, length = call.outputs[0], int.from_bytes(call.outputs[1], "little")
    if length > len(data):
        raise CheckError(f"it gives a length of {length:,} bytes, and its buffer has {len(data):,}")
    return data[:length]


class Signer:
    """`offset` misaligns every byte string. As for a KEM, outside code gets zeroed outputs, and each call starts as
    after a reset unless `warm`."""

    def __init__(self, target: Target, offset: int = 0, warm: bool = False) -> None:
        self.target = target
        self.sizes, self.api = sign_entry_points(target.image)
        self.outside = target.image.outside
        self._offset = offset
        self._call = functools.partial(target.call, fresh=not warm)
        self.has_context = self._has("signature_ctx") and self._has("verify_ctx")
        self.has_detached = self.has_context or (self._has("signature") and self._has("verify"))

    def _has(self, name: str) -> bool:
        return self.target.image.function_for(f"crypto_sign_{name}") is not None

    def _in(self, name: str, data: bytes) -> In:
        return In(data, self._offset, name)

    def output(self, name: str, size: int) -> Buffer:
        return InOut(bytes(size), self._offset, name) if self.outside else Out(size, self._offset, name)

    def _sized(self, name: str, size: int) -> list[Argument]:
        return [self.output(name, size), InOut(bytes(_LENGTH_BYTES), name=f"the length of {name}")]

    def keygen(self, random: bytes = b"", failing_draw: int = -1) -> Call:
        """The outputs are pk and sk."""
        buffers = self.output("pk", self.sizes.pk), self.output("sk", self.sizes.sk)
        return self._call(self.api.keygen, *buffers, random=random, failing_draw=failing_draw, label="keygen")

    def sign_arguments(self, message: bytes, sk: In) -> list[Argument]:
        return [*self._sized("sm", self.sizes.sig + len(message)), self._in("m", message), len(message), sk]

    def sign(self, message: bytes, sk: bytes, failing_draw: int = -1) -> Call:
        """`written` gives the signed message."""
        arguments = self.sign_arguments(message, self._in("sk", sk))
        call = self._call(self.api.sign, *arguments, failing_draw=failing_draw, label="sign")
        return replace(call, buffer_bytes=call.buffer_bytes - _LENGTH_BYTES)

    def open(self, sm: bytes, pk: bytes) -> Call:
        """`written` gives the message. NIST's interface lets its buffer be used up to the length of sm."""
        arguments = *self._sized("m", len(sm)), self._in("sm", sm), len(sm), self._in("pk", pk)
        call = self._call(self.api.verify, *arguments, label="verify")
        return replace(call, buffer_bytes=len(sm) + len(pk))  # pqm4's interface opens it in place

    def _detached(self, name: str, context: bytes) -> tuple[str, list[Argument]]:
        if not (self.has_context if context else self.has_detached):
            lacking = f"crypto_sign_{name}{'_ctx' if context else ''}"
            raise UsageError(f"the implementation has no {lacking}, which the record needs")
        function = self.target.image.function_for(f"crypto_sign_{name}{'_ctx' if self.has_context else ''}")
        return str(function), [self._in("ctx", context), len(context)] if self.has_context else []

    def signature(self, message: bytes, context: bytes, sk: bytes, random: bytes = b"") -> Call:
        """`written` gives the signature alone."""
        function, rest = self._detached("signature", context)
        arguments = *self._sized("sig", self.sizes.sig), self._in("m", message), len(message), *rest
        return self._call(function, *arguments, self._in("sk", sk), random=random, label="signature")

    def verify(self, sig: bytes, message: bytes, context: bytes, pk: bytes) -> Call:
        function, rest = self._detached("verify", context)
        arguments = self._in("sig", sig), len(sig), self._in("m", message), len(message), *rest
        return self._call(function, *arguments, self._in("pk", pk), label="verify")

    def sign_and_open(self, message: bytes, pk: bytes, sk: bytes) -> tuple[Call, Call]:
        sign = require_success(self.sign(message, sk), "sign")
        verify = require_success(self.open(written(sign), pk), "verify")
        if written(verify) != message:
            raise CheckError("wrong message: opening does not give the one that was signed")
        return sign, verify

    def round_trip(self, seed: bytes, message: bytes | None = None) -> tuple[Call, Call, Call]:
        """The three operations from one seed, as a known-answer record makes them."""
        self.target.seed(seed)
        keygen = require_success(self.keygen(), "keygen")
        message = hashlib.shake_256(seed).digest(MESSAGE_BYTES) if message is None else message
        return keygen, *self.sign_and_open(message, *keygen.outputs)
