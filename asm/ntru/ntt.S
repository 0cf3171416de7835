@ Transforms modulo a 31-bit prime, two layers to a pass.          contracts: common/ntru/kernels.h
@
@ The prime leaves no spare bit, so both terms of every sum are first reduced to -2^30 ... 2^30 - 1.
@ A butterfly takes 9 cycles, and about 12.5 with its share of loads, stores and loops (estimated).
@ The loops are word-aligned and all 32-bit encodings. Stack: 36 bytes.
#include "macros.inc"

data            .req r0
cursor          .req r1         @ in the twiddles between blocks; the end of the quarter inside one
p               .req r2
minus_inverse   .req r3
x0              .req r4
x1              .req r5
x2              .req r6
x3              .req r7
w               .req r8         @ the block's twiddle, and those of its halves
w_even          .req r9
w_odd           .req r10
two             .req r11
t0              .req r12
t1              .req lr

saved_data      .req s0
saved_twiddles  .req s1
saved_m         .req s2
saved_cursor    .req s3
saved_stop      .req s4
saved_scale     .req s5

@ Any x to -2^30 ... 2^30 - 1, by taking off round(x / 2^31) * p. 2 cycles.
.macro reduce x
    smmulr  t0, \x, two
    mls     \x, t0, p, \x
.endm

@ x <- x * factor / 2^32, reduced. 5 cycles.
.macro scale x, factor
    smull   t0, \x, \x, \factor
    mul     t1, t0, minus_inverse
    smlal   t0, \x, t1, p
    reduce  \x
.endm

@ (a, b) <- (a + b * factor, a - b * factor), from any words to any words.
.macro forward_butterfly a, b, factor
    scale   \b, \factor
    reduce  \a
    add.w   \a, \a, \b
    sub.w   \b, \a, \b, lsl #1
.endm

@ (a, b) <- (a + b, (b - a) * factor), from reduced to reduced.
.macro inverse_butterfly a, b, factor
    add.w   \a, \a, \b
    rsb.w   \b, \a, \b, lsl #1
    reduce  \a
    scale   \b, \factor
.endm

