@ The kernel of kernels.h. A word of the upper half is complemented and its value negated, as the upper
@ thresholds mirror the lower ones. The size of the value is then the number of thresholds >= the word.
@ The gaps between the thresholds are taken off the word in turn, and each time its sign counts.
#include "macros.inc"
#include "params.h"

out     .req r0
words   .req r1
lo      .req r2
hi      .req r3
sign    .req r4             @ -1 in the upper half, else 0
value   .req r5
gap0    .req r6             @ the halves of the gaps that are too large for an immediate
gap1    .req r7
gap2    .req r8
gap3    .req r9
gap4    .req r10
gap5    .req r11
gap6    .req r12
gap7    .req lr

    .set    TURN, FAST_OR_SMALL(8, 2)

@ Apply `action` to the low and the high half of each gap, and then `after`.
.macro each_gap action, after, thresholds:vararg
    .set    below, -1
    .set    registers, 0
    .irp threshold, \thresholds
    \action subs.w, lo, ((\threshold - below) & 0xffffffff)
    \action sbc, hi, ((\threshold - below) >> 32)
    \after
    .set    below, \threshold
    .endr
.endm

.macro tabulate operation, half, gap
    .if \gap > 255
    .word   \gap
    .set    registers, registers + 1
    .endif
.endm

.macro take_off operation, half, gap
    .if \gap > 255
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .if \i == registers
    \operation \half, \half, gap\i
    .endif
    .endr
    .set    registers, registers + 1
    .else
    \operation \half, \half, #\gap
    .endif
.endm

@ The count goes down from `sign`, so that an exclusive or with that gives the value.
.macro count
    .if below == -1
    add.w   value, sign, hi, asr #31
    .else
    add.w   value, value, hi, asr #31
    .endif
.endm

    .section .rodata.gauss_gaps, "a"
    .balign 4
gaps:
    each_gap tabulate, , GAUSS_THRESHOLDS
    .if registers != 8
    .error "the gaps must fill eight registers"
    .endif

@ uint32_t sample_values(small_poly *out, const uint64_t words[N])      contract: kernels.h
@ Stack: 40 bytes. About 26 cycles a value with five thresholds, and 29 with six (modelled).
function sample_values
    add     r2, out, #N
    push    {r2, r4-r11, lr}
    ldr     r2, =gaps
    ldm     r2, {gap0-gap6, gap7}
    .balign 4
1:  .set    at, 0
    .rept TURN
    ldr.n   lo, [words, #8 * at]
    ldr.n   hi, [words, #8 * at + 4]
    .if at
    strb.w  value, [out, #at - 1]           @ just before the loads it would delay them
    .endif
    asr.w   sign, hi, #31
    eors.n  lo, sign
    eors.n  hi, sign
    each_gap take_off, count, GAUSS_THRESHOLDS
    eor.w   value, value, sign
    .set    at, at + 1
    .endr
    ldr.n   lo, [sp]
    strb.n  value, [out, #TURN - 1]
    adds.n  words, #8 * TURN
    adds.n  out, #TURN
    cmp.n   out, lo
    bne     1b

    sub     r1, out, #N
    movs    r2, #0                          @ the sum of the squares
    .balign 4
2:  ldm     r1!, {r4-r7}
    .irp four, r4, r5, r6, r7
    sxtb16  r3, \four
    smlad   r2, r3, r3, r2
    sxtb16  r3, \four, ror #8
    smlad   r2, r3, r3, r2
    .endr
    cmp     r1, out
    bne     2b
    mov     r0, r2
    pop     {r2, r4-r11, pc}
endfunction sample_values
