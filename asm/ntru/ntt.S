@ Transforms modulo the prime p, two layers to a pass.          contracts: common/ntru/kernels.h
@
@ A twiddle w comes with its quotient wq = round(2^32 * w / p), which alone is stored. x * w - round(x * wq / 2^32) * p
@ takes three cycles and is at most p/2 + |x|/16 in size, and a word holds 4p. So a forward pass need only reduce the
@ one entry in four that it does not multiply, and all stay below 1.9p; an inverse pass reduces two, and all stay
@ below 0.76p. A butterfly takes 4 cycles forwards and 5 backwards, and about 7.5 and 9 with its share of the rest.
@ The loops are word-aligned and all 32-bit encodings. Stack: 36 bytes.
#include "macros.inc"
#include "montgomery.inc"
#include "ntru/kernels.h"

data            .req r0
eight           .req r1
p               .req r2
t               .req r3
x0              .req r4
x1              .req r5
x2              .req r6
x3              .req r7
w               .req r8         @ the block's twiddle, and those of its halves
wq              .req r9
even            .req r10
evenq           .req r11
odd             .req r12
oddq            .req lr

saved_data      .req s0
saved_end       .req s1
saved_m         .req s2
saved_index     .req s3         @ of the next block's twiddle
saved_table     .req s4
saved_stop      .req s5
saved_scale     .req s6

@ out <- x less round(x / 2^29) * p, which is within 0.5002p. 2 cycles.
.macro reduce out, x
    smmulr  t, \x, eight
    mls     \out, t, p, \x
.endm

@ out <- x * factor. 3 cycles.
.macro scale out, x, factor, quotient
    smmulr  t, \x, \quotient
    mul     \x, \x, \factor
    mls     \out, t, p, \x
.endm

@ b <- a - b * factor. 3 cycles; `complete` then sets out to a + b * factor.
.macro difference a, b, factor, quotient
    smmulr  t, \b, \quotient
    mls     \b, \b, \factor, \a
    mla     \b, t, p, \b
.endm

.macro complete out, a, b
    rsb.w   \out, \b, \a, lsl #1
.endm

.macro forward_butterfly a, b, factor, quotient
    difference \a, \b, \factor, \quotient
    complete \a, \a, \b
.endm

@ (a, b) <- (a + b, b - a)
.macro sum_and_difference a, b
    add.w   \a, \a, \b
    rsb.w   \b, \a, \b, lsl #1
.endm

.macro inverse_butterfly a, b, factor, quotient
    sum_and_difference \a, \b
    scale   \b, \b, \factor, \quotient
.endm

@ A twiddle from its quotient.
.macro expand factor, quotient
    smmulr  \factor, \quotient, p
.endm

@ A butterfly by one of the three twiddles. If `fresh`, that is not yet expanded, and goes to the register w.
.macro use fresh, twiddle, butterfly, a, b
.if \fresh
    expand  w, \twiddle\()q
    \butterfly \a, \b, w, \twiddle\()q
.else
    \butterfly \a, \b, \twiddle, \twiddle\()q
.endif
.endm

