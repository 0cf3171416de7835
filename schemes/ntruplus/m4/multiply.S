/* Products of blocks, for the 2022 revision.
 *
 * The coefficients of b that wrap round are multiplied by z first, so that each result is one sum of products and
 * one reduction. A sum is at most 3 * 32768 * 4095 < 2^30. */
#include "m4/blocks.inc"

@ As many as fit an instruction cache of 1 KiB.
#define BLOCKS_A_PASS 8

a_at            .req r0
b_at            .req r1
roots           .req r2
plantard_q      .req r3
plantard_round  .req r4
q_inverse       .req r5
a_0             .req r6     @ two words of each operand
a_1             .req r7
b_0             .req r8
b_1             .req r9
z               .req r10    @ free once it has been applied
t0              .req r11
t1              .req r12
t2              .req lr

@ dst <- z * (half `b` or `t` of word), centred
.macro times_z dst, half, word, root=z
    plantard_fraction \half, \dst, \word, \root
    plantard_centred \dst, \dst
.endm

.macro load_words a_word, b_word, offset
    ldr.w   \a_word, [a_at, #(.Lat + \offset)]
    ldr.w   \b_word, [b_at, #(.Lat + \offset)]
.endm

.macro load_root dst, block
    ldr.w   \dst, [roots, #(.Lroot + 4 * \block)]
.endm

.macro reduce_pair lo, hi
    plantard_reduce \lo, q_inverse
    plantard_reduce \hi, q_inverse
    pkhbt   \lo, \lo, \hi, lsl #16
.endm

.macro store_pair lo, hi, offset
    reduce_pair \lo, \hi
    str.w   \lo, [a_at, #(.Lat + \offset)]
.endm

.macro store_single sum, offset
    plantard_reduce \sum, q_inverse
    strh.w  \sum, [a_at, #(.Lat + \offset)]
.endm

@ Each two_blocks macro multiplies the blocks at byte .Lat, whose roots are at byte .Lroot.

@ 10 cycles of arithmetic a block.
.macro block_of_2 a_word, b_word, root, offset
    times_z t0, t, \b_word, \root
    pkhbt   t0, \b_word, t0, lsl #16        @ b0, z b1
    smuad   t0, \a_word, t0
    smuadx  t1, \a_word, \b_word
    store_pair t0, t1, \offset
.endm

.macro two_blocks_of_2
    load_words a_0, b_0, 0
    load_words a_1, b_1, 4
    load_root z, 0
    load_root t2, 1
    block_of_2 a_0, b_0, z, 0
    block_of_2 a_1, b_1, t2, 4
.endm

@ Three words, of which the middle one belongs to both blocks. 18 and 19 cycles of arithmetic.
.macro two_blocks_of_3
    load_words a_0, b_0, 0                  @ coefficients 0 and 1
    load_words a_1, b_1, 4                  @ coefficient 2, and 0 of the second block
    load_root z, 0
    times_z t1, t, b_0
    times_z t2, b, b_1
    smulbb  t0, a_0, b_0
    smlatb  t0, a_0, t2, t0
    smlabb  t0, a_1, t1, t0
    smuadx  t1, a_0, b_0
    smlabb  t1, a_1, t2, t1
    store_pair t0, t1, 0
    smulbb  t0, a_0, b_1
    smlatt  t0, a_0, b_0, t0
    smlabb  t0, a_1, b_0, t0
    plantard_reduce t0, q_inverse

    load_words a_0, b_0, 8                  @ coefficients 1 and 2
    load_root z, 1
    strh.w  t0, [a_at, #(.Lat + 4)]
    times_z t1, b, b_0
    times_z t2, t, b_0
    smultt  t0, a_1, b_1
    smlabb  t0, a_0, t2, t0
    smlatb  t0, a_0, t1, t0
    store_single t0, 6
    smultb  t0, a_1, b_0
    smlabt  t0, a_0, b_1, t0
    smlatb  t0, a_0, t2, t0
    smultt  t1, a_1, b_0
    smlabb  t1, a_0, b_0, t1
    smlatt  t1, a_0, b_1, t1
    store_pair t0, t1, 8
.endm

.macro two_blocks size
    two_blocks_of_\size
.endm

@ void chunk_multiply(int16_t *a, const int16_t *b, size_t first, size_t count)          contract: kernels.h
@ Stack: 36 bytes.
function chunk_multiply
    push    {r4-r11, lr}
    movw    t1, #(65536 / (BLOCKS_A_PASS * BLOCK) + 1)
    smulwb  t1, t1, r3
    find_root roots, t0
    plantard_setup Q
    sub.w   t1, t1, #1
    pkhbt   plantard_round, plantard_round, t1, lsl #16     @ as plantard_loop_begin does
    plantard_constant q_inverse, Q
    .balign 4
1:
    .set    .Lat, 0
    .set    .Lroot, 0
    .rept BLOCKS_A_PASS / 2
    two_blocks BLOCK
    .set    .Lat, .Lat + 2 * BLOCK_BYTES
    .set    .Lroot, .Lroot + 8
    .endr
    addw    a_at, a_at, #.Lat
    addw    b_at, b_at, #.Lat
    addw    roots, roots, #.Lroot
    plantard_loop 1b
    pop     {r4-r11, pc}
endfunction chunk_multiply
