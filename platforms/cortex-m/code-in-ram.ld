/* Code and tables that start-up copies to RAM; mk/ram-code.sh lists them for each image.
 *
 * The platform's memory-hot.ld or memory-all.ld is like its memory.ld, with three more regions: CODE_RAM, at the
 * address that the core fetches from, STACK_RAM, which starts at a multiple of 64K, and BUFFER_RAM. core_code_bank
 * and core_code_bank_end are the ordinary addresses of the bank that starts with CODE_RAM. */
SECTIONS
{
    .ram_code : ALIGN(32) {
        HIDDEN(core_ram_code = .);
        INCLUDE ram-code.list
        . = ALIGN(4);
        HIDDEN(core_ram_code_end = .);
    } > CODE_RAM AT > FLASH
    HIDDEN(core_ram_code_image = LOADADDR(.ram_code));
}
