@ The kernels of ring.h for Q = 257 and 769: a Montgomery NTT on two 16-bit coefficients to a register.
@
@ A product by a twiddle is a Montgomery product with R = 2^32, in Plantard's form (plantard.inc): two
@ instructions, and the result is the centred residue for every 16-bit value.
@
@ A pass does three layers on columns of eight words, with its twiddles in s0-s7; n = 1024 has one more layer
@ on top. Loops are word-aligned runs of 32-bit encodings. Each function takes 36 bytes of stack, and the FPU
@ holds only public values. Cycle counts are estimates.
#include "macros.inc"
#include "ntt32.inc"
#include "params.h"
#include "plantard.inc"

#include "m4/ntt_tables.inc"

plantard_q     .req r2
plantard_round .req r3

poly    .req r0
limit   .req r1
modulus .req r2             @ Q, also where no Plantard macro reads it
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
x4      .req r8
x5      .req r9
x6      .req r10
x7      .req r11
twiddle .req r12
tmp     .req lr
table   .req s14
finish  .req s15            @ the end of the polynomial

    .set    BYTES, 2 * N
    .set    UNROLL, 4                       @ columns to a loop: one block of 8 coefficients
    .set    TOP_LAYER, RING_LAYERS % 3

    .set    BIAS, (4 * Q / 3 + RING_LAYERS * (Q / 2) + Q - 1) / Q * Q  @ covers RING_TRANSFORM_BOUND

@ x <- x * z, centred, on both halves. 5 cycles.
.macro scale x
    plantard_pair_first tmp, \x, \x, twiddle
    plantard_pair_centred \x, tmp, \x
.endm

@ (a, b) <- (a - b * z, a + b * z): each grows by at most Q / 2. The table holds -z. 7 cycles.
.macro spread a, b
    plantard_pair_first tmp, \b, \b, twiddle
    plantard_pair_centred tmp, tmp, \b
    sadd16  \b, \a, tmp
    ssub16  \a, \a, tmp
.endm

@ The same in 6 cycles, when the low half of a holds BIAS on top. Both results then do.
.macro spread_biased a, b
    plantard_pair_first tmp, \b, \b, twiddle
    plantard_pair_butterfly \b, \a, tmp, \b, \a
.endm

.macro shift_bias operation, words:vararg
    movw    tmp, #BIAS
    .irp x, \words
    \operation \x, \x, tmp
    .endr
.endm

@ (a, b) <- (a + b, (a - b) * z). 7 cycles.
.macro gather a, b
    ssub16  tmp, \a, \b
    sadd16  \a, \a, \b
    plantard_pair_first \b, tmp, tmp, twiddle
    plantard_pair_centred \b, \b, tmp
.endm

.macro layer_by4 butterfly, z
    vmov    twiddle, \z
    \butterfly x0, x4
    \butterfly x1, x5
    \butterfly x2, x6
    \butterfly x3, x7
.endm

.macro layer_by2 butterfly, z0, z1
    vmov    twiddle, \z0
    \butterfly x0, x2
    \butterfly x1, x3
    vmov    twiddle, \z1
    \butterfly x4, x6
    \butterfly x5, x7
.endm

.macro layer_by1 butterfly, z0, z1, z2, z3
    vmov    twiddle, \z0
    \butterfly x0, x1
    vmov    twiddle, \z1
    \butterfly x2, x3
    vmov    twiddle, \z2
    \butterfly x4, x5
    vmov    twiddle, \z3
    \butterfly x6, x7
.endm

@ The bias goes on in the first layer and comes off in the last.
.macro forward_column layers, size
    .if \size == BYTES
    shift_bias sadd16, x0, x1, x2, x3
    .endif
    layer_by4 spread_biased, s0
    .if \layers == 3
    layer_by2 spread_biased, s1, s2
    .if \size > 128
    layer_by1 spread_biased, s3, s4, s5, s6
    .else
    shift_bias ssub16, x0, x2, x4, x6
    layer_by1 spread, s3, s4, s5, s6
    .endif
    .endif
.endm

@ Sums double in each layer, and x0 is a sum of all. Six layers keep it within 64 * RING_PRODUCT_BOUND <
@ 2^15; before a seventh it is reduced. The last layer scales all of its outputs, which centres them.
.macro inverse_column layers, size
    .if \layers == 3
    layer_by1 gather, s4, s5, s6, s7
    layer_by2 gather, s2, s3
    .endif
    layer_by4 gather, s1
    .if \size == BYTES
    vmov    twiddle, s0
    .irp x, x0, x1, x2, x3
    scale   \x
    .endr
    .elseif TOP_LAYER && \size == BYTES / 2
    vmov    twiddle, s0
    scale   x0
    .endif
.endm

@ Apply `column` to each block of `size` bytes, which takes its twiddles from the table into the FPU registers given.
.macro pass column, layers, size, twiddles
    .balign 4
.Lblock\@:
    vmov    tmp, table
    .if \size > 32 * UNROLL
    add.w   limit, poly, #\size / 8
    .endif
    vldm    tmp!, {\twiddles}
    vmov    table, tmp
.Lcolumns\@:
    .set    at, 0
    .rept UNROLL
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   x\i, [poly, #at + \i * \size / 8]
    .endr
    \column \layers, \size
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    str.w   x\i, [poly, #at + \i * \size / 8]
    .endr
    .set    at, at + 4
    .endr
    .if \size > 32 * UNROLL
    add.w   poly, poly, #4 * UNROLL
    cmp.w   poly, limit
    bne.w   .Lcolumns\@
    add.w   poly, poly, #7 * \size / 8
    .else
    add.w   poly, poly, #\size
    .endif
    .if \size < BYTES
    vmov    tmp, finish
    cmp.w   poly, tmp
    bne.w   .Lblock\@
    .endif
    sub.w   poly, poly, #BYTES
.endm

.macro begin_transform twiddles
    push    {r4-r11, lr}
    ntt32_address tmp, \twiddles
    add.w   twiddle, poly, #BYTES
    vmov    table, finish, tmp, twiddle
    plantard_setup Q
.endm

    .if RING_LAYERS - TOP_LAYER != 6 || TOP_LAYER > 1
    .error "the passes are written for six or seven layers"
    .endif

@ void ring_forward(ring_poly *p)      contract: ring.h      100 cycles a column of three layers
function ring_forward
    begin_transform ring_forward_table
    .if TOP_LAYER
    pass    forward_column, 1, BYTES, s0
    .endif
    pass    forward_column, 3, 1024, s0-s6
    pass    forward_column, 3, 128, s0-s6
    pop     {r4-r11, pc}
endfunction ring_forward

@ void ring_inverse(ring_poly *p)      contract: ring.h
function ring_inverse
    begin_transform ring_inverse_table
    pass    inverse_column, 3, 128, s0-s7
    pass    inverse_column, 3, 1024, s0-s7
    .if TOP_LAYER
    pass    inverse_column, 1, BYTES, s0-s1
    .endif
    pop     {r4-r11, pc}
endfunction ring_inverse

@ ---- Products modulo x^8 - zeta ----
@ With a[i] the word of coefficients 2i and 2i + 1, and b[j] likewise, SMLADX of a[i] and b[j] gives their
@ terms of coefficient 2(i + j) + 1. Once b[j] holds coefficients 2j and 2j - 1, SMLAD gives coefficient
@ 2(i + j). Sums stay below 2^30 and take a Barrett reduction, which leaves its result where STRH wants it.

zeta    .req r1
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
