/* The steps of the current revision that leave the transform. poly_intt_halves stops a layer early, at the remainders
 * L and R modulo x^(N/2) - PSI and x^(N/2) - (1 - PSI), each at most 9 Q / 2. The last layer is done here.
 *
 * A turn takes 16 coefficients of each half, and so a halfword of each plane for either. Their digits, 0 to 2, are the
 * 2-bit fields of `first` and `second`, as in ternary.S. Cycle counts are modelled. */
#include "m4/intt.inc"

#include "montgomery.inc"

#define HALF_BYTES  N        /* of the polynomial */
#define PLANE_BYTES (N / 8)
#define EVEN_BITS   0x55555555
#define WORDS       FAST_OR_SMALL(8, 1) /* of each half, unrolled */

#if RADIX3_LAYERS < 2 && RADIX2_LAYERS % 2 == 0
#error "the last 3-way layer would add sums of four"
#endif

@ All layers but the last, on the centred polynomial in r0. The pass before leaves at most 3 units, so
@ this one 9. It saves no register but lr.
local_function poly_intt_halves
    push    {lr}
    lower_passes
    pass    3, (N / 6)
    pop     {pc}
endfunction poly_intt_halves

    .unreq  plantard_q
    .unreq  plantard_round

first       .req r2
second      .req r3
left        .req r4
right       .req r5
tmp         .req r6
fields      .req r7     @ the mask of one field in each half

@ Leaves the arguments where they were, and the table's constants in the registers from r8 on.
.macro begin_step table, last
    push    {r0, r1, r4-r11, lr}
    bl      poly_intt_halves
    pop     {r0, r1}
    load_address tmp, \table
    ldm     tmp, {r8-\last}
    mov.w   fields, #0x00030003
.endm

@ Run `body word` on the eight words of a turn, from either half.
.macro over_words body
#ifdef SMALL
    addw    tmp, poly, #32
    spare_put s1, tmp
2:  load_halves 0
    \body   0
    ror.w   first, first, #2
    ror.w   second, second, #2
    addw    poly, poly, #4
    spare_get tmp, s1
    cmp.w   poly, tmp
    bne.w   2b
#else
    .irp    word, 0, 1, 2, 3, 4, 5, 6, 7
    load_halves \word
    \body   \word
    .endr
    addw    poly, poly, #32
#endif
.endm

