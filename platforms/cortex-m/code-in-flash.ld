/* No code runs from RAM, and all data lies in one region. */
REGION_ALIAS("STACK_RAM", RAM);
REGION_ALIAS("BUFFER_RAM", RAM);
HIDDEN(core_ram_code = ORIGIN(RAM));
HIDDEN(core_ram_code_end = ORIGIN(RAM));
HIDDEN(core_ram_code_image = ORIGIN(FLASH));
HIDDEN(core_code_bank = ORIGIN(RAM));
HIDDEN(core_code_bank_end = ORIGIN(RAM));
