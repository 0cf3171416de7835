"""Each fault, planted in the toy KEM, is caught and named."""

import re

import pytest
from support import bench, m4kem, toy

KEEP = '__asm__ volatile("" : : "r"({}) : "memory");'

FAULTS = {
    "write before": ({"AFTER_ENCAPS": "ct[-1] = 0;"}, "encaps: wrote out of bounds, 1 byte before the start of ct"),
    "write after": ({"AFTER_KEYGEN": "sk[66] = 0;"}, "keygen: wrote out of bounds, 3 bytes after the end of sk"),
    "write after an input": ({"AFTER_DECAPS": "((uint8_t *)ct)[64] = 0;"}, "1 byte after the end of ct"),
    "far write": ({"AFTER_DECAPS": "((volatile uint8_t *)ss)[8192] = 1;"}, "decaps: wrote out of bounds, 7,"),
    "far write of zero": ({"AFTER_KEYGEN": "((volatile uint8_t *)pk)[1 << 20] = 0;"}, "keygen: wrote out of bounds"),
    "far write on a later input": (
        {"AFTER_DECAPS": "if (ct[0] == 0xAA && ct[1] == 0xAA) ((volatile uint8_t *)ss)[8192] = 1;"},
        "wrote out of bounds",
    ),
    "far write below": ({"AFTER_DECAPS": "((volatile uint8_t *)ss)[-8192] = 1;"}, "below its deepest stack frame"),
    "write to the free heap": ({"AFTER_ENCAPS": "((volatile uint8_t *)ct)[3 << 20] = 1;"}, "wrote out of bounds"),
    "write to the mailbox": ({"AFTER_ENCAPS": "((volatile uint8_t *)ct)[16 << 20] = 1;"}, "protected memory"),
    "write to the harness": (
        {"GLOBALS": "extern volatile char core_watched[];", "AFTER_KEYGEN": "core_watched[2000] ^= 1;"},
        "into the harness's own data",
    ),
    "secret passed in static data": (
        {"GLOBALS": "uint8_t kept[N];", "AFTER_ENCAPS": "memcpy(kept, ss, N);", "AFTER_DECAPS": "memcpy(ss, kept, N);"},
        "does it rely on static data",
    ),
    "stale cache": (
        {"GLOBALS": "uint8_t kept[N], full;", "AFTER_DECAPS": "full++ ? memcpy(ss, kept, N) : memcpy(kept, ss, N);"},
        "after the ones before it",
    ),
    "altered input": ({"AFTER_ENCAPS": "((uint8_t *)pk)[5] ^= 1;"}, "altered its input pk at byte 5"),
    "non-zero return": ({"AFTER_KEYGEN": "return -3;"}, "keygen: returned -3, a non-zero return on good input"),
    "wrong secret": ({"AFTER_DECAPS": "ss[31] ^= 0x80;"}, "wrong shared secret"),
    "no comparison": ({"BEFORE_COMPARISON": "memcpy(tag, ct + N, N);"}, "still gives the honest shared secret"),
    "one byte not compared": ({"BEFORE_COMPARISON": "tag[17] = ct[N + 17];"}, "ciphertext byte 49"),
    "one bit not compared": ({"BEFORE_COMPARISON": "tag[9] = (tag[9] & 127) | (ct[N + 9] & 128);"}, "bit 7 of cipher"),
    "needs alignment": (
        {"AFTER_DECAPS": '__asm__ volatile("ldrd r2, r3, [%0]" : : "r"(ct) : "r2", "r3");'},
        "(unaligned access) at PC",
    ),
    "fault on an extreme key": (
        {"AFTER_ENCAPS": "if ((pk[0] & pk[1] & pk[2]) == 0xFF) *(volatile int *)0x10 = 1;"},
        "[pk: all FF]",
    ),
    "clobbered register": ({"AFTER_KEYGEN": '__asm__ volatile("vmov s20, r0");'}, "callee-saved s20"),
    "undefined instruction": ({"AFTER_ENCAPS": '__asm__ volatile("udf #1");'}, "(undefined instruction) at PC 0x"),
    "endless loop": ({"AFTER_DECAPS": 'for (;;) __asm__ volatile("");'}, "decaps: timed out"),
    "abort": ({"AFTER_KEYGEN": "abort();"}, "exit or abort"),
    "double free": ({"AFTER_KEYGEN": "void *volatile p = malloc(4); free(p); free(p);"}, "not allocated"),
    "full heap": ({"AFTER_KEYGEN": "void *p = malloc(1 << 24);" + KEEP.format("p")}, "heap has no room"),
    "huge frame": ({"AFTER_KEYGEN": "volatile char big[1 << 23]; big[0] = 1;"}, "stack overflow"),
    "endless recursion": (
        {
            "GLOBALS": "static int dive(int n) { volatile int frame[8] = {n}; return dive(n + 1) + frame[0]; }",
            "AFTER_ENCAPS": "ss[0] = (uint8_t)dive(0);",
        },
        "encaps: stack overflow",
    ),
    "compile error": ({"GLOBALS": "#error planted"}, "#error planted"),
}


def test_the_sound_toy_passes(tmp_path):
    folder = toy(tmp_path)
    assert " ok " in m4kem("test", "--extern", folder)
    assert "no known answer was compared" in m4kem("kat", "--extern", folder, status=1)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named(tmp_path, fault):
    hooks, message = FAULTS[fault]
    output = m4kem("test", "--extern", toy(tmp_path, **hooks), "--timeout", 3, status=1)
    assert message in output
    assert "toy (extern)" in output


