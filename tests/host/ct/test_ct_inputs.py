"""How keys and ciphertexts are varied."""

from random import Random

from m4kem.kinds.experiment import secret_ranges, with_secret_of
from m4kem.kinds.kem.experiments import near_misses
from m4kem.kinds.probe import Draw

PK = bytes(range(100, 132))


def test_the_copy_of_pk_is_found_with_or_without_its_header():
    assert secret_ranges(PK, bytes(10) + PK) == [(0, 10)]
    assert secret_ranges(PK, bytes(10) + PK[1:] + bytes(5)) == [(0, 10), (41, 46)]
    assert secret_ranges(PK, bytes(50)) == [(0, 50)]


def test_only_the_secret_ranges_come_from_the_other_key():
    assert with_secret_of(b"abcdef", b"UVWXYZ", [(0, 1), (4, 6)]) == b"UbcdYZ"


def test_a_near_miss_clears_one_bit_and_keeps_the_header():
    ct = bytes([0x80, 0, 6, 7, 0, 1, 0xF0])
    misses = dict(near_misses(ct, 3))
    assert list(misses) == [2, 3, 6]
    for miss in misses.values():
        before, after = int.from_bytes(ct, "little"), int.from_bytes(miss, "little")
        assert after < before
        assert (before ^ after).bit_count() == 1


def test_a_probe_gets_both_extremes_and_then_random_values():
    low, high, mixed = (Draw(index, Random(0)).ints(40, -2, 3, "b") for index in range(3))
    assert (set(low), set(high), set(mixed)) == ({254}, {3}, {254, 255, 0, 1, 2, 3})
