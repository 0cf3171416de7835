@ What karatsuba.S and leaves.S share.
#include "macros.inc"
#include "params.h"

    .set    ROW, 4 * KARATSUBA_LEAVES
    .set    ROWS, 8

poly .req r0
tmp  .req lr

@ Set GE for bytes 0 and 2.
.macro select_even_bytes
    mov.w   tmp, #0x00ff00ff
    uadd8   tmp, tmp, tmp
.endm
