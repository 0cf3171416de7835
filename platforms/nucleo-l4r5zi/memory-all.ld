/* The 64K of SRAM2 are too few for some sets. So code has SRAM1 to itself, and all data is in SRAM3. */
MEMORY
{
    FLASH (rx) : ORIGIN = FLASH_START, LENGTH = 2M
    CODE_RAM   : ORIGIN = SRAM1_ALIAS, LENGTH = 192K
    RAM (rw)   : ORIGIN = 0x20040000, LENGTH = 384K
}
REGION_ALIAS("STACK_RAM", RAM);
REGION_ALIAS("BUFFER_RAM", RAM);
CALL_STACK_BYTES = 128K;
ARENA_BYTES = 64K;
HIDDEN(core_code_bank = 0x20000000);
HIDDEN(core_code_bank_end = 0x20030000);
