"""What ML-KEM offers beyond the three operations: its records, its checks in `m4kem test`, and its export."""

import hashlib
import os
import subprocess
from dataclasses import replace
from random import Random

import pytest
from support import m4kem

from m4kem.errors import CheckError
from m4kem.kinds.kem import Kem
from schemes.mlkem.host import MlKem, with_field

NAME = "ml-kem-512"
D, Z, M = (bytes([byte]) * 32 for byte in b"dzm")


@pytest.fixture(scope="module")
def values(target):
    """From the randomised operations, which the pinned known answers cover."""
    kem = Kem(target(NAME, "ref"))
    pk, sk = kem.keygen(D + Z).outputs
    ct, ss = kem.encaps(pk, M).outputs
    assert ss == hashlib.sha3_512(M + hashlib.sha3_256(pk).digest()).digest()[:32]
    return pk, sk, ct, ss


def rsp(folder, *records):
    text = ""
    for count, fields in enumerate(records):
        text += f"count = {count}\n"
        text += "".join(f"{k} = {v.hex() if isinstance(v, bytes) else v}\n" for k, v in fields.items()) + "\n"
    (folder / "records.rsp").write_text(text)
    return folder / "records.rsp"


def test_each_kind_of_record(tmp_path, values):
    pk, sk, ct, ss = values
    bad_pk, bad_sk = with_field(pk, 7, 3329), sk[:-33] + bytes([sk[-33] ^ 1]) + sk[-32:]
    records = rsp(
        tmp_path,
        {"d": D, "z": Z, "pk": pk, "sk": sk},
        {"pk": pk, "m": M, "ct": ct, "ss": ss},
        {"pk": bad_pk, "m": M, "ret": 1},
        {"pk": pk, "pk_valid": 1},
        {"pk": bad_pk, "pk_valid": 0},
        {"sk": sk, "sk_valid": 1},
        {"sk": bad_sk, "sk_valid": 0},
    )
    assert m4kem("kat", NAME, "--rsp", records).count("7 records match") >= 2
    for wrong, message in (
        ({"sk": bad_sk, "sk_valid": 1}, "sk_valid"),
        ({"pk": bad_pk, "m": M, "ss": ss}, "returned -1"),
    ):
        assert message in m4kem("kat", NAME, "--impl", "m4", "--rsp", rsp(tmp_path, wrong), status=1)


@pytest.mark.parametrize(
    ("function", "fault", "message"),
    [
        ("crypto_kem_check_pk", {"value": 0}, "check_pk: .* is accepted"),
        ("crypto_kem_check_sk", {"value": 0}, "check_sk: .* is accepted"),
        ("crypto_kem_check_sk", {"value": -1}, "check_sk: a good secret key is refused"),
        ("crypto_kem_enc_derand", {"value": 0}, "enc_derand: .* is accepted"),
        ("crypto_kem_enc_derand", {"outputs": [b"\1", b"\1"]}, "not all zero"),
        ("crypto_kem_keypair_derand", {"outputs": [b"", b""]}, "keypair_derand: it does not act"),
    ],
)
def test_the_checks_notice_a_fault(target, values, function, fault, message):
    running = target(NAME, "m4")

    class Faulty:
        image = running.image

        def call(self, name, *arguments, **options):
            return replace(running.call(name, *arguments, **options), **(fault if name == function else {}))

    with pytest.raises(CheckError, match=message):
        MlKem(NAME).further_checks(Kem(Faulty()), *values[:2], Random(0))


MAIN = """
#include <stdio.h>
#include <string.h>
#include "api.h"

int randombytes(uint8_t *out, size_t length) { return -1; }

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES];

int main(void)
{
    uint8_t coins[96];
    if (fread(coins, 1, sizeof coins, stdin) != sizeof coins || crypto_kem_keypair_derand(pk, sk, coins) ||
        crypto_kem_check_pk(pk) || crypto_kem_check_sk(sk) || crypto_kem_enc_derand(ct, ss, pk, coins + 64))
        return 1;
    fwrite(ct, 1, sizeof ct, stdout);
    sk[sizeof sk - 33] ^= 1;
    return ml_kem_512_ref_crypto_kem_check_sk(sk) != -1;
}
"""


def test_an_export_offers_the_further_functions(tmp_path, values):
    m4kem("export", NAME, tmp_path / "kem", "--impl", "ref")
    (tmp_path / "main.c").write_text(MAIN)
    compiler = [os.environ.get("HOST_CC", "cc"), "-Wall", "-Werror", "-Ikem"]
    subprocess.run([*compiler, "main.c", *tmp_path.glob("kem/*.c"), "-o", "main"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "main"], input=D + Z + M, capture_output=True, check=True).stdout == values[2]
    assert "`crypto_kem_enc_derand`" in (tmp_path / "kem" / "README.md").read_text()
