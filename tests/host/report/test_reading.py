"""Result files as people save them."""

import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report_samples import rows, signatures

from m4kem.errors import UsageError
from m4kem.kinds.kem.operations import OPERATIONS
from m4kem.report import pqm4
from m4kem.report.entries import gather
from m4kem.report.reading import FILE_MAX, parse_results, read_results
from m4kem.results.rows import Row, to_csv, to_json

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
SAMPLE = rows() + rows("café")
CSV = to_csv(SAMPLE)
HEADING = CSV.splitlines()[0].split(",")


def resaved(delimiter=",", cell=lambda text: text, line=lambda cells: cells, **options):
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, **options)
    writer.writerows(line([cell(text) for text in cells]) for cells in csv.reader(io.StringIO(CSV)))
    return output.getvalue()


def numbers(thousands, decimal="."):
    def cell(text):
        return f"{int(text):,}".replace(",", thousands) if text.isdigit() else text.replace("45.5", f"45{decimal}5")

    return cell


SAVED = {
    "BOM and CRLF": resaved().encode("utf-8-sig"),
    "UTF-16 with tabs": resaved("\t").encode("utf-16"),
    "Windows-1252": resaved().encode("cp1252"),
    "German": resaved(";", numbers(".", ",")).encode(),
    "French": resaved(";", numbers("\u202f", ",")).encode(),
    "Swiss": resaved(";", numbers("'")).encode(),
    "English": resaved(",", numbers(",")).encode(),
    "decimals": resaved(cell=lambda text: f"{text}.00" if text.isdigit() else text).encode(),
    "percent signs": resaved(cell=lambda text: text.replace("45.5", "45.5%")).encode(),
    "all quoted": resaved(quoting=csv.QUOTE_ALL).encode(),
    "reordered and extra columns": resaved(line=lambda cells: ["", "mine", *reversed(cells), "", ""]).encode(),
    "a title and empty rows": ("sep=,\nMy results; May,,\n,,,\n" + CSV.replace("\n", "\n,,,\n\n")).encode(),
    "two files joined": (to_csv(SAMPLE[:3]) + to_csv(SAMPLE[3:])).encode(),
    "JSON with a BOM": to_json(SAMPLE).encode("utf-8-sig"),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_rows_are_the_same_however_the_file_was_saved(tmp_path, way):
    (tmp_path / "file").write_bytes(SAVED[way])
    assert read_results([tmp_path / "file"]) == SAMPLE


BROKEN = {
    "empty": ("", "is empty"),
    "heading alone": (CSV.splitlines()[0], "holds no results"),
    "no impl": (CSV.replace("impl,", "", 1), "line 1: expected a heading, but found no column impl"),
    "a column twice": (CSV.replace("cycles_min", "cycles_max"), "the column cycles_max twice"),
    "a word": (CSV.replace("1235567", "fast", 1), "line 3: cycles_min is not a whole number"),
    "a fraction": (CSV.replace("1235567", "1235.56", 1), "line 3: cycles_min is not a whole number"),
    "negative": (CSV.replace("1235567", "-1", 1), "line 3: cycles_min"),
    "rounded": (CSV.replace("1235567", "1.24E+06", 1), "line 3: cycles_min is '1.24E+06', which has lost digits"),
    "unquoted separators": (CSV.replace("1235567", "1,235,567", 1), f"line 3: the row has {len(HEADING) + 2} cells"),
    "cut off": (CSV[: CSV.rindex("model")], "line 7: the row has 11 cells"),
    "open quote": (CSV[: CSV.rindex("Debian")], "line 7: not valid CSV"),
    "no source": (CSV.replace("model", "", 1), "line 2: cycles_source must be one of"),
    "newer": (to_json(SAMPLE).replace('"format": 1', '"format": 2'), "has format 2"),
    "cut JSON": (to_json(SAMPLE)[:-20], "line 7: not valid JSON"),
    "deep JSON": ("[" * 100_000, "not valid JSON"),
    "other JSON": ("[1]", "is not a result file"),
    "NaN": (to_json(SAMPLE).replace("45.5", "NaN"), "result 1: hash_percent is out of range"),
    "text for a number": (to_json(SAMPLE).replace("30000", '"30000"'), "result 1: flash_bytes must be a number"),
}


@pytest.mark.parametrize("way", BROKEN)
def test_a_broken_file_names_the_line_and_the_cause(way):
    text, message = BROKEN[way]
    with pytest.raises(UsageError, match=re.escape(message)):
        parse_results(text, Path("file"))


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(FILE_MAX + 1)
    with pytest.raises(UsageError, match="64 MiB"):
        read_results([tmp_path / "huge"])


def test_only_identical_rows_are_dropped(tmp_path):
    (tmp_path / "a").write_text(to_json(rows() + rows(flags="-Os")))
    (tmp_path / "b").write_text(to_csv(rows() + rows(cycles=5)))
    found = read_results([tmp_path / "a", tmp_path / "b"])
    assert found == rows() + rows(flags="-Os") + rows(cycles=5)
    assert len(gather(found, OPERATIONS)) == 3


def test_format_1_opens_whole():
    """Spelt out, so that a change to Row cannot change it."""
    values = json.loads(
        """{"scheme": "timer", "impl": "m4", "platform": "stm32f4", "operation": "encaps", "iterations": 2,
        "cycles_min": 10, "cycles_median": 11, "cycles_mean": 11, "cycles_max": 12, "cycles_stdev": 1,
        "cycles_source": "dwt", "instructions": null, "hash_percent": null, "stack_bytes": 1, "static_bytes": 2,
        "heap_bytes": 3, "buffer_bytes": 4, "scratch_bytes": null, "ram_bytes": 10, "flash_bytes": 5, "compiler": "gcc",
        "flags": "speed: -O3", "clock_hz": 24000000, "flash_acr": 1792, "revision": "g1", "samples": [10, 12]}"""
    )
    found = parse_results(json.dumps({"format": 1, "results": [values]}), Path("file"))
    assert json.loads(to_json(found))["results"][0].items() >= values.items()


names = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\x1a"), min_size=1) | st.text(
    "=+-@'\",;\t\r\n a", min_size=1
)
counts = st.none() | st.integers(0, 1 << 62)
any_rows = st.lists(
    st.builds(
        Row,
        scheme=names,
        impl=names,
        platform=names,
        operation=names,
        flags=st.none() | names,
        cycles_source=st.just("dwt"),
        cycles_median=counts,
        ram_bytes=counts,
        hash_percent=st.none() | st.integers(0, 1000).map(lambda tenths: tenths / 10),
    ),
    min_size=1,
    max_size=4,
)


