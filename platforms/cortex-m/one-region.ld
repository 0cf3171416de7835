/* All data lies in one region. */
REGION_ALIAS("STACK_RAM", RAM);
REGION_ALIAS("BUFFER_RAM", RAM);
