@ The compression function of BLAKE2b.
@
@ The state and a copy of the block live on the stack, and each G fetches its six 64-bit words in one run of
@ pipelined loads. A rotation by whole bytes is one exchange of bytes between the two halves, and then a
@ rotation of each half, which the next instruction does for free. Row d is stored with that still to do.
@ A G is 15 cycles of loads, 27 of arithmetic and 8 of stores (estimated). Its 16-bit encodings come in pairs.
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
    .set    FRAME, STATE + 16 * 8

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

@ The function G on four words of the state. The GE flags select the three low bytes.
.macro mix step, a, b, c, d
    ldrb.w  x_hi, [schedule, #2 * \step]
    ldrb.w  y_hi, [schedule, #2 * \step + 1]
    load64  a_lo, a_hi, \a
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
    store64 a_lo, a_hi, \a
    eor.w   x_lo, x_lo, a_lo
    eor.w   x_hi, x_hi, a_hi
    pkhbt   y_lo, x_hi, x_lo                @ y = (x ^ a) >>> 16, likewise
    pkhbt   y_hi, x_lo, x_hi
    store64 y_lo, y_hi, \d, w
    add64   c_lo, c_hi, y_lo, y_hi, 16
    eor.w   b_lo, c_lo, d_lo, ror #24
    eor.w   b_hi, c_hi, d_hi, ror #24
    store64 c_lo, c_hi, \c
    adds.n  b_lo, b_lo                      @ >>> 63
    adcs.n  b_hi, b_hi
    adc     b_lo, b_lo, #0
    store64 b_lo, b_hi, \b
.endm

.macro schedule_row words:vararg
    .if rows < 12
    .irp word, \words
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
@ Contract: blake2/kernels.h. Stack: 296 bytes, wiped. 5355 cycles (modelled).
function blake2b_compress
    push    {r0, r4-r11, lr}
    sub     sp, #FRAME
    mov     lr, sp
    .irp offset, 0, 32, 64, 96
    .irp i, 4, 5, 6, 7, 8, 9, 10, 11
    ldr.w   r\i, [r1, #\offset + 4 * (\i - 4)]
    .endr
    stm     lr!, {r4-r11}
    .endr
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
    .balign 4
.Lround:
    mix     0, 0, 4, 8, 12
    mix     1, 1, 5, 9, 13
    mix     2, 2, 6, 10, 14
    mix     3, 3, 7, 11, 15
    mix     4, 0, 5, 10, 15
    mix     5, 1, 6, 11, 12
    mix     6, 2, 7, 8, 13
    mix     7, 3, 4, 9, 14
    add     schedule, schedule, #16
    ldr.w   r0, =rows_end
    cmp.w   schedule, r0
    bne.w   .Lround

    ldr     lr, [sp, #FRAME]
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   c_lo, [lr, #8 * \i]
    ldr.w   c_hi, [lr, #8 * \i + 4]
    load64  a_lo, a_hi, \i
    load64  d_lo, d_hi, (\i + 8)
    eor.w   a_lo, a_lo, d_lo, ror #16 * (\i / 4)
    eor.w   a_hi, a_hi, d_hi, ror #16 * (\i / 4)
    eor.w   a_lo, a_lo, c_lo
    eor.w   a_hi, a_hi, c_hi
    str.w   a_lo, [lr, #8 * \i]
    str.w   a_hi, [lr, #8 * \i + 4]
    .endr

    .irp word, r0, r1, r2, r3, r4, r5, r6, r7
    movs    \word, #0
    .endr
    mov     lr, sp
    .rept FRAME / 32
    stm     lr!, {r0-r7}
    .endr
    add     sp, #FRAME
    pop     {r0, r4-r11, pc}
endfunction blake2b_compress
