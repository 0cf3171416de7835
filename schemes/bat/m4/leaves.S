@ ring_multiply of kernels.h modulo 256: the 27 products of karatsuba.S. Cycle counts are estimates.
@
@ Two coefficients make a limb, c[2i + 1] + 2^24 c[2i], and one UMLAL of two limbs does four multiplications:
@ byte 6 of the sum belongs to coefficient 2k, byte 3 to 2k + 1 and byte 0 to 2k + 2. Sixteen limb products
@ stay below 2^24 in each lane, so no carry crosses.
@ Four sums run side by side over a sliding window of b, which makes two fetches for four UMLALs.
#include "m4/rows.inc"

window0 .req r0
window1 .req r1
window2 .req r2
window3 .req r3
lo0     .req r4
hi0     .req r5
lo1     .req r6
hi1     .req r7
lo2     .req r8
hi2     .req r9
lo3     .req r10
hi3     .req r11
carried .req r12            @ the low word of the sum before these four

#define SIXTEEN 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

.macro accumulate k, j
    .irp w, 0, 1, 2, 3
    .if \w == ((\k - \j) & 3)
    .if \j
    umlal   lo\k, hi\k, tmp, window\w
    .else
    umull   lo\k, hi\k, tmp, window\w
    .endif
    .endif
    .endr
.endm

@ hi_b <- the four coefficients of sums a and b, given the sum before them. GE selects bytes 0 and 2; a plain
@ ADD would carry between the halves and UADD8 would change GE, but UXTAB16 does neither. 5 cycles.
.macro collect before, lo_a, hi_a, lo_b, hi_b
    pkhtb   \hi_b, \hi_b, \hi_a, asr #16
    pkhbt   \hi_a, \before, \lo_a, lsl #16
    uxtab16 \hi_b, \hi_b, \hi_a
    pkhtb   \hi_a, \lo_b, \lo_a, asr #16
    sel     \hi_b, \hi_b, \hi_a
.endm

#ifdef SMALL

@ The frame: the limbs of a; those of b from -16 to 15; and five words.
    .set    LIMBS_OF_B, 4 * 32
    .set    CARRIED, 4 * 48
    .set    DESTINATION, CARRIED + 4
    .set    LEAVES, DESTINATION + 4         @ of a and of b, and the end of a's first row
limbs   .req r12            @ of b, from the first that these four sums start with

@ void ring_multiply(ring_poly *a, const ring_poly *b)      contract: kernels.h      Stack: 248 bytes.
function ring_multiply
    push    {r4-r11, lr}
    add.w   r2, r0, #ROW
    push    {r0-r2}
    sub     sp, #LEAVES
    select_even_bytes
