@ The kernels of ring.h for Q = 257 and 769, on the transform of ntt/ntt16.inc: two passes of three layers, and
@ for n = 1024 one more layer on top. Each function takes 36 bytes of stack, and the FPU holds only public values.
@ Cycle counts are estimates.
#include "macros.inc"
#include "ntt/ntt16.inc"
#include "ntt/ntt32.inc"
#include "params.h"

#include "m4/ntt_tables.inc"

    .set    BYTES, 2 * N
    .set    TOP_LAYER, RING_LAYERS % 3
    .set    BIAS, (4 * Q / 3 + RING_LAYERS * (Q / 2) + Q - 1) / Q * Q  @ covers RING_TRANSFORM_BOUND

    .if RING_LAYERS - TOP_LAYER != 6 || TOP_LAYER > 1
    .error "the passes are written for six or seven layers"
    .endif

@ void ring_forward(ring_poly *p)      contract: ring.h
function ring_forward
    push    {r4-r11, lr}
    ntt16_begin ring_forward_table, BYTES, Q, BIAS
    .if TOP_LAYER
    ntt16_forward 1, BYTES
    .endif
    ntt16_forward 3, 1024
    ntt16_forward 3, 128, last=1
    pop     {r4-r11, pc}
endfunction ring_forward

@ void ring_inverse(ring_poly *p)      contract: ring.h
@ Six layers keep a sum within 64 * RING_PRODUCT_BOUND < 2^15; before a seventh it is reduced.
function ring_inverse
    push    {r4-r11, lr}
    ntt16_begin ring_inverse_table, BYTES, Q
    ntt16_inverse 3, 128
    ntt16_inverse 3, 1024, reduce=TOP_LAYER
    .if TOP_LAYER
    ntt16_inverse 1, BYTES
    .endif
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
other   .req s13            @ the second factor, advancing

@ sum <- sum mod Q, within Q / 2 + Q * |sum| / 2^33. 2 cycles.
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
    .endif
    mul     sum, sum, zeta
    .endif
    terms_of \x, \k
    reduce
    strh.w  sum, [poly, #\offset + 4 * \k]
    .endr
.endm

.macro block_product offset, block_zeta
    vmov    tmp, other
    vmov    zeta, \block_zeta
    .irp i, 0, 1, 2, 3
    ldr.w   pa\i, [poly, #\offset + 4 * \i]
    ldr.w   pb\i, [tmp, #\offset + 4 * \i]
    .endr
    coefficients x, (\offset + 2)
    smultb  sum, pb3, zeta
    reduce
    pkhbt   pb3, pb3, pb2
    pkhbt   pb2, pb2, pb1
    pkhbt   pb1, pb1, pb0
    pkhbt   pb0, pb0, sum, lsl #16
    coefficients , \offset
.endm

@ void ring_multiply(ring_poly *a, const ring_poly *b)      contract: ring.h      80 or 92 cycles a block
function ring_multiply
    push    {r4-r11, lr}
    ntt32_address tmp, ring_block_table
    add.w   sum, poly, #BYTES
    vmov    table, finish, tmp, sum
    vmov    other, r1
    movw    modulus, #Q
    mont_constant recip, ((1 << 32) + Q / 2) / Q
    .balign 4
1:  vmov    tmp, table
    vldm    tmp!, {s0-s7}
    vmov    table, tmp
    .irp block, 0, 1, 2, 3, 4, 5, 6, 7
    block_product (16 * \block), s\block
    .endr
    vmov    tmp, other
    add.w   tmp, tmp, #128
    vmov    other, tmp
    add.w   poly, poly, #128
    vmov    tmp, finish
    cmp.w   poly, tmp
    bne.w   1b
    pop     {r4-r11, pc}
endfunction ring_multiply
