/* Code runs from SRAM1, and data there would compete with it. So the stack moves to CCM, and the buffers to SRAM2.
 * A library works in its caller's buffers and needs little stack, so both share CCM. */
CALL_STACK_BYTES = DEFINED(LIBRARY_IMAGE) ? 28K : 64K;
ARENA_BYTES = DEFINED(LIBRARY_IMAGE) ? 36K : 16K;
MEMORY
{
    FLASH (rx) : ORIGIN = FLASH_START, LENGTH = 1M
    CODE_RAM   : ORIGIN = SRAM1_ALIAS, LENGTH = CODE_BYTES
    RAM (rw)   : ORIGIN = 0x20000000 + CODE_BYTES, LENGTH = 112K - CODE_BYTES
    STACK_RAM  : ORIGIN = CCM_START, LENGTH = CALL_STACK_BYTES
    BUFFER_RAM : ORIGIN = DEFINED(LIBRARY_IMAGE) ? CCM_START + CALL_STACK_BYTES : 0x2001C000, LENGTH = ARENA_BYTES
}
HIDDEN(core_code_bank = 0x20000000);
HIDDEN(core_code_bank_end = 0x2001C000);
