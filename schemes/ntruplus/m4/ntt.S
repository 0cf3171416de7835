/* The forward transform of a ternary polynomial.
 *
 * A word holds two coefficients and is computed on as one integer (see plantard_pair_add), with BIAS in each
 * half. A half must stay in 0..32767, so a coefficient must stay within 32767 - BIAS = 15482 of its bias.
 *
 * Ranges, in units of Q/2 = 1728. The top pass leaves at most 5805, or 3.4 units. A 2-way layer adds 1 unit and a
 * 3-way layer 2, so the other layers add at most 7. Only the first block of each sixth collects all of them without
 * being multiplied; it is reduced after the top pass and ends within 8 units = 4Q. Any other coefficient is
 * multiplied in the last pass at the latest, after at most 5 more units: 14445. */
#include "m4/passes.inc"

    .set    MOST_COLUMNS_2, TURN(16, 4, 2)
    .set    MOST_COLUMNS_3, TURN(8, 4, 1)
    .set    MOST_COLUMNS_4, TURN(8, 4, 1)
    .set    TOP_COLUMNS, TURN(4, 2, 1)

#define BIAS (5 * Q)
#define PSI (-722) /* ROOT^(ORDER / 6) in every set */

@ ---- The top pass ----
@ Sixth j of the result is the sum of (sixth k of the input) * beta^k, for the roots beta = alpha^e of
@ x^6 - x^3 + 1, where alpha = ROOT^(ORDER / 18). The inputs are so small that plain products need no reduction.
@ As alpha^9 = -1, six registers hold every power that is not a multiple of 3, up to its sign.

alpha1  .req r1
alpha7  .req r2
alpha13 .req r3
alpha2  .req r4
alpha8  .req r5
alpha14 .req r6
in1     .req r7
in2     .req r8
in4     .req r9
in5     .req r10
left    .req r11    @ the terms of sixths 0 and 3, where beta^3 = PSI
right   .req r12    @ and where beta^3 = 1 - PSI
out     .req lr
#define poly_end s0
#define top_bias s1
#define top_psi  s2

.macro load_alpha exponent
    .set    .Lpower, 1
    .rept \exponent * ORDER / 18
    .set    .Lpower, .Lpower * ROOT % Q
    .endr
    movw    alpha\exponent, #.Lpower
    .if .Lpower > Q / 2
    subw    alpha\exponent, alpha\exponent, #Q
    .endif
.endm

@ out <- earlier + in * alpha^exponent
.macro add_term earlier, in, exponent
    .irp e, 1, 7, 13, 2, 8, 14
    .if (\exponent) % 18 == \e
    mla     out, \in, alpha\e, \earlier
    .elseif (\exponent + 9) % 18 == \e
    mls     out, \in, alpha\e, \earlier
    .endif
    .endr
.endm

