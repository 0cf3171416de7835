"""The rules of docs/clocks.md, each as the cycles that one more pass or one more line of code costs."""

import pytest
from snippets import build, runner
from support import bench, checkout, m4kem, toy

from m4kem.build import Config
from m4kem.profiling.functions import Functions
from m4kem.profiling.loops import overflowing_loops
from m4kem.profiling.profile import Profile

F4, L4 = "qemu-stm32f4", "qemu-nucleo-l4r5zi"
WIDE, NARROW = "add.w r2, r2, r3", "adds r2, r3"
TABLE = "ldr r1, =table"


def repeated(statement, count):
    return f".rept {count}\n{statement}\n.endr"


def loop(body, passes, before=""):
    return f"{before}\nmov.w r12, #{passes}\nb.w 1f\n.balign 32\n1: {body}\nsubs.w r12, #1\nbne.w 1b"


def loads(lines, stride):
    return "\n".join(f"ldr.w r2, [r1, #{stride * line}]\n{WIDE}" for line in range(lines))


# Each takes a count. The cost of a unit is the difference between 64 of them and 32, over 32.
UNITS = {
    "wide": lambda count: repeated(WIDE, 8 * count),
    "narrow": lambda count: repeated(NARROW, 8 * count),
    "fitting_loop": lambda count: loop(repeated(WIDE, 238), count),
    "long_loop": lambda count: loop(repeated(WIDE, 318), count),
    "fitting_table": lambda count: loop(loads(8, 32), count, TABLE),
    "long_table": lambda count: loop(loads(9, 32), count, TABLE),
    "buffer_stores": lambda count: loop(repeated("str.w r2, [r0]", 64), count),
    "static_stores": lambda count: loop(repeated("str.w r2, [r1]", 64), count, "ldr r1, =scratch"),
    "data_code": lambda count: f"ldr r1, =in_data + 1\nmov.w r12, #{count}\nbx r1",
}
SNIPPETS = {f"{name}_{count}": unit(count) for name, unit in UNITS.items() for count in (32, 64)}
SNIPPETS["holder"] = f"""
    .pushsection .rodata.table, "a"; .balign 32; table: .space 512; .popsection
    .pushsection .data.snippets, "aw"; .balign 4; scratch: .word 0; .balign 1024
    in_data: {repeated(WIDE, 64)}
    subs.w r12, #1; bne.w in_data; bx lr; .popsection"""
SNIPPETS["caller"] = "push {r4, lr}\nmovs r4, #3\n2: bl wide_64\nsubs r4, #1\nbne 2b\nbl long_loop_32\npop {r4, lr}"


def unit_costs(folder, platform, *variables):
    with runner(build(folder, SNIPPETS, Config(platform, variables=variables))) as run:
        cycles = {name: run(name)["cycles"] for name in SNIPPETS}
        assert run("long_table_32")["cycles"] == cycles["long_table_32"], "every call starts with empty caches"
    return {name: (cycles[f"{name}_64"] - cycles[f"{name}_32"]) / 32 for name in UNITS}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return unit_costs(tmp_path_factory.mktemp("plain"), "qemu")


@pytest.mark.parametrize(("platform", "wait_states", "read_bytes"), [(F4, 5, 16), (L4, 3, 8)])
def test_the_flash(tmp_path, plain, platform, wait_states, read_bytes):
    costs, cycles_a_byte = unit_costs(tmp_path, platform), (1 + wait_states) / read_bytes
    assert costs["wide"] == pytest.approx(32 * cycles_a_byte, abs=0.1)
    assert costs["narrow"] == plain["narrow"] == 8
    for name in ("fitting_loop", "fitting_table", "buffer_stores", "static_stores"):
        assert costs[name] == plain[name], name
    assert costs["long_loop"] == pytest.approx(1280 * cycles_a_byte, abs=2 * (1 + wait_states))
    assert costs["long_table"] == plain["long_table"] + 9 * wait_states
    assert costs["data_code"] == pytest.approx(2 * 66, abs=4)


def test_code_in_ram_waits_only_for_data_in_its_own_bank(tmp_path, plain):
    costs = unit_costs(tmp_path, F4, "RAM_CODE=all")
    for name in ("wide", "long_loop", "buffer_stores"):
        assert costs[name] == plain[name], name
    assert costs["static_stores"] == pytest.approx(plain["static_stores"] + 64, abs=3)


