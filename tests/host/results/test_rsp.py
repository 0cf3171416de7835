"""Known-answer files as people save them, and broken ones."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import m4kem

from m4kem.build import Config, build_image
from m4kem.errors import UsageError
from m4kem.kinds.kem import KemKind
from m4kem.kinds.known_answers import generate_records
from m4kem.results.rsp import FILE_MAX, format_record, parse_records, read_records
from m4kem.target import emulate

SET = "ntruplus-768"
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def sample():
    """A heading and two records; record 1 starts in line 10."""
    with emulate(build_image(Config(), SET, "m4")) as target:
        records = generate_records(KemKind(target), lambda: None)
    return "# heading\n\n" + records[: records.index("count = 2")]


def kat(tmp_path, text, status, name=SET):
    (tmp_path / "file.rsp").write_text(text)
    return m4kem("kat", name, "--impl", "m4", "--rsp", tmp_path / "file.rsp", status=status)


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "sections": lambda text: text.replace("count =", "[ML-KEM-512]\n\nCOUNT =").encode(),
    "no spaces": lambda text: text.replace(" = ", "=").encode(),
    "more spaces": lambda text: text.replace(" = ", "\t=  ").replace("\n", " \n ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "comments": lambda text: text.replace("\npk", " # why\n# caf\xe9\npk").encode("latin-1"),
    "no last newline": lambda text: text.rstrip().encode(),
    "no empty lines": lambda text: text.replace("\n\n", "\n").encode(),
    "double spacing": lambda text: text.replace("\n", "\n\n").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, sample, way):
    (tmp_path / "file.rsp").write_bytes(SAVED[way](sample))
    found = [{k: v.upper() for k, v in record.fields.items()} for record in read_records(tmp_path / "file.rsp")]
    assert found == [record.fields for record in parse_records(sample.splitlines(), "")]
    assert len(found) == 2


def test_a_mismatch_names_the_record_the_field_and_the_byte(tmp_path, sample):
    assert "2 records match" in kat(tmp_path, sample, 0)
    at = sample.rindex("ct = ") + len("ct = ") + 2 * 700
    output = kat(tmp_path, sample[:at] + ("1" if sample[at] == "0" else "0") + sample[at + 1 :], 1)
    assert re.search(r"record count = 1 \(.*line 10\): field ct differs first at byte 700", output)


def test_a_return_code_is_compared(tmp_path, sample):
    record = next(parse_records(sample.splitlines(), ""))
    good = {"sk": record.data("sk"), "ct": record.data("ct")}
    rejected = good | {"ct": bytes(len(good["ct"]))[:-1] + b"\1"}
    assert "2 records" in kat(tmp_path, format_record(good | {"ret": 0}) + format_record(rejected | {"ret": 1}), 0)
    assert "field ret differs" in kat(tmp_path, format_record(good | {"ret": 1}), 1)
    assert "field ret differs" in kat(tmp_path, format_record(rejected | {"ret": 0}), 1)


BROKEN = {
    "empty": (lambda text: "", "line 1: the file is empty"),
    "only comments": (lambda text: "# a\n# b\n", "line 2: the file is empty"),
    "a request file": (lambda text: re.sub(r"(pk|sk|ct|ss) = .*", r"\1 =", text), "line 5: 'pk' is empty"),
    "seeds alone": (lambda text: re.sub(r"(pk|sk|ct|ss) = .*", "", text), "line 3: the record holds no output"),
    "cut in a byte": (lambda text: text.rstrip()[:-1], "line 15: 'ss' has an odd number"),
    "cut in a field": (lambda text: text.rstrip()[:-2], "line 15: 'ss' has 31 bytes, and 32"),
    "cut in a name": (lambda text: text[: text.rindex("s = ")], "line 15: expected 'name = value'"),
    "not hexadecimal": (lambda text: text.replace("seed = 0", "seed = O", 1), "line 4: 'seed' is not hexadecimal"),
    "unknown field": (lambda text: text.replace("ss =", "sss =", 1), "line 8: unknown field 'sss'"),
    "cut after pk": (lambda text: text[: text.rindex("sk = ")], "line 10: record count = 1 is cut short"),
    "cut after ct": (lambda text: text[: text.index("ss = ")], "line 3: record count = 0 is cut short"),
    "a field twice": (lambda text: text.replace("ss =", "ct =", 1), "line 8: 'ct' already stands in line 7"),
}


@pytest.mark.parametrize("way", BROKEN)
def test_a_broken_file_exits_2_and_names_the_line(tmp_path, sample, way):
    spoil, message = BROKEN[way]
    output = kat(tmp_path, spoil(sample), 2)
    assert message in output
    assert "could not be decoded" not in output


def test_another_sets_file_is_refused(tmp_path, sample):
    assert "line 5: 'pk' has 1152 bytes, and 1296" in kat(tmp_path, sample, 2, "ntruplus-864")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.rsp").open("wb") as file:
        file.truncate(FILE_MAX + 1)
    assert "256 MiB" in m4kem("kat", SET, "--rsp", tmp_path / "huge.rsp", status=2)


@quick
@given(st.lists(st.dictionaries(st.sampled_from(["pk", "ct", "c_a"]), st.binary(min_size=1), min_size=1), min_size=1))
def test_records_round_trip(records):
    text = "".join(format_record({"count": count, **record}) for count, record in enumerate(records))
    found = parse_records(text.splitlines(), "")
    assert [{name: record.data(name) for name in record.fields if name != "count"} for record in found] == records


@quick
@given(st.lists(st.text() | st.from_regex(r"(count|pk|comment) ?= ?[0-9a-g#]*", fullmatch=True)))
def test_any_text_gives_records_or_names_a_line(lines):
    try:
        assert all(record.fields for record in parse_records(lines, "file"))
    except UsageError as error:
        assert str(error).startswith("file, line ")
