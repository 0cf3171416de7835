/* No code runs from RAM. */
HIDDEN(core_ram_code = ORIGIN(RAM));
HIDDEN(core_ram_code_end = ORIGIN(RAM));
HIDDEN(core_ram_code_image = ORIGIN(FLASH));
HIDDEN(core_code_bank = ORIGIN(RAM));
HIDDEN(core_code_bank_end = ORIGIN(RAM));
