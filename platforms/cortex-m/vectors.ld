/* The start of every Cortex-M image. One of code-*.ld follows, and then sections.ld. */
ENTRY(core_reset)

SECTIONS
{
    .vectors : { KEEP(*(.vectors)) } > FLASH
    .note.gnu.build-id : { core_build_note = .; KEEP(*(.note.gnu.build-id)) } > FLASH
}
