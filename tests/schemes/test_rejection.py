"""`m4kem test` holds every scheme to the rejection secret that its specification defines."""

import re
from random import Random

import pytest
from support import checkout, m4kem

from m4kem.errors import CheckError
from m4kem.firmware.catalogue import scheme_sets
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import scheme_of
from m4kem.kinds.seeds import derive_seed


@pytest.mark.parametrize(("scheme", "name"), [("lac", "lac-128"), ("bat", "bat-128-256")])
def test_rejection_that_replaces_only_the_low_bits_fails(tmp_path, scheme, name):
    root, env = checkout(tmp_path / "copy")
    source = root / "schemes" / scheme / "kem.c"
    planted, count = re.subn(r"ct_copy_if\((rejected|invalid),", r"ct_copy_if(\1 & 0x01010101u,", source.read_text())
    assert count == 1
    source.write_text(planted)
    assert "rejection secret" in m4kem("test", name, "--impl", "m4", "-i", 1, env=env, status=1)


@pytest.mark.parametrize("name", {s.owner: name for name, s in scheme_sets().items() if s.kind == "kem"}.values())
def test_every_scheme_notices_one_wrong_bit_in_a_rejection_secret(target, name):
    class Faulty(Kem):
        def decaps(self, ct, sk):
            call = super().decaps(ct, sk)
            call.outputs[0] = call.outputs[0][:-1] + bytes([call.outputs[0][-1] ^ 0x80])
            return call

    running, scheme = target(name, "m4"), scheme_of(scheme_sets()[name])
    pk, sk = Kem(running).round_trip(derive_seed("rejection", 0))[0].outputs
    list(scheme.further_checks(Kem(running), pk, sk, Random(0)))
    with pytest.raises(CheckError, match="rejection secret: field ss differs first at byte 31"):
        list(scheme.further_checks(Faulty(running), pk, sk, Random(0)))