.macro top_output sixth, e, base
    add_term \base, in1, \e
    add_term out, in2, 2 * \e
    add_term out, in4, 4 * \e
    add_term out, in5, 5 * \e
    str.w   out, [poly, #(.Lat + \sixth * SIXTH_BYTES)]
.endm

@ 35 cycles of arithmetic for 12 coefficients.
.macro top_column
    spare_get right, top_bias
    ldr.w   left, [poly, #.Lat]
    ldr.w   out, [poly, #(.Lat + 3 * SIXTH_BYTES)]
    .irp k, 1, 2, 4, 5
    ldr.w   in\k, [poly, #(.Lat + \k * SIXTH_BYTES)]
    .endr
    .irp digits, out, in1, in2, in4, in5
    sub.w   \digits, \digits, #0x00010001
    .endr
    add.w   left, left, right
    spare_get right, top_psi
    mla     left, out, right, left
    movw    right, #(1 - 2 * PSI)
    mla     right, out, right, left
    top_output 0, 1, left
    top_output 1, 7, left
    top_output 2, 13, left
    top_output 3, 5, right
    top_output 4, 11, right
    top_output 5, 17, right
.endm

.macro top_pass
    .irp e, 1, 7, 13, 2, 8, 14
    load_alpha \e
    .endr
    ldr     out, =((BIAS - 1) * 0x00010001)
    spare_put top_bias, out
    ldr     out, =PSI
    spare_put top_psi, out
    addw    out, poly, #SIXTH_BYTES
    spare_put poly_end, out
    b       1f
    .ltorg
    .balign 4
1:
    .set    .Lat, 0
    .rept TOP_COLUMNS
    top_column
    .set    .Lat, .Lat + 4
    .endr
    addw    poly, poly, #.Lat
    spare_get out, poly_end
    cmp.w   poly, out
    bne.w   1b
    subw    poly, poly, #SIXTH_BYTES
.endm

@ Add the constant in x0 to the coefficient at this byte, and reduce the words of its block.
.macro reduce_block at
    ldr.w   x1, [poly, #(\at)]
    .if BLOCK > 2
    ldr.w   x2, [poly, #(\at + 4)]
    plantard_pair_first t0, x2, x2, w0
    plantard_pair_add x2, t0, x2, w1
    str.w   x2, [poly, #(\at + 4)]
    .endif
    add.w   x1, x1, x0
    plantard_pair_first t0, x1, x1, w0
    plantard_pair_add x1, t0, x1, w1
    str.w   x1, [poly, #(\at)]
.endm

.macro reduce_first_blocks
    plantard_constant w0, Q, SCALE(1)
    movw    w1, #BIAS
    movt    w1, #BIAS
#ifdef SMALL
    plantard_loop_begin 6
1:  reduce_block 0
    addw    poly, poly, #SIXTH_BYTES
    plantard_loop 1b
    subw    poly, poly, #(2 * N)
#else
    .irp sixth, 0, 1, 2, 3, 4, 5
    reduce_block (\sixth * SIXTH_BYTES)
    .endr
#endif
.endm

@ ---- The other passes: a column is (A, B, C, D) in x0 to x3 ----

@ A + aB, A - aB, with a in w0. 6 cycles of arithmetic.
.macro column2
    load_column 2
    plantard_pair_first t0, x1, x1, w0
    plantard_pair_add x1, t0, x1, x0
    str.w   x1, [poly, #.Lat]
    rsb     t0, x1, x0, lsl #1
    store_later (.Lat + .Lstep)
.endm

@ A + bB + b^2 C for the three roots b. w0, w1 and w2, w3 are b, b^2 for two of them, and the three results sum
@ to 3A. 17 cycles of arithmetic.
.macro column3
    load_column 3
    plantard_pair_first t0, t1, x1, w0
    plantard_pair_next t0, t1, x2, w1
    plantard_pair_add x3, t0, t1, x0
    str.w   x3, [poly, #.Lat]
    plantard_pair_first t0, t1, x1, w2
    plantard_pair_next t0, t1, x2, w3
    plantard_pair_add x1, t0, t1, x0
    str.w   x1, [poly, #(.Lat + .Lstep)]
    add.w   t0, x0, x0, lsl #1
    sub.w   t0, t0, x3
    sub.w   t0, t0, x1
    store_later (.Lat + 2 * .Lstep)
.endm

@ (A + aC) +- (w0 B + w1 D) and (A - aC) +- (w2 B + w3 D), with a in t1. The first layer's B + aD and B - aD are
@ never formed: its twiddle is part of w1 and w3. 22 cycles of arithmetic for eight butterflies.
.macro column4
    load_column 4
    plantard_pair_first t0, x2, x2, t1
    plantard_pair_butterfly x2, x0, t0, x2, x0
    plantard_pair_first t0, t1, x1, w0
    plantard_pair_next t0, t1, x3, w1
    plantard_pair_butterfly t1, x2, t0, t1, x2
    str.w   t1, [poly, #.Lat]
    plantard_pair_first t0, x1, x1, w2
    str.w   x2, [poly, #(.Lat + .Lstep)]
    plantard_pair_next t0, x1, x3, w3
    plantard_pair_add x1, t0, x1, x0
    str.w   x1, [poly, #(.Lat + 2 * .Lstep)]
    rsb     t0, x1, x0, lsl #1
    store_later (.Lat + 3 * .Lstep)
.endm

@ The same on one coefficient of each part.
.macro single4
    load_parts 4, ldrsh.w
    plantard_fraction b, t0, x2, t1
    plantard_add x2, t0, x0
    rsb     x0, x2, x0, lsl #1
    plantard_fraction b, t0, x1, w0
    plantard_fraction b, t0, x3, w1, t0
    plantard_add t1, t0, x2
    strh.w  t1, [poly, #.Lat]
    rsb     x2, t1, x2, lsl #1
    strh.w  x2, [poly, #(.Lat + .Lstep)]
    plantard_fraction b, t0, x1, w2
    plantard_fraction b, t0, x3, w3, t0
    plantard_add x1, t0, x0
    strh.w  x1, [poly, #(.Lat + 2 * .Lstep)]
    rsb     t0, x1, x0, lsl #1
    store_later (.Lat + 3 * .Lstep), 1
.endm

@ void poly_ntt(int16_t a[N], int32_t constant)          contract: kernels.h
@ Stack: 40 bytes.
function poly_ntt
    push    {r1, r4-r11, lr}
    spare_begin s2
    top_pass
    spare_end s2
    pop     {x0}
    plantard_setup Q
    reduce_first_blocks

    passes_begin backwards=0
    .if RADIX3_LAYERS == 2
    pass    3, (N / 18)
    .endif
    .set    .Llayers, RADIX2_LAYERS
    .if .Llayers % 2
    .set    .Llayers, .Llayers - 1
    pass    2, (BLOCK << .Llayers)
    .endif
    .rept RADIX2_LAYERS / 2
    .set    .Llayers, .Llayers - 2
    pass    4, (BLOCK << .Llayers)
    .endr
    pop     {r4-r11, pc}
endfunction poly_ntt
