import csv
import io
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from report_samples import rows, save
from support import m4kem

AWKWARD = r"=1+1 <script>x</script> a_b|*c* $\input{x}$ 5% &amp; #~^ [é漢] --"
BOARD = {"platform": "stm32f4", "cycles_source": "dwt", "clock_hz": 24_000_000, "flash_acr": 0x700}


@pytest.fixture
def mixed(tmp_path):
    model = rows() + rows(AWKWARD) + rows("smaugt-v4-128") + rows("falcon-512", operation="ntrugen")[:1]
    return save(tmp_path, model), save(tmp_path, rows(cycles=2_000_000, **BOARD), "board.json")


@pytest.mark.parametrize("form", ["text", "md", "latex", "html"])
def test_a_table_states_its_conditions(mixed, form):
    output = m4kem("report", *mixed, "--format", form)
    for fact in ("modelled", "measured", "qemu", "stm32f4", "24 MHz", "0x700", "gcc 12", "-O3", "g12", "ntrugen"):
        assert fact in output
    assert "1,235,567" in output
    assert "2,001,000" in output
    assert "for comparison only" in output


def test_names_stay_text_in_csv_and_markdown(mixed):
    assert f"'{AWKWARD}" in [line[0] for line in csv.reader(io.StringIO(m4kem("report", *mixed, "--format", "csv")))]
    (line,) = [line for line in m4kem("report", *mixed, "--format", "md").splitlines() if "1+1" in line]
    cell = re.split(r"(?<!\\)\|", line)[1]
    assert not re.search(r"[<>]|(?<!\\)[*_$\[]", cell)
    unescaped = re.sub(r"\\(.)", r"\1", cell).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    assert unescaped.strip() == AWKWARD


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_has_three_plots_and_loads_nothing(mixed, tmp_path):
    m4kem("report", *mixed, "--output", tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text())
    assert (page.tags.count("svg"), page.tags.count("script")) == (3, 1)
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert AWKWARD in page.texts
    assert {"Level 1", "hashing", "RAM, bytes", "pk + ct, bytes", "modelled and measured cycles"} <= set(page.texts)
    m4kem("report", *mixed, "--output", tmp_path / "plot.svg")
    assert "ntruplus-768 (qemu)" in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_alone_and_inside_a_paper(mixed, tmp_path):
    many = save(tmp_path, [row for index in range(60) for row in rows(revision=f"r{index}")], "many.json")
    m4kem("report", *mixed, many, "--output", tmp_path / "table.tex")
    paper = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{table}\typeout{AFTER}\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    for name in ("table", "paper"):
        command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", name]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
    assert "AFTER" in done.stdout


def test_pqm4s_format_warns_of_modelled_cycles_and_merges_nothing(mixed):
    model, board = mixed
    assert "warning: these cycles are modelled" in m4kem("report", model, "--format", "pqm4-csv")
    assert "warning" not in m4kem("report", board, "--format", "pqm4-csv")
    assert "cannot tell apart" in m4kem("report", model, board, "--format", "pqm4-csv", status=2)


def test_fits(tmp_path):
    path = save(tmp_path, rows("small", 2_400_000, ram=14_384) + rows("large", ram=15_384))
    fitting, missing = m4kem("report", path, "--fits", "16K").split("Does not fit in 16,384 bytes")
    assert re.search(r"small +m4 +- +16,384 +0 +30,000 +100\.00 ", fitting)
    assert re.search(r"large +m4 +- +17,384 +1,000 ", missing)

    output = m4kem("report", path, "--fits", "16KiB", "--operations", "encaps", "--clock", "48MHz")
    assert re.search(r"large .*\nsmall +m4 +- +15,384 +1,000 +30,000 +50\.02\n", output)
    assert "Does not fit" not in output
    assert "Nothing fits" in m4kem("report", path, "--fits", "100")
    assert "large" not in m4kem("report", path, "--fits", "16K", "--format", "csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--fits", "lots"], "not a size"),
        (["--clock", "0"], "not a clock"),
        (["--operations", "encap"], "did you mean encaps"),
        (["--sets", "nothing"], "no set matches"),
        (["--output", "results.json"], "also an input"),
        (["missing.csv"], "cannot read missing.csv"),
    ],
)
def test_bad_arguments(tmp_path, arguments, message):
    assert message in m4kem("report", save(tmp_path, rows()), *arguments, cwd=tmp_path, status=2)
