@ The Gaussian sampler and the norm of its output.          contracts: common/ntrugen/kernels.h
#include "macros.inc"

@ uint32_t ntrugen_gaussian(int8_t *out, const uint32_t *random, size_t n, const uint32_t *table)
@
@ Eight values at a time, two to a register. The thresholds are symmetric, so a value is folded to its distance u
@ from 0 or 65536, and passes t unless u + t carries: UADD16 compares, and SEL notes the lowest that it does not pass.
@ About 1.4 K + 7 cycles a sample. Stack: 36 bytes.
random      .req r0
table       .req r1
index       .req r2             @ of the threshold, in both halves
t           .req r3
x0          .req r4
x1          .req r5
x2          .req r6
x3          .req r7
size0       .req r8
size1       .req r9
size2       .req r10
size3       .req r11
upper       .req r12            @ two neighbouring thresholds
lower       .req lr

saved_out   .req s0
saved_end   .req s1
saved_sum   .req s2             @ the exclusive or of the samples
saved_count .req s3             @ K, in both halves
saved_table .req s4             @ where the first turn of the loop would start if it were whole
saved_skip  .req s5             @ the bytes of that turn to jump over
saved_top   .req s6             @ the last threshold

#define BOTH       0x00010001
#define TURN       6            /* thresholds; even */
#define STEP_BYTES 40           /* of code for each, with its load */

.macro compare threshold
    subs.w  index, index, #BOTH
    .irp k, 0, 1, 2, 3
    uadd16  t, x\k, \threshold
    sel     size\k, index, size\k
    .endr
.endm

@ first <- the low bytes of the halves of two registers, whose high bytes are zero.
.macro pack first, second
    orr.w   \first, \first, \first, lsr #8
    orr.w   \second, \second, \second, lsr #8
    pkhbt   \first, \first, \second, lsl #16
.endm

function ntrugen_gaussian
    push    {r4-r11, lr}
    add     r2, r0, r2
    vmov    saved_out, saved_end, r0, r2
    mov     random, r1
    ldr     index, [r3]
    uxth    x0, index
    add.w   table, r3, x0, lsl #2
    ldr     x1, [table]
    vmov    saved_top, x1
1:  subs    x0, #TURN
    bgt     1b                          @ leaves minus the steps to skip
    sub.w   table, table, x0, lsl #2
    mvn     x1, #STEP_BYTES - 1
    muls    x1, x0, x1
    and     x0, x0, #1                  @ an odd step follows both loads of its pair
    add.w   x1, x1, x0, lsl #2
    movs    x0, #0
    vmov    saved_sum, saved_count, x0, index
    vmov    saved_table, saved_skip, table, x1

    .balign 4
2:  vmov    index, table, saved_count, saved_table
    ldm.w   random, {x0-x3}
    mov.w   upper, #0
    .irp k, 0, 1, 2, 3
    ssub16  t, upper, x\k
    sel     x\k, t, x\k
    mov.w   size\k, index
    .endr
    vmov    t, lower, saved_skip, saved_top
    add     pc, t                       @ reads as the address of .Lturn
    nop
.Lturn:
    .set    .Loffset, 0
    .rept   TURN / 2
    ldr.w   upper, [table, #.Loffset]
    ldr.w   lower, [table, #.Loffset - 4]
    compare upper
    compare lower
    .set    .Loffset, .Loffset - 8
    .endr
    .if     . - .Lturn != TURN * STEP_BYTES
    .error  "the jump into the loop needs the size of a step"
    .endif
    sub.w   table, table, #4 * TURN
    bne.w   .Lturn

    ldm.w   random!, {x0-x3}
    .irp k, 0, 1, 2, 3                  @ index is zero; values below 32768 give a negative sample or zero
    ssub8   upper, index, size\k
    sadd16  t, x\k, index
    sel     size\k, upper, size\k
    .endr
    vmov    table, t, saved_out, saved_end
    vmov    x0, saved_sum
    pack    size0, size1
    pack    size2, size3
    str     size0, [table], #8
    str.w   size2, [table, #-4]
    eor.w   x0, x0, size0
    eor.w   x0, x0, size2
    vmov    saved_sum, x0
    vmov    saved_out, table
    cmp.w   table, t
    bne.w   2b

    eor.w   x0, x0, x0, lsr #16
    eor.w   x0, x0, x0, lsr #8
    and.w   r0, x0, #1
    pop     {r4-r11, pc}
endfunction ntrugen_gaussian

@ uint32_t ntrugen_squared_norm(const int8_t *f, size_t n)
@   r0  f, advancing    r1  its end    r2-r5  sixteen coefficients    r12  the sum
@ 1.6 cycles a coefficient. Stack: 12 bytes.
function ntrugen_squared_norm
    push    {r4, r5, lr}
    add     r1, r0, r1
    mov.w   r12, #0
    .balign 4
1:  ldr.w   r3, [r0, #4]
    ldr.w   r4, [r0, #8]
    ldr.w   r5, [r0, #12]
    ldr.w   r2, [r0], #16
    .irp x, r2, r3, r4, r5
    sxtb16  lr, \x, ror #8
    sxtb16  \x, \x
    smlad   r12, lr, lr, r12
    smlad   r12, \x, \x, r12
    .endr
    cmp     r0, r1
    bne     1b
    mov     r0, r12
    pop     {r4, r5, pc}
endfunction ntrugen_squared_norm
