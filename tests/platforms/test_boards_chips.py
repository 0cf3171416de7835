"""The unmodified board images in Unicorn, driven through pyserial."""

import subprocess

import pytest
from board_samples import BOARDS, HALS, known_answer
from chips import DEMCR, DWT_CYCCNT, RNG_CR, SYST_CSR, NucleoL4r5zi, Stm32f4
from rig import DELAY, rigged
from support import ROOT, bench, m4kem, toy

from m4kem.build import Config, build_image
from m4kem.firmware.toolchain import toolchain
from m4kem.report.reading import read_results

F4, L4 = Stm32f4, NucleoL4r5zi
CLOCKS = {"stm32f4": {"bench": (24e6, 0x700), "fast": (168e6, 0x705)}}
CLOCKS["nucleo-l4r5zi"] = {"bench": (20e6, 0x700), "fast": (80e6, 0x703)}


@pytest.mark.parametrize("hal", HALS)
@pytest.mark.parametrize("board", BOARDS)
def test_known_answers(tmp_path, board, hal):
    with rigged(board, tmp_path) as rig:
        arguments = "ntruplus-768", "--rsp", known_answer("ntruplus-768", tmp_path), *rig.options
        assert m4kem("kat", *arguments, env=rig.env | {"OPENCM3_DIR": hal}).count("1 record matches") == 3
    assert (rig.refusals, rig.wire.overruns, len(rig.flashes)) == ([], 0, 3)
    assert "adapter serial NOSUCHPROBE" in rig.flashes[0]


@pytest.mark.parametrize("hal", HALS)
@pytest.mark.parametrize("clock", ["bench", "fast"])
@pytest.mark.parametrize("board", BOARDS)
def test_bench_records_the_conditions_as_read_back(tmp_path, board, clock, hal):
    folder = toy(tmp_path)
    with rigged(board, tmp_path) as rig:
        env = rig.env | {"OPENCM3_DIR": hal}
        row = bench(tmp_path, "--extern", folder, "--clock", clock, *rig.options, env=env)["decaps"]
    assert (row["clock_hz"], row["flash_acr"]) == CLOCKS[board][clock]
    assert row["clock_hz"] == rig.machine.chip.core_clock()
    modelled = toolchain(Config(f"qemu-{board}", variables=(f"CLOCK={clock}",)))
    assert (modelled.clock_hz, modelled.flash_acr) == CLOCKS[board][clock]
    assert (row["platform"], row["cycles_source"], row["instructions"], row["hash_percent"]) == (
        board,
        "dwt",
        None,
        None,
    )


@pytest.mark.parametrize("placement", ["hot", "all"])
@pytest.mark.parametrize("board", BOARDS)
def test_code_runs_from_ram(tmp_path, board, placement):
    options = "ntruplus-768", "--impl", "m4", "--clock", "fast", "--ram-code", placement
    with rigged(board, tmp_path) as rig:
        record = known_answer("ntruplus-768", tmp_path)
        assert "1 record matches" in m4kem("kat", *options, "--rsp", record, *rig.options, env=rig.env)
    assert rig.refusals == []
    on_board, modelled = (
        build_image(Config(platform, variables=("CLOCK=fast", f"RAM_CODE={placement}")), "ntruplus-768", "m4")
        for platform in (board, f"qemu-{board}")
    )
    start = 0x10000000 if (board, placement) == ("nucleo-l4r5zi", "hot") else 0
    assert on_board.extent("core_ram_code").start == start
    assert on_board.symbol("keccak_permute").address in on_board.extent("core_ram_code")
    for name in ("crypto_kem_dec", "poly_ntt", "memcpy", "memset") if placement == "hot" else ():
        assert on_board.symbol(name).address % 32 == modelled.symbol(name).address % 32, f"{name} lies otherwise"


@pytest.mark.parametrize(("option_bytes", "warned"), [({}, False), ({L4.OPTR: 0xFFAFF8AA}, True)])
def test_a_cleared_dbank_is_reported(tmp_path, option_bytes, warned):
    with rigged("nucleo-l4r5zi", tmp_path) as rig:
        rig.option_bytes = option_bytes
        row = bench(tmp_path, "--extern", toy(tmp_path), "--clock", "fast", *rig.options, env=rig.env)["decaps"]
    assert ("DBANK is cleared" in (row["warnings"] or "")) == warned


def test_test_and_ntrugen_run_on_a_board(tmp_path):
    with rigged("stm32f4", tmp_path) as rig:
        assert " ok " in m4kem("test", "--extern", toy(tmp_path), "-i", 1, *rig.options, env=rig.env)
        for place, options in (("board", rig.options), ("qemu", [])):
            keys = "-i", 1, "--seed", 0, "--keys", tmp_path / place
            m4kem("ntrugen", "hawk-1024", "--impl", "m4", *keys, *options, env=rig.env)
    assert (tmp_path / "board").read_text() == (tmp_path / "qemu").read_text()


