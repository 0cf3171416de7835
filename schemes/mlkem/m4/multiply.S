@ The products of kernels.h, modulo x^2 - zeta and x^2 + zeta by turns:
@     sum0 += a0 b0 + a1 (b1 zeta)        sum1 += a0 b1 + a1 b0
@ b1 zeta is a Plantard product. A sum stays below 2^28 + 2^15, and Barrett's reduction leaves it within
@ Q / 2 + 86. Loading and storing the sum by halfwords costs what packing it would, and keeps it reduced.
@ Stack: 36 bytes. Modelled cycles a pair: 15.5, and 2 more to add, and 3 more from packed fields.
#include "macros.inc"

#include "kernels.h"
#include "montgomery.inc"
#include "plantard.inc"

#include "m4/multiply_table.inc"

sum     .req r0             @ one coefficient before the step; the three advance
from_a  .req r1
from_b  .req r2
tmp     .req r3
pair_a  .req r4
pair_b  .req r5
sum0    .req r6
sum1    .req r7
zeta    .req r8
recip   .req r9             @ round(2^32 / Q)
wraps   .req r12            @ advances through the table
finish  .req lr             @ where sum ends

plantard_q     .req r10
plantard_round .req r11

.macro reduce out, in
    smmulr  tmp, \in, recip
    mls     \out, tmp, plantard_q, \in
.endm

@ Pair i of a step. Its second result waits in tmp until the next pair is loaded, which would else stall.
@ Pair 0 moves the pointers to a and b on to the next step.
.macro pair i, add, packed
    .set    .Lstep, 16 - 4 * \packed    @ the bytes of a in a step
    .if \add
    ldrsh   sum0, [sum, #4 * \i + 2]
    ldrsh   sum1, [sum, #4 * \i + 4]
    .endif
    .if \i % 2 == 0
    ldr     zeta, [wraps], #4
    .endif
    .if \i == 0
    ldr     pair_a, [from_a], #.Lstep
    ldr     pair_b, [from_b], #16
    .else
    .if \i == 3
    ldr     pair_a, [from_a, #-4]       @ for fields, a byte early: so it is aligned, and stays inside a
    .else
    ldr     pair_a, [from_a, #.Lstep / 4 * \i - .Lstep]
    .endif
    ldr     pair_b, [from_b, #4 * \i - 16]
    strh.w  tmp, [sum, #4 * \i]
    .endif

    .if \packed
    .if \i == 3
    lsr.w   pair_a, pair_a, #8
    .endif
    pkhbt   pair_a, pair_a, pair_a, lsl #4
    bic     pair_a, pair_a, #0xF000F000
    .endif

    plantard_fraction t, tmp, pair_b, zeta
    plantard_centred tmp, tmp
    pkhbt   tmp, pair_b, tmp, lsl #16
    .if \add && \i % 2
    smlsd   sum0, pair_a, tmp, sum0
    .elseif \add
    smlad   sum0, pair_a, tmp, sum0
    .elseif \i % 2
    smusd   sum0, pair_a, tmp
    .else
    smuad   sum0, pair_a, tmp
    .endif
    .if \add
    smladx  sum1, pair_a, pair_b, sum1
    .else
    smuadx  sum1, pair_a, pair_b
    .endif

    reduce  sum0, sum0
    strh.w  sum0, [sum, #4 * \i + 2]
    reduce  tmp, sum1
.endm

.macro product name, add, packed
function \name
    push    {r4-r11, lr}
    load_address wraps, wrap_table
    sub.w   sum, sum, #2
    .if \packed
    add.w   finish, sum, #2 * N
    .else
    ldr.w   finish, [sp, #36]
    add.w   wraps, wraps, r3
    add.w   sum, sum, r3, lsl #1
    add.w   from_b, from_b, r3, lsl #1
    add.w   finish, sum, finish, lsl #1
    .endif
    plantard_setup Q
    mont_constant recip, ((1 << 32) + Q / 2) / Q
1:  .irp    i, 0, 1, 2, 3
    pair    \i, \add, \packed
    .endr
    strh    tmp, [sum, #2 * PRODUCT_STEP]!
    cmp.w   sum, finish
    bne.w   1b
    pop     {r4-r11, pc}
endfunction \name
.endm

@ To save a copy of the loop, `small` clears the sum and goes on to the function that adds.
.macro cleared_product name, add, packed
function \name
    push    {r0, r3}
    .if \packed
    mov.w   r12, #N
    .else
    ldr     r12, [sp, #8]
    add.w   sum, sum, r3, lsl #1
    .endif
    movs    r3, #0
1:  strd    r3, r3, [sum], #8
    subs    r12, r12, #4
    bne     1b
    pop     {r0, r3}
    b       \name\()_add
endfunction \name
.endm

@ void part_multiply[_add](poly *sum, const int16_t *a, const poly *b, size_t first, size_t count)
    FAST_OR_SMALL(product, cleared_product) part_multiply, add=0, packed=0
    product part_multiply_add, add=1, packed=0

@ void packed_multiply[_add](poly *sum, const uint8_t a[PACKED_BYTES], const poly *b)
    FAST_OR_SMALL(product, cleared_product) packed_multiply, add=0, packed=1
    product packed_multiply_add, add=1, packed=1
