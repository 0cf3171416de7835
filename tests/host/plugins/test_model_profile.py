"""m4kem profile, and the call paths behind it."""

import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
import snippets
from support import bench, m4kem, toy

from m4kem.firmware.image import Symbol
from m4kem.profiling.functions import Functions
from m4kem.profiling.profile import Profile

CALLERS = {
    "leaf": "nop; nop",  # 5 cycles
    "jumper": "b leaf",  # 2
    "countdown": "subs r2, #1; it eq; bxeq lr; push {r4, lr}; bl countdown; pop {r4, lr}",
    "spinner": "subs r2, #1; bne spinner",
    "top": """push.w {r4, lr}; bl leaf; bl jumper; ldr r4, =leaf; blx r4; movs r2, #3; bl countdown
              movs r2, #9; bl spinner; movs r1, #8; bl randombytes; bl leaf; pop {r4, pc}""",
}
SPIN = """__attribute__((noinline)) static void spin(void)
{ __asm__ volatile("movs r0, #100; 1: ldr r1, [sp]; subs r0, #1; bne 1b" ::: "r0", "r1", "cc"); }"""


@pytest.fixture(autouse=True)
def _plugins():
    snippets.require_plugins()


def test_calls_tail_calls_and_recursion(tmp_path):
    image = snippets.build(tmp_path, CALLERS)
    profile = Profile(Functions(image.all_symbols))
    with snippets.runner(image, profile=True) as run:
        reports = [run("top"), run("top")]
    for report in reports:
        profile.add(report)
    costs = {cost.name: cost for cost in profile.by_function()}
    calls = {name: cost.calls for name, cost in costs.items()}
    assert calls == {"top": 1, "leaf": 4, "jumper": 1, "countdown": 3, "spinner": 1}
    assert (costs["leaf"].own, costs["jumper"].own, costs["jumper"].total) == (20, 2, 7)
    assert costs["countdown"].total == costs["countdown"].own
    assert costs["top"].total == sum(cost.own for cost in costs.values()) == reports[0]["cycles"]
    assert {len(stack) for stack in profile.cycles if stack[-1].name == "leaf"} == {2, 3}


def test_every_address_has_a_function_with_a_name_of_its_own():
    functions = Functions(
        [
            Symbol("helper", 0x10, 8, True, False, False),
            Symbol("label_inside", 0x14, 0, False, True, False),
            Symbol("helper", 0x20, 8, True, False, False),
            Symbol("untyped", 0x30, 0, False, True, False),
            Symbol("loop", 0x34, 0, False, False, False),
        ]
    )
    names = [functions.at(address).name for address in (0, 0x16, 0x18, 0x20, 0x38)]
    assert names == ["(unnamed code)", "helper@10", "(code after helper@10)", "helper@20", "untyped"]
    assert functions.at(0x20).is_called("helper")


def test_the_functions_add_up_to_the_bench_figure(tmp_path):
    chosen = "ntruplus-768", "--impl", "m4", "--seed", "x"
    rows = bench(tmp_path, *chosen)
    output = m4kem("profile", *chosen, "-i", 2, "--top", 3, "--json", tmp_path / "profile.json")
    profiles = json.loads((tmp_path / "profile.json").read_text())["profiles"]
    assert [profile["operation"] for profile in profiles] == list(rows)
    for profile in profiles:
        mean = rows[profile["operation"]]["cycles_mean"]
        assert sum(function["cycles"] for function in profile["functions"]) == profile["cycles"] == mean
        assert f"{profile['operation']}: {mean:,} modelled cycles" in output
    column = [int(cycles.replace(",", "")) for cycles in re.findall(r"([\d,]+) +[\d.]+%", output)]
    assert len(column) == 15
    assert all(sum(column[i : i + 4]) == column[i + 4] for i in (0, 5, 10))


def test_annotation_shows_runs_cycles_and_stalls(tmp_path):
    folder = toy(tmp_path, GLOBALS=SPIN, AFTER_DECAPS="spin();")
    output = m4kem("profile", "--extern", folder, "--annotate", "spin")
    assert re.search(r"100 +200 +2 +load 1 +ldr", output)
    assert re.search(r"100 +298 +2.98 +branch 1.98 +bne", output)
    assert re.search(r"60[2-4] modelled cycles: execute 302, branch 20., load 100", output)
    assert "never ran" in m4kem("profile", "--extern", folder, "--annotate", "spin", "--operation", "keygen")
    assert "did you mean spin" in m4kem("profile", "--extern", folder, "--annotate", "spn", status=2)


def test_flame_graph_and_callgrind_file(tmp_path):
    name = "<b>&[red]toy"
    folder = toy(tmp_path, name, GLOBALS=SPIN, AFTER_DECAPS="spin(); spin();")
    flame, callgrind = tmp_path / "flame.svg", tmp_path / "callgrind.out"
    output = m4kem("profile", "--extern", folder, "--operation", "decaps", "--flame", flame, "--callgrind", callgrind)
    total = re.search(re.escape(name) + r" \(extern\) decaps: ([\d,]+)", output)[1]

    titles = [title.text for title in ElementTree.parse(flame).iterfind(".//{*}title")]
    assert f"{name} (extern): {total} modelled cycles, 100.0%" in titles
    spin = re.search(r"spin +(1,20\d) .* 2 ", output)[1]
    assert any(title.startswith(f"spin: {spin} ") for title in titles)

    assert re.search(rf"cfn=spin\ncalls=2 \S+ 0\n\S+ 0 {spin.replace(',', '')}\n", callgrind.read_text())
    if shutil.which("callgrind_annotate"):
        command = ["callgrind_annotate", "--inclusive=yes", callgrind]
        listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert re.search(total + r" \(100.0%\) .*crypto_kem_dec", listing)


def test_bad_arguments_and_failed_runs(tmp_path):
    assert "needs a set" in m4kem("profile", status=2)
    assert "ntruplus-768" in m4kem("profile", "ntruplus-786", status=2)
    assert "use -p qemu" in m4kem("profile", "ntruplus-768", "-p", "host", status=2)
    assert "no folder" in m4kem("profile", "ntruplus-768", "--flame", tmp_path / "none" / "f.svg", status=2)

    kept = tmp_path / "kept.svg"
    kept.write_text("old")
    broken = toy(tmp_path, AFTER_DECAPS="ss[0] ^= 1;")
    assert "wrong shared secret" in m4kem("profile", "--extern", broken, "--flame", kept, status=1)
    assert kept.read_text() == "old"
