"""Outside assembly may keep values in r12 and s0-s15 across a call to pqm4's interfaces."""

import pytest
from support import m4kem, toy

GLOBALS = """
#include "aes.h"
#include "fips202.h"
#include "sha2.h"
#include "sha3/sha3.h"
static const uint32_t pattern[17] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
static uint32_t found[17];
static uint8_t b[400];
static shake128ctx xof;
static shake256incctx pieces;
static sha3_256incctx digest;
static sha512ctx blocks;
static aes256ctx key;
#define MOVE(multiple, single, words) \\
    __asm__ volatile(multiple " %0, {s0-s15};" single " r12, [%0, #64]" : : "r"(words) : "r12", "memory");
#define KEEPS(call) MOVE("vldm", "ldr", pattern) call; MOVE("vstm", "str", found) \\
    if (memcmp(found, pattern, sizeof found)) return 1;
"""
START = "shake256_inc_init(&pieces); sha3_256_inc_init(&digest); sha512_inc_init(&blocks);"
CALLS = [
    "shake128(b, 9, b, 9)",
    "shake128_absorb(&xof, b, 400)",
    "shake128_squeezeblocks(b, 1, &xof)",
    "cshake128_simple(b, 9, 0, b, 9)",
    "cshake128_simple_absorb(&xof, 0, b, 9)",
    "cshake128_simple_squeezeblocks(b, 1, &xof)",
    "shake256_inc_absorb(&pieces, b, 400)",
    "shake256_inc_finalize(&pieces)",
    "shake256_inc_squeeze(b, 9, &pieces)",
    "sha3_256(b, b, 9)",
    "sha3_256_inc_finalize(b, &digest)",
    "sha256(b, b, 9)",
    "sha512_inc_blocks(&blocks, b, 1)",
    "sha512_inc_finalize(b, &blocks, b, 9)",
    "aes256_ecb_keyexp(&key, b)",
    "aes256_ctr_keyexp(&key, b)",
    "aes256_ecb(b, b, 3, &key)",
    "aes256_ctr(b, 40, b, &key)",
]


@pytest.mark.parametrize(("calls", "status"), [(CALLS, 0), (["hash_shake256(b, 32, b, 9)"], 1)], ids=["pqm4", "own"])
def test_only_the_pqm4_entries_keep_the_scratch_registers(tmp_path, calls, status):
    folder = toy(tmp_path, GLOBALS=GLOBALS, AFTER_KEYGEN=START + "".join(f"KEEPS({call})" for call in calls))
    output = m4kem("bench", "-i", 1, "--extern", folder, status=status)
    assert ("returned 1" in output) == bool(status)