.macro load_halves word
    ldr.w   left, [poly, #(4 * \word)]
    ldr.w   right, [poly, #(4 * \word + HALF_BYTES)]
.endm

@ ---- poly_recover ----

w_high          .req r8     @ of L - R, in the high half of the result
w_difference    .req r9     @ of L - R and of R, in the low half
w_right         .req r10
plantard_q      .req r11
plantard_round  .req r12
offset          .req lr     @ Q/2 + 1 in each half
third           .req r1

@ Q/2 is a multiple of 3, so a coefficient plus the offset is its digit modulo 3, and lies in 1..Q. The low 16 bits of
@ that times (2^16 + 2) / 3 are the digit / 3 as a fraction, at most 2305 too high. One product serves both halves, as
@ the low one carries at most 1152 into the high one. The top two bits of each half are the digit. 7 cycles.
.macro put_digits digits, high, word, at
    plantard_pair_add \high, tmp, \high, offset
    mul     \high, \high, third
    and.w   \high, fields, \high, lsr #14
    str.w   \high, [poly, #(4 * \word + \at)]
    .if \word
    orr.w   \digits, \digits, \high, lsl #(2 * \word)
    .elseif WORDS == 1
    orr.w   \digits, \digits, \high
    .else
    mov.w   \digits, \high
    .endif
.endm

@ 24 cycles, with its loads.
.macro recover_words word
    ssub16  left, left, right
    plantard_pair_first tmp, right, right, w_right
    plantard_pair_next tmp, right, left, w_difference
    put_digits first, right, \word, 0
    plantard_pair_first tmp, left, left, w_high
    put_digits second, left, \word, HALF_BYTES
.endm

.macro store_plane bits, string, at
    strh.w  \bits, [\string, #\at]
    lsr.w   \bits, \bits, #16
    strh.w  \bits, [\string, #(\at + PLANE_BYTES / 2)]
.endm

@ void poly_recover(int16_t a[N], uint32_t string[TERNARY_WORDS])          contract: steps.h
@ Stack: 44 bytes, and that of poly_intt_halves.
function poly_recover
    begin_step ntruplus_recover, r10
    spare_begin s1
    spare_put s0, r1
    plantard_setup Q
    mont_constant offset, ((Q / 2 + 1) * 0x10001)
    movw    third, #(65536 / 3 + 1)
    plantard_loop_begin (N / 32)
    .balign 4
1:
#ifdef SMALL
    mov.w   first, #0
    mov.w   second, #0
#endif
    over_words recover_words
#ifdef SMALL
    pkhbt   right, first, second, lsl #16   @ eight rotations have exchanged the halves
    pkhtb   left, second, first, asr #16
#else
    pkhbt   left, first, second, lsl #16    @ the even coefficients
    pkhtb   right, second, first, asr #16
#endif
    mov.w   tmp, #EVEN_BITS
    and.w   first, tmp, left, lsr #1
    bic.w   second, right, tmp
    orr.w   first, first, second            @ the digits 2
    and.w   left, left, tmp
    and.w   right, right, tmp
    spare_get tmp, s0
    orr.w   left, left, right, lsl #1
    orr.w   left, left, first
    mvn.w   left, left                      @ the digits 0
    store_plane first, tmp, 0
    store_plane left, tmp, PLANE_BYTES
    add.w   tmp, tmp, #2
    spare_put s0, tmp
    plantard_loop 1b
    spare_end s1
    pop     {r4-r11, pc}
endfunction poly_recover

@ ---- poly_differs ----
@ This goes the other way, as digits need no reduction: L and R must be sums of two digits times constants. A pair is
@ computed on as one integer, and divided by Q modulo 2^32. With the bias each half of it is in 2 Q..14 Q, so the result
@ is two numbers below 16 exactly when both are multiples of Q. Saturating anything else sets the sticky flag.

string      .req r1
q_inverse   .req r8
w_low       .req r9     @ the three constants are negated, and divided by Q too
w_left      .req r10
w_other     .req r11
left_bias   .req r12    @ 8 Q, and what makes up for digits in place of coefficients
right_bias  .req lr

.macro extract digits, word
    .if \word
    and.w   tmp, fields, \digits, lsr #(2 * \word)
    .else
    and.w   tmp, fields, \digits
    .endif
.endm

@ 14 cycles, with its loads.
.macro compare_words word
    uadd16  left, left, left_bias
    uadd16  right, right, right_bias
    extract first, \word
    mul     tmp, tmp, w_low
    mla     left, left, q_inverse, tmp
    mla     right, right, q_inverse, tmp
    extract second, \word
    mla     left, tmp, w_left, left
    mla     right, tmp, w_other, right
    usat16  left, #4, left
    usat16  right, #4, right
.endm

@ uint32_t poly_differs(int16_t a[N], const uint32_t string[TERNARY_WORDS])          contract: steps.h
@ Stack: as poly_recover.
function poly_differs
    begin_step ntruplus_compare, r12
    ldr.w   right_bias, [tmp, #20]
    spare_begin s1
    addw    tmp, poly, #HALF_BYTES
    spare_put s0, tmp
    mov.w   tmp, #0
    msr     APSR_nzcvq, tmp
    .balign 4
1:  ldrh.w  left, [string, #(PLANE_BYTES / 2)]
    ldrh.w  right, [string, #(3 * PLANE_BYTES / 2)]
    ldrh.w  second, [string, #PLANE_BYTES]
    ldrh    first, [string], #2
    pkhbt   left, first, left, lsl #16      @ plus
    pkhbt   right, second, right, lsl #16   @ minus
    mov.w   tmp, #EVEN_BITS
    and.w   first, tmp, left
    bic.w   second, tmp, right
    and.w   left, tmp, left, lsr #1
    bic.w   right, tmp, right, lsr #1
    add.w   tmp, first, second              @ the digits of the even coefficients
    add.w   left, left, right
    pkhbt   first, tmp, left, lsl #16
    pkhtb   second, left, tmp, asr #16
    over_words compare_words
    spare_get tmp, s0
    cmp.w   poly, tmp
    bne.w   1b
    mrs     r0, APSR
    and.w   r0, r0, #(1 << 27)
    spare_end s1
    pop     {r4-r11, pc}
endfunction poly_differs
