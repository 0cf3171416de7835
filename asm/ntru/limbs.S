@ Multiply-accumulate on big integers with 28-bit limbs.          contracts: common/ntru/kernels.h
#include "macros.inc"
#include "ntru/limbs.inc"

@ void ntru_correlate(const ntru_correlation *job)
@
@ A term takes 9 cycles: four adjacent loads and four SMLAL. No instruction subtracts a long product, so the
@ products of the imaginary parts have an accumulator of their own. A column enters the unrolled loop at the
@ term that lets it end with the loop, and costs about 50 cycles besides (estimated).
@ Stack: 36 bytes, and 40 more in `small`.
a_next      .req r0
b_next      .req r1
a_re        .req r2
a_im        .req r3
b_re        .req r4
b_im        .req r5
re_low      .req r6
re_high     .req r7
im_low      .req r8
im_high     .req r9
minus_low   .req r10
minus_high  .req r11
rounds      .req r12            @ of the loop, less one
lag         .req lr

spare_name saved_out, s0                @ the job, word for word
spare_name saved_a, s1
spare_name saved_b, s2
spare_name saved_a_length, s3
spare_name saved_b_length, s4
spare_name saved_lag, s5
spare_name saved_lag_step, s6
spare_name saved_last_lag, s7           @ loaded as the number of columns
spare_name saved_out_step, s8
spare_name saved_advance, s9            @ loaded as the guard; how far the output moves after this column

#define LOG_TERMS  FAST_OR_SMALL(4, 3)
#define TERMS      (1 << LOG_TERMS)
#define TERM_BYTES 24

function ntru_correlate
    push    {r4-r11, lr}
    spare_begin s9
    spare_load r0, s0, s9, r1
    spare_get lag, saved_lag
    spare_get2 r2, r3, saved_lag_step, saved_last_lag
    mla     r2, r2, r3, lag
    spare_put saved_last_lag, r2
    spare_get2 r2, r3, saved_out_step, saved_advance
    mls     r2, r2, r3, r2              @ the next column overwrites a guard's limbs
    spare_put saved_advance, r2
    movs    re_low, #0
    movs    re_high, #0
    umull   im_low, im_high, re_low, re_low

    .balign 4
.Lcolumn:
    spare_get2 r2, r3, saved_a_length, saved_b_length
    add     r3, r3, lag
    cmp     r2, r3
    it      gt
    movgt   r2, r3                      @ the end of the terms, as an index into a
    bic.w   r3, lag, lag, asr #31       @ their start
    subs    r4, r2, r3
    ble.w   .Lstore
    sub.w   rounds, r4, #1
    lsr.w   rounds, rounds, #LOG_TERMS
    rsb.w   r4, r4, #0
    and.w   r4, r4, #TERMS - 1          @ terms to skip in the first round
    sub.w   r3, r3, r4
    spare_get2 a_next, b_next, saved_a, saved_b
    add.w   a_next, a_next, r3, lsl #3
    sub.w   r3, r3, lag
    add.w   b_next, b_next, r3, lsl #3
    add.w   r4, r4, r4, lsl #1
    lsl.w   r4, r4, #3                  @ times TERM_BYTES
    mov.w   minus_low, #0
    mov.w   minus_high, #0
    .balign 4
    add     pc, r4                      @ reads as the address of .Lterms
    nop
.Lterms:
    .set    .Loffset, 0
    .rept   TERMS
    ldr.n   a_re, [a_next, #.Loffset]
    ldr.n   a_im, [a_next, #.Loffset + 4]
    ldr.n   b_re, [b_next, #.Loffset]
    ldr.n   b_im, [b_next, #.Loffset + 4]
    smlal   re_low, re_high, a_re, b_re
    smlal   im_low, im_high, a_im, b_re
    smlal   im_low, im_high, a_re, b_im
    smlal   minus_low, minus_high, a_im, b_im
    .set    .Loffset, .Loffset + 8
    .endr
    .if     . - .Lterms != TERMS * TERM_BYTES
    .error  "the jump into the loop needs the size of a term"
    .endif
    adds    a_next, #8 * TERMS
    adds    b_next, #8 * TERMS
    subs.w  rounds, rounds, #1
    bpl.w   .Lterms
    subs.w  re_low, re_low, minus_low
    sbc.w   re_high, re_high, minus_high

.Lstore:
    spare_get r0, saved_out
    spare_get r1, saved_advance
    take_limb r2, re_low, re_high
    take_limb r3, im_low, im_high
    str     r2, [r0]
    str     r3, [r0, #4]
    add.w   r0, r0, r1, lsl #3
    spare_put saved_out, r0
    spare_get r0, saved_out_step
    spare_put saved_advance, r0
    spare_get2 r2, r3, saved_lag_step, saved_last_lag
    add     lag, lag, r2
    cmp     lag, r3
    bne.w   .Lcolumn
    spare_end s9
    pop     {r4-r11, pc}
endfunction ntru_correlate

@ void ntru_dot(int64_t *sum, const int32_t *a, const int32_t *b, size_t length)
@   r0  sum    r1, r2  a and b, advancing    r3  terms left    r4-r11  operands    lr:r12  the total
@ About 3.9 cycles a term (estimated). Stack: 36 bytes.
.macro four_terms
    ldm     r1!, {r4-r7}
    ldm     r2!, {r8-r11}
    smlal   r12, lr, r4, r8
    smlal   r12, lr, r5, r9
    smlal   r12, lr, r6, r10
    smlal   r12, lr, r7, r11
.endm

function ntru_dot
    push    {r4-r11, lr}
    ldrd    r12, lr, [r0]
    subs    r3, #8
    blo     2f
    .balign 4
1:  four_terms
    four_terms
    subs    r3, #8
    bhs     1b
2:  adds    r3, #8
    beq     4f
3:  ldr     r4, [r1], #4
    ldr     r5, [r2], #4
    smlal   r12, lr, r4, r5
    subs    r3, #1
    bne     3b
4:  strd    r12, lr, [r0]
    pop     {r4-r11, pc}
endfunction ntru_dot
