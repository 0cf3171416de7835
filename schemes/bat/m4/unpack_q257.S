@ h_unpack and c_unpack of kernels.h for Q = 257; formats/q257.h describes the format.
@ About 7 and 8 cycles a coefficient (estimated).
#include "formats/q257.h"
#include "params.h"

#include "m4/digits.inc"

top_bits .req r2
low      .req r3
high     .req r4
top      .req r5

    .set    TURN, FAST_OR_SMALL(8, 1)       @ groups

@ A block has eight groups. `put` stores the value of coefficient i, which takes `size` bytes.
.macro unpack_blocks t, put, size
    begin_digits BASE, 8, 1, (1 << (\t + 4))
    add.w   limit, out, #\size * N
    .balign 4
1:  ldrb.w  top_bits, [in, #8 * (\t + 4)]
    .if TURN < 8
    orr.w   top_bits, top_bits, #1 << 8     @ this bit counts the groups
    .endif
2:  .irp group, 0, 1, 2, 3, 4, 5, 6, 7
    .if \group < TURN
    lsrs.w  top_bits, top_bits, #1          @ parts the last store from the loads, which would wait for it
    ldr.w   high, [in, #\group * (\t + 4) + \t]
    ldr.w   low, [in, #\group * (\t + 4)]
    rrx     top, high
    lsl.w   high, high, #31
    first_digit top, high
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    join_low_bits low, \t, \i
    \put    (8 * \group + \i)
    .if \i
    next_digit
    .endif
    .endr
    .endif
    .endr
    add.w   out, out, #8 * TURN * \size
    .if TURN < 8
    add.w   in, in, #TURN * (\t + 4)
    cmp.w   top_bits, #1
    bne.w   2b
    add.w   in, in, #1
    .else
    add.w   in, in, #8 * (\t + 4) + 1
    .endif
    cmp.w   out, limit
    bne.w   1b
    end_digits
.endm

.macro put_h i
    strh.w  digit, [out, #2 * \i]
.endm

.macro put_c i
    sub.w   digit, digit, #-C_MIN
    strb.w  digit, [out, #\i]
.endm

function h_unpack
    unpack_blocks H_LOW_BITS, put_h, 2
endfunction h_unpack

function c_unpack
    unpack_blocks C_LOW_BITS, put_c, 1
endfunction c_unpack