@ Two layers on four entries, `quarter` words apart; data moves on by `step` bytes.
.macro four direction, quarter, step
    ldr.w   x0, [data]
    ldr.w   x1, [data, #4 * \quarter]
    ldr.w   x2, [data, #8 * \quarter]
    ldr.w   x3, [data, #12 * \quarter]
.ifc \direction, forward
    forward_butterfly x0, x2, w
    forward_butterfly x1, x3, w
    forward_butterfly x0, x1, w_even
    forward_butterfly x2, x3, w_odd
.else
    inverse_butterfly x0, x1, w_odd
    inverse_butterfly x2, x3, w_even
    inverse_butterfly x0, x2, w
    inverse_butterfly x1, x3, w
.endif
    str.w   x1, [data, #4 * \quarter]
    str.w   x2, [data, #8 * \quarter]
    str.w   x3, [data, #12 * \quarter]
    str     x0, [data], #\step
.endm

@ Two layers on all blocks of 4 * 2^log_quarter words. K blocks have the twiddles K ... 2K - 1, which the
@ inverse reads backwards.
.macro pass direction, log_quarter
    .set    .Lquarter, 1 << \log_quarter
    vmov    data, saved_data
    vmov    t0, saved_m
    vmov    t1, saved_twiddles
    mov.w   t0, t0, lsr #\log_quarter
.ifc \direction, forward
    add.w   cursor, t1, t0
    add.w   t1, cursor, t0
.else
    add.w   t1, t1, t0
    sub.w   t1, t1, #4
    add.w   cursor, t1, t0
.endif
    vmov    saved_stop, t1
    .balign 4
1:  vmov    t0, saved_twiddles
    rsb.w   t0, t0, cursor, lsl #1
.ifc \direction, forward
    ldr     w, [cursor], #4
.else
    ldr     w, [cursor], #-4
.endif
    ldr.w   w_even, [t0]
    ldr.w   w_odd, [t0, #4]
.if .Lquarter == 1
    four    \direction, 1, 16
.else
    vmov    saved_cursor, cursor
    add.w   cursor, data, #4 * .Lquarter
2:  four    \direction, .Lquarter, 4
.if .Lquarter < 64                      @ the wider passes run too seldom to earn a second copy
    four    \direction, .Lquarter, 4
.endif
    cmp.w   data, cursor
    bne.w   2b
    add.w   data, data, #12 * .Lquarter
    vmov    cursor, saved_cursor
.endif
    vmov    t0, saved_stop
    cmp.w   cursor, t0
    bne.w   1b
.endm

@ The outermost layer alone, when logm is odd. w_even and w_odd point into the upper half and to its start.
.macro single_layer direction
    vmov    data, saved_data
    vmov    t0, saved_m
    vmov    t1, saved_twiddles
    add.w   w_odd, data, t0, lsl #1
    mov.w   w_even, w_odd
    ldr.w   w, [t1, #4]
    .balign 4
1:  ldr.w   x0, [data]
    ldr.w   x1, [data, #4]
    ldr.w   x2, [w_even]
    ldr.w   x3, [w_even, #4]
    \direction\()_butterfly x0, x2, w
    \direction\()_butterfly x1, x3, w
    str.w   x1, [data, #4]
    str     x0, [data], #8
    str.w   x3, [w_even, #4]
    str     x2, [w_even], #8
    cmp.w   data, w_odd
    bne.w   1b
.endm

.macro enter
    push    {r4-r11, lr}
    mov.w   two, #1
    lsl.w   two, two, r1
    vmov    saved_data, data
    vmov    saved_m, two
    ldm     r2, {p, minus_inverse, t0}
    vmov    saved_twiddles, t0
    mov.w   two, #2
.endm

@ Set the flags from m & mask.
.macro test_m mask
    vmov    t0, saved_m
    tst.w   t0, #\mask
.endm

@ void ntru_ntt(int32_t *x, unsigned logm, const ntru_prime *prime)
function ntru_ntt
    enter
    test_m  (128|512)
    beq.w   .Leven
    single_layer forward
.Leven:
    test_m  (64|128)
    bne.w   .Lquarter_16
    test_m  1024
    beq.w   .Lquarter_64
    pass    forward, 8
.Lquarter_64:
    pass    forward, 6
.Lquarter_16:
    pass    forward, 4
    pass    forward, 2
    pass    forward, 0
    pop     {r4-r11, pc}
endfunction ntru_ntt

@ void ntru_inverse_ntt(int32_t *x, unsigned logm, const ntru_prime *prime)
function ntru_inverse_ntt
    enter
    lsr.w   w, p, r1
    rsb.w   w, w, #0
    vmov    saved_scale, w                    @ 1/m
    pass    inverse, 0
    pass    inverse, 2
    pass    inverse, 4
    test_m  (64|128)
    bne.w   .Lpairs_done
    pass    inverse, 6
    test_m  1024
    beq.w   .Lpairs_done
    pass    inverse, 8
.Lpairs_done:
    test_m  (128|512)
    beq.w   .Lscale
    single_layer inverse
.Lscale:
    vmov    data, saved_data
    vmov    t0, saved_m
    add.w   cursor, data, t0, lsl #2
    vmov    w, saved_scale
    .balign 4
1:  ldr.w   x0, [data]
    ldr.w   x1, [data, #4]
    ldr.w   x2, [data, #8]
    ldr.w   x3, [data, #12]
    .irp x, x0, x1, x2, x3
    scale   \x, w
    .endr
    str.w   x1, [data, #4]
    str.w   x2, [data, #8]
    str.w   x3, [data, #12]
    str     x0, [data], #16
    cmp.w   data, cursor
    bne.w   1b
    pop     {r4-r11, pc}
endfunction ntru_inverse_ntt
