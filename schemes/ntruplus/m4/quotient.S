/* poly_invert of the current revision: x / a = x * cofactor / norm, with one inversion in the field for all the norms.
 *
 * The first pass, from the last block down, computes each norm and the product of those before it. The second peels
 * the norms off x over the whole product, and packs. Every reduction leaves a factor LAMBDA, and those cancel.
 *
 * What a block keeps between the passes lies in the output, where the second pass reads it before it writes.
 * Cycle counts are modelled. */
#include "m4/fields.inc"
#include "m4/norms.inc"

bytes           .req r0
a               .req r1
roots           .req r2
plantard_q      .req r3
q_inverse       .req r4
running         .req r5     @ the product of the norms so far; in the second pass, x over it
plantard_round  .req r6     @ the first pass
bias            .req r6     @ the second, whose turns it counts
a_0             .req r7
a_1             .req r8
a_2             .req r9
z               .req r10
t0              .req r11
t1              .req r12
t2              .req lr

@ The bias turns any sum of two products, at most 2 * NTT_MAX * Q / 2, into one of 0..2^32-1. Then the high word of a
@ fraction times Q is the residue in 0..Q-1.
#define BIAS (1 << 19)

.macro residue dst, fraction
    umull   a_2, \dst, \fraction, plantard_q
.endm

