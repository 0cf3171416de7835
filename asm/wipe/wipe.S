@ Contracts: wipe/wipe.h. An estimated 1.2 cycles a word, and 5 for each word after the last whole line.
#include "macros.inc"

#define LINE_BYTES 128 /* as far as a 16-bit store reaches */

at     .req r0
left   .req r1
zero   .req r2

@ void wipe_words(void *secret, size_t bytes)
function wipe_words
    movs    zero, #0
    b       2f
1:  .set    .Loffset, 0
    .rept LINE_BYTES / 4
    str     zero, [at, #.Loffset]
    .set    .Loffset, .Loffset + 4
    .endr
    adds    at, #LINE_BYTES
2:  subs    left, #LINE_BYTES
    bhs     1b
    adds    left, #LINE_BYTES
    beq     4f
3:  stmia   at!, {zero}
    subs    left, #4
    bne     3b
4:  bx      lr
endfunction wipe_words
