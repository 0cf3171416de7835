/* Inverses of blocks: 1 / a = cofactor / norm, with one inversion in the field for all the norms.
 *
 * The way up computes each norm and the product of those before it. The way down peels the norms off the inverse
 * of the whole product. Every reduction leaves a factor LAMBDA; those in a norm and those in its block's result are
 * equally many and cancel, and so do those of the two ways.
 *
 * A block's scratch is as long as the block: its norm, the product before it, and for BLOCK = 4 also b0 and b1.
 * The largest sum that is reduced is a1^2 - a0 a2 for BLOCK = 3, at most 2^30 + 2^30 - 2^15. */
#include "m4/blocks.inc"

#define BLOCKS_A_PASS FAST_OR_SMALL(4, 2)
#define NORM   0
#define BEFORE 2
#define SAVED_B0 4
#define SAVED_B1 6

a           .req r0
scratch     .req r1
roots       .req r2
plantard_q  .req r3
q_inverse   .req r4
running     .req r5     @ the product of the norms so far; on the way down, its inverse
a_0         .req r6
a_1         .req r7
a_2         .req r8
a_3         .req r9
z           .req r10
t0          .req r11
t1          .req r12
t2          .req lr
#define a_start s0
#define a_end   s1
#define product s2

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

@ ---- The way up: each norm macro leaves the unreduced norm in t0 ----

.macro norm_of_2
    load_block 0, 1
    plantard_multiply t1, a_1, z
    mul     t0, a_0, a_0
    mls     t0, t1, a_1, t0
.endm

@ The cofactor replaces the block.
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

@ a(x) a(-x) = b0 + b1 x^2, whose norm is b0^2 - z b1^2.
.macro norm_of_4
    load_block 0, 1, 2, 3
    plantard_multiply t0, a_2, z
    plantard_multiply t1, a_3, z
    mul     t0, t0, a_2
    mla     t0, a_0, a_0, t0
    mul     t2, t1, a_1
    sub.w   t0, t0, t2, lsl #1
    reduce  t0                              @ b0 = a0^2 + z a2^2 - 2 z a1 a3
    strh.w  t0, [scratch, #(.Lat + SAVED_B0)]
    mul     t1, t1, a_3
    mla     t1, a_1, a_1, t1
    reduce  t1
    mul     t2, a_0, a_2                    @ twice this would overflow, so it is reduced by itself
    reduce  t2
    rsb     t1, t1, t2, lsl #1              @ b1 = 2 a0 a2 - a1^2 - z a3^2, at most 3Q/2
    strh.w  t1, [scratch, #(.Lat + SAVED_B1)]
    plantard_multiply t2, t1, z
    mul     t0, t0, t0
    mls     t0, t2, t1, t0
.endm

.macro step_up size
    ldr.w   z, [roots, #.Lroot]
    norm_of_\size
    strh.w  running, [scratch, #(.Lat + BEFORE)]
    reduce  t0
    strh.w  t0, [scratch, #(.Lat + NORM)]
    mul     running, running, t0
    reduce  running
.endm

@ running <- 1 / running, as the power Q - 2. Its products leave LAMBDA^(Q - 3), which the last one makes 1.
.macro invert_running
    mul     t0, running, q_inverse
    .irp bit, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    mul     running, running, running
    reduce  running
    .if ((Q - 2) >> \bit) & 1
    plantard_multiply running, running, t0
    .endif
    .endr
    plantard_constant t0, Q, LAMBDA
    plantard_multiply running, running, t0
.endm

@ ---- The way down: each load macro runs first, and each divide macro finds the constant for 1 / norm in t0 ----

.macro load_2
    load_block 0, 1
.endm

.macro divide_2
    plantard_multiply a_0, a_0, t0
    store_coefficient a_0, 0
    rsb.w   a_1, a_1, #0
    plantard_multiply a_1, a_1, t0
    store_coefficient a_1, 1
.endm

.macro load_3
    load_block 0, 1, 2
.endm

.macro divide_3
    .irp i, 0, 1, 2
    plantard_multiply a_\i, a_\i, t0
    store_coefficient a_\i, \i
    .endr
.endm

.macro load_4
    ldrsh.w a_0, [scratch, #(.Lat + SAVED_B0)]
    ldrsh.w a_1, [scratch, #(.Lat + SAVED_B1)]
    ldr.w   z, [roots, #.Lroot]
.endm

@ Coefficient i <- first * w_first - second * w_second
.macro store_difference i, first, w_first, second, w_second
    mul     t2, \first, \w_first
    mls     t2, \second, \w_second, t2
    plantard_finish t2, t2
    store_coefficient t2, \i
.endm

@ a(-x) (b0 - b1 x^2) / norm
.macro divide_4
    plantard_multiply t1, a_1, t0
    plantard_multiply t0, a_0, t0
    plantard_multiply z, t1, z
    mul     t0, t0, q_inverse               @ the constants for b0, b1 and z b1 over the norm
    mul     t1, t1, q_inverse
    mul     z, z, q_inverse
    load_block 0, 1, 2, 3
    store_difference 0, a_0, t0, a_2, z
    store_difference 1, a_3, z, a_1, t0
    store_difference 2, a_2, t0, a_0, t1
    store_difference 3, a_1, t1, a_3, t0
.endm

.macro step_down size
    ldrsh.w t0, [scratch, #(.Lat + BEFORE)]
    ldrsh.w t1, [scratch, #(.Lat + NORM)]
    load_\size
    mul     running, running, q_inverse
    plantard_multiply t0, t0, running
    plantard_multiply running, t1, running
    mul     t0, t0, q_inverse
    divide_\size
.endm

.macro move_pointers op
    \op     a, a, #(BLOCKS_A_PASS * BLOCK_BYTES)
    \op     scratch, scratch, #(BLOCKS_A_PASS * BLOCK_BYTES)
    \op     roots, roots, #(BLOCKS_A_PASS * 4)
.endm

@ int32_t poly_invert(int16_t *a, int16_t *scratch, size_t first, size_t count)          contract: kernels.h
@ Returns the product of the norms. Stack: 36 bytes.
function poly_invert
    push    {r4-r11, lr}
    spare_begin s2
    spare_put a_start, a
    add.w   t0, a, r3, lsl #1
    spare_put a_end, t0
    find_root roots, t0
    movw    plantard_q, #Q
    plantard_constant q_inverse, Q
    movw    running, #1
    .balign 4
1:
    .set    .Lat, 0
    .set    .Lroot, 0
    .rept BLOCKS_A_PASS
    step_up BLOCK
    .set    .Lat, .Lat + BLOCK_BYTES
    .set    .Lroot, .Lroot + 4
    .endr
    move_pointers addw
    spare_get t0, a_end
    cmp.w   a, t0
    bne.w   1b

    spare_put product, running
    invert_running
2:
    move_pointers subw
    .rept BLOCKS_A_PASS
    .set    .Lat, .Lat - BLOCK_BYTES
    .set    .Lroot, .Lroot - 4
    step_down BLOCK
    .endr
    spare_get t0, a_start
    cmp.w   a, t0
    bne.w   2b

    spare_get r0, product
    spare_end s2
    pop     {r4-r11, pc}
endfunction poly_invert