def test_the_profile_has_the_stalls_and_the_loops(tmp_path):
    image = build(tmp_path, SNIPPETS, Config(F4))
    profiles = {name: Profile(Functions(image.all_symbols)) for name in ("caller", "long_table_32", "fitting_loop_32")}
    with runner(image, profile=True) as run:
        for name, profile in profiles.items():
            profile.add(report := run(name))
            assert profile.mean_cycles == report["cycles"]
    found = [
        (each.function, each.bytes, each.callee_bytes, each.repeats) for each in overflowing_loops(profiles["caller"])
    ]
    assert found == [("long_loop_32", 1280, 0, 31), ("caller", 2058, 2050, 2)]
    assert overflowing_loops(profiles["fitting_loop_32"]) == []
    (table,), (fitting,) = profiles["long_table_32"].by_function(), profiles["fitting_loop_32"].by_function()
    assert table.table_stalls == pytest.approx(32 * 9 * 5, abs=50)
    assert (fitting.code_stalls, fitting.table_stalls) == (pytest.approx(240 / 2, abs=20), 0)


def test_a_set_at_each_clock_and_placement(tmp_path):
    def decaps(*options):
        return bench(tmp_path, "ntruplus-768", "--impl", "m4", "-i", 1, *options)["decaps"]

    zero, slow = decaps(), decaps("-p", F4, "--clock", "bench")
    none, hot, everything = (decaps("-p", F4, "--ram-code", placement) for placement in ("none", "hot", "all"))
    assert (slow["cycles_min"], slow["clock_hz"], slow["cycles_source"]) == (zero["cycles_min"], 24_000_000, "model")
    assert zero["cycles_min"] <= everything["cycles_min"] < hot["cycles_min"] < none["cycles_min"]
    assert [row["ram_code"] for row in (none, hot, everything)] == [None, "hot", "all"]
    assert 7000 < hot["ram_code_bytes"] <= 8192
    assert everything["ram_code_bytes"] == pytest.approx(zero["flash_bytes"], rel=0.01)
    for row in (hot, everything):
        assert row["ram_bytes"] == zero["ram_bytes"] + row["ram_code_bytes"]


@pytest.mark.parametrize("option", [("--ram-code", "hot"), ("--ram-code", "none"), ("--clock", "fast")])
def test_plain_qemu_has_no_clock_and_no_placement(option):
    assert "qemu-stm32f4" in m4kem("bench", "timer", *option, status=2)


def test_a_placement_that_does_not_fit_leaves_the_others(tmp_path):
    large = toy(
        tmp_path,
        "large",
        GLOBALS="const volatile char *volatile at; const char table[110000] = {1};",
        AFTER_KEYGEN="at = table;",
    )
    output = m4kem(
        "bench", "-i", 1, "-p", F4, "--ram-code", "all", "--extern", large, "--extern", toy(tmp_path), status=1
    )
    assert "bytes of CODE_RAM, and 102400 are available" in output
    assert "decaps" in output


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("*(volatile char *)0x20000010 ^= 1;", "wrote out of bounds"),
        ("volatile char deep[66000]; deep[0] = 1; (void)deep[0];", "stack overflow"),
    ],
)
def test_the_guards_follow_the_placement(tmp_path, fault, message):
    hot = '__attribute__((hot, noinline)) void spin(void) { __asm__ volatile(".rept 64; nop; .endr"); }'
    folder = toy(tmp_path, GLOBALS=hot, AFTER_KEYGEN=f"spin(); {fault}")
    assert message in m4kem("bench", "-i", 1, "-p", F4, "--ram-code", "hot", "--extern", folder, status=1)


def test_a_chip_of_ones_own(tmp_path):
    root, env = checkout(tmp_path / "copy")
    page = (root / "docs/clocks.md").read_text()
    description = page.partition("```make\n")[2].partition("```")[0]
    (root / "platforms/qemu-mine").mkdir()
    (root / "platforms/qemu-mine/platform.mk").write_text(description)
    options = "-p", "qemu-mine", "--extern", toy(tmp_path)
    fast, slow = (bench(tmp_path, *options, "--clock", clock, env=env)["decaps"] for clock in ("fast", "bench"))
    assert fast["cycles_min"] > slow["cycles_min"]
    (root / "platforms/qemu-mine/platform.mk").write_text(description.replace("read_bytes=16", "read_bytes=12"))
    assert "read_bytes must be a power of two" in m4kem("bench", *options, env=env, status=1)
