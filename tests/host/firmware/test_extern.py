"""Folders in the styles that people have."""

import re
import shutil

import pytest
from support import bench, m4kem, toy

SHAKE = '#include "fips202.h"'


def test_a_pqclean_folder_with_prefixed_names(tmp_path):
    (tmp_path / "crypto_kem" / "toy512").mkdir(parents=True)
    folder = toy(tmp_path, "crypto_kem/toy512/clean")
    for path in folder.iterdir():
        path.write_text(re.sub(r"\b(crypto_kem_|CRYPTO_)", r"PQCLEAN_TOY512_CLEAN_\1", path.read_text()))
    row = bench(tmp_path, "--extern", folder)["keygen"]
    assert (row["scheme"], row["impl"], row["buffer_bytes"]) == ("toy512", "clean", 96)


def test_any_file_name_will_do_and_stays_text(tmp_path):
    name = "=[bold] $(x), 'y' #1"
    folder = toy(tmp_path, name)
    (folder / "kem.c").rename(folder / "my kem; 100%.c")
    output = m4kem("bench", "--extern", folder, "--csv", tmp_path / "r.csv")
    assert re.search(re.escape(name) + " +extern +keygen", output)
    assert f'\n"\'{name}",extern,' in (tmp_path / "r.csv").read_text()


def test_its_own_main_and_generator_are_left_out(tmp_path):
    folder = toy(tmp_path)
    (folder / "driver.c").write_text("#include <openssl/none.h>\nint\nmain(void)\n{ return 0; }\n")
    (folder / "rng.c").write_text("int randombytes(unsigned char *x, unsigned long long n) { return -1; }\n")
    with (folder / "kem.c").open("a") as file:
        file.write("#ifdef SELF_TEST\nint main(void) { return 0; }\n#endif\n")
    output = m4kem("test", "--extern", folder)
    assert "driver.c is left out" in output
    assert "rng.c is left out" in output


@pytest.mark.parametrize("returns", ["int", "void"])
@pytest.mark.parametrize("length", ["size_t", "unsigned long long"])
def test_randombytes_as_nists_packages_declare_it(tmp_path, returns, length):
    folder = toy(tmp_path)
    (folder / "randombytes.h").write_text(f"{returns} randombytes(unsigned char *x,\n {length} xlen);\n")
    assert " ok " in m4kem("test", "--extern", folder)


def test_outside_code_that_ignores_a_failing_generator_gets_a_note(tmp_path):
    folder = toy(tmp_path)
    source = folder / "kem.c"
    checked = "if (randombytes(sk, N)) return memset(pk, 0, N), memset(sk, 0, 2 * N), -1;"
    source.write_text(source.read_text().replace("randombytes(sk, N);", checked))
    output = m4kem("test", "--extern", folder)
    assert "encaps returns 0 when randombytes fails" in output
    assert "keygen" not in output


def test_extern_add_brings_sources_and_headers(tmp_path):
    folder = toy(tmp_path, GLOBALS='#include "seven.h"', AFTER_KEYGEN="return seven() - 7;")
    (tmp_path / "include").mkdir()
    (tmp_path / "include/seven.h").write_text("int seven(void);\n")
    source = tmp_path / "seven.s"
    source.write_text(".syntax unified\n.thumb\n.global seven\n.thumb_func\nseven: movs r0, #7\nbx lr\n")
    assert "seven.h" in m4kem("test", "--extern", folder, status=1)
    assert " ok " in m4kem("test", "--extern", folder, "--extern-add", tmp_path / "include", "--extern-add", source)


def test_the_suites_hashes_serve_unless_the_folder_has_its_own(tmp_path):
    folder = toy(tmp_path, GLOBALS=SHAKE, AFTER_DECAPS="shake256(tag, N, m, N);")
    assert bench(tmp_path, "--extern", folder)["decaps"]["hash_percent"] > 80
    (folder / "fips202.h").write_text("void shake256(void *out, int, const void *in, int);\n")
    (folder / "fips202.c").write_text("void shake256(void *out, int a, const void *in, int b) {}\n")
    assert bench(tmp_path, "--extern", folder)["decaps"]["cycles_max"] < 3000


