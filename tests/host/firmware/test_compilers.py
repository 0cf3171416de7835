"""GCC and Clang, with and without LTO."""

import hashlib
import re
import subprocess

import pytest
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from support import ROOT, bench, m4kem, sampled, toy

from m4kem.build import Config, build_image, build_images
from m4kem.calls import In, Out
from m4kem.errors import BuildError
from m4kem.firmware.toolchain import make_goals, run_tool, toolchain
from m4kem.target import emulate

CLANG = Config(variables=("CC_FAMILY=clang",))
CHOICES = ["--cc clang", "--lto", "--cc clang --lto"]


def loaded_sections(path):
    with (ROOT / path).open("rb") as file:
        sections = ELFFile(file).iter_sections()
        return {s.name: s.data() for s in sections if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s["sh_size"]}


def test_clang_assembles_every_kernel_to_the_same_bytes():
    images = build_images(Config(), [(name, "m4") for name in (*sampled(current_too=True), "ntrugen", "pqm4")])
    by_gcc = sorted({name for image in images for name in image.objects if name.endswith(".S.o")})
    by_clang = [name.replace(str(toolchain(Config()).folder), str(toolchain(CLANG).folder)) for name in by_gcc]
    assert len(by_gcc) > 39
    make_goals(CLANG, by_clang)
    for first, second in zip(by_gcc, by_clang, strict=True):
        expected, found = loaded_sections(first), loaded_sections(second)
        assert expected.keys() == found.keys(), second
        for name, data in found.items():
            # Only GNU as pads a section's end to its alignment.
            assert expected[name] in (data, data + b"\0\xbf", data + b"\0\0"), f"{second} {name}"


def test_clang_keeps_small_small(tmp_path):
    assert bench(tmp_path, "ml-dsa-44", "--impl", "small", "--cc", "clang")["sign"]["flash_bytes"] <= 20 * 1024


def test_clang_links_small_assembly_first():
    """As in a library's image, where GNU ld takes the FPU's attributes from it."""
    assert " ok " in m4kem("ct", "blake2", "--impl", "small", "--cc", "clang", "--no-valgrind")


@pytest.mark.parametrize("opt", ["speed", "size"])
@pytest.mark.parametrize("program", ["bat-257-512", "lac-128", "ntruplus-864", "timer"])
def test_clang_adds_no_division(program, opt):
    image = build_image(Config(opt=opt, variables=CLANG.variables), program, "ref")
    command = ["arm-none-eabi-objdump", "--disassemble", "--reloc", *image.objects]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "<crypto_kem_dec>:" in listing
    assert not re.findall(r".*(?:\t[su]div|__aeabi_u?[il]div).*", listing)


@pytest.mark.parametrize(("program", "opt"), [("ntruplus-r1-576", "speed"), ("ntrugen", "size")])
def test_clang_adds_no_secret_branch(program, opt):
    assert "traces agree" in m4kem("ct", program, "--impl", "m4", "--cc", "clang", "-o", opt, "--no-valgrind")


@pytest.mark.parametrize("choice", CHOICES)
def test_a_set_gives_its_known_answers_and_its_figures(tmp_path, choice):
    arguments = "timer", "--impl", "m4", *choice.split()
    assert "100 records match" in m4kem("kat", *arguments)
    row, usual = bench(tmp_path, *arguments)["decaps"], bench(tmp_path, *arguments[:3])["decaps"]
    assert ("clang" in row["compiler"], "-flto" in row["flags"]) == ("clang" in choice, "--lto" in choice)
    assert row["hash_percent"] == (None if "--lto" in choice else pytest.approx(usual["hash_percent"], abs=5))
    assert 0.8 < row["flash_bytes"] / usual["flash_bytes"] < 1.6


def test_lto_in_the_flags_is_the_same_as_the_option(tmp_path):
    arguments = "timer", "--impl", "m4"
    assert bench(tmp_path, *arguments, env={"EXTRA_CFLAGS": "-flto"}) == bench(tmp_path, *arguments, "--lto")


@pytest.mark.parametrize("family", ["gcc", "clang"])
def test_lto_works_across_files_and_keeps_every_function(family):
    plain = build_image(Config(variables=(f"CC_FAMILY={family}",)), "sha3", "ref")
    image = build_image(Config(variables=(f"CC_FAMILY={family}", "LTO=1")), "sha3", "ref")
    assert len(image.objects) == 1 < len(plain.objects)
    assert {s.name for s in plain.all_symbols if s.is_global and s.is_function} <= set(image.symbols)
    with emulate(image) as target:
        call = target.call("sponge_hash", Out(32), 32, In(b"abc"), 3, 136, 0x1F)
    assert call.outputs[0] == hashlib.shake_256(b"abc").digest(32)


@pytest.mark.parametrize("choice", ["", *CHOICES])
def test_outside_code_may_use_the_c_library_and_the_hashes(tmp_path, choice):
    headers = "".join(f"#include <{name}.h>\n" for name in ("assert", "errno", "stdio", "fips202"))
    code = 'errno = 0; strtoul("99999999999", NULL, 10); assert(errno == ERANGE); sha3_256(ss, ss, N);'
    folder = toy(tmp_path, GLOBALS=headers, AFTER_ENCAPS=code, AFTER_DECAPS=code)
    row = bench(tmp_path, "--extern", folder, *choice.split())["decaps"]
    assert row["flash_bytes"] > 10_000
    assert (row["hash_percent"] is None) == ("--lto" in choice or row["cycles_min"] is None)


@pytest.mark.parametrize("choice", CHOICES)
def test_ct_places_a_leak_in_its_source(tmp_path, choice):
    folder = toy(tmp_path, BEFORE_COMPARISON="if (memcmp(tag, ct + N, N)) return 0;")
    assert "kem.c:" in m4kem("ct", "--extern", folder, "--no-valgrind", *choice.split(), status=1)


@pytest.mark.parametrize("board", ["stm32f4", "nucleo-l4r5zi"])
def test_the_boards_build_with_clang_and_lto(board):
    image = build_image(Config(board, variables=("CC_FAMILY=clang", "LTO=1")), "sha3", "m4")
    assert image.symbol("sponge_hash").address >> 24 == 0x08


def test_a_missing_clang_names_its_package():
    assert "apt install clang" in m4kem("bench", "timer", "--cc", "clang", status=2, env={"CLANG": "no-such-clang"})


@pytest.mark.parametrize("family", ["gcc", "clang"])
def test_another_float_abi_replaces_ours(tmp_path, family):
    rows = bench(tmp_path, "--extern", toy(tmp_path), "--cc", family, env={"EXTRA_CFLAGS": "-mfloat-abi=softfp"})
    assert "-mfloat-abi=hard" not in rows["decaps"]["flags"]


def test_a_failed_link_shows_the_linkers_own_words():
    lines = "echo 'ld: dangerous relocation'; echo 'collect2: error: ld returned 1 exit status'; exit 1"
    with pytest.raises(BuildError, match="failed: ld: dangerous relocation"):
        run_tool(["sh", "-c", lines])
