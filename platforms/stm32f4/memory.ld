/* SRAM1 is the first 112K. All but the end of the heap lies there, since SRAM2 is slower. */
MEMORY
{
    FLASH (rx) : ORIGIN = FLASH_START, LENGTH = 1M
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 128K
}
CALL_STACK_BYTES = 64K;
ARENA_BYTES = 36K;
/* Where further SRAM banks start. Results warn of memory that crosses such a border. */
core_bank_2 = 0x2001C000;
