/* All the RAM of the board, for outside code that memory.ld is too small for. It is not the default, as every call
 * searches the whole stack. The first 512K of the PSRAM are the mailbox of hal.c. */
MEMORY
{
    FLASH (rx)     : ORIGIN = 0x00000000, LENGTH = 4M
    STACK_RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
    RAM (rw)       : ORIGIN = 0x21080000, LENGTH = 16M - 512K
}
REGION_ALIAS("BUFFER_RAM", RAM);
CALL_STACK_BYTES = 4M;
ARENA_BYTES = 6M;
