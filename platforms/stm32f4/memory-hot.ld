HIDDEN(CODE_BYTES = 8K);
INCLUDE ram-code-banks.ld
