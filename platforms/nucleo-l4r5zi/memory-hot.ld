/* Code has SRAM2 to itself. The stack and the buffers stay in SRAM1, and all other data is in SRAM3. */
MEMORY
{
    FLASH (rx) : ORIGIN = FLASH_START, LENGTH = 2M
    CODE_RAM   : ORIGIN = SRAM2_ALIAS, LENGTH = 8K
    STACK_RAM  : ORIGIN = 0x20000000, LENGTH = 192K
    RAM (rw)   : ORIGIN = 0x20040000, LENGTH = 384K
}
REGION_ALIAS("BUFFER_RAM", STACK_RAM);
CALL_STACK_BYTES = 128K;
ARENA_BYTES = 64K;
HIDDEN(core_code_bank = 0x20030000);
HIDDEN(core_code_bank_end = 0x20040000);
