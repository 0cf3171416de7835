/* SHA-256 compression (FIPS 180-4, section 6.2.2). The 16 words of the schedule stay in s0-s15 and the working
 * variables in r4-r11, so no secret reaches the stack. */
#include "macros.inc"

@ Two pairs of registers swap roles every round; the macros take them as arguments.
@   tmp, carry    r12 and lr. carry brings b ^ c, which the round before computed as its a ^ b
@   older, newer  r2 and r3: W[i - 2] and W[i - 1]
constants .req r0
oldest    .req r1                       @ W[i - 16]

@ h += Sigma1(e) + Ch(e, f, g). The last rotation of a sigma is done by the addition. 7 cycles.
.macro add_e_terms e, f, g, h, tmp
    eor.w   \tmp, \f, \g
    and.w   \tmp, \tmp, \e
    eor.w   \tmp, \tmp, \g
    add.w   \h, \h, \tmp
    eor     \tmp, \e, \e, ror #11 - 6
    eor     \tmp, \tmp, \e, ror #25 - 6
    add     \h, \h, \tmp, ror #6
.endm

@ With T1 in h: d += T1 and h += Sigma0(a) + Maj(a, b, c). Leaves a ^ b in tmp. 8 cycles.
.macro add_a_terms a, b, d, h, tmp, carry
    add.w   \d, \d, \h
    eor     \tmp, \a, \a, ror #13 - 2
    eor     \tmp, \tmp, \a, ror #22 - 2
    add     \h, \h, \tmp, ror #2
    eor.w   \tmp, \a, \b
    and.w   \carry, \carry, \tmp
    eor.w   \carry, \carry, \b
    add.w   \h, \h, \carry
.endm