.macro load offset, stride
    .irp k, 0, 1, 2, 3
    ldr.w   x\k, [data, #\offset + \k * \stride]
    .endr
.endm

@ Two layers on the four entries that `load` fetched. The third is left in t and not yet stored: its last
@ instruction parts the stores from the next loads, which would else wait for the write buffer.
.macro four direction, offset, stride, fresh=0
.ifc \direction, forward
    reduce  x0, x0
    use     \fresh, w, forward_butterfly, x0, x2
    forward_butterfly x1, x3, w, wq
    use     \fresh, even, forward_butterfly, x0, x1
    use     \fresh, odd, difference, x2, x3
.else
    use     \fresh, odd, inverse_butterfly, x0, x1
    use     \fresh, even, inverse_butterfly, x2, x3
    use     \fresh, w, inverse_butterfly, x1, x3
    sum_and_difference x0, x2
    reduce  x0, x0
    reduce  x1, x1
.endif
    str.w   x0, [data, #\offset]
    str.w   x1, [data, #\offset + \stride]
    str.w   x3, [data, #\offset + 3 * \stride]
.ifc \direction, forward
    complete t, x2, x3
.else
    scale   t, x2, w, wq
.endif
.endm

@ K blocks have the twiddles K ... 2K - 1, which the inverse reads backwards. index <- that of the first block.
.macro first_index direction, index, log_quarter
    vmov    \index, saved_m
.ifc \direction, forward
    .set    .Lstep, 1
    lsr.w   \index, \index, #\log_quarter + 2
.else
    .set    .Lstep, -1
    lsr.w   \index, \index, #\log_quarter + 1
    sub.w   \index, \index, #1
.endif
.endm

@ Two layers on all blocks of 4 * 2^log_quarter words, for log_quarter >= 2.
.macro pass direction, log_quarter
    .set    .Lstride, 4 << \log_quarter
    vmov    data, saved_data
    first_index \direction, t, \log_quarter
    vmov    saved_index, t
    .balign 4
1:  vmov    x0, x1, saved_index, saved_table
    add.w   x2, x1, x0, lsl #2
    add.w   x1, x1, x0, lsl #3
    add.w   x0, x0, #.Lstep
    ldr.w   wq, [x2]
    ldr.w   evenq, [x1]
    ldr.w   oddq, [x1, #4]
    vmov    saved_index, x0
    expand  w, wq
    expand  even, evenq
    expand  odd, oddq
.if .Lstride > 16
    add.w   t, data, #.Lstride
    vmov    saved_stop, t
.endif
2:  load    0, .Lstride
    .irp offset, 0, 4, 8, 12
    four    \direction, \offset, .Lstride
    .if \offset < 12
    load    (\offset + 4), .Lstride
    .endif
    str.w   t, [data, #\offset + 2 * .Lstride]
    .endr
.if .Lstride > 16
    add.w   data, data, #16
    vmov    t, saved_stop
    cmp.w   data, t
    bne.w   2b
    add.w   data, data, #3 * .Lstride
.else
    add.w   data, data, #4 * .Lstride
.endif
    vmov    t, saved_end
    cmp.w   data, t
    bne.w   1b
.endm

@ The same on blocks of four words. `odd` points to a block's twiddle, and `even` to those of its halves.
.macro innermost_pass direction
    vmov    data, saved_data
    first_index \direction, t, 0
    vmov    odd, saved_table
    add.w   even, odd, t, lsl #3
    add.w   odd, odd, t, lsl #2
    .balign 4
1:  .irp block, 0, 1, 2, 3
    load    (16 * \block), 4
    ldr.w   wq, [odd], #4 * .Lstep
    ldr.w   oddq, [even, #4]
    ldr.w   evenq, [even], #8 * .Lstep
    .if \block > 0
    str.w   t, [data, #16 * \block - 8]
    .endif
    four    \direction, (16 * \block), 4, 1
    .endr
    str.w   t, [data, #56]
    add.w   data, data, #64
    vmov    t, saved_end
    cmp.w   data, t
    bne.w   1b
.endm

@ Apply a macro to the pairs of the outermost layer. `odd` points into the upper half, and oddq to its end.
.macro outermost step
    vmov    data, oddq, saved_data, saved_end
    vmov    t, saved_m
    add.w   odd, data, t, lsl #1
    .balign 4
1:  .rept 2
    ldr.w   x1, [data, #4]
    ldr.w   x0, [data], #8
    ldr.w   x3, [odd, #4]
    ldr.w   x2, [odd], #8
    \step   x0, x2, w, wq
    \step   x1, x3, w, wq
    str     x0, [data, #-8]
    str     x1, [data, #-4]
    str     x2, [odd, #-8]
    str     x3, [odd, #-4]
    cmp.w   odd, oddq
    .endr
    bne.w   1b
.endm

@ w <- the twiddle of the outermost layer.
.macro first_twiddle
    vmov    t, saved_table
    ldr.w   wq, [t, #4]
    expand  w, wq
.endm

.macro enter
    push    {r4-r11, lr}
    mov.w   t, #1
    lsl.w   t, t, r1
    add.w   r1, data, t, lsl #2
    vmov    saved_data, saved_end, data, r1
    vmov    saved_m, t
    ldr     t, =ntru_ntt_quotients
    vmov    saved_table, t
    mont_constant p, NTRU_P
    mov.w   eight, #8
.endm

@ Set the flags from m & mask.
.macro test_m mask
    vmov    t, saved_m
    tst.w   t, #\mask
.endm

@ void ntru_ntt(int32_t *x, unsigned logm)
function ntru_ntt
    enter
    test_m  (128|512)
    beq.w   .Leven
    first_twiddle
    outermost forward_butterfly         @ leaves 2.63p at most, which a pass can take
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
    innermost_pass forward
    pop     {r4-r11, pc}
endfunction ntru_ntt

@ The ends of the inverse. `even` has the scale; with a layer, the twiddle includes it.
.macro only_scale a, b, factor, quotient
    scale   \a, \a, even, evenq
    scale   \b, \b, even, evenq
.endm

.macro layer_and_scale a, b, factor, quotient
    inverse_butterfly \a, \b, \factor, \quotient
    scale   \a, \a, even, evenq
.endm

@ void ntru_inverse_ntt(int32_t *x, unsigned logm, int32_t scale)
function ntru_inverse_ntt
    vmov    saved_scale, r2
    enter
    innermost_pass inverse
    pass    inverse, 2
    pass    inverse, 4
    test_m  (64|128)
    bne.w   .Lpairs_done
    pass    inverse, 6
    test_m  1024
    beq.w   .Lpairs_done
    pass    inverse, 8
.Lpairs_done:
    vmov    x0, saved_scale
    mont_negated_inverse x1, NTRU_P     @ takes a factor times 2^32 to its quotient
    mul     evenq, x0, x1
    expand  even, evenq
    test_m  (128|512)
    bne.w   .Lodd
    outermost only_scale
    pop     {r4-r11, pc}
.Lodd:
    first_twiddle
    scale   x0, x0, w, wq
    mul     wq, x0, x1
    expand  w, wq
    outermost layer_and_scale
    pop     {r4-r11, pc}
endfunction ntru_inverse_ntt
