"""`kat` passes only what it has compared with something."""

import hashlib

import pytest
from support import m4kem, toy

from m4kem.firmware.catalogue import scheme_sets

# A KEM that still agrees with itself.
OTHER_SECRET = {"AFTER_ENCAPS": "ss[3] ^= 1;", "AFTER_DECAPS": "ss[3] ^= 1;"}


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    assert "0 passed, 0 failed, 1 skipped" in m4kem("kat", "--extern", toy(folder), "--write-rsp", folder / "toy.rsp")
    return folder / "toy.rsp"


def test_nothing_compared_is_not_ok(tmp_path):
    output = m4kem("kat", "--extern", toy(tmp_path), status=1)
    assert "--write-rsp" in output
    assert " ok " not in output


def test_a_written_file_is_a_reference(tmp_path, reference):
    good, bad = toy(tmp_path, "good"), toy(tmp_path, "bad", **OTHER_SECRET)
    output = m4kem("kat", "--extern", good, "--extern", bad, "--rsp", reference, status=1)
    assert "100 records match" in output
    assert "1 passed, 1 failed, 0 skipped" in output


def test_a_sets_written_file_has_the_pinned_digest(tmp_path):
    m4kem("kat", "ntruplus-768", "--impl", "m4", "--write-rsp", tmp_path / "kat.rsp")
    assert hashlib.sha256((tmp_path / "kat.rsp").read_bytes()).hexdigest() == scheme_sets()["ntruplus-768"].kat_digest
    assert "one set" in m4kem("kat", "ntruplus", "--write-rsp", tmp_path / "kat.rsp", status=2)


def test_implementations_of_one_scheme_must_agree(tmp_path):
    good, twin, bad = toy(tmp_path, "good"), toy(tmp_path, "twin"), toy(tmp_path, "bad", **OTHER_SECRET)
    assert "2 passed" in m4kem("kat", "--extern", good, "--extern", twin)
    (tmp_path / "kept.rsp").write_text("kept")
    output = m4kem("kat", "--extern", good, "--extern", bad, "--write-rsp", tmp_path / "kept.rsp", status=1)
    assert "disagrees with good (extern): record count = 0: field ss differs first at byte 3" in output
    assert (tmp_path / "kept.rsp").read_text() == "kept"


@pytest.mark.parametrize("place", ["crypto_kem/ntruplus-768/m4", "ntruplus-768"])
def test_a_folder_with_a_sets_name_is_held_to_its_digest(tmp_path, place):
    assert "pinned for ntruplus-768; the revision may differ" in m4kem(
        "kat", "--extern", toy(tmp_path, place), status=1
    )


def test_a_meta_file_is_compared_and_tells_schemes_apart(tmp_path, reference):
    first = "".join(reference.read_text().splitlines(keepends=True)[2:8])
    good, other = toy(tmp_path, "crypto_kem/a/clean"), toy(tmp_path, "crypto_kem/b/clean", **OTHER_SECRET)
    meta = f"name: A\r\nnistkat-sha256: '{hashlib.sha256(first.encode()).hexdigest()}'  # of record 0\r\n"
    (good.parent / "META.yml").write_text(meta)
    assert "1 passed, 0 failed, 1 skipped" in m4kem("kat", "--extern", good, "--extern", other, status=1)
    (other.parent / "META.yml").write_text(meta)
    assert "META.yml gives" in m4kem("kat", "--extern", other, status=1)
