/* The positions of the secret's zeros. Cycle counts are modelled. */
#include "macros.inc"

out         .req r0
candidates  .req r1
least       .req r2
progress    .req r3
x0          .req r4     @ candidates, and then their products
x1          .req r5
x2          .req r6
x3          .req r7
zeros       .req r8
left        .req r9
nonzero     .req r10    @ a bit in each pair, the first position on top
bad         .req r11    @ 0 until a candidate is to be discarded
limits      .req r12
tmp         .req lr

@ Compare the low halves of two products with two bytes of limits. Clobbers both products.
.macro check low, high, turn
    pkhbt   \low, \low, \high, lsl #16
    .if \turn
    uxtb16  \high, limits, ror #\turn
    .else
    uxtb16  \high, limits
    .endif
    uqsub16 \low, \high, \low
    orr.w   bad, bad, \low
.endm

@ 34 cycles. `bad` also serves as 0: where it is not, the word is not used.
.macro four_positions first
    .irp    i, 0, 1, 2, 3
    ldrh.w  x\i, [candidates, #2 * (\first + \i)]
    .endr
    ldr.w   limits, [least, #\first]
    .irp    x, x0, x1, x2, x3
    mul     \x, \x, left
    sub.w   left, left, #1
    rsbs.w  tmp, zeros, \x, lsr #16         @ the carry is set for a position that is not zero
    sbc     zeros, zeros, #0
    adc.w   nonzero, bad, nonzero, lsl #2
    .endr
    check   x0, x2, 0
    check   x1, x3, 8
.endm

@ void place_zeros(uint32_t *words, const uint8_t *candidates, const uint8_t *least, placing *progress)
@ Contract: kernels.h. Stack: 36 bytes.
function place_zeros
    push    {r4-r11, lr}
    ldrd    zeros, left, [progress]
    mov.w   bad, #0
    .balign 4
#ifdef SMALL
1:  four_positions 0
    add.w   candidates, candidates, #8
    add.w   least, least, #4
    tst.w   left, #15
    bne.w   1b
#else
1:  .irp    first, 0, 4, 8, 12
    four_positions \first
    .endr
    add.w   candidates, candidates, #32
    add.w   least, least, #16
#endif
    cmp.w   bad, #0
    ct_declassify place_zeros, "a discarded candidate is independent of those kept"
    bne.w   2f
    rbit    nonzero, nonzero
    lsr.w   nonzero, nonzero, #1
    str     nonzero, [out], #4
    str.w   zeros, [progress]
    str.w   left, [progress, #4]
    cmp.w   left, #0
    bne.w   1b
2:  pop     {r4-r11, pc}
endfunction place_zeros