@pytest.mark.parametrize(("board", "impl"), [("stm32f4", "m4"), ("nucleo-l4r5zi", "small")])
def test_a_signature_gives_its_known_answer(tmp_path, board, impl):
    with rigged(board, tmp_path) as rig:
        arguments = "ml-dsa-44", "--impl", impl, "--rsp", known_answer("ml-dsa-44", tmp_path), *rig.options
        assert "1 record matches" in m4kem("kat", *arguments, env=rig.env)


def test_kernels_are_timed_on_a_board(tmp_path):
    with rigged("stm32f4", tmp_path) as rig:
        rig.exact = True
        m4kem("kernels", "sha2", "--impl", "m4", "--json", tmp_path / "kernels.json", *rig.options, env=rig.env)
    rows = {row.operation: row for row in read_results([tmp_path / "kernels.json"])}
    assert {row.cycles_source for row in rows.values()} == {"dwt"}
    assert 1000 < rows["sha2_256_compress/64B"].cycles_min < rows["sha2_512_compress/128B"].cycles_min


def test_the_counter_leaves_out_the_timer_and_randombytes(tmp_path):
    """Here a cycle is an instruction, and QEMU's plugin counts those too. The toy has no IT block to skip."""
    # A board sees only stack that is written, and a compiler may end a frame with padding.
    touch = '__asm__ volatile("push {r0, r1}; pop {r0, r1}" ::: "memory");'
    draws = "for (int i = 0; i < 9; i++) randombytes(m, N);"
    folder = toy(tmp_path, AFTER_KEYGEN=touch, AFTER_ENCAPS=draws + touch, AFTER_DECAPS=touch)
    expected = bench(tmp_path, "--extern", folder)
    with rigged("nucleo-l4r5zi", tmp_path) as rig:
        rig.exact = True
        found = bench(tmp_path, "--extern", folder, *rig.options, env=rig.env)
    for operation, row in found.items():
        assert row["cycles_min"] == row["cycles_max"] == pytest.approx(expected[operation]["instructions"], abs=12)
        assert row["ram_bytes"] == expected[operation]["ram_bytes"]


def test_an_operation_may_outlast_the_counter(tmp_path):
    wait = f'for (int i = 0; i < 200; i++) {{ *(volatile int *){DELAY:#x} = 1 << 26; __asm__ volatile("wfi"); }}'
    with rigged("stm32f4", tmp_path) as rig:
        row = bench(tmp_path, "--extern", toy(tmp_path, AFTER_DECAPS=wait), *rig.options, env=rig.env)["decaps"]
    assert row["samples"] == pytest.approx([200 << 26] * 2, abs=1000)


@pytest.mark.parametrize("register", [DWT_CYCCNT, SYST_CSR])
def test_code_that_resets_a_timer_fails_the_run(tmp_path, register):
    zero = f"*(volatile int *){register:#x} = 0;"
    with rigged("stm32f4", tmp_path) as rig:
        output = m4kem("bench", "--extern", toy(tmp_path, AFTER_DECAPS=zero), *rig.options, env=rig.env, status=1)
    assert "decaps: reset or stopped the DWT cycle counter" in output


def test_a_net_count_below_one_fails_the_run(tmp_path):
    back = f"*(volatile int *){DWT_CYCCNT:#x} -= 2;"
    with rigged("stm32f4", tmp_path) as rig:
        output = m4kem("bench", "--extern", toy(tmp_path, AFTER_DECAPS=back), *rig.options, env=rig.env, status=1)
    assert "decaps: no cycles were counted" in output


def test_a_board_warns_of_painted_stack_and_of_a_bank_border(tmp_path):
    folder = toy(tmp_path, GLOBALS="volatile char table[15000];", AFTER_DECAPS="table[0] = 1;")
    with rigged("stm32f4", tmp_path) as rig:
        warnings = bench(tmp_path, "--extern", folder, *rig.options, env=rig.env)["decaps"]["warnings"]
    assert warnings.startswith("at least: stack counts only down to the deepest write")
    assert "static data crosses into another SRAM bank at 0x2001c000" in warnings


def clear(register, mask):
    return lambda address, value: value & ~mask if address == register else value


def flip(register, mask):
    return lambda address, value: value ^ mask if address == register else value


