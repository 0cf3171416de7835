"""m4 with --keccak rolled. The permutation itself is small's, which test_hashes_sha3.py holds to hashlib."""

import pytest
from support import bench, m4kem, sampled

from m4kem.firmware.catalogue import libraries_of

ROLLED = ["--impl", "m4", "--keccak", "rolled"]
USERS = [name for name in sampled(current_only=True) if "sha3" in libraries_of([name])]


@pytest.mark.parametrize("name", USERS)
def test_code_that_reads_the_state_follows_its_encoding(name):
    assert "match the pinned SHA-256" in m4kem("kat", name, *ROLLED)


def test_an_export_has_it_with_no_flag(tmp_path):
    m4kem("export", "ml-kem-512", tmp_path, *ROLLED)
    assert [path.name for path in tmp_path.glob("*keccak*.S") if "rolled" not in path.name] == []
    assert "match the pinned SHA-256" in m4kem("kat", "--extern", tmp_path)


def test_its_loop_stays_in_the_cache(tmp_path):
    """One line too many, and every round would wait for the flash."""
    fast, slow = (bench(tmp_path, "ml-kem-512", *ROLLED, "-p", p)["decaps"] for p in ("qemu", "qemu-nucleo-l4r5zi"))
    assert "-DM4KEM_ROLLED_KECCAK" in slow["flags"]
    assert fast["cycles_min"] < slow["cycles_min"] < 1.2 * fast["cycles_min"]
