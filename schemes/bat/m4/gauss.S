@ The kernel of kernels.h. A word of the upper half is complemented and its value negated, as the upper
@ thresholds mirror the lower ones. The size of the value is then the number of thresholds >= the word.
#include "macros.inc"
#include "params.h"

out     .req r0
words   .req r1
lo      .req r2
hi      .req r3
sign    .req r4             @ -1 in the upper half, else 0
size    .req r5
norm    .req r6
tmp     .req r7

@ The three largest thresholds stay in r8-r12 and lr.
.macro count_thresholds values:vararg
    .set    thresholds, 0
    .irp value, \values
    .set    thresholds, thresholds + 1
    .endr
.endm
    count_thresholds GAUSS_THRESHOLDS

.macro constant reg, value
    movw    \reg, #(\value) & 0xffff
    .if ((\value) >> 16) & 0xffff
    movt    \reg, #((\value) >> 16) & 0xffff
    .endif
.endm

.macro each_threshold action, values:vararg
    .set    from_top, thresholds
    .irp value, \values
    .set    from_top, from_top - 1
    .if from_top == 0
    \action \value, r8, r9
    .elseif from_top == 1
    \action \value, r10, r11
    .elseif from_top == 2
    \action \value, r12, lr
    .else
    \action \value
    .endif
    .endr
.endm

.macro keep value, low, high
    .ifnb \low
    constant \low, \value
    constant \high, (\value >> 32)
    .endif
.endm

@ size += (value >= hi:lo). 3 cycles from registers; a small threshold is made on the spot, in 1 or 2 more.
.macro compare value, low, high
    .ifnb \low
    cmp.w   \low, lo
    sbcs.w  tmp, \high, hi
    .else
    constant tmp, \value
    cmp.w   tmp, lo
    movw    tmp, #\value >> 32
    sbcs.w  tmp, tmp, hi
    .endif
    adc     size, size, #0
.endm

@ uint32_t sample_values(int8_t out[16], const uint64_t words[16])      contract: kernels.h
@ Stack: 36 bytes. About 35 cycles a value with five thresholds, and 41 with six (modelled).
function sample_values
    push    {r4-r11, lr}
    each_threshold keep, GAUSS_THRESHOLDS
    movs    norm, #0
    add     tmp, out, #16
    vmov    s0, tmp
    .balign 4
1:  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   lo, [words, #8 * \i]
    ldr.w   hi, [words, #8 * \i + 4]
    mov.w   size, #0
    asr.w   sign, hi, #31
    eor.w   lo, lo, sign
    eor.w   hi, hi, sign
    each_threshold compare, GAUSS_THRESHOLDS
    mla     norm, size, size, norm
    eor.w   size, size, sign
    sub.w   size, sign, size
    strb.w  size, [out, #\i]
    .endr
    add.w   out, out, #8
    add.w   words, words, #64
    vmov    tmp, s0
    cmp.w   out, tmp
    bne.w   1b
    mov     r0, norm
    pop     {r4-r11, pc}
endfunction sample_values
