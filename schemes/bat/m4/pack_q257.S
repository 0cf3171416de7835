@ c_pack of kernels.h for Q = 257; formats/q257.h describes the format.
@ About 4 cycles a coefficient. Stack: 36 bytes.
#include "formats/q257.h"
#include "macros.inc"
#include "montgomery.inc"
#include "params.h"

out         .req r0
in          .req r1
first       .req r2             @ four values of a group, each in 0 ... 128
second      .req r3
number      .req r4
tmp         .req r5
top_bits    .req r6             @ a group's arrives in bit 0, and is rotated away
offsets     .req r7             @ -C_MIN in each byte
digit_mask  .req r8
even_powers .req r9             @ of the base, for bytes 0 and 2
odd_powers  .req r10
bit_weights .req r11
four_digits .req r12
limit       .req lr

    .set    TURN, FAST_OR_SMALL(4, 1)       @ groups
    .set    GROUP_BYTES, C_LOW_BITS + 4

@ to <- the number that the high parts of four values make, which is below FOUR_DIGITS.
.macro high_parts to, values, spare
    and.w   \to, digit_mask, \values, lsr #C_LOW_BITS
    and.w   \spare, digit_mask, \values, lsr #C_LOW_BITS + 8
    smuad   \to, \to, even_powers
    smlad   \to, \spare, odd_powers, \to
.endm

@ to <- their low bits, side by side.
.macro low_bits to, values
    and.w   \to, \values, #0x01010101 * ((1 << C_LOW_BITS) - 1)
    orr.w   \to, \to, \to, lsr #8 - C_LOW_BITS
    and.w   \to, \to, #0x00010001 * ((1 << (2 * C_LOW_BITS)) - 1)
    smuad   \to, \to, bit_weights
.endm

.macro pack_group index
    ldr.w   first, [in, #8 * \index]
    ldr.w   second, [in, #8 * \index + 4]
    uadd8   first, first, offsets
    uadd8   second, second, offsets
    high_parts number, first, tmp
    low_bits first, first
    low_bits tmp, second
    orr.w   first, first, tmp, lsl #4 * C_LOW_BITS
    str.w   first, [out, #GROUP_BYTES * \index]
    high_parts first, second, tmp
    umlal   number, top_bits, first, four_digits
    str.w   number, [out, #GROUP_BYTES * \index + C_LOW_BITS]
    ror.w   top_bits, top_bits, #1
.endm

function c_pack
    push    {r4-r11, lr}
    add.w   limit, in, #N
    mov.w   offsets, #0x01010101 * -C_MIN
    mov.w   digit_mask, #0x00010001 * (0xff >> C_LOW_BITS)
    mont_constant even_powers, ((BASE * BASE) << 16 | 1)
    mont_constant odd_powers, ((BASE * BASE * BASE) << 16 | BASE)
    mont_constant bit_weights, (1 << (16 + 2 * C_LOW_BITS) | 1)
    mont_constant four_digits, FOUR_DIGITS
    .balign 4
1:  mov.w   top_bits, #0
2:  .irp index, 0, 1, 2, 3
    .if \index < TURN
    pack_group \index
    .endif
    .endr
    add.w   in, in, #8 * TURN
    add.w   out, out, #GROUP_BYTES * TURN
    sub.w   tmp, limit, in
    tst.w   tmp, #8 * 8 - 1                 @ a block has eight groups
    bne.w   2b
    lsr.w   top_bits, top_bits, #24
    strb    top_bits, [out], #1
    cmp.w   tmp, #0
    bne.w   1b
    pop     {r4-r11, pc}
endfunction c_pack
