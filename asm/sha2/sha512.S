/* SHA-512 compression (FIPS 180-4, section 6.4.2). A 64-bit value is a pair of registers, low word first.
 * Sixteen rounds and sixteen steps of the schedule take turns, so that each has all the registers. */
#include "macros.inc"

#include "rotated.inc"

#define SCHEDULE_BYTES 128              /* W, at sp */
#define ARGUMENTS      SCHEDULE_BYTES   /* state, in and count follow it */

.macro add64 low, high, by_low, by_high
    adds.w  \low, \low, \by_low
    adc.w   \high, \high, \by_high
.endm

@ Rotating a pair is rotating each word and then exchanging the bits that wrapped round, which is XORing both
@ with the same shifted copy of low ^ high. Add to `out` what a right rotation by `bits` needs of that.
.macro wrapped op, out, both, bits
    .if \bits < 32
    \op     \out, \both, lsl, 32-\bits
    .else
    \op     \out, \both, lsr, \bits-32
    .endif
.endm

.macro set_shifted out, in, shift, bits
    \shift\().w \out, \in, #\bits
.endm

.macro xor_shifted out, in, shift, bits
    eor     \out, \out, \in, \shift #\bits
.endm

@ sum += x rotated right by p, by q and by r, XORed. Clobbers t0 and t1. 12 cycles.
.macro add_big_sigma sum_low, sum_high, low, high, p, q, r, t0, t1
    eor.w   \t0, \low, \high
    wrapped set_shifted, \t1, \t0, \p
    wrapped xor_shifted, \t1, \t0, \q
    wrapped xor_shifted, \t1, \t0, \r
    with_ror eor, \t0, \t1, \low, \p
    with_ror eor, \t0, \t0, \low, \q
    with_ror eor, \t0, \t0, \low, \r
    with_ror eor, \t1, \t1, \high, \p
    with_ror eor, \t1, \t1, \high, \q
    with_ror eor, \t1, \t1, \high, \r
    add64   \sum_low, \sum_high, \t0, \t1
.endm

@ sum += x rotated right by p and by q and shifted right by s, XORed. Clobbers t0 and t1. 12 cycles.
.macro add_small_sigma sum_low, sum_high, low, high, p, q, s, t0, t1
    eor.w   \t0, \low, \high
    wrapped set_shifted, \t1, \t0, \p
    wrapped xor_shifted, \t1, \t0, \q
    with_ror eor, \t0, \t1, \low, \p
    with_ror eor, \t0, \t0, \low, \q
    eor     \t0, \t0, \low, lsr #\s
    eor     \t0, \t0, \high, lsl #32 - \s
    with_ror eor, \t1, \t1, \high, \p
    with_ror eor, \t1, \t1, \high, \q
    eor     \t1, \t1, \high, lsr #\s
    add64   \sum_low, \sum_high, \t0, \t1
.endm