@quick
@given(any_rows)
def test_both_formats_round_trip(found):
    assert parse_results(to_json(found), Path("file")) == found
    assert parse_results(to_csv(found), Path("file")) == found
    cells = [cell for line in csv.reader(io.StringIO(to_csv(found), newline="")) for cell in line]
    assert not any(cell.startswith(("=", "+", "-", "@", "\t", "\r")) for cell in cells)


@quick
@given(st.sampled_from([CSV, to_json(SAMPLE), pqm4.render(gather(SAMPLE, OPERATIONS))]), st.data())
def test_any_damage_gives_rows_or_a_message(text, data):
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(names) + text[start + data.draw(st.integers(0, 40)) :]
    try:
        assert parse_results(damaged, Path("file"))
    except UsageError as error:
        assert str(error).startswith("file")


def test_pqm4s_format_has_its_shape_and_reads_back():
    text = pqm4.render(gather(rows("ml-kem-768"), OPERATIONS))
    lines = list(csv.reader(io.StringIO(text)))
    assert {len(line) for line in lines} == {11}
    titles = [line[0] for line in lines if line[0].endswith("Evaluation")]
    assert titles == ["Speed Evaluation", "Memory Evaluation", "Hashing Evaluation", "Size Evaluation"]
    assert lines[3][:5] == ["ml-kem-768 (10 executions)", "m4", "1234567", "1234567", "1234567"]

    found = parse_results(text, Path("theirs.csv"))
    lost = dict.fromkeys(("cycles_median", "heap_bytes", "compiler", "flags"))
    origin = {"platform": "pqm4", "cycles_source": "pqm4", "revision": "from theirs.csv"}
    assert found == [
        replace(
            row, **lost, **origin, scheme_flash_bytes=30_000, buffer_bytes=buffers, ram_bytes=row.stack_bytes + buffers
        )
        for row, buffers in zip(rows("ml-kem-768"), (1184 + 2400, 1088 + 32 + 1184, 32 + 1088 + 2400), strict=True)
    ]


def test_pqm4s_signatures_are_read_and_written():
    written = signatures("falcon", scheme_flash_bytes=9000) + rows("toy")
    text = pqm4.render(pqm4.whole_entries(written))
    speed = list(csv.reader(io.StringIO(text)))[:7]
    assert [line[0] for line in speed[3:6]] == ["toy (10 executions)", "Signature Schemes", "Scheme"]
    assert speed[6][:6] == ["falcon (10 executions)", "m4", "1234567", "1234567", "1234567", "1235567"]
    found = parse_results(text, Path("theirs.csv"))[3:]
    assert [(row.operation, row.cycles_mean, row.stack_bytes, row.flash_bytes) for row in found] == [
        (row.operation, row.cycles_mean, row.stack_bytes, 9000) for row in written[:3]
    ]
