"""Whole operations: the authors' records, rejection and errors."""

from random import Random

import pytest
from bat_model import RECORDS, SETS, authors_key, encapsulate, encrypt, with_fields
from support import m4kem

from m4kem.kinds.kem.operations import Kem
from schemes.bat.keys import FIELD_BITS, PUBLIC_KEY, Parameters, read_fields

MALFORMED, WEAK_KEY = -1, -3


def key_with_h(p):
    pk, sk = authors_key(p)
    return pk, sk, p.divide(*(read_fields(sk[p.layout[name]], FIELD_BITS[name]) for name in "gf"))


@pytest.mark.parametrize("name", SETS)
def test_one_record_of_each_kind_from_the_authors_program(name):
    assert m4kem("kat", name, "-j1", "--rsp", RECORDS / f"{name}.rsp").count(" 5 records match") == 3


def test_round_trips_match_the_definition(p, t):
    (pk, sk, h), kem, rng = key_with_h(p), Kem(t), Random(0)
    for message in (bytes(p.message_bytes), *(rng.randbytes(p.message_bytes) for _ in range(4))):
        ct, ss = encapsulate(p, h, message)
        assert list(kem.encaps(pk, random=message).outputs) == [ct, ss]
        assert kem.decaps(ct, sk).outputs[0] == ss


def test_invalid_ciphertexts_give_the_rejection_secret(p, t):
    (_, sk, h), message = key_with_h(p), bytes(p.message_bytes)
    ct, c = encapsulate(p, h, message)[0], encrypt(p, h, message)[1]
    masked = ct[-p.message_bytes :]
    nudged = ([v + (1 if v < 0 else -1) * (i == place) for i, v in enumerate(c)] for place in (0, p.n - 1))
    cases = [(each, masked) for each in (*nudged, *([edge] * p.n for edge in p.c_range))]
    for other_c, other_masked in (*cases, (c, masked[:-1] + bytes([masked[-1] ^ 0x80]))):
        call = Kem(t).decaps(ct[:1] + p.pack_c(other_c) + other_masked, sk)
        assert (call.value, call.outputs[0]) == (0, p.rejection_secret(sk, other_c, other_masked))


def test_malformed_input_gives_an_error_and_zeros(p, t):
    (pk, sk, h), kem = key_with_h(p), Kem(t)
    ct = encapsulate(p, h, bytes(p.message_bytes))[0]
    keys = [pk[:1] + sk[1:]]
    keys += [with_fields(p, sk, **{name: [-(2 ** (width - 1))] * p.n}) for name, width in FIELD_BITS.items()]
    public_keys, ciphertexts = [ct[:1] + pk[1:]], [pk[:1] + ct[1:]]
    if p.q % 2:
        keys.append(sk[: -p.h_bytes] + b"\xff" * p.h_bytes)
        public_keys.append(pk[:1] + b"\xff" * p.h_bytes)
        ciphertexts.append(ct[:1] + b"\xff" * (len(ct) - 1))
    calls = [*map(kem.encaps, public_keys), *(kem.decaps(ct, key) for key in keys)]
    for call in (*calls, *(kem.decaps(each, sk) for each in ciphertexts)):
        assert (call.value, call.random_calls, any(b"".join(call.outputs))) == (MALFORMED, 0, False)


@pytest.mark.parametrize("impl", ["ref", "m4"])
def test_encapsulation_gives_up_after_256_messages(target, impl):
    """Under h = 1 + x, three coefficients in four have a large error, and the limit is 724 of 1024."""
    p, rng = Parameters.of("bat-769-1024"), Random(0)
    h, kem, by_verdict = [1, 1] + [0] * (p.n - 2), Kem(target(p.name, impl)), {}
    while len(by_verdict) < 2:
        message = rng.randbytes(p.message_bytes)
        by_verdict[sum(error in (-1, 2) for error in encrypt(p, h, message)[2]) > 724] = message
    pk = p.header(PUBLIC_KEY) + p.pack_h(h)

    call = kem.encaps(pk, random=by_verdict[True] * 255 + by_verdict[False])
    assert (call.value, call.random_calls, *call.outputs) == (0, 256, *encapsulate(p, h, by_verdict[False]))
    call = kem.encaps(pk, random=by_verdict[True] * 256 + by_verdict[False])
    assert (call.value, call.random_calls, any(b"".join(call.outputs))) == (WEAK_KEY, 256, False)
