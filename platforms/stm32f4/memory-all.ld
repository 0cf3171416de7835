HIDDEN(CODE_BYTES = 100K);
INCLUDE ram-code-banks.ld