def _tree(root, kind):
    """A checkout whose shake256 does nothing, in the files where each project has it."""
    common = root / ("mupq/common" if kind == "pqm4" else "common")
    common.mkdir(parents=True)
    (common / "fips202.h").write_text("void shake256(void *out, int, const void *in, int);\n")
    (common / "fips202.c").write_text(
        "void permute(void);\nvoid shake256(void *o, int a, void *i, int b) { permute(); }"
    )
    (common / "keccakf1600.c").write_text("void permute(void) {}\n")
    if kind == "pqm4":
        (root / "common").mkdir()
        kernel = (
            ".syntax unified\n.thumb\n.global permute\n.thumb_func\npermute: .rept 2000\nadds r0, #1\n.endr\nbx lr\n"
        )
        (root / "common/keccakf1600.S").write_text(kernel)
    place = "mupq/pqclean/crypto_kem/toy/clean" if kind == "pqm4" else "crypto_kem/toy/clean"
    return toy(root, place, GLOBALS=SHAKE, AFTER_DECAPS="shake256(tag, N, m, N);")


@pytest.mark.parametrize(("kind", "cycles"), [("pqm4", range(2000, 4000)), ("mupq", range(2000))])
def test_a_folder_in_a_checkout_gets_its_hashes(tmp_path, kind, cycles):
    folder = _tree(tmp_path / "checkout", kind)
    theirs = bench(tmp_path, "--extern", folder)["decaps"]
    ours = bench(tmp_path, "--extern", folder, "--hashes", "m4kem")["decaps"]
    assert (theirs["hashes"], ours["hashes"]) == ("tree", "m4kem")
    assert theirs["cycles_max"] in cycles
    assert ours["cycles_min"] > 9000


def test_hashes_that_are_not_there_are_refused(tmp_path):
    assert "lies in no checkout" in m4kem("bench", "--extern", toy(tmp_path), "--hashes", "tree", status=2)
    folder = _tree(tmp_path / "pqm4", "pqm4")
    shutil.rmtree(tmp_path / "pqm4/mupq/common")
    assert "git submodule update" in m4kem("bench", "--extern", folder, status=2)


@pytest.mark.parametrize("options", [(), ("--lto",)])
def test_an_added_file_is_used_or_refused(tmp_path, options):
    _tree(tmp_path / "pqm4", "pqm4")
    folder = toy(tmp_path, GLOBALS=SHAKE, AFTER_DECAPS="shake256(tag, N, m, N);")
    kernel, common = tmp_path / "pqm4/common/keccakf1600.S", tmp_path / "pqm4/mupq/common"
    run = ["--extern", folder, *options, "--extern-add"]
    assert f"{kernel}: nothing calls it" in m4kem("bench", *run, kernel, status=2)
    assert "fips202.h replaces m4kem's header" in m4kem("bench", *run, common, status=1)
    row = bench(tmp_path, *run, kernel, "--extern-add", common / "fips202.c")["decaps"]
    assert (row["hashes"], row["cycles_max"] in range(2000, 4000)) == ("own", True)


def test_a_static_randombytes_is_the_sources_own(tmp_path):
    own = "static int randombytes(uint8_t *out, size_t n) { memset(out, 7, n); return 0; }"
    folder = toy(tmp_path, GLOBALS=own)
    (folder / "randombytes.h").write_text("")
    assert bench(tmp_path, "--extern", folder)["keygen"]["cycles_min"] > 100


def test_a_folder_without_api_h_is_refused(tmp_path):
    (toy(tmp_path) / "api.h").unlink()
    assert "there is no api.h in the folder, or in any below it" in m4kem("bench", "--extern", tmp_path, status=2)
