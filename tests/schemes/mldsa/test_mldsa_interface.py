"""What the interface promises beyond the checks of `m4kem test`."""

import pytest

from m4kem.calls import In, InOut, Out
from m4kem.firmware.catalogue import implementations
from m4kem.firmware.parameters import macros
from m4kem.kinds.seeds import derive_seed
from m4kem.kinds.sign import Signer, written

NAME = "ml-dsa-44"


@pytest.fixture(params=implementations(NAME))
def keyed(request, target):
    signer = Signer(target(NAME, request.param))
    return signer, *signer.round_trip(derive_seed("interface", 0))[0].outputs


def length():
    return InOut(b"\xff" * 4)


def test_the_forms_with_a_context_agree_with_the_detached_ones(keyed):
    signer, pk, sk = keyed
    call, size = signer.target.call, signer.sizes.sig + 5
    sm = written(call("crypto_sign_ctx", Out(size), length(), In(b"hello"), 5, In(b"ctx"), 3, In(sk), random=bytes(32)))
    assert sm == written(signer.signature(b"hello", b"ctx", sk, bytes(32))) + b"hello"
    assert written(call("crypto_sign_open_ctx", Out(5), length(), In(sm), size, In(b"ctx"), 3, In(pk))) == b"hello"
    refused = call("crypto_sign_open", InOut(b"mine!"), length(), In(sm), size, In(pk))
    assert (refused.value != 0, refused.outputs) == (True, [b"mine!", bytes(4)])


def test_the_detached_forms_without_one_use_the_empty_context(keyed):
    signer, pk, sk = keyed
    call = signer.target.call
    sig = written(call("crypto_sign_signature", Out(signer.sizes.sig), length(), 0, 0, In(sk)))
    assert (
        signer.verify(sig, b"", b"", pk).value == call("crypto_sign_verify", In(sig), len(sig), 0, 0, In(pk)).value == 0
    )


def test_a_long_context_gives_zeros(keyed):
    signer, _, sk = keyed
    arguments = Out(signer.sizes.sig + 5), length(), In(b"hello"), 5, In(bytes(256)), 256, In(sk)
    call = signer.target.call("crypto_sign_ctx", *arguments)
    assert call.value != 0
    assert not any(b"".join(call.outputs))


def test_a_key_whose_hints_never_fit_is_refused_in_the_end(target):
    signer = Signer(target(NAME, "m4"))
    sk = signer.round_trip(derive_seed("interface", 0))[0].outputs[1]
    (t0_at,) = macros(NAME, "SK_T0_AT")
    fields = sum((0x1FFF * (i * i * 2654435761 >> 20 & 1)) << 13 * i for i in range(1024))
    call = signer.signature(b"", b"", sk[:t0_at] + fields.to_bytes(len(sk) - t0_at, "little"))
    assert call.value != 0
    assert not any(b"".join(call.outputs))
