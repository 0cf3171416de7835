/* The steps of the current revision that multiply by a packed polynomial, which they unpack in registers.
 *
 * The coefficients of b that wrap round are multiplied by z first, so that each result is one sum of products and
 * one reduction. A reduction ends with a 16-bit fraction times -Q, plus a half, and leaves its residue in the top half
 * of a word. That lets one register hold Q for it and for the check of both fields of a pair. It also negates, so a
 * block takes -z, which is the root of its neighbour.
 *
 * A sum is at most 4 * 32768 * 4095 < 2^29, which moves that product by 1/8 of a step. Cutting the fraction moves it
 * by Q / 2^16, so the top half is exact. Cycle counts are modelled. */
#include "m4/blocks.inc"
#include "m4/fields.inc"

@ In m4 a turn fits an instruction cache of 1 KiB. Packing takes whole fours of coefficients.
#define BLOCKS_A_TURN FAST_OR_SMALL(4, (2 << (.Lpacks & BLOCK)))
#define HALF          0x8000

poly        .req r0
b_at        .req r1
c_at        .req r2
minus_q     .req r3     @ in both halves
round       .req r4     @ a field of Q or more overwrites it, and that is the verdict
fields      .req r5
reciprocal  .req r6
a_0         .req r7     @ two words of each factor
a_1         .req r8
b_0         .req r9
b_1         .req r10
z           .req r11
t0          .req r12
t1          .req lr
#define roots      s0
#define roots_end  s1
#define addends_at s2

@ ---- The operands. A step says whether a comes from poly, from c_at or from both, and what it checks. ----

