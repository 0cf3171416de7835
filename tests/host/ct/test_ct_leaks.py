"""Each kind of leak, planted in the toy KEM, is caught and named by function and line; the sound toy passes."""

import re

import pytest
from support import m4kem, toy

from m4kem.run.plugins import plugins_unavailable

pytestmark = pytest.mark.skipif(plugins_unavailable() is not None, reason="this QEMU cannot trace")

PRELUDE = (
    '#include "ct.h"\n#define APART __attribute__((noipa))\nvolatile uint32_t sink;\nvolatile uint8_t table[256];\n'
)
BRANCH = "APART void branchy(uint8_t x) {\n  if (x & 1) for (int i = 0; i < 9; i++) sink++; // BRANCH\n}\n"
INDEX = "APART void lookup(uint8_t x) {\n  sink = table[x]; // INDEX\n}\n"
DIVISION = "APART void divide(uint32_t x, uint32_t y) {\n  sink = x / y; // DIVISION\n}\n"


class Planted:
    def __init__(self, folder, code="", **hooks):
        self.folder = toy(folder, GLOBALS=PRELUDE + code, **hooks)

    def ct(self, *options, status):
        return m4kem("ct", "--extern", self.folder, *options, status=status)

    def at(self, function, tag):
        """How the report names the line that ends in the comment `tag`."""
        source = self.folder / "kem.c"
        (line,) = (n for n, text in enumerate(source.read_text().splitlines(), 1) if text.endswith(f"// {tag}"))
        return f"{function} ({source}:{line})"


@pytest.mark.parametrize("opt", ["speed", "size", "debug"])
def test_the_sound_toy_passes(tmp_path, opt):
    output = m4kem("ct", "--extern", toy(tmp_path), "--with-keys", "-o", opt)
    assert re.search(r"extern +ok +\d\d traces agree", output)
    assert re.search(r"valgrind +ok", output)


@pytest.mark.parametrize("opt", ["speed", "size"])
@pytest.mark.parametrize("hook", ["AFTER_ENCAPS", "AFTER_DECAPS"])
def test_a_branch_an_index_and_a_division_are_all_named(tmp_path, hook, opt):
    calls = "branchy(ss[0]); // CALL\nlookup(ss[1]); divide(ss[2], 3);"
    planted = Planted(tmp_path, BRANCH + INDEX + DIVISION, **{hook: calls})
    output = planted.ct("-o", opt, status=1)
    caller = planted.at("crypto_kem_enc" if hook == "AFTER_ENCAPS" else "crypto_kem_dec", "CALL")
    assert f"secret branch in {planted.at('branchy', 'BRANCH')}\n    from {caller}" in output
    assert f"secret address in {planted.at('lookup', 'INDEX')}" in output
    assert f"division in {planted.at('divide', 'DIVISION')}" in output


def test_a_long_division_is_traced_to_its_caller(tmp_path):
    planted = Planted(tmp_path, AFTER_DECAPS="sink = (uint32_t)(load64(ss) / (sink | 3329)); // LONG\n")
    output = planted.ct(status=1)
    assert re.search(
        rf"division in .*\n(    from .*\n)*    from {re.escape(planted.at('crypto_kem_dec', 'LONG'))}", output
    )


def test_a_comparison_that_exits_early(tmp_path):
    code = "APART int same(const uint8_t *a, const uint8_t *b) {\n"
    code += "  int i = 0; while (i < N && a[i] == b[i]) i++; // EARLY\n  return i == N;\n}\n"
    planted = Planted(tmp_path, code, BEFORE_COMPARISON="sink = same(tag, ct + N);")
    output = planted.ct(status=1)
    assert f"secret branch in {planted.at('same', 'EARLY')}" in output
    assert "a rejected ciphertext" in output


def test_memcmp_is_traced_to_its_caller(tmp_path):
    planted = Planted(tmp_path, BEFORE_COMPARISON="sink = memcmp(tag, ct + N, N); // COMPARE\n")
    assert re.search(
        rf"secret branch in memcmp .*\n    from {re.escape(planted.at('crypto_kem_dec', 'COMPARE'))}",
        planted.ct(status=1),
    )


def test_more_work_for_a_rejected_ciphertext(tmp_path):
    planted = Planted(tmp_path, AFTER_DECAPS="if (reject) mix(ss, sk, 3); // REJECT\n")
    output = planted.ct(status=1)
    assert f"secret branch in {planted.at('crypto_kem_dec', 'REJECT')}" in output
    assert re.search("between the valid ciphertext .* and a rejected ciphertext", output)


def test_a_leak_that_only_an_extreme_message_shows(tmp_path):
    planted = Planted(tmp_path, BRANCH, AFTER_ENCAPS="branchy((uint8_t)~ct_mask_nonzero(load32(m)));")
    assert "and a message of zeros" in planted.ct(status=1)


