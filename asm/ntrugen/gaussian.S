@ uint32_t ntrugen_gaussian(int8_t *out, const uint32_t *random, size_t n, const uint32_t *table)
@                                                               contract: common/ntrugen/kernels.h
@ Eight values at a time, two to a register. The thresholds are symmetric, so a value is folded into the
@ upper half and meets only those there: USUB16 compares, and SEL notes the lowest that it does not pass.
@ About 1.75 K + 9 cycles a sample (estimated). Stack: 36 bytes.
#include "macros.inc"

out         .req r0
random      .req r1
index       .req r2             @ of the threshold, in both halves
table       .req r3
x0          .req r4
x1          .req r5
x2          .req r6
x3          .req r7
size0       .req r8
size1       .req r9
size2       .req r10
size3       .req r11
threshold   .req r12
t           .req lr

saved_out   .req s0
saved_end   .req s1
saved_count .req s2             @ K, in both halves
saved_table .req s3             @ its last threshold

#define BOTH 0x00010001

@ Set the GE flags of the halves that are below 32768, and so give a negative sample or zero.
.macro lower_halves x
    sadd16  t, \x, \x
.endm

@ Store the low bytes of the halves of two registers. Clobbers both.
.macro store_four first, second
    pkhbt   t, \first, \second, lsl #16
    pkhtb   \second, \second, \first, asr #16
    uxtb16  t, t
    uxtb16  \second, \second
    orr.w   t, t, \second, lsl #8
    str     t, [out], #4
.endm

function ntrugen_gaussian
    push    {r4-r11, lr}
    add     r2, out, r2
    vmov    saved_out, saved_end, out, r2
    ldr     index, [table]
    uxth    t, index
    add.w   table, table, t, lsl #2
    vmov    saved_count, saved_table, index, table

    .balign 4
1:  vmov    index, table, saved_count, saved_table
    ldm.w   random, {x0-x3}
    mov.w   threshold, #BOTH
    .irp k, 0, 1, 2, 3                  @ fold to x - 1 or 65535 - x, which passes a threshold by reaching it
    usub16  size\k, x\k, threshold
    lower_halves x\k
    mvn.w   x\k, x\k
    sel     x\k, x\k, size\k
    mov.w   size\k, index
    .endr

2:  ldr     threshold, [table], #-4
    subs.w  index, index, #BOTH
    .irp k, 0, 1, 2, 3
    usub16  t, x\k, threshold
    sel     size\k, size\k, index
    .endr
    bne.w   2b

    ldm.w   random!, {x0-x3}
    .irp k, 0, 1, 2, 3                  @ index is zero
    ssub16  threshold, index, size\k
    lower_halves x\k
    sel     size\k, threshold, size\k
    .endr
    store_four size0, size1
    store_four size2, size3
    vmov    t, saved_end
    cmp.w   out, t
    bne.w   1b

    vmov    r1, saved_out
3:  ldr     x0, [r1]                    @ index gathers the parities
    ldr     x1, [r1, #4]
    ldr     x2, [r1, #8]
    ldr     x3, [r1, #12]
    adds    r1, #16
    .irp k, 0, 1, 2, 3
    eors    index, x\k
    .endr
    cmp     r1, out
    bne     3b
    eor.w   index, index, index, lsr #16
    eor.w   index, index, index, lsr #8
    and.w   r0, index, #1
    pop     {r4-r11, pc}
endfunction ntrugen_gaussian