@ One round. b to h name FPU registers; a and e are there too, and also in core registers.
@   r0  K, advancing    r2:r3  a    r6:r7  T1       r10:r11  scratch
@   r1  W, advancing    r4:r5  e    r8:r9  scratch  r12:lr   b ^ c, then a ^ b
@ The new a and e take the places of d and h. 67 cycles.
.macro round b, d, f, g, h
    vmov    r6, r7, \h
    ldr.w   r8, [r0, #.Loffset]
    ldr.w   r9, [r0, #.Loffset + 4]
    ldr.w   r10, [r1, #.Loffset]
    ldr.w   r11, [r1, #.Loffset + 4]
    .set    .Loffset, .Loffset + 8
    add64   r6, r7, r8, r9
    add64   r6, r7, r10, r11
    add_big_sigma r6, r7, r4, r5, 14, 18, 41, r8, r9
    vmov    r8, r9, \f                  @ Ch, as a sum of two disjoint terms
    and.w   r8, r8, r4
    and.w   r9, r9, r5
    vmov    r10, r11, \g
    bic.w   r10, r10, r4
    bic.w   r11, r11, r5
    add64   r6, r7, r8, r9
    add64   r6, r7, r10, r11
    vmov    r4, r5, \d
    add64   r4, r5, r6, r7
    vmov    \h, r4, r5

    add_big_sigma r6, r7, r2, r3, 28, 34, 39, r8, r9
    vmov    r8, r9, \b                  @ Maj = b ^ ((a ^ b) & (b ^ c))
    eor.w   r10, r2, r8
    eor.w   r11, r3, r9
    and.w   r2, r10, r12
    and.w   r3, r11, lr
    eor.w   r2, r2, r8
    eor.w   r3, r3, r9
    mov.w   r12, r10
    mov.w   lr, r11
    add64   r2, r3, r6, r7
    vmov    \d, r2, r3
.endm

@ Replace W[i], which is in w, by W[i + 16], and load W[i + 1] into next. Clobbers r8-r11. 35 cycles.
.macro extend i, w_low, w_high, next_low, next_high
    ldr.w   \next_low, [sp, #8 * ((\i + 1) % 16)]
    ldr.w   \next_high, [sp, #8 * ((\i + 1) % 16) + 4]
    ldr.w   r8, [sp, #8 * ((\i + 9) % 16)]
    ldr.w   r9, [sp, #8 * ((\i + 9) % 16) + 4]
    ldr.w   r10, [sp, #8 * ((\i + 14) % 16)]
    ldr.w   r11, [sp, #8 * ((\i + 14) % 16) + 4]
    add64   \w_low, \w_high, r8, r9
    add_small_sigma \w_low, \w_high, \next_low, \next_high, 1, 8, 7, r8, r9
    add_small_sigma \w_low, \w_high, r10, r11, 19, 61, 6, r8, r9
    str.w   \w_low, [sp, #8 * (\i)]
    str.w   \w_high, [sp, #8 * (\i) + 4]
.endm

@ void sha2_512_compress(uint64_t state[8], const uint8_t *in, size_t count)      contract: sha2/kernels.h
@ a to h are in d0 to d7 between passes. Stack: 176 bytes, wiped.
@ Budget: 80 * 69 + 64 * 35 + 300 = 8060 cycles a block.
function sha2_512_compress
    push.w  {r0-r2, r4-r11, lr}
    sub.w   sp, sp, #SCHEDULE_BYTES
.Lblock:
    vldm    r0, {d0-d7}
    mov     r0, sp
    add     r2, sp, #SCHEDULE_BYTES
1:  .irp    n, 0, 1
    ldr     r3, [r1, #16 * \n + 4]
    ldr     r4, [r1, #16 * \n]
    ldr     r5, [r1, #16 * \n + 12]
    ldr     r6, [r1, #16 * \n + 8]
    .irp    reg, r3, r4, r5, r6
    rev     \reg, \reg
    .endr
    stm     r0!, {r3-r6}
    .endr
    adds    r1, #32
    cmp     r0, r2
    bne     1b
    str     r1, [sp, #ARGUMENTS + 4]

    vmov    r8, r9, d1
    vmov    r10, r11, d2
    eor     r12, r8, r10
    eor     lr, r9, r11
    ldr.w   r0, =sha2_512_constants
    .balign 4
.Lsixteen_rounds:
    mov.w   r1, sp
    vmov    r2, r3, d0
    vmov    r4, r5, d4
1:  .set    .Loffset, 0
    round   d1, d3, d5, d6, d7
    round   d0, d2, d4, d5, d6
    round   d3, d1, d7, d4, d5
    round   d2, d0, d6, d7, d4
    add.w   r0, r0, #32
    add.w   r1, r1, #32
    add.w   r8, sp, #SCHEDULE_BYTES
    cmp.w   r1, r8
    bne.w   1b
    ldr.w   r8, =sha2_512_constants + 8 * 80
    cmp.w   r0, r8
    beq.w   .Lsum
    ldrd    r2, r3, [sp]
    .irp    i, 0, 2, 4, 6, 8, 10, 12, 14
    extend  \i, r2, r3, r4, r5
    extend  (\i+1), r4, r5, r2, r3
    .endr
    b.w     .Lsixteen_rounds

.Lsum:
    ldr     r0, [sp, #ARGUMENTS]
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr     r2, [r0, #8 * \i]
    ldr     r3, [r0, #8 * \i + 4]
    vmov    r4, r5, d\i
    adds    r2, r4
    adcs    r3, r5
    str     r2, [r0, #8 * \i]
    str     r3, [r0, #8 * \i + 4]
    .endr
    ldrd    r1, r2, [sp, #ARGUMENTS + 4]
    subs    r2, #1
    str     r2, [sp, #ARGUMENTS + 8]
    bne     .Lblock

    .set    .Loffset, 0
    .rept   SCHEDULE_BYTES / 4
    str     r2, [sp, #.Loffset]         @ r2 is 0
    .set    .Loffset, .Loffset + 4
    .endr
    add     sp, #SCHEDULE_BYTES + 12
    pop     {r4-r11, pc}
endfunction sha2_512_compress
