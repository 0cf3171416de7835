@ The steps of the GCD.          contracts: common/ntru/kernels.h
#include "macros.inc"
#include "ntru/kernels.h"

f       .req r2
g       .req r3

@ int32_t ntru_divsteps(ntru_matrix *matrix, int32_t zeta, const ntru_pair *low)
@
@ A multiply-accumulate by -1, 0 or 1 takes one cycle, and replaces a mask, a negation and an addition. Half of the
@ steps give entries of 16 bits, so a row of their matrix is one word: its first entry plus 2^16 times its second.
@ 11 cycles a step. Stack: 28 bytes.
zeta    .req r1
f_row   .req r4
g_row   .req r5
factor  .req r6                 @ g gains this multiple of f
swap    .req r7                 @ -1 if the old g becomes f, and otherwise 0
first_f .req r8                 @ the rows of the first half
first_g .req r9
halves  .req r12
count   .req lr

#define HALF     (NTRU_LIMB_BITS / 2)
#define UNROLLED FAST_OR_SMALL(HALF, 2)

.macro divstep
    sbfx    factor, g, #0, #1
    and.w   swap, factor, zeta, asr #31
    rsb.w   factor, factor, swap, lsl #1
    mla     g, factor, f, g
    mla     g_row, factor, f_row, g_row
    mls     f, swap, g, f
    mls     f_row, swap, g_row, f_row
    lsrs    g, g, #1
    lsls    f_row, f_row, #1
    eors    zeta, swap
    subs    zeta, #1
.endm

@ From a row to its entries in the signed halves of the word.
.macro separate row
    and.w   r2, \row, #0x8000
    add.w   \row, \row, r2, lsl #1
.endm

function ntru_divsteps
    push    {r4-r9, lr}
    ldrd    f, g, [r2]
    mov.w   halves, #2
    .balign 4
1:  mov     first_f, f_row
    mov     first_g, g_row
    mov.w   f_row, #1
    mov.w   g_row, #1 << 16
#ifdef SMALL
    mov.w   count, #HALF / UNROLLED
#endif
2:  .rept   UNROLLED
    divstep
    .endr
#ifdef SMALL
    subs.w  count, count, #1
    bne.w   2b
#endif
    subs.w  halves, halves, #1
    bne.w   1b

    .irp row, f_row, g_row, first_f, first_g
    separate \row
    .endr
    pkhbt   r6, first_f, first_g, lsl #16       @ the columns of the first half
    pkhtb   r7, first_g, first_f, asr #16
    smuad   r2, f_row, r6
    smuad   r3, f_row, r7
    smuad   r4, g_row, r6
    smuad   r5, g_row, r7
    stm     r0!, {r2-r5}
    mov     r0, zeta
    pop     {r4-r9, pc}
endfunction ntru_divsteps

@ void ntru_combine(ntru_pair *out, const ntru_pair *in, size_t length, const ntru_matrix *matrix)
@
@ With the matrix shifted like the limbs, a sum has its carry in the high word and its limb in the low one.
@ 13 cycles a limb, and 6 more for every eight limbs. Stack: 36 bytes.
ff      .req r4                 @ the matrix, in the order of ntru_matrix
fg      .req r5
gf      .req r6
gg      .req r7
out     .req r0
in      .req r1
f_low   .req r8
f_high  .req r9
g_low   .req r10
g_high  .req r11
left    .req r12
unit    .req lr                 @ what a carry is worth in the next sum

@ The next sums, from the carries. f_low holds its carry already, which parts the stores from the next loads.
.macro sums offset
    ldr.n   f, [in, #\offset]
    ldr.n   g, [in, #\offset + 4]
    smull   g_low, g_high, g_high, unit
    smlal   f_low, f_high, ff, f
    smlal   g_low, g_high, gf, f
    smlal   f_low, f_high, fg, g
    smlal   g_low, g_high, gg, g
.endm

.macro limbs count
    .set    .Loffset, 0
    .rept   \count
    sums    .Loffset
    lsr.w   f, f_low, #NTRU_PAIR_SHIFT
    lsr.w   g, g_low, #NTRU_PAIR_SHIFT
    str.n   f, [out, #.Loffset]
    str.n   g, [out, #.Loffset + 4]
    smull   f_low, f_high, f_high, unit
    .set    .Loffset, .Loffset + 8
    .endr
    adds    in, #8 * \count
    adds    out, #8 * \count
.endm

@ The last two limbs, from a sum that is shifted only once.
.macro finish low, high, offset
    ubfx    f, \low, #0, #32 - NTRU_PAIR_SHIFT
    lsl.w   \high, \high, #NTRU_PAIR_SHIFT
    orr.w   g, \high, \low, lsr #32 - NTRU_PAIR_SHIFT
    str     f, [out, #\offset]
    str     g, [out, #\offset + 8]
.endm

#define TURN FAST_OR_SMALL(8, 1)

function ntru_combine
    push    {r4-r11, lr}
    ldm     r3, {ff, fg, gf, gg}
    .irp entry, ff, fg, gf, gg
    lsls    \entry, #NTRU_PAIR_SHIFT
    .endr
    mov.w   unit, #1 << (2 * NTRU_PAIR_SHIFT)
    mov.w   g_high, #0
    umull   f_low, f_high, g_high, g_high
    subs.w  left, r2, #1 + TURN
    blo.w   2f
    .balign 4
1:  limbs   TURN
    subs.w  left, left, #TURN
    bhs.w   1b
2:  .irp count, 4, 2, 1
    .if \count < TURN
    tst.w   left, #\count
    beq.w   3f
    limbs   \count
3:
    .endif
    .endr

    lsr.w   f_low, f_low, #NTRU_PAIR_SHIFT
    orr.w   f_low, f_low, f_high, lsl #32 - NTRU_PAIR_SHIFT
    asr.w   f_high, f_high, #NTRU_PAIR_SHIFT
    mov.w   unit, #1 << NTRU_PAIR_SHIFT
    sums    0
    finish  f_low, f_high, 0
    finish  g_low, g_high, 4
    pop     {r4-r11, pc}
endfunction ntru_combine
