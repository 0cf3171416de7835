"""`m4kem kernels`, the columns that weigh parts of an implementation, and the manual's two jobs."""

import json
import re
import shlex

import pytest
from support import ROOT, bench, m4kem, toy

from m4kem.calls import InOut
from m4kem.run.plugins import plugins_unavailable

pytestmark = pytest.mark.skipif(bool(plugins_unavailable()), reason="QEMU cannot count cycles")
NTT = "__attribute__((noinline)) void toy_ntt(volatile uint8_t *p) { for (int i = 0; i < 200; i++) p[0] = p[0]; }"


def kernels(folder, *arguments):
    m4kem("kernels", *arguments, "--json", folder / "kernels.json")
    return {row["operation"]: row for row in json.loads((folder / "kernels.json").read_text())["results"]}


def test_a_row_is_one_call_whether_listed_or_profiled(tmp_path, target):
    firmware = target("sha3", "m4", cycles=True)
    call, row = (
        firmware.call("keccak_permute", InOut(bytes(200))),
        kernels(tmp_path, "sha3", "--impl", "m4")["keccak_permute"],
    )
    assert (row["cycles_median"], row["stack_bytes"]) == (call.cycles, call.stack_bytes)
    assert row["code_bytes"] == firmware.image.symbol("keccak_permute").size <= row["flash_bytes"]

    chosen = "ntruplus-r1-768", "--impl", "m4", "-i", 1
    listed, profiled = kernels(tmp_path, *chosen), kernels(tmp_path, *chosen, "--function", "poly_*ntt")
    assert "crypto_kem_keypair" not in listed
    assert set(profiled) == {"poly_ntt", "poly_intt"}
    for name, row in profiled.items():
        assert row["cycles_mean"] == pytest.approx(listed[name]["cycles_median"], abs=5)


def test_the_parts_of_the_flash(tmp_path):
    rows = bench(tmp_path, "bat-257-512", "--impl", "m4", "-i", 1)
    keygen, encaps, decaps = (row["operation_flash_bytes"] for row in rows.values())
    whole, scheme = rows["keygen"]["flash_bytes"], rows["keygen"]["scheme_flash_bytes"]
    assert encaps < decaps < keygen < whole < keygen + encaps + decaps
    hashes = kernels(tmp_path, "blake2", "--impl", "m4")
    compression = hashes["blake2s_compress/64B"]["code_bytes"] + hashes["blake2s_expand_blocks/256B"]["code_bytes"]
    assert compression < whole - scheme < compression + 1500


def commands(heading):
    section = (ROOT / "docs/reports.md").read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [line for block in re.findall("```sh\n(.*?)```", section, re.DOTALL) for line in block.splitlines()]


def test_the_manual_writes_up_an_optimisation(tmp_path):
    source = toy(tmp_path, "mine", GLOBALS=NTT, AFTER_ENCAPS="toy_ntt(ss);") / "kem.c"
    assert "--function" in m4kem("kernels", "--extern", source.parent, status=2)
    for line in commands("Writing up an optimisation"):
        if line.startswith("#"):
            source.write_text(source.read_text().replace("i < 200", "i < 100"))
        else:
            m4kem(*shlex.split(line, comments=True)[1:], cwd=tmp_path)
    assert len(set(re.findall(r"extern @\w+", (tmp_path / "both.tex").read_text()))) == 2
    for name in ("kernels.tex", "functions.md"):
        assert (
            1.5
            < float(
                re.search(r"(?:ntt|transforms).* ([\d.]+)(×|\\ensuremath{\\times})", (tmp_path / name).read_text())[1]
            )
            < 2.5
        )


def test_the_manual_chooses_a_scheme(tmp_path):
    listed, *_ = [m4kem(*shlex.split(line, comments=True)[1:], cwd=tmp_path) for line in commands("Choosing")]
    assert listed.startswith("Fits in 16,384 bytes of RAM")
    assert "†" not in listed
    assert "data-ram" in (tmp_path / "choose.html").read_text()
