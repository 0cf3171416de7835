@ The compression function of BLAKE2b.
@
@ The state and a copy of the block live on the stack, and each G fetches its six 64-bit words in one run of
@ pipelined loads. A rotation by whole bytes is one exchange of bytes between the two halves, and then a
@ rotation of each half, which the next instruction does for free. Row d is stored with that still to do.
@ A G is 15 cycles of loads, 27 of arithmetic and 8 of stores (estimated). Its 16-bit encodings come in pairs.
@
@ The diagonals go from the last to the first, so each half of a round starts on the word of row a that the one before
@ ended on, and that stays in its registers. It also makes both halves the same code, which is all that `small` has,
@ if the G at place p moves its word of row r to place r + 3 - p.
#include "blake2/kernels.h"
#include "macros.inc"

a_lo     .req r0
a_hi     .req r1
b_lo     .req r2
b_hi     .req r3
c_lo     .req r4
c_hi     .req r5
d_lo     .req r6
d_hi     .req r7
x_lo     .req r8            @ two message words; once added, their registers are spare
x_hi     .req r9
y_lo     .req r10
y_hi     .req r11
schedule .req r12           @ this round's row of byte offsets into the block
highs    .req lr            @ sp + 4, the base for the high halves of message words

    .set    STATE, BLAKE2B_BLOCK_BYTES      @ the block is at sp
    .set    FRAME, STATE + FAST_OR_SMALL(16, 24) * 8    @ from word 16 on, those whose new place is still taken

