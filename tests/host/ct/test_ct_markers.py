"""A marker excuses what it declares and nothing else, and the report lists it."""

import re

import pytest
from support import m4kem
from test_ct_leaks import BRANCH, DIVISION, INDEX, Planted, pytestmark

__all__ = ["pytestmark"]

DECISION = 'uint8_t odd = ss[0] & 1; CT_DECLASSIFY(&odd, sizeof odd, "a fair coin"); if (odd) mix(m, m, 7);\n'


@pytest.mark.parametrize("opt", ["speed", "size", "debug"])
def test_exemptions_pass_both_checks_and_are_listed(tmp_path, opt):
    code = (BRANCH + INDEX + DIVISION).replace("APART", "static")
    code += 'CT_EXEMPT(branchy, branch, "100 % \\"safe\\" [b]");\n'
    code += 'CT_EXEMPT(lookup, address, "in " "SRAM");\nCT_EXEMPT(divide, division, "of a length");\n'
    calls = "branchy({0}[0]); lookup({0}[1]); divide({0}[2], {0}[3] | 1);"
    planted = Planted(tmp_path, code, AFTER_KEYGEN=calls.format("sk"), AFTER_DECAPS=calls.format("ss"))
    output = planted.ct("--with-keys", "-o", opt, status=0)
    assert 'exempt branch in branchy: 100 % "safe" [b]' in output
    assert "exempt address in lookup: in SRAM" in output
    assert "exempt division in divide: of a length" in output
    assert "% of the instructions exempt" in output


def test_an_exemption_covers_one_kind_and_ends_with_its_call(tmp_path):
    code = INDEX + BRANCH + "static void outer(uint8_t x) { lookup(x); branchy(x); }\n"
    code += 'CT_EXEMPT(outer, address, "in SRAM");\n'
    planted = Planted(tmp_path, code, AFTER_ENCAPS="outer(ss[0]); // FIRST\nlookup(ss[1]); // SECOND\nsink++;")
    output = planted.ct("--with-keys", status=1)
    for impl in ("extern", "valgrind"):
        assert f"({impl}): secret branch in {planted.at('branchy', 'BRANCH')}" in output
        lookups = re.findall(rf"\({impl}\): secret address in lookup .*\n    from (.*)", output)
        assert lookups == [planted.at("crypto_kem_enc", "SECOND")]


@pytest.mark.parametrize("opt", ["speed", "size", "debug"])
def test_a_declassified_flag_excuses_its_branch(tmp_path, opt):
    planted = Planted(
        tmp_path, AFTER_KEYGEN="uint8_t *ss = sk, m[N] = {0};" + DECISION, AFTER_ENCAPS=DECISION + "sink = m[0];"
    )
    output = planted.ct("--with-keys", "-o", opt, status=0)
    assert re.search(r"public decision at .*kem.c:\d+: a fair coin", output)


@pytest.mark.parametrize("order", ["{leak} {decision}", "{decision} {leak}"])
def test_a_declassified_flag_excuses_no_other_branch(tmp_path, order):
    code = order.format(leak="branchy(ss[1]);", decision=DECISION + "sink = m[0];")
    planted = Planted(tmp_path, BRANCH, AFTER_ENCAPS=code)
    assert f"secret branch in {planted.at('branchy', 'BRANCH')}" in planted.ct(status=1)


def test_declassified_data_excuses_no_branch(tmp_path):
    planted = Planted(tmp_path, BRANCH, AFTER_ENCAPS='CT_DECLASSIFY(ct, 2 * N, "it is sent"); branchy(ss[0]);')
    output = planted.ct(status=1)
    assert f"secret branch in {planted.at('branchy', 'BRANCH')}" in output
    assert re.search(r"public data at .*: it is sent", output)


def test_decisions_that_part_every_run_are_no_pass(tmp_path):
    loop = (
        "for (int i = 0; i < N; i++) {" + DECISION.replace("ss[0]", "ss[i]").replace("mix(m, m, 7)", "branchy(0)") + "}"
    )
    assert "none was compared to its end" in Planted(tmp_path, BRANCH, AFTER_ENCAPS=loop).ct("-i", 1, status=1)


def test_a_marker_needs_a_known_kind(tmp_path):
    planted = Planted(tmp_path, INDEX + 'CT_EXEMPT(lookup, timing, "why not");\n', AFTER_ENCAPS="lookup(0);")
    assert "lookup is exempt from 'timing'" in planted.ct(status=1)


def test_exemptions_from_the_command_line(tmp_path):
    planted = Planted(tmp_path, DIVISION, AFTER_DECAPS="divide(N, 3);")
    assert "division in divide: ratio 1:3" in planted.ct("--exempt", "divide:division:ratio 1:3", status=0)
    planted.ct("--exempt", "divide:branch:another kind", status=1)
    assert "did you mean divide?" in planted.ct("--exempt", "divid:division:misspelt", status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--exempt", "f:branch"], "FUNCTION:KIND:REASON"),
        (["--exempt", "f:speed:why"], "FUNCTION:KIND:REASON"),
        (["-p", "host"], "only QEMU can trace"),
        (["sha33"], "did you mean sha3"),
    ],
)
def test_bad_arguments(arguments, message):
    assert message in m4kem("ct", *arguments, status=2)
