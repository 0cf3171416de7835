"""A failure of randombytes, at any draw, gives an error and zeros. `m4kem test` checks the KEMs' first draws too."""

import pytest
from support import IMPLS

from common.ntrugen.families import SETS
from m4kem.calls import In, InOut
from m4kem.firmware.catalogue import scheme_sets
from m4kem.kinds.kem.operations import Kem, Sizes

NO_RANDOMNESS = -2
every_impl = pytest.mark.parametrize("impl", IMPLS)


def filled(size):
    return InOut(b"\xa5" * size)


def check_every_draw(running, function, *arguments, error=NO_RANDOMNESS, random=b""):
    """Returns the number of draws."""
    running.seed(bytes(48))
    good = running.call(function, *arguments, random=random)
    assert good.value >= 0
    for draw in range(good.random_calls):
        running.seed(bytes(48))
        call = running.call(function, *arguments, random=random, failing_draw=draw)
        assert (call.value, call.random_calls) == (error, draw + 1), (function, draw)
        assert not any(b"".join(call.outputs)), (function, draw)
    return good.random_calls


@every_impl
@pytest.mark.parametrize("name", ["bat-128-256", "lac-128", "ml-kem-512", "ntruplus-768", "ntruplus-r1-576", "timer"])
def test_a_kem(target, name, impl):
    running, sizes = target(name, impl), Sizes(*scheme_sets()[name].sizes)
    pk, _ = Kem(running).keygen().outputs
    assert check_every_draw(running, "crypto_kem_keypair", filled(sizes.pk), filled(sizes.sk))
    assert check_every_draw(running, "crypto_kem_enc", filled(sizes.ct), filled(sizes.ss), In(pk))


@every_impl
def test_the_draws_after_discarded_candidates(target, impl):
    """The seeds are those of tests/schemes/ntruplus/test_ntruplus_retry.py."""
    seeds = b"".join(number.to_bytes(32, "little") for number in (8101, 0, 51446, 1))
    sizes = Sizes(*scheme_sets()["ntruplus-768"].sizes)
    keys = filled(sizes.pk), filled(sizes.sk)
    assert check_every_draw(target("ntruplus-768", impl), "crypto_kem_keypair", *keys, random=seeds) == 4


@every_impl
def test_lacs_protocols(target, impl):
    lac, sizes = target("lac-128", impl), Sizes(*scheme_sets()["lac-128"].sizes)
    pk, sk = map(In, Kem(lac).keygen().outputs)
    offer, key = sizes.pk + sizes.ct, filled(sizes.ss)
    assert check_every_draw(lac, "lac_cpa_encrypt", filled(sizes.ct - 4 * 27), In(b"hello"), 5, pk) == 1
    assert check_every_draw(lac, "lac_ke_respond", filled(sizes.ct), key, pk) == 2
    assert check_every_draw(lac, "lac_ake_start", filled(offer), filled(sizes.sk + sizes.ss), pk, sk) == 2
    assert check_every_draw(lac, "lac_ake_respond", filled(2 * sizes.ct), key, In(bytes(offer)), pk, sk) == 3


@every_impl
@pytest.mark.parametrize("name", ["bat-128-256", "falcon-256", "hawk-256"])
def test_key_pair_generation(target, name, impl):
    running, n = target("ntrugen", impl), SETS[name].n
    chosen = running.image.symbol(SETS[name].symbol("ntrugen")).address
    assert check_every_draw(running, "ntrugen_keypair", chosen, filled(n), filled(n), filled(20 * n), error=-1) == 1