.macro load64 lo, hi, index
    ldr.n   \lo, [sp, #STATE + 8 * \index]
    ldr.n   \hi, [sp, #STATE + 8 * \index + 4]
.endm

.macro store64 lo, hi, index, width=n
    str.\width \lo, [sp, #STATE + 8 * \index]
    str.\width \hi, [sp, #STATE + 8 * \index + 4]
.endm

.macro add64 lo, hi, other_lo, other_hi, rotation=0
    adds.w  \lo, \lo, \other_lo, ror #\rotation
    adc.w   \hi, \hi, \other_hi, ror #\rotation
.endm

@ The function G, from four words of the state to four. The GE flags select the three low bytes.
.macro mix_and_move step, a, b, c, d, new_a, new_b, new_c, new_d
    ldrb.w  x_hi, [schedule, #2 * \step]
    ldrb.w  y_hi, [schedule, #2 * \step + 1]
    .if \step % 4
    load64  a_lo, a_hi, \a
    .endif
    ldr.w   x_lo, [sp, x_hi]
    ldr.w   x_hi, [highs, x_hi]
    ldr.w   y_lo, [sp, y_hi]
    ldr.w   y_hi, [highs, y_hi]
    load64  b_lo, b_hi, \b
    load64  c_lo, c_hi, \c
    load64  d_lo, d_hi, \d

    adds.n  a_lo, b_lo
    adcs.n  a_hi, b_hi
    add64   a_lo, a_hi, x_lo, x_hi
    eor.w   x_hi, a_lo, d_lo, ror #16       @ x = (d ^ a) >>> 32
    eor.w   x_lo, a_hi, d_hi, ror #16
    add64   c_lo, c_hi, x_lo, x_hi
    eors.n  b_lo, c_lo
    eors.n  b_hi, c_hi
    sel     d_lo, b_hi, b_lo                @ d = (b ^ c) >>> 24, once each half is rotated
    sel     d_hi, b_lo, b_hi

    add64   a_lo, a_hi, d_lo, d_hi, 24
    add64   a_lo, a_hi, y_lo, y_hi
    .if \step % 4 < 3
    store64 a_lo, a_hi, \new_a
    .endif
    eor.w   x_lo, x_lo, a_lo
    eor.w   x_hi, x_hi, a_hi
    pkhbt   y_lo, x_hi, x_lo                @ y = (x ^ a) >>> 16, likewise
    pkhbt   y_hi, x_lo, x_hi
    store64 y_lo, y_hi, \new_d, w
    add64   c_lo, c_hi, y_lo, y_hi, 16
    eor.w   b_lo, c_lo, d_lo, ror #24
    eor.w   b_hi, c_hi, d_hi, ror #24
    store64 c_lo, c_hi, \new_c
    adds.n  b_lo, b_lo                      @ >>> 63
    adcs.n  b_hi, b_hi
    adc     b_lo, b_lo, #0
    store64 b_lo, b_hi, \new_b
.endm

.macro mix step, words:vararg
    mix_and_move \step, \words, \words
.endm

@ Three words that have waited, from `first` on, take their places.
.macro settle first, b, c, d
    load64  b_lo, b_hi, \first
    load64  c_lo, c_hi, (\first + 1)
    load64  d_lo, d_hi, (\first + 2)
    store64 b_lo, b_hi, \b
    store64 c_lo, c_hi, \c
    store64 d_lo, d_hi, \d
.endm

@ Run `body` until it has moved `pointer` on by `bytes`, in steps of `step`. Clobbers r12.
.macro sweep pointer, bytes, step, body
#ifdef SMALL
    add     r12, \pointer, #\bytes
1:  \body
    cmp     \pointer, r12
    bne     1b
#else
    .rept (\bytes) / \step
    \body
    .endr
#endif
.endm

.macro copy_block
    .irp i, 5, 6, 7, 8, 9, 10, 11
    ldr     r\i, [r1, #4 * (\i - 4)]
    .endr
    ldr     r4, [r1], #32
    stm     lr!, {r4-r11}
.endm

@ One word of each half of h, at r0, takes in the state, at r1.
.macro feed_forward
    ldr     r2, [r1, #32]
    ldr     r3, [r1, #64]
    ldr     r4, [r1, #96]
    ldr     r5, [r0]
    ldr     r6, [r0, #32]
    ldr     r7, [r1], #4
    eors    r3, r5
    eors    r3, r7
    eor     r2, r2, r4, ror #16
    eors    r2, r6
    str     r2, [r0, #32]
    str     r3, [r0], #4
.endm

.macro wipe
    stm     lr!, {r0-r7}
.endm

.macro schedule_row m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15
    .if rows < 12
    .irp word, \m0, \m1, \m2, \m3, \m4, \m5, \m6, \m7, \m14, \m15, \m12, \m13, \m10, \m11, \m8, \m9
    .byte   8 * \word
    .endr
    .endif
    .set    rows, rows + 1
.endm
#define SCHEDULE_ROW(...) schedule_row __VA_ARGS__;

    .section .rodata.blake2b_schedule, "a"
    .set    rows, 0
first_row:
    BLAKE2_SIGMA(SCHEDULE_ROW)
    BLAKE2_SIGMA(SCHEDULE_ROW)
rows_end:

@ void blake2b_compress(uint64_t h[8], const uint8_t *block, uint32_t count, uint32_t last)
@ Contract: blake2/kernels.h. Stack: 296 bytes, or 360 in `small`, wiped.
function blake2b_compress
    push    {r0, r4-r11, lr}
    sub     sp, #FRAME
    mov     lr, sp
    sweep   r1, BLAKE2B_BLOCK_BYTES, 32, copy_block
    .rept 2
    ldm     r0!, {r4-r11}
    stm     lr!, {r4-r11}
    .endr
    ldr     r0, =blake2b_iv
    ldm     r0!, {r4-r11}
    stm     lr!, {r4-r11}
    ldm     r0, {r4-r11}
    eors    r4, r2
    eor     r8, r8, r3
    eor     r9, r9, r3
    .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    ror     \word, \word, #16
    .endr
    stm     lr, {r4-r11}

    mvn     r0, #0xff000000
    uadd8   r0, r0, r0                      @ carries out of the three low bytes set GE
    ldr     schedule, =first_row
    add     highs, sp, #4
    load64  a_lo, a_hi, 0
    .balign 4
.Lround:
#ifdef SMALL
    mix_and_move 0, 0, 4, 8, 12, 16, 4, 17, 18
    mix_and_move 1, 1, 5, 9, 13, 19, 20, 8, 13
    mix_and_move 2, 2, 6, 10, 14, 1, 6, 21, 12
    mix_and_move 3, 3, 7, 11, 15, 0, 5, 10, 15
    settle  16, 3, 9, 14
    settle  19, 2, 7, 11
#else
    mix     0, 0, 4, 8, 12
    mix     1, 1, 5, 9, 13
    mix     2, 2, 6, 10, 14
    mix     3, 3, 7, 11, 15
    mix     4, 3, 4, 9, 14
    mix     5, 2, 7, 8, 13
    mix     6, 1, 6, 11, 12
    mix     7, 0, 5, 10, 15
#endif
    add     schedule, schedule, #FAST_OR_SMALL(16, 8)
    ldr.w   b_lo, =rows_end
    cmp.w   schedule, b_lo
    bne.w   .Lround
    store64 a_lo, a_hi, 0

    add     r1, sp, #STATE
    ldr     r0, [sp, #FRAME]
    sweep   r1, 32, 4, feed_forward

    .irp word, r0, r1, r2, r3, r4, r5, r6, r7
    movs    \word, #0
    .endr
    mov     lr, sp
    sweep   lr, FRAME, 32, wipe
    add     sp, #FRAME
    pop     {r0, r4-r11, pc}
endfunction blake2b_compress