.macro load_pair a, b, more, pair
    load_fields \b, b_at, (.Lpair + \pair)
    .if .Lreads_c
    load_fields \a, c_at, (.Lpair + \pair)
    .endif
    .if .Lreads_poly && .Lreads_c
    ldr.w   \more, [poly, #(4 * (.Lpair + \pair))]
    .elseif .Lreads_poly
    ldr.w   \a, [poly, #(4 * (.Lpair + \pair))]
    .endif
.endm

.macro check word, scratch
    sadd16  \scratch, \word, minus_q
    sel     round, fields, round
.endm

.macro prepare_pair a, b, more, pair
    spread_fields \b, (.Lpair + \pair), fields
    .if .Lreads_c
    spread_fields \a, (.Lpair + \pair), fields
    .endif
    .if .Lreads_poly && .Lreads_c
    ssub16  \a, \a, \more
    .endif
    .if .Lchecks_b
    check   \b, \more
    .endif
    .if .Lchecks_c
    check   \a, \more
    .endif
.endm

@ Load a block's operands, from one new pair or from two, and its root. Fetching the root's address parts the loads from
@ the store before them.
.macro operands first, second
    .if .Lblock
    spare_get z, roots
    .endif
    load_pair a_0, b_0, t1, \first
    .ifnb   \second
    load_pair a_1, b_1, t0, \second
    .endif
#ifdef SMALL
    ldrsh.w z, [z, #(ROOT_BYTES * .Lblock)]
#else
    ldr.w   z, [z, #(ROOT_BYTES * (.Lblock ^ 1))]
#endif
    prepare_pair a_0, b_0, t1, \first
    .ifnb   \second
    prepare_pair a_1, b_1, t0, \second
    .endif
#ifdef SMALL
    .if .Lpacks
    plantard_constant t1, Q, -1
    mul     z, z, t1
    .else
    mul     z, z, reciprocal
    .endif
#endif
    .set    .Lblock, .Lblock + 1
.endm

@ The top half of dst <- z * (half `b` or `t` of word), centred, plus the top half of `round`.
.macro times_z dst, half, word
    smulw\half \dst, z, \word
    smlabb  \dst, \dst, minus_q, round
.endm

@ ---- The sums ----

@ To t0, t1, z and b_1. 18 cycles.
.macro sums_of_4
    operands 0, 1
    times_z t0, t, b_0
    times_z t1, b, b_1
    times_z z, t, b_1
    pkhtb   t0, t1, t0, asr #16             @ z b1, z b2
    pkhtb   t1, z, t1, asr #16              @ z b2, z b3
    pkhbt   z, b_0, z                       @ b0, z b3
    smuadx  t0, a_1, t0
    smlad   t0, a_0, z, t0
    smuadx  t1, a_1, t1
    smladx  t1, a_0, b_0, t1
    smuad   z, a_1, z
    smlabb  z, a_0, b_1, z
    smlatt  z, a_0, b_0, z
    smuadx  b_1, a_0, b_1
    smladx  b_1, a_1, b_0, b_1
.endm

@ Two blocks of three share the middle one of three words. The first block's sums go to t1, z and t0. 12 cycles.
.macro sums_of_first_3
    operands 0, 1
    times_z t1, t, b_0
    times_z z, b, b_1
    smulbt  t1, a_1, t1
    smlatt  t1, a_0, z, t1
    smlabb  t1, a_0, b_0, t1
    smulbt  z, a_1, z
    smladx  z, a_0, b_0, z
    smulbb  t0, a_1, b_0
    smlatt  t0, a_0, b_0, t0
    smlabb  t0, a_0, b_1, t0
.endm

@ The second block's go to t1, z and a_1, and t0 is kept. 13 cycles.
.macro sums_of_second_3
    operands 2
    times_z t1, b, b_0
    times_z z, t, b_0
    smultt  t1, a_0, t1
    smlabt  t1, a_0, z, t1
    smlatt  t1, a_1, b_1, t1
    smultt  z, a_0, z
    smlatb  z, a_1, b_0, z
    smlabt  z, a_0, b_1, z
    smultt  a_1, a_1, b_0
    smlabb  a_1, a_0, b_0, a_1
    smlatt  a_1, a_0, b_1, a_1
.endm

@ ---- To centred coefficients: 6 cycles a pair ----

.macro store_pair low, high
    .irp    sum, \low, \high
    mul     \sum, \sum, reciprocal
    smlatb  \sum, \sum, minus_q, round
    .endr
    pkhtb   \low, \high, \low, asr #16
    str.w   \low, [poly, #(4 * .Lpair)]
    .set    .Lpair, .Lpair + 1
.endm

.macro centred_blocks
    .if BLOCK == 4
    .rept 2
    sums_of_4
    store_pair t0, t1
    store_pair z, b_1
    .endr
    .else
    sums_of_first_3
    store_pair t1, z
    .set    .Lpair, .Lpair - 1              @ the operands count from the first block
    sums_of_second_3
    .set    .Lpair, .Lpair + 1
    store_pair t0, t1
    store_pair z, a_1
    .endif
.endm

@ ---- To packed fields, after an addend ----
@ Here no factor LAMBDA may be left, so a sum is divided. With Q on top of `round` no term is negative, and a sum is
@ below 2^26. Its quotient is exact below 2^42 / Q, and fits a halfword.

.macro remainder dst, sum
    smmul   b_0, \sum, reciprocal
    lsr.w   b_0, b_0, #10
    smlabb  \dst, b_0, minus_q, \sum
.endm

.macro add_pair low, high, word
    uxtah   \low, \low, \word
    add.w   \high, \high, \word, lsr #16
.endm

@ Blocks of three keep their unstored bits in poly, whose value waits in a spare word.
.macro put_three first, second, third
    spare_get b_0, addends_at
    .if .Lfield % 2
    ldr.w   a_0, [b_0, #(2 * .Lfield + 2)]
    ldrh.w  b_0, [b_0, #(2 * .Lfield)]
    add_pair \second, \third, a_0
    add.w   \first, \first, b_0
    .else
    ldr.w   a_0, [b_0, #(2 * .Lfield)]
    ldrh.w  b_0, [b_0, #(2 * .Lfield + 4)]
    add_pair \first, \second, a_0
    add.w   \third, \third, b_0
    .endif
    .irp    sum, \first, \second, \third
    put_field remainder, \sum, poly, c_at, 0
    .endr
.endm

.macro packed_blocks
    .if BLOCK == 4
    .rept 2
    sums_of_4
    ldr.w   a_0, [poly, #(2 * .Lfield)]
    ldr.w   a_1, [poly, #(2 * .Lfield + 4)]
    add_pair t0, t1, a_0
    add_pair z, b_1, a_1
    .irp    sum, t0, t1, z, b_1
    put_field remainder, \sum, t0, c_at
    .endr
    .set    .Lpair, .Lpair + 2
    .endr
    .else
    sums_of_first_3
    put_three t1, z, t0
    sums_of_second_3
    put_three t1, z, a_1
    .set    .Lpair, .Lpair + 3
    .endif
.endm

@ ---- The steps. Contracts: steps.h. Stack: 36 bytes, and 12 more in `small`. ----

.macro product name, reads_poly, reads_c, checks_b, checks_c=0, packs=0
    .set    .Lreads_poly, \reads_poly
    .set    .Lreads_c, \reads_c
    .set    .Lchecks_b, \checks_b
    .set    .Lchecks_c, \checks_c
    .set    .Lpacks, \packs
    .set    .Lpairs, BLOCKS_A_TURN * BLOCK / 2
function \name
    push    {r4-r11, lr}
    spare_begin addends_at
    movw    minus_q, #(65536 - Q)
    movt    minus_q, #(65536 - Q)
    mvn     fields, #0xF000F000
    movw    round, #HALF
    .if \packs
    movt    round, #Q
    mont_constant reciprocal, ((1 << 42) / Q + 1)
    spare_put addends_at, poly
    .else
    plantard_constant reciprocal, Q, -1
    .endif
    roots_address z
    addw    t0, z, #(ROOT_BYTES * BLOCKS)
    spare_put roots_end, t0
    .balign 4
1:  spare_put roots, z
    .set    .Lblock, 0
    .set    .Lpair, 0
    .set    .Lfield, 0
    .rept   BLOCKS_A_TURN / 2
    .if \packs
    packed_blocks
    .else
    centred_blocks
    .endif
    .endr
    .if \packs && BLOCK == 3
    spare_get t0, addends_at
    addw    t0, t0, #(4 * .Lpair)
    spare_put addends_at, t0
    .else
    addw    poly, poly, #(4 * .Lpair)
    .endif
    addw    b_at, b_at, #(3 * .Lpair)
    .if \reads_c
    addw    c_at, c_at, #(3 * .Lpair)
    .endif
    spare_get z, roots
    spare_get t0, roots_end
    addw    z, z, #(ROOT_BYTES * BLOCKS_A_TURN)
    cmp.w   z, t0
    bne.w   1b
    and.w   r0, round, #0x00020002          @ set in the mask, and in neither Q nor the half
    spare_end addends_at
    pop     {r4-r11, pc}
endfunction \name
.endm

    product poly_multiply, reads_poly=1, reads_c=0, checks_b=0
    product poly_multiply_packed, reads_poly=0, reads_c=1, checks_b=1, checks_c=1
    product poly_multiply_difference, reads_poly=1, reads_c=1, checks_b=1
    product poly_encrypt, reads_poly=0, reads_c=1, checks_b=1, packs=1
