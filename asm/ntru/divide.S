@ uint32_t ntru_divide(ntru_complex *quotient, const ntru_fraction *fraction)
@                                                               contract: common/ntru/kernels.h
@ CLZ and shifts by a register take one cycle whatever their operands, and there is no branch.
@ About 80 cycles (estimated). Stack: 24 bytes.
#include "macros.inc"
#include "ntru/reciprocal.inc"

out         .req r0
t           .req r1
re_low      .req r2
re_high     .req r3
im_low      .req r4
im_high     .req r5
d_low       .req r6
d_high      .req r7
fault       .req r8             @ in its top bit
left        .req r12            @ the normalising shift, and 32 less it
right       .req lr

@ Set the top bit of fault unless -d <= x < d: x, complemented if negative, must be below d.
.macro test_range low, high
    eor.w   t, \low, \high, asr #31
    cmp.w   t, d_low
    eor.w   t, \high, \high, asr #31
    sbc.w   t, t, d_high
    orn     fault, fault, t
.endm

@ high <- the top word of x << left. If the GE flags are set, x first moves up by a word; t is zero.
.macro normalise low, high
    sel     \high, \low, \high
    sel     \low, t, \low
.ifc \high, d_high
    clz     left, d_high
    rsb.w   right, left, #32
.endif
    lsl.w   \high, \high, left
    lsr.w   \low, \low, right
    orr.w   \high, \high, \low
.endm

function ntru_divide
    push    {r4-r8, lr}
    ldm     r1, {re_low, re_high, im_low, im_high, d_low, d_high}
    mov.w   fault, d_high
    test_range re_low, re_high
    test_range im_low, im_high

    @ Normalising twice the denominator leaves the numerators a sign bit.
    adds.w  d_low, d_low, d_low
    adc.w   d_high, d_high, d_high
    clz     t, d_high
    sbfx    t, t, #5, #1                @ all ones if the high word is zero
    uadd8   t, t, t                     @ carries out of all four bytes, or of none
    mov.w   t, #0
    normalise d_low, d_high
    normalise re_low, re_high
    normalise im_low, im_high

    find_reciprocal d_low, d_high, t, left
    smmulr  re_high, re_high, d_low
    smmulr  im_high, im_high, d_low
    str.w   re_high, [out]
    str.w   im_high, [out, #4]
    asr.w   r0, fault, #31
    pop     {r4-r8, pc}
endfunction ntru_divide
