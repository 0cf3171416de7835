@ The steps of the GCD.          contracts: common/ntru/kernels.h
#include "macros.inc"
#include "ntru/kernels.h"

ff      .req r4                 @ the matrix, in the order of ntru_matrix
fg      .req r5
gf      .req r6
gg      .req r7
f       .req r2
g       .req r3

@ int32_t ntru_divsteps(ntru_matrix *matrix, int32_t zeta, const ntru_pair *low)
@
@ A multiply-accumulate by -1, 0 or 1 takes one cycle, and replaces a mask, a negation and an addition.
@ 14 cycles a step (estimated). Stack: 24 bytes.
zeta    .req r1
factor  .req r12                @ g gains this multiple of f
swap    .req lr                 @ -1 if the old g becomes f, and otherwise 0
count   .req r8

#define UNROLLED FAST_OR_SMALL(7, 2)

.macro divstep
    sbfx    factor, g, #0, #1
    and.w   swap, factor, zeta, asr #31
    rsb.w   factor, factor, swap, lsl #1
    mla     g, factor, f, g
    mla     gf, factor, ff, gf
    mla     gg, factor, fg, gg
    mls     f, swap, g, f
    mls     ff, swap, gf, ff
    mls     fg, swap, gg, fg
    lsrs    g, g, #1
    lsls    ff, ff, #1
    eor.w   zeta, zeta, swap
    lsls    fg, fg, #1
    subs    zeta, #1
.endm

function ntru_divsteps
    push    {r4-r8, lr}
    ldrd    f, g, [r2]
    movs    ff, #1
    movs    fg, #0
    movs    gf, #0
    movs    gg, #1
    mov.w   count, #NTRU_LIMB_BITS / UNROLLED
    .balign 4
1:  .rept   UNROLLED
    divstep
    .endr
    subs.w  count, count, #1
    bne.w   1b
    stm     r0, {ff, fg, gf, gg}
    mov     r0, zeta
    pop     {r4-r8, pc}
endfunction ntru_divsteps

@ void ntru_combine(ntru_pair *out, const ntru_pair *in, size_t length, const ntru_matrix *matrix)
@
@ 17 cycles a limb, and 6 more for every four limbs (estimated). Stack: 36 bytes.
out     .req r0
in      .req r1
f_low   .req r8
f_high  .req r9
g_low   .req r10
g_high  .req r11
left    .req r12

@ Store the low limb of high:low, which keeps the carry.
.macro store_limb low, high, offset
    ubfx    lr, \low, #0, #NTRU_LIMB_BITS
    str.w   lr, [out, #\offset]
    lsr.w   \low, \low, #NTRU_LIMB_BITS
    orr.w   \low, \low, \high, lsl #32 - NTRU_LIMB_BITS
    asr.w   \high, \high, #NTRU_LIMB_BITS
.endm

.macro limbs count
    .set    .Loffset, 0
    .rept   \count
    ldr.n   f, [in, #.Loffset]
    ldr.n   g, [in, #.Loffset + 4]
    smlal   f_low, f_high, ff, f
    smlal   g_low, g_high, gf, f
    smlal   f_low, f_high, fg, g
    smlal   g_low, g_high, gg, g
    store_limb f_low, f_high, .Loffset
    store_limb g_low, g_high, (.Loffset + 4)
    .set    .Loffset, .Loffset + 8
    .endr
    adds    in, #8 * \count
    adds    out, #8 * \count
.endm

function ntru_combine
    push    {r4-r11, lr}
    ldm     r3, {ff, fg, gf, gg}
    mov.w   f_low, #0
    mov.w   f_high, #0
    umull   g_low, g_high, f_low, f_low
#ifdef SMALL
    mov     left, r2
1:  limbs   1
    subs.w  left, left, #1
    bne     1b
#else
    subs.w  left, r2, #4
    blo     2f
    .balign 4
1:  limbs   4
    subs.w  left, left, #4
    bhs.w   1b
2:  tst.w   left, #2
    beq.w   3f
    limbs   2
3:  tst.w   left, #1
    beq.w   4f
    limbs   1
#endif
4:  strd    f_low, g_low, [out]
    pop     {r4-r11, pc}
endfunction ntru_combine