@ Even rounds add their own constant and the next round's, as two loads together save a cycle: g has been read
@ for the last time, and is the next h. Clobbers oldest and tmp. 2.5 cycles a round.
.macro add_constants i, g, h, tmp
    .if \i % 2 == 0
    ldr.w   oldest, [constants, #4 * \i]
    ldr.w   \tmp, [constants, #4 * \i + 4]
    add.w   \h, \h, oldest
    add.w   \g, \g, \tmp
    .endif
.endm

@ The schedule's small sigma. 3 cycles.
.macro sigma out, word, first, second, shift
    lsr.w   \out, \word, #\shift
    eor     \out, \out, \word, ror #\first
    eor     \out, \out, \word, ror #\second
.endm

@ One of the first 16 rounds, which leaves W[i] over W[i - 2]. 19.5 cycles.
.macro given_round i, i7, i15, a, b, c, d, e, f, g, h, tmp, carry, older
    add_e_terms \e, \f, \g, \h, \tmp
    add_constants \i, \g, \h, \tmp
    vmov    \older, s\i
    add.w   \h, \h, \older
    add_a_terms \a, \b, \d, \h, \tmp, \carry
.endm

@ A later round, which also computes W[i] over W[i - 2]; i7 and i15 are i - 7 and i - 15 modulo 16. 30.5 cycles.
.macro scheduled_round i, i7, i15, a, b, c, d, e, f, g, h, tmp, carry, older
    add_e_terms \e, \f, \g, \h, \tmp
    sigma   \tmp, \older, 17, 19, 10
    add.w   \older, oldest, \tmp
    add_constants \i, \g, \h, \tmp
    vmov    \tmp, s\i7
    vmov    oldest, s\i15
    add.w   \older, \older, \tmp
    sigma   \tmp, oldest, 7, 18, 3
    add.w   \older, \older, \tmp
    vmov    s\i, \older
    add.w   \h, \h, \older
    add_a_terms \a, \b, \d, \h, \tmp, \carry
.endm

.macro sixteen round
    \round   0,  9,  1, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr, r2
    \round   1, 10,  2, r11, r4, r5, r6, r7, r8, r9, r10, lr, r12, r3
    \round   2, 11,  3, r10, r11, r4, r5, r6, r7, r8, r9, r12, lr, r2
    \round   3, 12,  4, r9, r10, r11, r4, r5, r6, r7, r8, lr, r12, r3
    \round   4, 13,  5, r8, r9, r10, r11, r4, r5, r6, r7, r12, lr, r2
    \round   5, 14,  6, r7, r8, r9, r10, r11, r4, r5, r6, lr, r12, r3
    \round   6, 15,  7, r6, r7, r8, r9, r10, r11, r4, r5, r12, lr, r2
    \round   7,  0,  8, r5, r6, r7, r8, r9, r10, r11, r4, lr, r12, r3
    \round   8,  1,  9, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr, r2
    \round   9,  2, 10, r11, r4, r5, r6, r7, r8, r9, r10, lr, r12, r3
    \round  10,  3, 11, r10, r11, r4, r5, r6, r7, r8, r9, r12, lr, r2
    \round  11,  4, 12, r9, r10, r11, r4, r5, r6, r7, r8, lr, r12, r3
    \round  12,  5, 13, r8, r9, r10, r11, r4, r5, r6, r7, r12, lr, r2
    \round  13,  6, 14, r7, r8, r9, r10, r11, r4, r5, r6, lr, r12, r3
    \round  14,  7, 15, r6, r7, r8, r9, r10, r11, r4, r5, r12, lr, r2
    \round  15,  8,  0, r5, r6, r7, r8, r9, r10, r11, r4, lr, r12, r3
.endm

@ Compress the block in s0-s15. Private convention: r4-r11 hold the state before and after, and r0, which is
@ kept, points to a copy of it as it is before. Clobbers r1-r3, r12, lr and s0-s15. Stack: 8 bytes.
@ Budget: 16 * 19.5 + 48 * 30.5 + 50 = 1826 cycles.
local_function sha2_256_rounds
    push    {r0, lr}
    ldr     constants, =sha2_256_constants
    eor.w   lr, r5, r6
    sixteen given_round
    add.w   constants, constants, #64
    vmov    oldest, s0
1:  sixteen scheduled_round
    ldr.w   r12, =sha2_256_constants + 4 * 64
    add.w   constants, constants, #64
    cmp.w   constants, r12
    bne.w   1b

    ldr.w   r0, [sp], #4
    ldm     r0, {r1-r3, r12}
    add     r4, r1
    add     r5, r2
    add     r6, r3
    add     r7, r12
    ldr     r1, [r0, #16]
    ldr     r2, [r0, #20]
    ldr     r3, [r0, #24]
    ldr     r12, [r0, #28]
    add     r8, r1
    add     r9, r2
    add     r10, r3
    add     r11, r12
    pop     {pc}
endfunction sha2_256_rounds

@ Load four big-endian words, at any alignment, from r1 + offset. Clobbers r2, r3, r12 and lr. 13 cycles.
.macro load_words offset, w0, w1, w2, w3
    ldr.w   r2, [r1, #\offset]
    ldr.w   r3, [r1, #\offset + 4]
    ldr.w   r12, [r1, #\offset + 8]
    ldr.w   lr, [r1, #\offset + 12]
    .irp    reg, r2, r3, r12, lr
    rev.w   \reg, \reg
    .endr
    vmov    \w0, \w1, r2, r3
    vmov    \w2, \w3, r12, lr
.endm

@ void sha2_256_compress(uint32_t state[8], const uint8_t *in, size_t count)      contract: sha2/kernels.h
@ Stack: 52 bytes.
function sha2_256_compress
    push.w  {r1, r2, r4-r11, lr}        @ in and count are kept at sp
    ldm     r0, {r4-r11}
1:  load_words 0, s0, s1, s2, s3
    load_words 16, s4, s5, s6, s7
    load_words 32, s8, s9, s10, s11
    load_words 48, s12, s13, s14, s15
    bl      sha2_256_rounds
    stm     r0, {r4-r11}
    ldr     r1, [sp]
    ldr     r2, [sp, #4]
    adds    r1, #64
    subs    r2, #1
    str     r1, [sp]
    str     r2, [sp, #4]
    bne     1b
    pop     {r1, r2, r4-r11, pc}
endfunction sha2_256_compress

@ void sha2_256_chain(uint8_t *out, size_t count, const uint8_t seed[32])         contract: sha2/kernels.h
@ Each digest goes to the next block in registers. Stack: 52 bytes.
function sha2_256_chain
    push.w  {r0, r1, r4-r11, lr}        @ out and count are kept at sp
    mov     r1, r2
    ldr     r0, =sha2_256_initial
    load_words 0, s0, s1, s2, s3
    load_words 16, s4, s5, s6, s7
1:  adr.w   r1, .Lpadding
    ldm     r0, {r4-r11}
    vldm    r1, {s8-s15}
    bl      sha2_256_rounds
    ldr     r1, [sp]
    ldr     r2, [sp, #4]
    vmov    s0, s1, r4, r5
    vmov    s2, s3, r6, r7
    vmov    s4, s5, r8, r9
    vmov    s6, s7, r10, r11
    .set    .Loffset, 0
    .irp    reg, r4, r5, r6, r7, r8, r9, r10, r11
    rev.w   \reg, \reg
    str.w   \reg, [r1, #.Loffset]
    .set    .Loffset, .Loffset + 4
    .endr
    adds    r1, #32
    str     r1, [sp]
    subs    r2, #1
    str     r2, [sp, #4]
    bne     1b
    pop     {r0, r1, r4-r11, pc}

    .balign 4
.Lpadding:                              @ of a 256-bit message
    .word   0x80000000, 0, 0, 0, 0, 0, 0, 256
endfunction sha2_256_chain
