@ The Gaussian sampler and the norm of its output.          contracts: common/ntrugen/kernels.h
#include "macros.inc"
#include "ntrugen/kernels.h"

@ Values are taken two to a register. The thresholds are symmetric, so a value is folded to its distance u from
@ 0 or 65536, and passes t unless u + t carries.
#define BOTH 0x00010001

.macro fold u, x, zero, scratch
    ssub16  \scratch, \zero, \x
    sel     \u, \scratch, \x
.endm

@ uint32_t ntrugen_gaussian_parity(uint32_t *values, size_t n, const ntrugen_distribution *distribution)
@
@ Eight values at a time. UADD16 compares with a border, and SEL takes the pivot above it if that is passed.
@ About 0.7 K + 5.5 cycles a value. Stack: 36 bytes.
values      .req r0
table       .req r1             @ where the borders would start if there were as many as there are steps
t           .req r2
skip        .req r3             @ the bytes of the steps that are not needed
x0          .req r4
x1          .req r5
x2          .req r6
x3          .req r7
pivot0      .req r8
pivot1      .req r9
pivot2      .req r10
pivot3      .req r11
border      .req r12
next        .req lr

saved_zero  .req s0
saved_first .req s1             @ the pivot of the lowest group
saved_sum   .req s2             @ the exclusive or of the carries, in the top bits of the halves
saved_end   .req s3
saved_ahead .req s4             @ from the end of eight values to their pivots

#define STEPS      (NTRUGEN_MOST_THRESHOLDS / 2)
#define STEP_BYTES 40

function ntrugen_gaussian_parity
    push    {r4-r11, lr}
    ldr     x0, [r2, #NTRUGEN_BORDERS_AT]
    ldr     x1, [r2, #NTRUGEN_THRESHOLDS_AT]
    add.w   x2, values, r1, lsl #1
    lsls    x3, r1, #1
    subs    x3, #16
    rsb.w   x0, x0, #STEPS
    sub.w   table, r2, x0, lsl #3
    movs    skip, #STEP_BYTES
    muls    skip, x0, skip
    movs    x0, #0
    vmov    saved_zero, saved_first, x0, x1
    vmov    saved_sum, saved_end, x0, x2
    vmov    saved_ahead, x3

    .balign 4
1:  ldm.w   values!, {x0-x3}
    vmov    border, pivot0, saved_zero, saved_first
    .irp k, 0, 1, 2, 3
    fold    x\k, x\k, border, t
    .endr
    mov.w   pivot1, pivot0
    mov.w   pivot2, pivot0
    mov.w   pivot3, pivot0
    add     pc, skip                    @ reads as the address of .Lsteps
    nop
.Lsteps:
    .set    .Loffset, NTRUGEN_THRESHOLDS_AT + 4
    .rept   STEPS
    ldr.w   border, [table, #.Loffset]
    ldr.w   next, [table, #.Loffset + 4]
    .irp k, 0, 1, 2, 3
    uadd16  t, x\k, border
    sel     pivot\k, pivot\k, next
    .endr
    .set    .Loffset, .Loffset + 8
    .endr
    .if     . - .Lsteps != STEPS * STEP_BYTES
    .error  "the jump into the steps needs their size"
    .endif

    vmov    t, saved_ahead
    add.w   t, values, t
    vmov    border, next, saved_sum, saved_end
    .irp k, 0, 1, 2, 3
    str.w   pivot\k, [t, #4 * \k]
    uhadd16 x\k, x\k, pivot\k
    eor.w   border, border, x\k
    .endr
    vmov    saved_sum, border
    cmp.w   values, next
    bne.w   1b

    eor.w   r0, border, border, lsl #16
    lsrs    r0, r0, #31
    pop     {r4-r11, pc}
endfunction ntrugen_gaussian_parity

    .irp name, values, table, t, x0, x1, pivot0, pivot1
    .unreq  \name
    .endr

@ void ntrugen_gaussian(int8_t *out, const uint32_t *values, size_t n, const ntrugen_distribution *distribution)
@
@ A rotation by a register looks up a group in constant time. About 10 cycles a sample. Stack: 36 bytes.
out         .req r0
values      .req r1
pivots      .req r2
end         .req r3
x0          .req r4
x1          .req r5
pivot0      .req r6
pivot1      .req r7
offset      .req r8
multiplier  .req r9
lookup      .req r10
zero        .req r11
u           .req r12
t           .req lr

@ x <- the samples of its halves, in their low bytes.
.macro two_samples x, pivot
    fold    u, \x, zero, t
    uhadd16 u, u, \pivot
    and.w   u, u, #BOTH << 15
    smulwt  t, multiplier, \pivot
    smulwb  \pivot, multiplier, \pivot
    ror.w   t, lookup, t
    ror.w   \pivot, lookup, \pivot
    pkhbt   \pivot, \pivot, t, lsl #16
    and.w   \pivot, \pivot, #30 * BOTH
    add.w   \pivot, \pivot, offset
    sub.w   \pivot, \pivot, u, lsr #15
    ssub8   u, zero, \pivot
    sadd16  t, \x, zero                 @ values below 32768 give a negative sample or zero
    sel     \x, u, \pivot
    orr.w   \x, \x, \x, lsr #8
.endm

function ntrugen_gaussian
    push    {r4-r11, lr}
    ldm     r3, {offset, multiplier, lookup}
    add.w   end, out, r2
    add.w   pivots, values, r2, lsl #1
    mov.w   zero, #0
    .balign 4
1:  .rept 2
    ldr.w   x1, [values, #4]
    ldr.w   x0, [values], #8
    ldr.w   pivot1, [pivots, #4]
    ldr.w   pivot0, [pivots], #8
    two_samples x0, pivot0
    two_samples x1, pivot1
    pkhbt   x0, x0, x1, lsl #16
    str     x0, [out], #4
    cmp.w   out, end
    .endr
    bne.w   1b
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