.macro load_root
#ifdef SMALL
    ldrsh.w z, [roots, #.Lroot]
    mul     z, z, q_inverse
#else
    ldr.w   z, [roots, #.Lroot]
#endif
.endm

.macro multiply_by x, constant
    plantard_multiply \x, \x, \constant
.endm

#if BLOCK == 4

#define FIRST_TURN  FAST_OR_SMALL(6, 1) /* blocks */
#define SECOND_TURN FAST_OR_SMALL(6, 2)
#define KEPT_BYTES  6                   /* b0 and b1, each times the product before, and the norm */
#define KEPT_AT     0
#define ROOTS_STEP  ROOT_BYTES          /* in the second pass */
kept            .req bytes

@ a(x) a(-x) = b0 + b1 x^2, whose norm is b0^2 - z b1^2. With a in NTT_MIN..NTT_MAX, b1 is the largest sum, and at most
@ 162 Q^2 + 9 Q^2 / 2 < 2^31. 36 cycles.
.macro take_norm
    ldr.w   a_0, [a, #.Lat]
    ldr.w   a_1, [a, #(.Lat + 4)]
    load_root
    plantard_pair_first t0, t1, a_1, z
    plantard_pair_centred t0, t0, t1        @ z a2, z a3
    pkhbt   t1, a_0, t0                     @ a0, z a3
    pkhbt   t2, a_1, a_0                    @ a2, a1
    smusd   t0, t0, t2
    smlsd   t0, a_0, t1, t0                 @ b0 = a0^2 + z a2^2 - 2 z a1 a3
    smusd   t1, a_1, t1
    smlsd   t1, a_0, t2, t1                 @ b1 = 2 a0 a2 - a1^2 - z a3^2
    reduce  t0
    reduce  t1
    multiply_by_z t2, t1
    mul     a_0, t0, t0
    mls     a_0, t2, t1, a_0
    reduce  a_0
    mul     running, running, q_inverse
    multiply_by t0, running
    multiply_by t1, running
    strh.w  t0, [kept, #.Lkept]
    strh.w  t1, [kept, #(.Lkept + 2)]
    strh.w  a_0, [kept, #(.Lkept + 4)]
    plantard_multiply running, a_0, running
.endm

@ dst <- the fraction of first * w_first - second * w_second
.macro difference dst, first, w_first, second, w_second
    mla     \dst, \first, \w_first, bias
    mls     \dst, \second, \w_second, \dst
.endm

@ a(-x) (b0 - b1 x^2) / norm. 41 cycles.
.macro divide
    mul     running, running, q_inverse
    ldrsh.w t0, [kept, #.Lkept]
    ldrsh.w t1, [kept, #(.Lkept + 2)]
    ldrsh.w t2, [kept, #(.Lkept + 4)]
    load_root
    ldrsh.w a_0, [a, #.Lat]
    ldrsh.w a_1, [a, #(.Lat + 4)]
    multiply_by t0, running
    multiply_by t1, running
    plantard_multiply running, t2, running
    multiply_by_z z, t1
    .irp    factor, t0, t1, z               @ the constants for b0, b1 and z b1 over the norm
    mul     \factor, \factor, q_inverse
    .endr
    difference t2, a_0, t0, a_1, z
    difference a_1, a_1, t0, a_0, t1
    ldrsh.w a_0, [a, #(.Lat + 2)]
    ldrsh.w a_2, [a, #(.Lat + 6)]
    difference z, a_2, z, a_0, t0
    difference t1, a_0, t1, a_2, t0
    .irp    fraction, t2, z, a_1, t1
    put_field residue, \fraction, t0, bytes
    .endr
.endm

#else

#define FIRST_TURN  FAST_OR_SMALL(6, 1)
#define SECOND_TURN FAST_OR_SMALL(8, 4)
#define KEPT_BYTES  4 /* the product before, and the norm; the cofactor replaces the block */
#define KEPT_AT     (POLY_BYTES - KEPT_BYTES * BLOCKS)
#define ROOTS_STEP  KEPT_BYTES
kept            .req bytes

@ 34 cycles.
.macro take_norm
    load_root
    norm_of_3
    strh.w  running, [kept, #.Lkept]
    reduce  t0
    strh.w  t0, [kept, #(.Lkept + 2)]
    mul     running, running, t0
    reduce  running
.endm

@ The roots are no longer needed, and their register walks through what was kept. 23 cycles.
.macro divide
    mul     running, running, q_inverse
    ldrsh.w t0, [roots, #.Lkept]
    ldrsh.w t1, [roots, #(.Lkept + 2)]
    ldrsh.w a_0, [a, #.Lat]
    ldrsh.w a_1, [a, #(.Lat + 2)]
    ldrsh.w z, [a, #(.Lat + 4)]
    multiply_by t0, running
    plantard_multiply running, t1, running
    mul     t0, t0, q_inverse
    .irp    x, a_0, a_1, z
    mla     \x, \x, t0, bias
    put_field residue, \x, t2, bytes, FAST_OR_SMALL(1, 0)
    .endr
.endm

#endif

.macro multiply_by_z dst, x
    plantard_multiply \dst, \x, z
.endm

.macro at_block index
    .set    .Lat, (\index) * BLOCK_BYTES
    .set    .Lroot, (\index) * ROOT_BYTES
    .set    .Lkept, (\index) * KEPT_BYTES
.endm

@ bool poly_invert(uint8_t out[POLY_BYTES], int16_t a[N], int32_t scale)          contract: steps.h
@ Stack: 40 bytes.
function poly_invert
    push    {r2, r4-r11, lr}
    addw    kept, bytes, #POLY_BYTES
    addw    a, a, #(2 * N)
    roots_address roots, (ROOT_BYTES * BLOCKS)
    plantard_setup Q
    plantard_constant q_inverse, Q
    movw    running, #1
    plantard_loop_begin (BLOCKS / FIRST_TURN)
    .balign 4
1:  subw    roots, roots, #(FIRST_TURN * ROOT_BYTES)
    subw    a, a, #(FIRST_TURN * BLOCK_BYTES)
    subw    kept, kept, #(FIRST_TURN * KEPT_BYTES)
    .set    .Lblock, FIRST_TURN
    .rept   FIRST_TURN
    .set    .Lblock, .Lblock - 1
    at_block .Lblock
    take_norm
    .endr
    plantard_loop 1b

    pop     {t1}
    cmp.w   running, #0
    ct_declassify poly_invert, "a key candidate without an inverse is discarded"
    bne.w   2f
    mov.w   r0, #0
    pop     {r4-r11, pc}
2:  invert_running
    mul     t1, t1, q_inverse
    multiply_by running, t1
    .if KEPT_AT
    mov     roots, kept
    subw    bytes, kept, #KEPT_AT
    .endif
    mont_constant bias, (BIAS + BLOCKS / SECOND_TURN - 1)
    .balign 4
3:  .set    .Lfield, 0
    .rept   SECOND_TURN
    at_block (.Lfield / BLOCK)
    divide
    .endr
    addw    roots, roots, #(SECOND_TURN * ROOTS_STEP)
    addw    a, a, #(2 * .Lfield)
    addw    bytes, bytes, #(3 * .Lfield / 2)
    sub.w   bias, bias, #1
    tst.w   bias, #BIAS
    bne.w   3b
    mov.w   r0, #1
    pop     {r4-r11, pc}
endfunction poly_invert
