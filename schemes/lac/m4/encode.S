@ Between code bits and c2, four coefficients to a register. Contracts: kernels.h. Cycle counts are estimates.
#include "macros.inc"
#include "params.h"
#include "m4/bytewise.inc"

#define HALF (Q / 2)

zero        .req r12
each_q      .req lr

@ ---- Encoding ----

source      .req r0         @ coefficients, advancing
code        .req r1
plane_bytes .req r2
noise       .req r3
packed      .req r4         @ advancing at half the pace of source
bits        .req r5         @ a byte each of the code and of the two planes, at bits 0, 8 and 16
spreader    .req r6
one         .req r7
plus        .req r8
minus       .req r9
four        .req r10
low_fives   .req r11

@ to <- four bits, each at the bottom of its own byte. 3 cycles.
.macro spread to, first
    ubfx    \to, bits, #\first, #4
    mul     \to, \to, spreader
    and.w   \to, \to, #EACH_BYTE(1)
.endm

@ Encode the coefficients for the low (0) or high (1) nibble of the current bytes. 28 cycles.
@ What is subtracted is (Q - HALF) * one + minus - plus, and Q more if that is -1. The total is in range in
@ every byte, so borrows between bytes cancel.
.macro encode_four nibble
    spread  one, (4 * \nibble)
    spread  plus, (8 + 4 * \nibble)
    spread  minus, (16 + 4 * \nibble)
    sub.w   minus, minus, plus
    bic.w   plus, plus, one
    rsb.w   plus, plus, plus, lsl #8
    and.w   plus, plus, each_q
    add.w   minus, minus, plus
    rsb.w   one, one, one, lsl #6
    add.w   minus, minus, one, lsl #1               @ 2 * 63 = Q - HALF
    ldr.w   four, [source], #4
    subtract_four four, minus, zero, each_q
    mov.w   one, #EACH_BYTE(8)
    uhadd8  four, four, one                         @ the rounded values are now in bits 3 to 7
    and.w   one, low_fives, four, lsr #3
    and.w   four, four, #0x78007800
    eor.w   four, one, four, lsr #7
    orr.w   four, four, four, lsr #8
    strh    four, [packed], #2
.endm

@ void encode_c2(poly *c, const uint8_t *code, size_t code_bytes, const uint8_t *noise)
@ 8.5 cycles a coefficient. Stack: 36 bytes. s0 and s1 hold the start and the end of the code.
function encode_c2
    push.w  {r4-r11, lr}
    add.w   r4, code, r2
    vmov    s0, s1, code, r4
    lsl.w   plane_bytes, r2, #COPIES - 1
    mov.w   packed, source
    movw    spreader, #0x4081
    movt    spreader, #0x0020                       @ 1 + 2^7 + 2^14 + 2^21
    mov.w   low_fives, #0x001F001F
    mov.w   zero, #0
    mov.w   each_q, #EACH_BYTE(Q)
    .if COPIES == 2
    add.w   one, noise, plane_bytes
    vmov    s2, one                                 @ the end of the first plane
    .endif
1:  ldrb.w  minus, [noise, plane_bytes]
    ldrb    plus, [noise], #1
    ldrb    bits, [code], #1
    orr.w   bits, bits, plus, lsl #8
    orr.w   bits, bits, minus, lsl #16
    encode_four 0
    encode_four 1
    vmov    one, s1
    cmp.w   code, one
    bne.w   1b
    .if COPIES == 2
    vmov    code, s0
    vmov    one, s2
    cmp.w   noise, one
    bne.w   1b
    .endif
    pop.w   {r4-r11, pc}
endfunction encode_c2

@ ---- Decoding ----

decided     .req r0         @ advancing
remaining   .req r1
nibbles     .req r2         @ c2, advancing
mask        .req r3         @ advancing
distance    .req r4         @ code_bytes: the second copy is 4 and 8 times as far on in c2 and in mask
each_half   .req r5
first       .req r6         @ the measures of the low and the high four bits
second      .req r7
low         .req r8         @ eight received coefficients
high        .req r9
evens       .req r10
odds        .req r11

@ lo, hi <- the eight coefficients in the word `evens`, less those of the mask at `from`. 18 cycles.
.macro receive_eight lo, hi, from
    and.w   odds, evens, #EACH_BYTE(0xF0)
    and.w   evens, evens, #EACH_BYTE(0x0F)
    uxtb16  \lo, evens                              @ coefficients 0 and 4
    uxtb16  \hi, odds                               @ 1 and 5
    bic.w   evens, evens, #0x00FF00FF
    bic.w   odds, odds, #0x00FF00FF
    orr.w   odds, odds, evens, lsr #4               @ 2, 3, 6, 7
    orr.w   evens, \lo, \hi, lsl #4                 @ 0, 1, 4, 5, four bits too low
    lsl.w   evens, evens, #4
    pkhbt   \lo, evens, odds, lsl #16
    pkhtb   \hi, odds, evens, asr #16
    ldr.w   evens, [\from]
    ldr.w   odds, [\from, #4]
    subtract_four \lo, evens, zero, each_q
    subtract_four \hi, odds, zero, each_q
.endm

@ x <- |x - HALF| in each byte. Clobbers evens. 3 cycles.
.macro distance_to_half x
    usub8   evens, each_half, \x
    usub8   \x, \x, each_half
    sel     \x, \x, evens
.endm

@ x <- the bits of `weights` whose bytes in x are at most HALF. 2 cycles.
.macro decide_four x, weights
    usub8   \x, each_half, \x
    sel     \x, \weights, zero
.endm

@ void decode_c2(uint8_t *code, size_t code_bytes, const uint8_t *c2, const poly *mask)
@ 5 cycles a coefficient. Stack: 36 bytes.
function decode_c2
    push.w  {r4-r11, lr}
    mov.w   distance, remaining
    mov.w   each_half, #EACH_BYTE(HALF)
    mov.w   zero, #0
    mov.w   each_q, #EACH_BYTE(Q)
1:  .if COPIES == 2
    add.w   first, mask, distance, lsl #3
    ldr.w   evens, [nibbles, distance, lsl #2]
    receive_eight low, high, first
    .endif
    ldr.w   evens, [nibbles], #4
    receive_eight first, second, mask
    .if COPIES == 2
    .irp x, first, second, low, high
    distance_to_half \x
    .endr
    add.w   first, first, low
    add.w   second, second, high
    .else
    mov.w   low, #EACH_BYTE(Q / 4)
    usub8   first, first, low                       @ below Q / 4 this wraps to more than HALF
    usub8   second, second, low
    .endif
    movw    low, #0x0201
    movt    low, #0x0804
    decide_four first, low
    decide_four second, low
    orr.w   first, first, second, lsl #4
    usad8   first, first, zero
    strb    first, [decided], #1
    add.w   mask, mask, #8
    subs.w  remaining, remaining, #1
    bne.w   1b
    pop.w   {r4-r11, pc}
endfunction decode_c2