def test_a_leak_far_into_a_long_trace(tmp_path):
    planted = Planted(tmp_path, INDEX, AFTER_ENCAPS="for (int i = 0; i < 30000; i++) sink++; lookup(ss[0]);")
    assert f"secret address in {planted.at('lookup', 'INDEX')}" in planted.ct("-i", 1, status=1)


def test_a_conditional_load_leaks_and_a_conditional_move_does_not(tmp_path):
    def conditional(name, instruction):
        statement = f'__asm__ volatile("tst %0, #1; it ne; {instruction}" : : "r"(ss[0]) : "r3", "cc"); // IT\n'
        return Planted(tmp_path / name, AFTER_ENCAPS=statement)

    conditional("move", "movne r3, #1").ct(status=0)
    load = conditional("load", "ldrne r3, [sp]")
    assert f"secret condition on a load or store in {load.at('crypto_kem_enc', 'IT')}" in load.ct(status=1)


def test_the_public_key_may_steer_branches_even_inside_sk(tmp_path):
    hooks = {"AFTER_ENCAPS": "lookup(pk[0]);", "AFTER_DECAPS": "lookup(sk[N]); lookup(sk[2 * N - 1]);"}
    Planted(tmp_path, INDEX, **hooks).ct("--with-keys", status=0)


def test_the_secret_part_of_the_key_is_varied(tmp_path):
    planted = Planted(tmp_path, INDEX, AFTER_DECAPS="lookup(sk[N - 1]);")
    output = planted.ct(status=1)
    assert f"secret address in {planted.at('lookup', 'INDEX')}" in output
    assert "the secret of key pair" in output


def test_leaks_in_key_generation(tmp_path):
    calls = "branchy(sk[0]); lookup(sk[1]); divide(sk[2], 3);"
    planted = Planted(tmp_path, BRANCH + INDEX + DIVISION, AFTER_KEYGEN=calls)
    output = planted.ct("--with-keys", status=1)
    assert f"(valgrind): secret branch in {planted.at('branchy', 'BRANCH')}" in output
    assert f"(valgrind): secret address in {planted.at('lookup', 'INDEX')}" in output
    assert f"(extern): division in {planted.at('divide', 'DIVISION')}" in output
    assert "keygen under Valgrind" in output


def test_key_generation_is_traced_unless_it_is_left_out(tmp_path):
    planted = Planted(tmp_path, INDEX, AFTER_KEYGEN="lookup(sk[1]);")
    assert f"secret address in {planted.at('lookup', 'INDEX')}" in planted.ct(status=1)
    assert "key generation left out" in planted.ct("--skip-keygen", status=0)
    planted.ct("--exempt", "lookup:address:it is published", status=0)


def test_key_generation_that_cannot_be_compared_is_not_ok(tmp_path):
    retries = "for (int i = 0; i < N; i++) { int again = sk[i] & 1;"
    retries += 'CT_DECLASSIFY(&again, 4, "a retry"); if (again) mix(pk, sk, 0); }'
    output = Planted(tmp_path, AFTER_KEYGEN=retries).ct(status=1)
    assert re.search("extern +SKIPPED +key generation is not checked", output)


def test_valgrind_sees_a_branch_too_rare_for_the_traces(tmp_path):
    planted = Planted(tmp_path, AFTER_DECAPS="if (load32(sk) == 0x12345678) mix(ss, m, 4); // RARE\n")
    output = planted.ct("--with-keys", status=1)
    assert re.search("extern +ok", output)
    assert f"(valgrind): secret branch in {planted.at('crypto_kem_dec', 'RARE')}" in output


def test_a_kem_that_rejects_everything_is_not_passed(tmp_path):
    assert "wrong shared secret" in Planted(tmp_path, BEFORE_COMPARISON="tag[0] ^= 1;").ct(status=1)


def test_static_data_may_be_set_up_once_but_not_steer_later_calls(tmp_path):
    once = "static volatile int calls; if (calls++ == 0) sink++;"
    Planted(tmp_path / "once", AFTER_DECAPS=once).ct(status=0)
    Planted(tmp_path / "later", AFTER_DECAPS=once.replace("== 0", "== 5")).ct(status=1)


def test_code_that_the_linker_dropped_does_not_confuse_the_source_lines(tmp_path):
    """Its debugging information stays, at address 0, and so overlaps the code that is there."""
    planted = Planted(tmp_path, INDEX, AFTER_ENCAPS="lookup(ss[0]); // CALL\nsink++;")
    steps = "static inline void step(void) { sink++; }\n"
    for name in ("a.c", "z.c"):
        body = "".join(f"void unused_{name[0]}{n}(void) {{\n" + "step();\n" * n + "}\n" for n in (50, 200, 900))
        (planted.folder / name).write_text("extern volatile unsigned sink;\n" + steps + body)
    with (planted.folder / "kem.c").open("a") as source:
        source.write(steps + "void unused(void) {\n" + "step();\n" * 900 + "}\n")
    expected = f"in {planted.at('lookup', 'INDEX')}\n    from {planted.at('crypto_kem_enc', 'CALL')}\n    encaps"
    assert expected in planted.ct(status=1)
