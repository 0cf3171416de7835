"""An export whose code runs from RAM, placed by the lines of its own README."""

import re

import exports
import pytest
from support import m4kem

SCRIPT = """
MEMORY {{
    FLASH : ORIGIN = 0, LENGTH = 512K
    RAM : ORIGIN = 512K, LENGTH = 256K
    CODE_RAM : ORIGIN = 0x20000000, LENGTH = {}
}}
ENTRY(reset)
SECTIONS {{
    .vectors : {{ KEEP(*(.vectors)) }} > FLASH
    {}
    .text : {{ *(.text .text.* .rodata .rodata.*) }} > FLASH
    .ARM.exidx : {{ *(.ARM.exidx*) }} > FLASH
    .data : {{ *(.data .data.* .bss .bss.* COMMON) }} > RAM
    generator_stack_end = 0x100000;
    main_stack_end = 0x110000;
}}
"""
START = "int __real_main(void);\nint __wrap_main(void) { copy_ram_code(); return __real_main(); }\n"


@pytest.mark.parametrize(("placement", "room", "least"), [("hot", "8K", 7000), ("all", "64K", 20000)])
def test_it_gives_the_known_answers_and_wipes(tmp_path, placement, room, least):
    export = tmp_path / "timer_m4"
    m4kem("export", "timer", export, "--ram-code", placement)
    blocks = dict(re.findall(r"```(ld|c)\n(.*?)```", (export / "README.md").read_text(), re.DOTALL))
    (tmp_path / "script.ld").write_text(SCRIPT.format(room, blocks["ld"]))
    (tmp_path / "start.c").write_text(blocks["c"] + START)
    sources = [*export.glob("*.[cS]"), *exports.SOURCES, "start.c"]
    flags = ["-O3", *exports.core_flags("m4"), "-ffunction-sections", "-fdata-sections", f"-I{export}"]
    link = ["-nostartfiles", "-Tscript.ld", f"-L{export}", "-Wl,--gc-sections,--wrap=main"]
    exports.run(*exports.compiler("gcc"), *flags, *exports.firmware_flags(export), "-c", *sources, cwd=tmp_path)
    elf = tmp_path / "firmware.elf"
    exports.run(*exports.compiler("gcc"), *flags, *link, *tmp_path.glob("*.o"), "-o", elf, cwd=tmp_path)
    exports.fit(export, elf)
    exports.check(elf, "timer", "m4")
    listing = exports.run(exports.objdump(), "-h", "-t", elf)
    assert re.search(r"^2000.* \.ram_code\s.* timer_m4_keccak_permute$", listing, re.MULTILINE)
    assert int(re.search(r"\d \.ram_code +(\w+)", listing)[1], 16) > least
