"""CPA, KE and AKE, and the commands that reach them."""

import hashlib

import lac_model as model
import pytest
from support import bench, m4kem

from m4kem.calls import In, Out
from m4kem.kinds.kem.operations import Kem
from schemes.lac.host import Session


def sha256(*parts):
    return hashlib.sha256(b"".join(parts)).digest()


def test_cpa_at_every_length(target, p, rng):
    lac = target(p.name, "m4")
    pk, sk = Kem(lac).keygen(rng.randbytes(32)).outputs
    for length in range(33):
        message, coins = rng.randbytes(length), rng.randbytes(32)
        c = model.encrypt(p, pk, message, coins)
        call = lac.call("lac_cpa_encrypt", Out(len(c), 1), In(message, 2), length, In(pk, 3), random=coins)
        assert (call.value, call.outputs[0]) == (len(c), c)
        call = lac.call("lac_cpa_decrypt", Out(length, 3), In(c, 2), len(c), In(sk, 1))
        assert (call.value, call.outputs[0]) == (length, message)


def test_bytes_above_250_in_a_public_key_count_mod_251(lac, p, rng):
    pk, m = rng.randbytes(32) + bytes(rng.choices(range(249, 256), k=p.n)), rng.randbytes(32)
    ct = model.encrypt(p, pk, m, sha256(m))
    assert list(Kem(lac).encaps(pk, m).outputs) == [ct, sha256(m, ct)]


def test_a_changed_ciphertext_gives_the_rejection_key(lac, p, rng):
    kem = Kem(lac)
    pk, sk = kem.keygen(rng.randbytes(32)).outputs
    ct, _ = kem.encaps(pk, rng.randbytes(32)).outputs
    same_residue = next((at, ct[at] + model.Q) for at in range(p.n) if ct[at] < 5)
    for at, byte in [same_residue, *((at, ct[at] ^ 1) for at in (0, p.n - 1, p.n, len(ct) - 1))]:
        changed = ct[:at] + bytes([byte]) + ct[at + 1 :]
        assert kem.decaps(changed, sk).outputs[0] == sha256(sha256(sk[: p.n]), changed)


def test_the_exchanges_follow_their_definitions(lac, p, rng):
    def draws(count):
        lac.seed(seed)
        return [lac.call("randombytes", Out(32), 32).outputs[0] for _ in range(count)]

    def seeded_encapsulation(z, peer_pk, own_sk):
        m = model.stream(sha256(z, own_sk), 32)
        ct = model.encrypt(p, peer_pk, m, sha256(m))
        return ct, sha256(m, ct)

    seed, session = rng.randbytes(48), Session(Kem(lac), offset=1)
    lac.seed(seed)
    ke = session.ke()
    _, m, coins = draws(3)
    assert (ke["c"], ke["k"]) == (model.encrypt(p, ke["pk"], m, coins), sha256(ke["pk"][: p.n], m))

    lac.seed(seed)
    ake = session.ake()
    _, _, _, z_alice, z_bob, k3, coins = draws(7)
    c_a, k1 = seeded_encapsulation(z_alice, ake["pk_b"], ake["sk_a"])
    c_first, k2 = seeded_encapsulation(z_bob, ake["pk_a"], ake["sk_b"])
    c_second = model.encrypt(p, ake["pk"], k3, coins)
    assert (ake["c_a"], ake["k1"], ake["c_b"]) == (c_a, k1, c_first + c_second)
    assert ake["k"] == sha256(ake["pk_a"], ake["pk_b"], ake["pk"], c_second, k1, k2, k3)


def test_the_portable_code_under_the_sanitizers(target, p, rng):
    session = Session(Kem(target(p.name, "ref", platform="host")), offset=1)
    for length in range(33):
        assert session.cpa(rng.randbytes(length))["clen"] == p.n + 4 * p.copies * (length + p.parity_bytes)
    assert session.ke()["k"] != session.ake()["k"]


def test_bench_adds_a_row_for_each_step(tmp_path):
    rows = bench(tmp_path, "lac-128", "--impl", "m4", "--protocols")
    steps = {"cpa": "keygen encrypt decrypt", "ke": "start respond finish", "ake": "start respond finish"}
    expected = [f"{protocol}_{step}" for protocol, names in steps.items() for step in names.split()]
    assert sorted(rows) == sorted(["keygen", "encaps", "decaps", *expected])
    assert rows["ake_respond"]["buffer_bytes"] == 2 * 712 + 32 + (544 + 712) + 544 + 1056


@pytest.fixture(scope="module")
def records(target):
    """One good record of each kind for lac-128, from the portable code."""
    lac, seed, made = target("lac-128", "ref"), bytes(range(48)), {}
    for kind, arguments, inputs in (("cpa", [b"abc"], {"mlen": 3, "msg": b"abc"}), ("ke", [], {}), ("ake", [], {})):
        lac.seed(seed)
        made[kind] = {"count": 0, "seed": seed, **inputs, **getattr(Session(Kem(lac)), kind)(*arguments)}
    return made


def run_record(folder, record, status):
    path = folder / "record.rsp"
    path.write_text("".join(f"{k} = {v.hex() if isinstance(v, bytes) else v}\n" for k, v in record.items()))
    return m4kem("kat", "lac-128", "--impl", "m4", "--rsp", path, status=status)


@pytest.mark.parametrize(("kind", "field"), [("cpa", "c"), ("ke", "k"), ("ake", "c_b")])
def test_kat_compares_each_kind_of_record(tmp_path, records, kind, field):
    record = records[kind]
    run_record(tmp_path, record, status=0)
    wrong = record[field][:-1] + bytes([record[field][-1] ^ 1])
    assert f"{field} " in run_record(tmp_path, record | {field: wrong}, status=1)


@pytest.mark.parametrize(
    ("change", "message"), [({"mlen": 4}, "msg has 3 bytes"), ({"mlen": 33, "msg": bytes(33)}, "at most 32")]
)
def test_kat_refuses_a_bad_message_length(tmp_path, records, change, message):
    assert message in run_record(tmp_path, records["cpa"] | change, status=2)
