/* SRAM1 is the first 192K. The stack and the buffers lie within it, as an array across two banks can leak timing. */
MEMORY
{
    FLASH (rx) : ORIGIN = FLASH_START, LENGTH = 2M
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 640K
}
CALL_STACK_BYTES = 128K;
ARENA_BYTES = 64K;
/* Where further SRAM banks start. Results warn of memory that crosses such a border. */
core_bank_2 = 0x20030000;
core_bank_3 = 0x20040000;
