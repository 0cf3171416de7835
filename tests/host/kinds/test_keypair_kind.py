"""The commands take a set of key pairs as they take a KEM."""

import subprocess

import pytest
from support import bench, m4kem

from common.ntrugen.families import SETS
from m4kem.kinds.keypair.sets import key_faults

USER = r"""
#include <stdio.h>
#include <string.h>
#include "api.h"
int randombytes(uint8_t *out, size_t length) { memset(out, 7, length); return 0; }
int main(void) {
    static int8_t f[CRYPTO_NTRU_N], g[CRYPTO_NTRU_N];
    static _Alignas(8) uint8_t scratch[CRYPTO_NTRU_SCRATCHBYTES];
    int status = crypto_ntru_keypair(f, g, scratch);
    fwrite(f, 1, sizeof f, stdout), fwrite(g, 1, sizeof g, stdout), fwrite(scratch, 2, sizeof f, stdout);
    return status;
}
"""


def test_bench_gives_the_row_of_ntrugen(tmp_path):
    row = bench(tmp_path, "falcon-256", "--impl", "m4")["ntrugen"]
    assert row["scratch_bytes"] == 22 * 256
    assert f"{row['cycles_mean']:,}" in m4kem("ntrugen", "falcon-256", "--impl", "m4", "-i", 2)
    assert f"ntrugen: {row['cycles_mean']:,} modelled" in m4kem("profile", "falcon-256", "--impl", "m4", "-i", 2)


def test_known_answers_are_pinned_and_can_be_replayed(tmp_path):
    assert "6 passed" in m4kem("kat", "falcon", "hawk", "--impl", "m4")
    m4kem("kat", "hawk-256", "--write-rsp", tmp_path / "keys.rsp")
    assert "4 of 4 pairs solved" in m4kem("kat", "hawk-256", "--impl", "m4", "--rsp", tmp_path / "keys.rsp")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["test", "-i", 1], "all agree with ref"),
        (["ct", "--exclude", "ntrugen", "ntru", "sha3", "wipe"], "traces agree"),
    ],
)
def test_the_checks_pass(command, expected):
    assert expected in m4kem(command[0], "falcon-256", *command[1:])


def test_an_export_gives_a_valid_key(tmp_path):
    m4kem("export", "falcon-512", tmp_path / "ntru", "--impl", "ref")
    (tmp_path / "user.c").write_text(USER)
    sources = [tmp_path / "user.c", *(tmp_path / "ntru").glob("*.c")]
    subprocess.run(["cc", "-O1", f"-I{tmp_path / 'ntru'}", *sources, "-o", tmp_path / "user"], check=True)
    output = subprocess.run([tmp_path / "user"], check=True, capture_output=True).stdout
    falcon = SETS["falcon-512"]
    key = dict(zip("fgFG", falcon.layout("f").iter_unpack(output), strict=True))
    assert list(key_faults(falcon, key)) == []
