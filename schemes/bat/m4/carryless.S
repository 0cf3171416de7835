@ The kernel of kernels.h: a product of polynomials modulo 2, from integer products of every fourth bit.
#include "macros.inc"

lo      .req r0             @ the product of two words
hi      .req r1
sum_lo  .req r2
sum_hi  .req r3
u0      .req r4             @ every fourth bit of one word, from bit 0, 1, 2 and 3
u1      .req r5
u2      .req r6
u3      .req r7
t0      .req r8             @ and of the other
t1      .req r9
t2      .req r10
t3      .req r11
left    .req r12            @ values that outlive a word product
right   .req lr

@ lo:hi <- the bits at `place` modulo 4 of the sum of u[i] * t[place - i], with i in the order given.
@ Each such bit heads a 4-bit counter. A product adds at most 7 to one, and 8 to its middle one, whose top
@ bit is in the high word. So two products can be summed if that word is cleaned in between. The second
@ pair starts from 1 at most, and has one middle counter between them. 10 cycles.
.macro every_fourth lo, hi, place, i0, j0, i1, j1, i2, j2, i3, j3
    umull   \lo, \hi, u\i0, t\j0
    .if \i0 + \j0 == \i1 + \j1
    and.w   \hi, \hi, #0x11111111 << \place
    .endif
    umlal   \lo, \hi, u\i1, t\j1
    and.w   \lo, \lo, #0x11111111 << \place
    and.w   \hi, \hi, #0x11111111 << \place
    umlal   \lo, \hi, u\i2, t\j2
    and.w   \hi, \hi, #0x11111111 << \place
    umlal   \lo, \hi, u\i3, t\j3
    and.w   \lo, \lo, #0x11111111 << \place
    and.w   \hi, \hi, #0x11111111 << \place
.endm

.macro next_fourth arguments:vararg
    every_fourth sum_lo, sum_hi, \arguments
    eors.n  lo, sum_lo
    eors.n  hi, sum_hi
.endm

@ lo:hi <- u3 * t3, as polynomials. 52 cycles.
.macro word_product
    .irp i, 0, 1, 2, 3
    and.w   u\i, u3, #0x11111111 << \i
    and.w   t\i, t3, #0x11111111 << \i
    .endr
    every_fourth lo, hi, 0, 0, 0, 1, 3, 2, 2, 3, 1
    next_fourth 1, 0, 1, 1, 0, 2, 3, 3, 2
    next_fourth 2, 3, 3, 0, 2, 1, 1, 2, 0
    next_fourth 3, 0, 3, 1, 2, 2, 1, 3, 0
.endm

@ Finish, from the low product in r4-r7, the high one in r8-r11 and the middle one in r2, left, right and r3.
.macro join_halves
    ldr.w   r0, [sp], #4
    eor.w   r8, r8, r6
    eor.w   r9, r9, r7
    eor.w   r2, r2, r4
    eor.w   left, left, r5
    eor.w   right, right, r10
    eor.w   r3, r3, r11
    eor.w   r6, r8, r2
    eor.w   r7, r9, left
    eor.w   r8, r8, right
    eor.w   r9, r9, r3
    stm     r0, {r4-r11}
    pop     {r4-r11, pc}
.endm

#ifdef SMALL

@ Push the nine factors that two levels of Karatsuba make of the four words at `from`: three each for the low half,
@ the high half and their sum.
.macro evaluate from
    ldm     \from, {r3, r4, r6, r7}
    eor     r9, r3, r6
    eor     r10, r4, r7
    eor     r5, r3, r4
    eor     r8, r6, r7
    eor     r11, r9, r10
    push    {r3-r11}
.endm

@ Three products, whose low words are from sp + `at` and whose high words are 36 bytes on, make w0 ... w3.
.macro join_three at, w0, w1, w2, w3
    ldr     \w0, [sp, #\at]
    ldr     r0, [sp, #\at + 4]
    ldr     \w1, [sp, #\at + 8]
    ldr     r1, [sp, #\at + 36]
    ldr     \w3, [sp, #\at + 40]
    ldr     \w2, [sp, #\at + 44]
    eors    r0, r1
    eor     \w1, \w1, \w0
    eor     \w1, \w1, r0
    eor     \w2, \w2, \w3
    eor     \w2, \w2, r0
.endm

@ void bits_leaf_product(uint32_t out[8], const uint32_t a[4], const uint32_t b[4])      contract: kernels.h
@ Each of the nine products replaces its factors. Stack: 112 bytes.
function bits_leaf_product
    push    {r0, r4-r11, lr}
    evaluate r1
    evaluate r2
    mov     left, sp
    add     right, sp, #36
    .balign 4
1:  ldr.w   u3, [left]
    ldr.w   t3, [left, #36]
    word_product
    str.w   hi, [left, #36]
    str.w   lo, [left], #4
    cmp.w   left, right
    bne.w   1b

    join_three 0, r4, r5, r6, r7
    join_three 12, r8, r9, r10, r11
    join_three 24, r2, left, right, r3
    add     sp, #72
    join_halves
endfunction bits_leaf_product

#else

@ Words 0 to 3 of a 64 x 64 product -> (w0, left, right, w3), by Karatsuba. `fetch` loads word i of both
@ factors into the two registers given, and may clobber sum_lo and sum_hi.
.macro pair_product fetch, w0, w3
    \fetch  0, u3, t3
    word_product
    vmov    \w0, lo
    eor.w   left, hi, lo
    mov.w   right, hi
    \fetch  1, u3, t3
    word_product
    vmov    \w3, hi
    eor.w   left, left, lo
    eor.w   right, right, lo
    eor.w   right, right, hi
    \fetch  0, u3, t3
    \fetch  1, u0, t0
    eor.w   u3, u3, u0
    eor.w   t3, t3, t0
    word_product
    eor.w   left, left, lo
    eor.w   right, right, hi
.endm

@ a is in s0-s3 and b in s4-s7. The sums of their halves replace the low halves once those are done.
.macro fetch_low i, u, v
    .if \i
    vmov    \u, s1
    vmov    \v, s5
    .else
    vmov    \u, s0
    vmov    \v, s4
    .endif
.endm

.macro fetch_high i, u, v
    .if \i
    vmov    \u, s3
    vmov    \v, s7
    .else
    vmov    \u, s2
    vmov    \v, s6
    .endif
.endm

@ void bits_leaf_product(uint32_t out[8], const uint32_t a[4], const uint32_t b[4])      contract: kernels.h
@ Two levels of Karatsuba. Stack: 40 bytes. About 620 cycles (estimated).
function bits_leaf_product
    push    {r0, r4-r11, lr}
    vldm    r1, {s0-s3}
    vldm    r2, {s4-s7}
    .balign 4
    pair_product fetch_low, s8, s11
    vmov    s9, s10, left, right
    pair_product fetch_high, s12, s15
    vmov    s13, s14, left, right

    vmov    r4, r5, s0, s1
    vmov    r6, r7, s2, s3
    vmov    r8, r9, s4, s5
    vmov    r10, r11, s6, s7
    eor.w   r4, r4, r6
    eor.w   r5, r5, r7
    eor.w   r8, r8, r10
    eor.w   r9, r9, r11
    vmov    s0, s1, r4, r5
    vmov    s4, s5, r8, r9
    pair_product fetch_low, s2, s3

    vmov    r2, r3, s2, s3
    vmov    r4, r5, s8, s9
    vmov    r6, r7, s10, s11
    vmov    r8, r9, s12, s13
    vmov    r10, r11, s14, s15
    join_halves
endfunction bits_leaf_product

#endif
