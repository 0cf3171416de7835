"""What fits a chip: on the command line, and on the page in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from report_samples import rows, save, signatures
from support import m4kem

BAT = [
    replace(row, operation_flash_bytes=alone)
    for row, alone in zip(rows("bat-257-512", 300_000, flash_bytes=74_888), (60_000, 22_972, 30_000), strict=True)
]
SETS = [
    *rows("ntruplus-r1-576", 100_000),
    *rows("bat-128-256", 200_000),
    *BAT,
    *rows("ntruplus-768", 400_000, ram=14_384),
    *rows("ntruplus-768", 2_400_000, impl="ref"),
    *rows("smaugt-192", 500_000, ram=15_384),
]


@pytest.fixture
def path(tmp_path):
    return save(tmp_path, SETS)


def ranking(output):
    """The implementations in the tables of what fits."""
    tables = re.findall(r"^Fits .*\n.*\n\n.*\n-.*\n((?:.+\n)+)", output, re.MULTILINE)
    return [" ".join(line.split()[:2]) for table in tables for line in table.splitlines()]


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ("--fits 16K", ["bat-257-512 m4", "ntruplus-768 m4", "ntruplus-768 ref"]),
        ("--fits 16383 --flash 64K", ["ntruplus-768 ref"]),
        ("--fits 8K --flash 22,972 --operations encaps", ["bat-257-512 m4"]),
        ("--flash 52972 --operations encaps,decaps --sets bat", ["bat-257-512 m4"]),
        ("--flash 52971 --operations encaps,decaps --sets bat", []),
        ("--level 2", ["smaugt-192 m4"]),
        ("--no-fpu", ["ntruplus-768 ref"]),
        ("--fits 16K --sets ntruplus --impl m4", ["ntruplus-768 m4"]),
        ("--fits 8K --sets ntruplus-r1-*,bat-128-256", ["ntruplus-r1-576† m4", "bat-128-256 m4"]),
    ],
)
def test_limits(path, limits, expected):
    assert ranking(m4kem("report", path, *limits.split()) + "\n") == expected


def test_a_row_has_all_that_a_choice_needs(path):
    output = m4kem("report", path, "--fits", "16KiB", "--operations", "encaps", "--clock", "24MHz")
    assert re.search(r"bat-257-512 +m4 +1 +7,000 +22,972 +12\.54 +521 +2,953 +473 +yes\n", output)
    assert re.search(r"ntruplus-768 +ref +1 +7,000 +≤30,000 +100\.04 +1,152 +2,336 +1,152 +no\n", output)
    assert "below level 1: 2 sets (ntruplus-r1-576, bat-128-256)" in output


@pytest.mark.parametrize("form", ["text", "csv"])
def test_the_nearest_misses_are_named(path, form):
    output = m4kem("report", path, "--fits", "7900", "--flash", "64K", "--format", form)
    assert "Nothing fits in 7,900 bytes of RAM and 65,536 bytes of flash" in output
    assert "Nearest: ntruplus-768 (ref) needs 100 more bytes of RAM; bat-257-512 (m4) needs 100 more" in output
    assert "qemu,keygen" not in output


@pytest.mark.parametrize("limit", ["--level=1", "--no-fpu", "--flash=1M"])
def test_what_is_not_known_does_not_fit(tmp_path, limit):
    output = m4kem("report", save(tmp_path, rows("theirs", platform="pqm4", cycles_source="pqm4")), limit)
    assert output.startswith("Not known to fit")


def test_each_kind_is_ranked_apart(tmp_path):
    path = save(tmp_path, signatures("signer", 1000) + rows("timer") + signatures("quick", 10))
    for operations in ([], ["--operations", "keygen"], ["--operations", "decaps,verify"]):
        output = m4kem("report", path, "--fits", "64K", *operations)
        assert re.findall(r"^Fits .*: (\w+) on", output, re.MULTILINE) == ["KEMs", "Signatures"]
        assert ranking(output + "\n") == ["timer m4", "quick m4", "signer m4"]
    page = m4kem("report", path, "--format", "html")
    assert "Signatures on qemu" in page
    assert "Signatures: cycles (sign + verify) against RAM" in page
    assert "timer" not in m4kem("report", path, "--kind", "sign", "--format", "svg")


DRIVER = """<script>
const seen = %s.map(step => {
  for (const [name, value] of Object.entries(step)) {
    const field = document.forms[0].elements[name];
    field[field.type === "checkbox" ? "checked" : "value"] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const visible = selector => Array.from(document.querySelectorAll(selector))
    .filter(element => element.checkVisibility() && getComputedStyle(element).opacity === "1");
  return {
    rows: visible("tbody tr").map(row => `${row.cells[0].textContent} ${row.cells[1].textContent}`),
    plotted: visible("[id^=p0-item]").map(group => group.textContent.trim()).filter(text => /^[a-z<]/.test(text)),
    status: visible("output")[0].value,
  };
});
document.body.textContent = JSON.stringify(seen);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_filters_its_tables_and_plots(tmp_path):
    chip = '"><img src=x onerror=document.write(1)>'
    page = m4kem("report", save(tmp_path, SETS + rows("timer", platform=chip)), "--format", "html")
    assert "<form hidden" in page, "without scripts the fields would do nothing"
    steps = [{}, {"chip": chip}, {"chip": "qemu", "ram": "16K"}, {"flash": "65,536"}, {"aside": True}]
    steps += [{"aside": False, "fpu": False}, {"fpu": True, "level": "3"}, {"ram": "lots"}, {"ram": ""}]
    (tmp_path / "page.html").write_text(page + DRIVER % json.dumps(steps))
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'browser'}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["chromium", *flags, "--dump-dom", (tmp_path / "page.html").as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", shown, re.DOTALL)[1]))
    start, other_chip, ram, flash, aside, no_fpu, nothing, mistyped, level = seen

    assert len(start["rows"]) == 7
    assert other_chip["rows"] == ["timer m4"]
    assert ram["rows"] == ["bat-257-512 m4", "ntruplus-768 m4", "ntruplus-768 ref"]
    assert ram["plotted"] == ["bat-257-512 (qemu)", "ntruplus-768 (qemu)"]
    assert ram["status"] == "3 of 6 implementations fit. Left out, as for comparison only or below level 1: 2."
    assert (flash["rows"], flash["plotted"]) == (ram["rows"][1:], ram["plotted"][1:])
    assert aside["rows"] == ["ntruplus-r1-576† m4", "bat-128-256 m4", *flash["rows"]]
    assert no_fpu["rows"] == ["ntruplus-768 ref"]
    assert nothing["rows"] == nothing["plotted"] == []
    assert "Nearest: smaugt-192 (m4) needs 17,384 bytes of RAM and 30,000 bytes of flash" in nothing["status"]
    assert "such as 16K" in mistyped["status"]
    assert level["rows"] == ["smaugt-192 m4"]
