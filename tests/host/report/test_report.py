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
    line, _ = [line for line in m4kem("report", *mixed, "--format", "md").splitlines() if "1+1" in line]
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


def test_the_page_has_four_plots_and_loads_nothing(mixed, tmp_path):
    m4kem("report", *mixed, "--output", tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text())
    assert (page.tags.count("svg"), page.tags.count("script")) == (4, 1)
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert AWKWARD in page.texts
    assert {
        "Level 1",
        "hashing",
        "RAM, bytes",
        "flash, bytes",
        "pk + ct, bytes",
        "modelled and measured cycles",
    } <= set(page.texts)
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


def test_a_paper_gets_each_stack_the_code_size_ratios_and_labels(tmp_path):
    path = save(tmp_path, rows(cycles=1_000_000, scheme_flash_bytes=12_345) + rows(cycles=4_000_000, impl="ref"))
    m4kem("report", path, "--baseline", "ref", "--impl", "m4", "--clock", "20", "--output", tmp_path / "My Table.tex")
    text = (tmp_path / "My Table.tex").read_text()
    assert "m4 & 1 & 1,000,000 & 0.25 & 1,001,000 & 0.25 &" in text
    assert "m4 & 4,000 & 5,000 & 6,000 & 8,000 & 12,345 & 30,000" in text
    assert re.findall(r"label{(.*?)}", text) == [f"tab:my-table:kems-{part}" for part in ("cycles", "times", "memory")]
    assert "m4 & 50.00 & 50.05 & 50.10" in text


def test_a_baseline_is_of_one_implementation_on_the_same_platform(tmp_path):
    theirs = rows("peer", 2_469_134, impl="fast") + rows("peer", impl="small")
    path = save(tmp_path, rows() + theirs + rows(**BOARD))
    model, board = m4kem("report", path, "--baseline", "peer:fast").split("KEMs on stm32f4")
    assert re.search(r"ntruplus-768 +m4 +1 +1,234,567 +0\.50 ", model)
    assert re.search(r"ntruplus-768 +m4 +1 +1,234,567 +- ", board)
    assert "name one, as peer:fast" in m4kem("report", path, "--baseline", "peer", status=2)


def test_cycles_that_vary_show_their_spread_and_a_lack_of_runs(tmp_path):
    spread = {"cycles_mean": 2_000_000, "cycles_stdev": 800_000, "cycles_min": 1_000_000, "cycles_max": 4_300_000}
    found = [row for runs in (16, 100) for row in rows(f"n{runs}", iterations=runs, **spread)[:1]]
    output = m4kem("report", save(tmp_path, found + rows(cycles_stdev=0)))
    assert re.search(r"n16 +m4 +- +2,000,000\* ±40% ", output)
    assert re.search(r"n100 +m4 +- +2,000,000 ±40% ", output)
    assert re.search(r"n16 +m4 +keygen +16 +2,000,000\* +±10.0% +1,234,567 +800,000 +1,000,000 +4,300,000", output)
    assert "too few runs" in output
    assert output.count("ntruplus-768") == 1


def test_two_edits_of_a_folder_are_told_apart(tmp_path):
    edits = [rows("kem", impl="extern", source=source) for source in ("aaaaaa111111", "bbbbbb222222")]
    path = save(tmp_path, edits[0] + edits[1])
    for form in ("text", "svg"):
        assert {"extern @aaaaaa", "extern @bbbbbb"} <= set(
            re.findall(r"extern @\w+", m4kem("report", path, "--format", form))
        )
    assert "@" not in m4kem("report", save(tmp_path, edits[0]))


def test_a_plot_of_two_rows_has_a_scale_and_its_conditions(tmp_path):
    page = m4kem(
        "report", save(tmp_path, rows(cycles=1_800_000) + rows(cycles=1_810_000, impl="x")), "--format", "html"
    )
    plots = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL)]
    assert len(plots) == 4
    for plot in plots:
        assert "compiler gcc 12" in "".join(plot.itertext())
    ticks = [each for each in plots[1].iter() if "ytick" in each.get("id", "") and "".join(each.itertext()).strip()]
    assert len(ticks) >= 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--fits", "lots"], "not a size"),
        (["--baseline", "m5"], "no cycles of 'm5'"),
        (["--group", "a=b"], "for the files of m4kem profile"),
        (["--level", "6"], "invalid choice"),
        (["--clock", "0"], "not a clock"),
        (["--operations", "encap"], "did you mean encaps"),
        (["--sets", "nothing"], "no set matches"),
        (["--output", "results.json"], "also an input"),
        (["missing.csv"], "cannot read missing.csv"),
    ],
)
def test_bad_arguments(tmp_path, arguments, message):
    assert message in m4kem("report", save(tmp_path, rows()), *arguments, cwd=tmp_path, status=2)
