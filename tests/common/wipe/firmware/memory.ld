/* Everything lies in the 4 MiB of RAM from which an MPS2 board boots, where QEMU loads it. */
ENTRY(reset)
SECTIONS
{
    . = BOOT_ADDRESS;
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) }
    .ARM.exidx : { *(.ARM.exidx*) }
    .data : ALIGN(4096) { *(.data .data.*) }
    .bss : { *(.bss .bss.* COMMON) }
    generator_stack_end = BOOT_ADDRESS + 0x100000;
    main_stack_end = BOOT_ADDRESS + 0x110000;
}
