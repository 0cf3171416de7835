"""The commands take a signature, and catch each fault that is planted in the toy one."""

import re

import pytest
from rig import rigged
from support import bench, m4kem, toy


def signature(folder, name="toy", **hooks):
    return toy(folder, name, source="toy_sign/sign.c", **hooks)


FAULTS = {
    "message not bound": ({"BEFORE_TAG": "mlen = 0;"}, "flipped was accepted"),
    "key not bound": ({"BEFORE_TAG": "static const uint8_t any[N]; pk = any;"}, "under another key was accepted"),
    "context not bound": ({"BEFORE_TAG": "ctxlen = 0;"}, "and another context was accepted"),
    "length not checked": ({"BEFORE_VERIFYING": "siglen -= siglen > CRYPTO_BYTES;"}, "and a byte added was accepted"),
    "long context": ({"BEFORE_SIGNING": "ctxlen &= 255;"}, "a context of 256 bytes was accepted"),
    "empty message": ({"BEFORE_SIGNING": "if (!mlen) return 1;"}, "[a message of 0 bytes]"),
    "long message": ({"AFTER_OPENING": "*mlen &= 1023;"}, "wrong message"),
    "stray write": ({"AFTER_OPENING": "m[smlen] = 0;"}, "1 byte after the end of m"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named(tmp_path, fault):
    hooks, message = FAULTS[fault]
    assert message in m4kem("test", "-i", 1, "--extern", signature(tmp_path, **hooks), status=1)


def test_the_sound_toy_passes_every_command(tmp_path):
    run = "--extern", signature(tmp_path)
    assert "sign returns 0 when randombytes fails" in m4kem("test", *run)
    assert "traces agree" in m4kem("ct", *run)
    assert "toy (extern) verify:" in m4kem("profile", *run, "--operation", "verify")
    rows = bench(tmp_path, *run)
    assert {name: row["buffer_bytes"] for name, row in rows.items()} == {
        "keygen": 32 + 64,
        "sign": 24 + 59 + 59 + 64,
        "verify": 24 + 59 + 32,
    }
    with rigged("stm32f4", tmp_path) as rig:
        assert list(bench(tmp_path, *run, *rig.options, env=rig.env)) == list(rows)


def test_a_branch_on_the_secret_key_is_found(tmp_path):
    folder = signature(
        tmp_path, GLOBALS="volatile int sink;", AFTER_SIGNING="while (sink < (sk[3] & 7)) sink++; sink = 0;"
    )
    assert "sign differs" in m4kem("ct", "--extern", folder, status=1)


def test_records_follow_nists_procedure(tmp_path):
    path, folder = tmp_path / "toy.rsp", signature(tmp_path)
    m4kem("kat", "--extern", folder, "--write-rsp", path)
    text = path.read_text()
    assert "mlen = 33\nmsg = D81C4D8D734FCBFBEADE3D3F" in text  # as in every file of NIST's generator
    assert "seed = 64335BF29E5DE62842C941766BA129B0" in text
    pk, sk = (re.search(rf"^{name} = (\w+)", text, re.M)[1] for name in ("pk", "sk"))
    sm, msg = (re.search(rf"^{name} = (\w+)", text, re.M)[1] for name in ("sm", "msg"))
    detached = f"msg = {msg}\nctx =\nsig = {sm[:48]}\n"
    text += f"count = 20\nsk = {sk}\nrnd = {sm[:32]}\n{detached}\ncount = 21\npk = {pk}\n{detached}ret = 0\n\n"
    path.write_text(text + f"count = 22\npk = {pk}\n{detached.replace('ctx =', 'ctx = 00')}ret = 1\n")
    assert "23 records match" in m4kem("kat", "--extern", folder, "--rsp", path)
    path.write_text(text + f"count = 22\npk = {pk}\n{detached}ret = 1\n")
    assert "count = 22" in m4kem("kat", "--extern", folder, "--rsp", path, status=1)


def test_nists_own_interface_with_64_bit_lengths_and_three_functions(tmp_path):
    folder = signature(tmp_path)
    for path in folder.iterdir():
        text = re.sub(r"size_t (\*?)(s?mlen)", r"unsigned long long \1\2", path.read_text())
        path.write_text(text)
    assert "it has no detached signatures" in m4kem("test", "--extern", folder)
