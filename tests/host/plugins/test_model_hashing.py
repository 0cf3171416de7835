"""What is counted, and what is counted as hashing."""

import pytest
import snippets
from support import bench, checkout, toy

from m4kem.build import Config, build_image
from m4kem.calls import In, Out
from m4kem.firmware.image import Symbol
from m4kem.model import classify, cycle_plugin, role_by_name
from m4kem.target import emulate

FUNCTIONS = {
    "my_wipe": "nop; nop; .size my_wipe, 6",
    "sha256_block": "push {r4, lr}; bl my_wipe; ldr r2, [r0, #1]; pop {r4, lr}; .size sha256_block, 16",
    "hashes_then_wipes": "push.w {r4, lr}; bl sha256_block; bl my_wipe; ldr r2, [r0, #1]; pop {r4, lr}",
    "draws_little": "push {r4, lr}; movs r1, #1; bl randombytes; pop {r4, lr}",
    "draws_much": "push {r4, lr}; movs r1, #255; bl randombytes; pop {r4, lr}",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with snippets.runner(snippets.build(tmp_path_factory.mktemp("hashing"), FUNCTIONS)) as run:
        yield run


def test_a_helper_is_charged_to_its_caller(run):
    alone, wrapped = run("sha256_block"), run("hashes_then_wipes")
    assert run("my_wipe")["hash_cycles"] == 0
    assert alone["hash_cycles"] == alone["cycles"] == wrapped["hash_cycles"] < wrapped["cycles"]


def test_randombytes_is_not_counted(run):
    assert run("draws_little") == run("draws_much")
    assert run("draws_much")["instructions"] == 5


@pytest.mark.parametrize("impl", ["ref", "m4"])
def test_all_of_a_shake_call_is_hashing(impl):
    snippets.require_plugins()
    image = build_image(Config(), "sha3", impl)
    with emulate(image, [cycle_plugin(image)]) as target:
        call = target.call("sponge_hash", Out(301, offset=1), 301, In(bytes(203), offset=3), 203, 136, 0x1F)
    assert call.hash_cycles == call.cycles > 0


@pytest.mark.parametrize(
    ("source", "function", "kind"),
    [
        ("/tmp/a b/12-sha2.c.o", "f", "hash"),
        ("/tmp/x/3-symmetric.c.o", "PQCLEAN_MLKEM512_CLEAN_kyber_shake256_prf", "hash"),
        ("/tmp/x/3-hash.c.o", "KeccakF1600_StatePermute", "hash"),
        ("/tmp/sha3/3-poly.c.o", "poly_ntt", None),
        ("/tmp/x/3-matrix_aes.c.o", "PQCLEAN_FRODOKEM640AES_CLEAN_mul_add_as_plus_e", None),
        ("/usr/lib/libc.a(lib_a-memset.o)", "memset", "helper"),
        ("/tmp/x/3-kem.c.o", "ct_wipe", "helper"),
    ],
)
def test_outside_code_is_classified_by_its_object_or_its_name(source, function, kind):
    symbol = Symbol(function, 0x100, 0x20, True, True, False)
    hashes, helpers = classify([((0x100, 0x120), role_by_name(source))], [symbol], outside=True)
    assert hashes == ([(0x100, 0x120)] if kind == "hash" else [])
    assert helpers == ([(0x100, 0x120)] if kind == "helper" else [])


def test_our_own_code_is_classified_by_its_declared_role(tmp_path):
    """Neither a hash's name nor its place counts."""
    root, env = checkout(tmp_path / "copy")
    source = "void keccak_like(volatile int *x) { for (int i = 0; i < 999; i++) ++*x; }"
    folder = toy(root / "schemes", "demo", GLOBALS="void keccak_like(int *);", AFTER_DECAPS="keccak_like(&(int){0});")
    declared = {"sets": "demo", "bytes": "32 64 64 32", "uses": "mix", "sources": "schemes/demo/kem.c"}
    (folder / "scheme.mk").write_text("".join(f"demo.{key} := {value}\n" for key, value in declared.items()))
    (root / "common/mix").mkdir()
    (root / "common/mix/sha3.c").write_text(source)
    shares = []
    for role in ("", "hash"):
        (root / "common/mix/library.mk").write_text(f"mix.sources := common/mix/sha3.c\nmix.role := {role}\n")
        shares.append(bench(tmp_path, "demo", "--impl", "ref", env=env)["decaps"]["hash_percent"])
    assert shares[0] is None
    assert shares[1] > 70
