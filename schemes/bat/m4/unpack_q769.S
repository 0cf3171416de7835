@ h_unpack and c_unpack of kernels.h for Q = 769; formats/q769.h describes the format.
@ About 7 and 5 cycles a coefficient (estimated).
#include "formats/q769.h"
#include "params.h"

#include "m4/digits.inc"

low  .req r2
top  .req r3
rest .req r4

    .set    H_TURN, FAST_OR_SMALL(4, 1)     @ groups

function h_unpack
    begin_digits H_BASE, 5, 1, (Q - 1)
    add.w   limit, out, #2 * GROUPED
    .balign 4
1:  .irp group, 0, 1, 2, 3
    .if \group < H_TURN
    ldr.w   top, [in, #6 * \group + 2]
    ldrh.w  low, [in, #6 * \group]
    lsl.w   rest, low, #16
    and.w   rest, rest, #1 << 31
    first_digit top, rest
    .irp i, 4, 3, 2, 1, 0
    join_low_bits low, 3, \i
    strh.w  digit, [out, #2 * (5 * \group + \i)]
    .if \i
    next_digit
    .endif
    .endr
    .endif
    .endr
    add.w   in, in, #6 * H_TURN
    add.w   out, out, #10 * H_TURN
    cmp.w   out, limit
    bne.w   1b

    .irp i, 0, 1, 2, 3
    ldrh.w  low, [in, #\i]
    ubfx    digit, low, #2 * \i, #H_LAST_BITS
    qadd    tmp, digit, ceiling
    strh.w  digit, [out, #2 * \i]
    .endr
    end_digits
endfunction h_unpack

.macro put_c i
    sub.w   digit, digit, #-C_MIN
    strb.w  digit, [out, #\i]
.endm

@ Group j starts at bit 38j. Its lowest 6 bits are `rest`, and the 32 above them `top`.
.macro c_group j
    .set    bit, 38 * \j + 6
    ldr.w   top, [in, #bit / 8]
    .if bit % 8
    ldrb.w  low, [in, #bit / 8 + 4]
    .endif
    ldrh.w  rest, [in, #38 * \j / 8]
    .if bit % 8
    lsr.w   top, top, #bit % 8
    orr.w   top, top, low, lsl #32 - bit % 8
    .endif
    lsl.w   rest, rest, #26 - 38 * \j % 8
    and.w   rest, rest, #63 << 26
    first_digit top, rest
    qadd    tmp, digit, ceiling
    .irp i, 4, 3, 2, 1, 0
    put_c   (5 * \j + \i)
    .if \i
    next_digit
    .endif
    .endr
.endm

function c_unpack
    begin_digits C_BASE, 5, 6, (C_MAX - C_MIN)
    add.w   limit, out, #GROUPED
    .balign 4
1:  .irp group, 0, 1, 2, 3
    c_group \group
    .endr
    add.w   in, in, #C_FOUR_GROUPS
    add.w   out, out, #20
    cmp.w   out, limit
    bne.w   1b

    .irp i, 0, 1, 2, 3
    ldrb.w  digit, [in, #\i]
    qadd    tmp, digit, ceiling
    put_c   \i
    .endr
    end_digits
endfunction c_unpack