def _with_memory(folder, size):
    """A function of its own in each, so that the size is the only difference."""
    uses = {
        "written stack": f"char block[{size}]; memset(block, 1, sizeof block);",
        "unwritten stack": f"char block[{size}];",
        "static": f"static char block[{size}];",
        "heap": f"char *block = malloc({size});",
    }
    for where, code in uses.items():
        body = code + KEEP.format("block") + ("free(block);" if where == "heap" else "")
        function = f"__attribute__((noinline)) static void use(void) {{ {body} }}"
        yield where, toy(folder, f"{where} {size}", GLOBALS=function, AFTER_DECAPS="use();")


def test_20000_bytes_count_wherever_they_are(tmp_path):
    columns = {"static": "static_bytes", "heap": "heap_bytes"}
    for (where, small), (_, large) in zip(_with_memory(tmp_path, 1000), _with_memory(tmp_path, 21000), strict=True):
        before, after = (bench(tmp_path, "--extern", folder)["decaps"] for folder in (small, large))
        column = columns.get(where, "stack_bytes")
        assert after[column] - before[column] == after["ram_bytes"] - before["ram_bytes"] == 20000, where


def test_heap_that_is_kept_counts_and_is_a_lower_bound(tmp_path):
    keep = "if (!kept && posix_memalign(&kept, 64, 20000)) return 1;"
    rows = bench(tmp_path, "--extern", toy(tmp_path, GLOBALS="void *kept;", AFTER_KEYGEN=keep, AFTER_ENCAPS=keep))
    assert [row["heap_bytes"] for row in rows.values()] == [20000, 20000, 0]
    assert rows["encaps"]["warnings"].startswith("at least: it leaves 20,000 bytes of heap")
    assert rows["decaps"]["warnings"] is None


def test_work_that_an_earlier_call_has_cached_is_timed(tmp_path):
    cache = "static volatile int done; static void expand(void) { while (done < 100000) done++; }"
    folder = toy(tmp_path, GLOBALS=cache, AFTER_ENCAPS="expand();", AFTER_DECAPS="expand();")
    rows = bench(tmp_path, "--extern", folder)
    assert rows["decaps"]["cycles_min"] > 500_000 < rows["encaps"]["cycles_min"]


def test_data_in_a_section_of_its_own_is_loaded_and_counted(tmp_path):
    table = '__attribute__((section(".ramdata"))) volatile char table[20000] = {1};'
    folder = toy(tmp_path, GLOBALS=table, AFTER_KEYGEN="return table[0] != 1;")
    assert bench(tmp_path, "--extern", folder)["keygen"]["static_bytes"] == 20000


@pytest.mark.parametrize("options", [(), ("-o", "debug"), ("--cc", "clang")])
def test_a_variable_length_array_is_measured(tmp_path, options):
    leaf = f"__attribute__((noinline)) void leaf(void) {{ char block[3000]; {KEEP.format('block')} }}"

    def stack(size):
        code = f"volatile uint8_t b[{size} + sink]; b[{size - 1}] = 1; leaf(); sink = b[{size - 1}] - 1;"
        folder = toy(tmp_path, str(size), GLOBALS=f"volatile int sink;\n{leaf}", AFTER_DECAPS=code)
        row = bench(tmp_path, "--extern", folder, *options)["decaps"]
        assert row["warnings"] is None
        return row["stack_bytes"]

    small = stack(5000)
    assert 8000 < small < 8250
    assert stack(7000) == small + 2000


def test_a_stack_frame_in_an_it_block_is_measured(tmp_path):
    moves = "cmp r0, r0; itete eq; subeq sp, #400; subne sp, #200; addeq sp, #400; addne sp, #200"
    code = f'__asm__ volatile("{moves}" ::: "cc");'
    plain, framed = (bench(tmp_path, "--extern", toy(tmp_path, str(len(c)), AFTER_DECAPS=c)) for c in ("", code))
    assert framed["decaps"]["stack_bytes"] == pytest.approx(plain["decaps"]["stack_bytes"] + 400, abs=16)


def test_outside_code_cannot_reach_the_users_files(tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("kept")
    opening = f"""static const char name[] = "{precious}";
        const uintptr_t block[] = {{(uintptr_t)name, 4, sizeof name - 1}};
        __asm__ volatile("mov r1, %0; movs r0, #1; bkpt 0xAB" : : "r"(block) : "r0", "r1", "memory");"""
    assert "HardFault" in m4kem("test", "--extern", toy(tmp_path, AFTER_DECAPS=opening), status=1)
    assert precious.read_text() == "kept"


def test_the_host_runs_outside_code_under_the_sanitizers(tmp_path):
    assert " ok " in m4kem("test", "-p", "host", "--extern", toy(tmp_path))
    overflow = toy(
        tmp_path, "overflow", AFTER_DECAPS="volatile int at = N; ss[0] ^= 0 & ((volatile uint8_t *)tag)[at];"
    )
    assert re.search("Sanitizer|runtime error", m4kem("test", "-p", "host", "--extern", overflow, status=1))
    far = toy(tmp_path, "far", AFTER_DECAPS="((volatile uint8_t *)ss)[8192] = 1;")
    assert "AddressSanitizer" in m4kem("test", "-p", "host", "--extern", far, status=1)


def test_randombytes_costs_neither_cycles_nor_stack(tmp_path):
    rows = [
        bench(tmp_path, "--extern", toy(tmp_path, str(size), AFTER_DECAPS=f"randombytes(tag, {size});"))["decaps"]
        for size in (1, 32)
    ]
    assert rows[0]["samples"] == rows[1]["samples"]
    assert rows[0]["stack_bytes"] == rows[1]["stack_bytes"] < 200
    assert rows[0]["hash_percent"] is None
