/* The layout of every Cortex-M image. A platform's memory.ld gives FLASH, RAM, CALL_STACK_BYTES and ARENA_BYTES.
 *
 * The stack of the code under test comes first in RAM. An overflow thus runs into the region that startup.c
 * forbids, and damages nothing that the fault report needs. */
SECTIONS
{
    /* With wait states, cycles depend on how code and tables lie in the lines of the flash. The code under test
     * comes first, and each piece of the C library starts a line, so that they lie alike under every harness. */
    .text : ALIGN(32) { EXCLUDE_FILE(*/harness/common/* */harness/platforms/* */lib*.a:*) *(.text .text.*) } > FLASH
    .rodata : ALIGN(32) {
        EXCLUDE_FILE(*/harness/common/* */harness/platforms/* */lib*.a:*) *(.rodata .rodata.*)
    } > FLASH
    .support : SUBALIGN(32) { *(.text .text.*) } > FLASH
    .support_tables : { *(.rodata .rodata.*) } > FLASH
    HIDDEN(core_flash_end = ORIGIN(FLASH) + LENGTH(FLASH));
    .ARM.extab : { *(.ARM.extab*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .init_array : ALIGN(4) {
        core_constructors = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        core_constructors_end = .;
    } > FLASH

    .call_stack (NOLOAD) : { core_call_stack = .; . += CALL_STACK_BYTES; core_call_stack_end = .; } > STACK_RAM
    .arena (NOLOAD) : { core_arena = .; . += ARENA_BYTES; core_arena_end = .; } > BUFFER_RAM
    .harness_data : ALIGN(8) {
        core_harness_data = .;
        *(.harness_live)
        core_watched = ALIGN(4);
        */harness/common/*(.data .data.* .bss .bss.*) */harness/platforms/*(.data .data.* .bss .bss.*)
        . = ALIGN(8);
        core_watched_end = .;
    } > RAM AT > FLASH
    core_harness_image = LOADADDR(.harness_data);
    .harness_stack (NOLOAD) : ALIGN(8) { . += 2K; core_harness_stack_end = .; } > RAM

    /* The static data of the code under test: all else that is writable, whatever its section is called. */
    .bss (NOLOAD) : ALIGN(8) { core_bss = .; *(.bss .bss.* COMMON) core_bss_end = .; } > RAM
    /* The one thread's variables: picolibc keeps errno there. The byte gives the section a place in flash. */
    .thread_data : ALIGN(8) {
        core_data = .;
        core_thread_data = .;
        *(.tdata .tdata.* .tbss .tbss.*) BYTE(0) . = ALIGN(8);
    } > RAM AT > FLASH
    .data : ALIGN_WITH_INPUT {
        *(.data .data.*) INPUT_SECTION_FLAGS(SHF_WRITE) *(*)
        core_data_end = .;
    } > RAM AT > FLASH
    core_data_image = LOADADDR(.thread_data);
    core_heap = ALIGN(core_data_end, 8);
    core_heap_end = ORIGIN(RAM) + LENGTH(RAM);
}