MISTAKES = [
    ("stm32f4", clear(F4.RCC_CR, 1 << 16), "the RNG has no 48 MHz clock"),
    ("stm32f4", flip(F4.PLLCFGR, 8 ^ 2), "the PLL is out of range"),
    ("stm32f4", clear(F4.ACR, 7), "too few wait states for 168 MHz"),
    ("stm32f4", clear(F4.CFGR, 7 << 10), "a peripheral bus runs too fast"),
    ("stm32f4", clear(F4.PWR_CR, 1 << 14), "the core runs too fast"),
    ("stm32f4", clear(F4.APB1ENR, 1 << 17), "the UART is used without its clock"),
    ("stm32f4", clear(F4.AHB1ENR, 1), "the GPIO port is used without its clock"),
    ("stm32f4", flip(F4.UART_BRR, 32), "the baud rate is"),
    ("stm32f4", clear(F4.GPIO + 0x20, 0x100), "pin 2 has function 6"),
    ("stm32f4", clear(F4.GPIO, 0xFF000000), "the debugger's pins are changed"),
    ("stm32f4", clear(RNG_CR, 4), "the RNG is not enabled"),
    ("nucleo-l4r5zi", clear(L4.PWR_CR2, 1 << 9), "port G has no supply"),
    ("nucleo-l4r5zi", clear(L4.APB1ENR2, 1), "the UART is used without its clock"),
    ("nucleo-l4r5zi", flip(L4.UART_BRR, 1 << 16), "the baud rate is"),
    ("nucleo-l4r5zi", flip(L4.GPIO + 0x20, 15 << 28), "pin 7 has function"),
    ("nucleo-l4r5zi", clear(L4.CRRCR, 1), "the RNG has no 48 MHz clock"),
    ("nucleo-l4r5zi", clear(L4.ACR, 15), "too few wait states for 80 MHz"),
    ("nucleo-l4r5zi", clear(L4.AHB2ENR, 1 << 18), "the RNG is used without its clock"),
    ("nucleo-l4r5zi", clear(L4.UART_CR1, 8), "transmitter or receiver is off"),
]


@pytest.mark.parametrize(("board", "mistake", "complaint"), MISTAKES, ids=[f"{b}: {c}" for b, _, c in MISTAKES])
def test_the_model_catches_a_planted_mistake(tmp_path, board, mistake, complaint):
    image = build_image(Config(board, variables=("CLOCK=fast", "OPENCM3_DIR=")), "sha3", "ref")
    with rigged(board, tmp_path) as rig:
        rig.mistake = mistake
        rig.reset(image.elf)
        rig.machine.join(120)
    (refusal,) = rig.refusals
    assert complaint in refusal


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (clear(F4.CFGR, 3), "reports stm32f4 at 16 MHz"),
        (clear(F4.ACR, 0x100), "FLASH_ACR 0x600, and should be stm32f4 at 24 MHz with FLASH_ACR 0x700"),
    ],
)
def test_the_runner_refuses_other_conditions(tmp_path, mistake, message):
    with rigged("stm32f4", tmp_path) as rig:
        rig.mistake = mistake
        output = m4kem("bench", "--extern", toy(tmp_path), *rig.options, env=rig.env | {"OPENCM3_DIR": ""}, status=1)
    assert message in output


@pytest.mark.parametrize(
    ("dead", "status", "message"),
    [("counter", 1, "cycle counter does not run"), ("HSE", 1, "reports stm32f4 at 16 MHz"), ("seed", 0, "decaps")],
)
def test_a_part_of_the_chip_that_fails(tmp_path, dead, status, message):
    with rigged("stm32f4", tmp_path) as rig:
        rig.dead = {dead}
        env = rig.env | {"OPENCM3_DIR": ""}
        assert message in m4kem("bench", "-i", 1, "--extern", toy(tmp_path), *rig.options, env=env, status=status)
    assert len(rig.flashes) == 1


def test_the_counter_must_be_enabled(tmp_path):
    with rigged("stm32f4", tmp_path) as rig:
        rig.mistake = clear(DEMCR, 1 << 24)
        m4kem("bench", "--extern", toy(tmp_path), "--timeout", 1, *rig.options, env=rig.env, status=1)
    assert rig.refusals == ["the cycle counter is not running"]


def test_make_builds_raw_images_and_goes_on_past_one_that_does_not_fit(tmp_path):
    def make(*variables):
        command = ["make", "PLATFORM=stm32f4", f"BUILD={tmp_path}", "PYTHON=false", "OPT=size", "IMPLS=m4", *variables]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    (tmp_path / "large.c").write_text("char large[200000];\n")
    done = make("SETS=smaugt-128 timer", f"smaugt-128.sources={tmp_path}/large.c")
    assert done.returncode != 0
    assert "smaugt-128-m4 does not fit: it needs 3" in done.stderr
    assert "bytes of RAM, and 131072 are available" in done.stderr
    built = sorted(path for path in tmp_path.glob("*/*") if path.suffix in (".elf", ".bin"))
    assert [path.name for path in built] == ["timer-m4.bin", "timer-m4.elf"]
    raw = built[0].read_bytes()
    assert (raw[3], raw[7], raw[4] & 1) == (0x20, 0x08, 1)  # the stack pointer, and the reset vector
    assert len(raw) < 100_000
