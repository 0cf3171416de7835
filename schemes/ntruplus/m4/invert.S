/* Inverses of blocks, for the 2022 revision: 1 / a = cofactor / norm, with one inversion in the field for all the norms.
 *
 * The way up computes each norm and the product of those before it. The way down peels the norms off the inverse
 * of the whole product. Every reduction leaves a factor LAMBDA; those in a norm and those in its block's result are
 * equally many and cancel, and so do those of the two ways.
 *
 * A block's scratch is as long as the block, and holds its norm and the product before it. */
#include "m4/norms.inc"

#define BLOCKS_A_PASS 4
#define NORM   0
#define BEFORE 2

a           .req r0
scratch     .req r1
roots       .req r2
plantard_q  .req r3
q_inverse   .req r4
running     .req r5     @ the product of the norms so far; on the way down, its inverse
a_0         .req r6
a_1         .req r7
a_2         .req r8
z           .req r10
t0          .req r11
t1          .req r12
t2          .req lr
#define a_start s0
#define a_end   s1
#define product s2

@ ---- The way up: each norm macro leaves the unreduced norm in t0 ----

.macro norm_of_2
    load_block 0, 1
    plantard_multiply t1, a_1, z
    mul     t0, a_0, a_0
    mls     t0, t1, a_1, t0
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

@ int32_t chunk_invert(int16_t *a, int16_t *scratch, size_t first, size_t count)          contract: kernels.h
@ Returns the product of the norms. Stack: 36 bytes.
function chunk_invert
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
endfunction chunk_invert
