@ The kernels of kernels.h for Q = 257 and 769, on the transform of ntt/ntt16.inc: two passes of three layers, and
@ for n = 1024 one more layer on top. Each function takes 36 bytes of stack, and the spare words, which hold only public
@ values. Cycle counts are estimates.
#include "macros.inc"
#include "ntt/ntt16.inc"
#include "ntt/ntt32.inc"
#include "params.h"

#include "m4/ntt_tables.inc"

    .set    BYTES, 2 * N
    .set    TOP_LAYER, RING_LAYERS % 3
    .set    BIAS, (4 * Q / 3 + RING_LAYERS * (Q / 2) + Q - 1) / Q * Q  @ covers RING_TRANSFORM_BOUND
    .set    UNROLL, FAST_OR_SMALL(2, 1)

    .if RING_LAYERS - TOP_LAYER != 6 || TOP_LAYER > 1
    .error "the passes are written for six or seven layers"
    .endif

@ void ring_forward(ring_poly *p)      contract: kernels.h
function ring_forward
    push    {r4-r11, lr}
    spare_begin s15
    ntt16_begin ring_forward_table, BYTES, Q, BIAS
    .if TOP_LAYER
    ntt16_forward 1, BYTES, unroll=(UNROLL*UNROLL)
    .endif
    ntt16_forward 3, 1024, unroll=UNROLL
    ntt16_forward 3, 128, last=1, unroll=UNROLL
    spare_end s15
    pop     {r4-r11, pc}
endfunction ring_forward

@ void ring_inverse(ring_poly *p)      contract: kernels.h
@ Six layers keep a sum within 64 * RING_PRODUCT_BOUND < 2^15; before a seventh it is reduced.
function ring_inverse
    push    {r4-r11, lr}
    spare_begin s15
    ntt16_begin ring_inverse_table, BYTES, Q
    ntt16_inverse 3, 128, unroll=UNROLL
    ntt16_inverse 3, 1024, reduce=TOP_LAYER, unroll=(1+TOP_LAYER*(UNROLL-1))   @ the final scale makes a column longer
    .if TOP_LAYER
    ntt16_inverse 1, BYTES, unroll=UNROLL
    .endif
    spare_end s15
    pop     {r4-r11, pc}
endfunction ring_inverse

@ ---- Products modulo x^8 - zeta ----
@ With a[i] the word of coefficients 2i and 2i + 1, and b[j] likewise, SMLADX of a[i] and b[j] gives their
@ terms of coefficient 2(i + j) + 1. Once b[j] holds coefficients 2j and 2j - 1, SMLAD gives coefficient
@ 2(i + j). Sums stay below 2^30 and take a Barrett reduction, which leaves its result where STRH wants it.

zeta    .req r1
modulus .req r2
recip   .req r3             @ round(2^32 / Q)
pa0     .req r4
pa1     .req r5
pa2     .req r6
pa3     .req r7
pb0     .req r8
pb1     .req r9
pb2     .req r10
pb3     .req r11
sum     .req r12
    spare_name other, s13   @ the second factor, advancing

    .set    TURN, 16 * UNROLL

@ The low half of sum <- sum mod Q, within Q / 2 + Q * |sum| / 2^33. 2 cycles.
.macro reduce
    smmulr  tmp, sum, recip
    mls     sum, tmp, modulus, sum
.endm

@ sum <- sum + the terms of pa[i] and pb[j]; the first term of a coefficient starts the sum.
.macro term x, i, j
    .if terms
    smlad\x sum, pa\i, pb\j, sum
    .else
    smuad\x sum, pa\i, pb\j
    .endif
    .set    terms, 1
.endm

.macro terms_of x, total
    .irp i, 0, 1, 2, 3
    .irp j, 0, 1, 2, 3
    .if \i + \j == \total
    term    \x, \i, \j
    .endif
    .endr
    .endr
.endm

@ The four odd or even coefficients. Terms that wrap come first, and take their factor zeta together; for
@ Q = 257 they are small enough to take it unreduced. 31 cycles, or 37.
.macro coefficients x, offset
    .irp k, 0, 1, 2, 3
    .set    terms, 0
    .if \k < 3
    terms_of \x, (\k + 4)
    .if Q > 257
    reduce
    smulbb  sum, sum, zeta
    .else
    mul     sum, sum, zeta
    .endif
    .endif
    terms_of \x, \k
    reduce
    access  strh, sum, poly, (\offset + 4 * \k)
    .endr
.endm

@ Load or store at `offset`. The last access of a turn leaves its pointer, which is a word too low, at the next.
.macro access op, value, pointer, offset
    .if \offset == TURN - 4
    \op     \value, [\pointer, #TURN]!
    .else
    \op     \value, [\pointer, #\offset + 4]
    .endif
.endm

.macro load_block offset
    .irp i, 0, 1, 2, 3
    ldr.w   pa\i, [poly, #\offset + 4 * \i + 4]
    access  ldr.w, pb\i, tmp, (\offset + 4 * \i)
    .endr
.endm

.macro block_product offset
    coefficients x, (\offset + 2)
    smultb  sum, pb3, zeta
    reduce
    pkhbt   pb3, pb3, pb2
    pkhbt   pb2, pb2, pb1
    pkhbt   pb1, pb1, pb0
    pkhbt   pb0, pb0, sum, lsl #16
    coefficients , \offset
.endm

@ void ring_multiply(ring_poly *a, const ring_poly *b)      contract: kernels.h      82 or 94 cycles a block
@ Two blocks, which are one turn or two, have opposite zetas. The top half of `modulus` counts the turns.
function ring_multiply
    push    {r4-r11, lr}
    spare_begin s15
    load_address tmp, ring_block_table
    subs    poly, #4
    subs    r1, #4
    spare_put2 other, table, r1, tmp
    mont_constant modulus, ((BYTES / TURN - 1) << 16 | Q)
    mont_constant recip, ((1 << 32) + Q / 2) / Q
    .balign 4
#ifdef SMALL
1:  spare_get sum, table
    ldr.w   zeta, [sum], #4
    spare_put table, sum
2:  spare_get tmp, other
    load_block 0
    spare_put other, tmp
    block_product 0
    rsb.w   zeta, zeta, #0
    tst.w   modulus, #1 << 16
    sub.w   modulus, modulus, #1 << 16
    bne.w   2b
    cmp.w   modulus, #0
    bge.w   1b
#else
1:  spare_get2 tmp, sum, other, table
    load_block 0
    ldr.w   zeta, [sum], #4
    spare_put table, sum
    block_product 0
    spare_get tmp, other
    load_block 16
    spare_put other, tmp
    rsb.w   zeta, zeta, #0
    block_product 16
    subs.w  modulus, modulus, #1 << 16
    bhs.w   1b
#endif
    spare_end s15
    pop     {r4-r11, pc}
endfunction ring_multiply
