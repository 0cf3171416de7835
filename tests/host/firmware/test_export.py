import os
import subprocess

import pytest
from support import ROOT, bench, m4kem, sampled

from m4kem.build import Config
from m4kem.firmware.catalogue import scheme_sets
from m4kem.firmware.toolchain import toolchain

FLAGS = ["-Os", "-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16", "-Wall", "-Werror"]
SCHEMES = {s.owner: [name for name, t in scheme_sets().items() if t.owner == s.owner] for s in scheme_sets().values()}
CHOSEN = [(name, "m4") for name in sampled()] + [("timer", "ref"), ("timer", "small"), ("ml-dsa-44", "ref")]
CALLS = {
    "kem": ["kem_keypair(b, b)", "kem_enc(b, b, b)", "kem_dec(b, b, b)"],
    "sign": ["sign_keypair(b, b)", "sign(b, &n, b, 1, b)", "sign_verify_ctx(b, 1, b, 1, b, 1, b)"],
}


def test_many_exports_link_into_one_firmware(tmp_path):
    program, sources = "#include <stddef.h>\n#include <stdint.h>\n", []
    calls = ""
    for name, impl in CHOSEN:
        prefix = f"{name}_{impl}".replace("-", "_")
        m4kem("export", name, tmp_path / prefix, "--impl", impl)
        sources += [path for path in (tmp_path / prefix).iterdir() if path.suffix in (".c", ".S")]
        program += f'#include "{prefix}/{prefix}.h"\n'
        calls += "".join(f"{prefix}_crypto_{call};" for call in CALLS[scheme_sets()[name].kind])
    program += "int randombytes(uint8_t *out, size_t n) { return 0; }\n"
    (tmp_path / "main.c").write_text(f"{program}static uint8_t b[9000];\nsize_t n;\nint main(void) {{ {calls} }}\n")
    chain = toolchain(Config())
    subprocess.run([*chain.cc, *FLAGS, "-O0", "-c", "main.c", *sources], cwd=tmp_path, check=True)
    objects = list(tmp_path.glob("*.o"))
    assert len(objects) == len(sources) + 1
    layout = ["-Wl,--entry=main,--defsym=BOOT_ADDRESS=0", f"-T{ROOT / 'tests/common/wipe/firmware/memory.ld'}"]
    link = [*chain.bare_link, *layout, *objects, "-o", tmp_path / "firmware.elf"]
    subprocess.run(link, cwd=tmp_path, check=True)


@pytest.mark.parametrize("name", [names[0] for names in SCHEMES.values()])
def test_an_export_gives_the_known_answers(tmp_path, name):
    m4kem("export", name, tmp_path / "a b")
    assert f"match the pinned SHA-256 of {name} " in m4kem("kat", "--extern", tmp_path / "a b")


def test_an_export_measures_as_its_set_does(tmp_path):
    m4kem("export", "lac-128", tmp_path / "kem")
    ours, exported = (
        bench(tmp_path, *what)["decaps"] for what in (["lac-128", "--impl=m4"], ["--extern", tmp_path / "kem"])
    )
    assert exported["ram_bytes"] == ours["ram_bytes"]
    assert exported["hash_percent"] == pytest.approx(ours["hash_percent"], abs=0.5)


def test_an_export_is_as_fast_under_pqm4s_ffreestanding(tmp_path, monkeypatch):
    m4kem("export", "smaugt-128", tmp_path / "kem")
    hosted = bench(tmp_path, "--extern", tmp_path / "kem")["keygen"]
    monkeypatch.setenv("EXTRA_CFLAGS", "-ffreestanding")
    freestanding = bench(tmp_path, "--extern", tmp_path / "kem")["keygen"]
    assert "-ffreestanding" in freestanding["flags"]
    assert freestanding["cycles_min"] == pytest.approx(hosted["cycles_min"], rel=0.01)


def test_a_ref_export_links_as_in_pqm4s_host_build(tmp_path):
    """There randombytes.h renames the function, and PQM4 is not defined."""
    m4kem("export", "smaugt-128", tmp_path / "kem", "--impl", "ref")
    (tmp_path / "randombytes.h").write_text("#define randombytes PQCLEAN_randombytes\n")
    (tmp_path / "main.c").write_text(
        '#include <string.h>\n#include "api.h"\n'
        "int PQCLEAN_randombytes(uint8_t *out, size_t n) { memset(out, 1, n); return 0; }\n"
        "static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];\n"
        "int main(void) { return crypto_kem_keypair(pk, sk); }\n"
    )
    compiler = [os.environ.get("HOST_CC", "cc"), "-DMUPQ_NAMESPACE=", "-I.", "-Ikem"]
    subprocess.run([*compiler, "main.c", *tmp_path.glob("kem/*.c"), "-o", "host"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "host"], check=False).returncode == 0


def test_an_export_keeps_its_constant_time_markers(tmp_path):
    m4kem("export", "lac-128", tmp_path)
    report = m4kem("ct", "--extern", tmp_path)
    assert "exempt address in lac_128_m4_place_positions" in report
    assert "the seed of a is part of the public key" in report


def test_an_export_passes_the_authors_file(tmp_path, vectors):
    m4kem("export", "timer", tmp_path)
    assert "12 records match" in m4kem("kat", "--extern", tmp_path, "--rsp", vectors / "timer/decaps.rsp")


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / ".mine").write_text("mine")
    assert "not an empty folder" in m4kem("export", "ntruplus-768", tmp_path, status=2)
    assert "not an empty folder" in m4kem("export", "ntruplus-768", tmp_path / ".mine", status=2)
    assert "several sets" in m4kem("export", "ntruplus", tmp_path / "new", status=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