.Lleaf:
    str     r0, [sp, #DESTINATION]
    movw    tmp, #0x00ff
    movt    tmp, #0xff00
    mov     r2, sp
    add     limbs, sp, #4 * 16
    .balign 4
1:  ldr.w   r4, [r0], #ROW
    ldr.w   r6, [r1], #ROW
    and.w   r5, tmp, r6, ror #8
    and.w   r6, tmp, r6, ror #24
    strd    r5, r6, [r2, #LIMBS_OF_B]
    rsb.w   r5, r5, #256                    @ this negates both lanes
    rsb.w   r6, r6, #256
    strd    r5, r6, [r2, #LIMBS_OF_B - 4 * 16]
    and.w   r3, tmp, r4, ror #8
    and.w   r4, tmp, r4, ror #24
    stm     r2!, {r3, r4}
    cmp     r2, limbs
    bne.w   1b

    add.n   r2, sp, #LIMBS_OF_B
    movs.n  lo1, #0
    mov.n   limbs, r2
    str.n   lo1, [sp, #CARRIED]
2:  .irp k, 1, 2, 3
    ldr.w   window\k, [limbs, #4 * \k]
    .endr
    .irp j, SIXTEEN
    .irp w, 0, 1, 2, 3
    .if \w == (-\j & 3)
    ldr     window\w, [limbs, #0 - 4 * \j]
    .endif
    .endr
    ldr.w   tmp, [sp, #4 * \j]
    .irp k, 0, 1, 2, 3
    accumulate \k, \j
    .endr
    .endr
    ldr.n   window1, [sp, #CARRIED]
    ldr.n   window0, [sp, #DESTINATION]
    collect window1, lo0, hi0, lo1, hi1
    collect lo1, lo2, hi2, lo3, hi3
    str.w   hi3, [window0, #ROW]
    str.w   hi1, [window0], #2 * ROW
    str.w   lo3, [sp, #CARRIED]
    str.n   window0, [sp, #DESTINATION]
    add.n   r1, sp, #LIMBS_OF_B + 4 * 16
    add.w   limbs, limbs, #16
    cmp.w   limbs, r1
    bne.w   2b

    ldrd    r0, r1, [sp, #LEAVES]
    ldr     r2, [sp, #LEAVES + 8]
    ldrb    r3, [r0]                        @ the last sum's byte 0 wraps round to coefficient 0
    sub     r3, r3, lo3
    strb    r3, [r0], #4
    adds    r1, #4
    strd    r0, r1, [sp, #LEAVES]
    cmp     r0, r2
    bne     .Lleaf
    add     sp, #LEAVES + 12
    pop     {r4-r11, pc}
endfunction ring_multiply

#else

@ The limbs of a are in s0-s15 and those of b in s16-s31.
.macro fetch register, number
    .irp i, SIXTEEN, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    .if \i == \number
    vmov    \register, s\i
    .endif
    .endr
.endm

@ Bring limb `index` of b into the window. Below 0 it wraps, and 256 - limb negates both lanes.
.macro slide index
    .irp w, 0, 1, 2, 3
    .if \w == ((\index) & 3)
    fetch   window\w, (16 + ((\index) & 15))
    .if (\index) < 0
    rsb.w   window\w, window\w, #256
    .endif
    .endif
    .endr
.endm

@ Limbs first ... first + 3 of the product, to the leaf whose address is at sp. About 120 cycles.
.macro four_limbs first
    .irp k, 1, 2, 3
    slide   (\first + \k)
    .endr
    .irp j, SIXTEEN
    slide   (\first - \j)
    vmov    tmp, s\j
    .irp k, 0, 1, 2, 3
    accumulate \k, \j
    .endr
    .endr
    ldr.w   window0, [sp]
    collect carried, lo0, hi0, lo1, hi1
    collect lo1, lo2, hi2, lo3, hi3
    mov.w   carried, lo3
    str.w   hi1, [window0, #\first / 2 * ROW]
    str.w   hi3, [window0, #(\first / 2 + 1) * ROW]
.endm

@ The leaf at `from` -> sixteen limbs from FPU register `first` on. tmp holds the mask of the lanes. 41 cycles.
.macro load_limbs from, first
    .irp i, 4, 5, 6, 7, 8, 9, 10, 11
    ldr.w   r\i, [\from, #(\i - 4) * ROW]
    .endr
    .irp i, 4, 5, 6, 7, 8, 9, 10, 11
    and.w   r2, tmp, r\i, ror #8
    and.w   r3, tmp, r\i, ror #24
    .irp pair, SIXTEEN
    .if \pair == \first / 2 + \i - 4
    vmov    d\pair, r2, r3
    .endif
    .endr
    .endr
.endm

@ void ring_multiply(ring_poly *a, const ring_poly *b)      contract: kernels.h
@ Stack: 112 bytes: the leaves of a and b, the end of a's first row, and saved registers. 600 cycles a leaf.
function ring_multiply
    push    {r4-r11, lr}
    vpush   {s16-s31}
    add.w   r2, r0, #ROW
    push    {r0-r2}
    select_even_bytes
    .balign 4
1:  movw    tmp, #0x00ff
    movt    tmp, #0xff00
    load_limbs r0, 0
    load_limbs r1, 16
    mov.w   carried, #0
    .irp first, 0, 4, 8, 12
    four_limbs \first
    .endr
    ldrb.w  r3, [window0]                   @ the last sum's byte 0 wraps round to coefficient 0
    ldr.w   r1, [sp, #4]
    ldr.w   r2, [sp, #8]
    sub.w   r3, r3, carried
    strb    r3, [r0], #4
    add.w   r1, r1, #4
    str.w   r0, [sp]
    str.w   r1, [sp, #4]
    cmp.w   r0, r2
    bne.w   1b
    add     sp, #12
    vpop    {s16-s31}
    pop     {r4-r11, pc}
endfunction ring_multiply

#endif
