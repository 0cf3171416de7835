"""What an operation leaves on the stack and in registers must not depend on its secrets."""

import contextlib
import shlex
from dataclasses import replace

import pytest
from support import IMPLS, ROOT, each_impl, sampled

from common.ntrugen.families import SETS
from m4kem.build import Config, build_image
from m4kem.calls import InOut, Out
from m4kem.firmware.catalogue import scheme_sets
from m4kem.firmware.image import Image
from m4kem.firmware.toolchain import run_tool
from m4kem.kinds.kem.operations import Kem
from m4kem.kinds.kem.scheme import scheme_of
from m4kem.kinds.keypair.generator import Generator
from m4kem.kinds.seeds import derive_seed
from m4kem.kinds.sign import Signer
from m4kem.target import emulate
from schemes.bat.host import Bat, expand_key
from schemes.mlkem.host import MlKem, enc_derand, keypair_derand

REGISTER_BYTES = 88
every_build = pytest.mark.parametrize(("impl", "opt"), [(impl, opt) for impl in IMPLS for opt in ("speed", "size")])


class Spy:
    """Stands in for a Target, and keeps the registers and the stack that each call leaves."""

    def __init__(self, target):
        self.target, self.image, self.seed = target, target.image, target.seed
        self.depth, self.stacks = 4096, []

    def call(self, function, *arguments, **options):
        entry = self.image.symbol(function).address | self.image.thumb_bit
        call = self.target.call("state_after", Out(self.depth), self.depth // 4, entry, *arguments, **options)
        assert call.stack_bytes < self.depth - REGISTER_BYTES
        self.stacks.append((function, call.outputs[0]))
        return replace(call, outputs=call.outputs[1:])

    def take(self):
        taken, self.stacks = self.stacks, []
        return taken


@contextlib.contextmanager
def spy_on(folder, program, impl, opt, *link_flags):
    """Links the very objects that are benchmarked once more, with spy.c."""
    built = build_image(Config(opt=opt), program, impl)
    chain, chosen = built.toolchain, scheme_sets().get(program)
    api = [chain.folder / program / f"common/harness/{chosen.kind}_api.c.o"] if chosen else []
    spy, image = folder / "spy.o", Image(folder / "spied.elf", chain)
    run_tool([*chain.cc, *shlex.split(chain.flags), "-c", ROOT / "tests/common/wipe/spy.c", "-o", spy])
    files = [*built.objects, spy, *api, *chain.harness[:-1], *chain.libraries]
    run_tool([*chain.link, "-Wl,--gc-keep-exported", *link_flags, *files, "-o", image.elf])
    with emulate(image) as target:
        yield Spy(target)


def leaks(first, second):
    found = []
    for (function, one), (_, other) in zip(first, second, strict=True):
        if one[:REGISTER_BYTES] != other[:REGISTER_BYTES]:
            found.append(f"{function} leaves secrets in registers")
        if depths := [len(one) - at for at in range(REGISTER_BYTES, len(one)) if one[at] != other[at]]:
            found.append(f"{function} leaves secrets from {min(depths)} to {max(depths)} bytes deep")
    return found


def leaks_of_set(spy, name):
    """Two runs with other keys and messages. One decapsulates a valid ciphertext, and the other an invalid one."""
    plain, kem, scheme = Kem(spy.target), Kem(spy), scheme_of(scheme_sets()[name])
    trip = plain.round_trip(derive_seed("wipe", 0))
    spy.depth = max(call.stack_bytes for call in trip) // 4 * 4 + 1024
    other_pk = trip[0].outputs[0]
    runs = []
    for run in (0, 1):
        spy.seed(derive_seed("wipe", 1 + run))
        pk, sk = kem.keygen().outputs
        ct, ss = plain.encaps(pk).outputs
        assert kem.encaps(pk).value == 0
        given = plain.encaps(other_pk).outputs[0] if run else ct
        assert (kem.decaps(given, sk).outputs[0] != ss) == run
        list(scheme.protocol_steps(kem))
        if isinstance(scheme, Bat):
            assert expand_key(kem, scheme.params.shorten(sk)).value == 0
        if isinstance(scheme, MlKem):
            assert keypair_derand(kem, ss + sk[:32]).value == enc_derand(kem, pk, ss).value == 0
        runs.append(spy.take())
    return leaks(*runs)


def leaks_of_signature(spy, _):
    plain, signer = Signer(spy.target), Signer(spy)
    spy.depth = max(call.stack_bytes for call in plain.round_trip(derive_seed("wipe", 0))) // 4 * 4 + 1024
    runs = []
    for run in (1, 2):
        signer.round_trip(derive_seed("wipe", run))
        runs.append(spy.take())
    return leaks(*runs)


@pytest.mark.parametrize(
    ("name", "impl", "opt"),
    [(*pair, "speed") for pair in each_impl(scheme_sets())]
    + [(*pair, "size") for pair in each_impl(sampled(current_only=True))],
)
def test_a_set_leaves_no_secret(tmp_path, name, impl, opt):
    find = {"kem": leaks_of_set, "sign": leaks_of_signature}[scheme_sets()[name].kind]
    with spy_on(tmp_path, name, impl, opt) as spy:
        assert find(spy, name) == []


@every_build
def test_key_pair_generation_leaves_no_secret(tmp_path, impl, opt):
    with spy_on(tmp_path, "ntrugen", impl, opt) as spy:
        for name, ntru_set in SETS.items():
            generator, runs = Generator(spy, ntru_set), []
            for run in (0, 1):
                generator.complete(generator.keypair(derive_seed("wipe", run)).key)
                runs.append(spy.take())
            assert leaks(*runs) == [], name


@pytest.mark.parametrize("impl", IMPLS)
def test_without_the_wipe_secrets_show(tmp_path, impl):
    with spy_on(tmp_path, "bat-128-256", impl, "speed", "-Wl,--wrap=wipe_return") as spy:
        found = leaks_of_set(spy, "bat-128-256")
    assert any("crypto_kem_keypair leaves secrets from" in leak for leak in found)
    assert any("leaves secrets in registers" in leak for leak in found)


@pytest.mark.parametrize(("impl", "platform"), [("ref", "qemu"), ("m4", "qemu"), ("ref", "host")])
@pytest.mark.parametrize("size", [0, 4, 124, 128, 132, 256, 380])
def test_wipe_words_zeroes_its_area_and_no_more(target, impl, platform, size):
    call = target("wipe", impl, platform).call("wipe_words", InOut(b"\xff" * (size + 8), offset=4), size)
    assert call.outputs == [bytes(size) + b"\xff" * 8]
