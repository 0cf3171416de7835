/* The memories that QEMU must have elsewhere when it models a board. */
HIDDEN(FLASH_START = 0x08000000);
HIDDEN(CCM_START = 0x10000000);   /* on the F4 */
HIDDEN(SRAM1_ALIAS = 0x00000000); /* once it is remapped */
HIDDEN(SRAM2_ALIAS = 0x10000000); /* on the L4 */
