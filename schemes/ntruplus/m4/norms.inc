/* What the two inversions share. They name the registers a, a_0 to a_2, z, t0 to t2, running and q_inverse. */
#ifndef NTRUPLUS_NORMS_INC
#define NTRUPLUS_NORMS_INC

#include "m4/blocks.inc"

.macro load_block indices:vararg
    .irp i, \indices
    ldrsh.w a_\i, [a, #(.Lat + 2 * \i)]
    .endr
.endm

.macro store_coefficient value, i
    strh.w  \value, [a, #(.Lat + 2 * \i)]
.endm

.macro reduce x
    plantard_reduce \x, q_inverse
.endm

@ t0 <- the unreduced norm, and the cofactor replaces the block. The largest sum that is reduced is a1^2 - a0 a2, at most
@ 2^30 + 2^30 - 2^15.
.macro norm_of_3
    load_block 0, 1, 2
    plantard_multiply t2, a_2, z
    plantard_multiply z, a_1, z
    mul     t0, a_0, a_0
    mls     t0, a_1, t2, t0
    reduce  t0
    store_coefficient t0, 0
    mul     t1, a_2, t2
    mls     t1, a_0, a_1, t1
    reduce  t1
    store_coefficient t1, 1
    mul     a_1, a_1, a_1
    mls     a_1, a_0, a_2, a_1
    reduce  a_1
    store_coefficient a_1, 2
    mul     t0, t0, a_0
    mla     t0, t1, t2, t0
    mla     t0, a_1, z, t0
.endm

@ running <- 1 / running, as the power Q - 2. Its products leave LAMBDA^(Q - 3), which the last one makes 1.
.macro invert_running
    mul     t0, running, q_inverse
#ifdef SMALL
    mont_constant t2, ((2 * (Q - 2) + 1) % 4096 << 20) @ the bits after the first, and a 1 that ends them
4:  mul     running, running, running
    reduce  running
    lsls.w  t2, t2, #1
    bcc.w   5f
    plantard_multiply running, running, t0
5:  cmp.w   t2, #(1 << 31)
    bne.w   4b
#else
    .irp bit, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    mul     running, running, running
    reduce  running
    .if ((Q - 2) >> \bit) & 1
    plantard_multiply running, running, t0
    .endif
    .endr
#endif
    plantard_constant t0, Q, LAMBDA
    plantard_multiply running, running, t0
.endm

#endif
