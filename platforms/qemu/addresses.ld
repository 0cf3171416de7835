/* Where QEMU has room for the memories of platforms/stm32/addresses.ld. It has no aliases, so code runs where it
 * is written. As on the chips, flash and RAM are too far apart for a direct branch. */
HIDDEN(FLASH_START = 0x00000000);
HIDDEN(CCM_START = 0x20100000);
HIDDEN(SRAM1_ALIAS = 0x20000000);
HIDDEN(SRAM2_ALIAS = 0x20030000);
