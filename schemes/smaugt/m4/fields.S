/* The kernels between polynomials and plain fields, 32 coefficients a turn. At most 36 bytes of stack.
 * Cycle counts are modelled. */
#include "macros.inc"

#include "rotated.inc"

#include "params.h"

bytes   .req r0             @ the fields
poly    .req r1
extra   .req r2             @ the message, or the error's stream
word    .req r3             @ of fields
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
y0      .req r8
y1      .req r9
y2      .req r10
y3      .req r11
tmp     .req r12
finish  .req lr             @ where poly ends

.macro load_four x, at
    .irp    i, 0, 1, 2, 3
    ldr.w   \x\i, [poly, #(\at) + 4 * \i]
    .endr
.endm

.macro begin_turns coefficients=N
    push    {r4-r11, lr}
    add.w   finish, poly, #4 * \coefficients
.endm

.macro end_turns width
    add.w   bytes, bytes, #4 * \width
    add.w   poly, poly, #4 * 32
    cmp.w   poly, finish
    bne.w   1b
    pop     {r4-r11, pc}
.endm

@ ---- Packing ----

@ `value` leaves field .Lfield in the low bits of x.
.macro append value, width, x
    \value  \x
    .set    .Lbit, .Lfield * \width % 32
    .set    .Lat, .Lfield * \width / 32 * 4
    .if     .Lbit + \width < 32
    bfi     word, \x, #.Lbit, #\width
    .else
    bfi     word, \x, #.Lbit, #32 - .Lbit
    str.w   word, [bytes, #.Lat]
    .if     .Lbit + \width > 32
    lsr.w   word, \x, #32 - .Lbit
    .endif
    .endif
    .set    .Lfield, .Lfield + 1
.endm

@ Eight loads make a run if `wide`, and else four, which leave y0 to y3 alone.
.macro pack_turn value, width, wide
    .set    .Lfield, 0
    .rept   8 >> \wide
    load_four x, (4 * .Lfield)
    .if \wide
    load_four y, (4 * .Lfield + 16)
    .endif
    .irp    x, x0, x1, x2, x3
    append  \value, \width, \x
    .endr
    .if \wide
    .irp    y, y0, y1, y2, y3
    append  \value, \width, \y
    .endr
    .endif
    .endr
.endm

.macro u_field x
    lsr.w   \x, \x, #FIXED_TOP - LOG_P
.endm

@ void pack_u(uint8_t out[P_BYTES], const poly *a)          3.8 cycles a coefficient
function pack_u
    begin_turns
    .balign 4
1:  pack_turn u_field, LOG_P, 1
    end_turns LOG_P
endfunction pack_u

.macro v_field x
    ubfx    tmp, y0, #.Lfield, #1
    mla     \x, tmp, y1, \x
    lsr.w   \x, \x, #FIXED_TOP - LOG_V
.endm

@ void pack_v(uint8_t out[V_BYTES], poly *a, const uint8_t message[MESSAGE_BYTES])          5.8
function pack_v
    begin_turns
    movw    y1, #MESSAGE_MARK
    lsl.w   y1, y1, #FRACTION_BITS
    mov.w   y2, #0
    .balign 4
1:  ldr.w   y0, [extra, y2]
    pack_turn v_field, LOG_V, 0
    add.w   y2, y2, #4
    and.w   y2, y2, #MESSAGE_BYTES - 1
    end_turns LOG_V
endfunction pack_v

@ ---- The error, bit-sliced as in sample.c ----
#if !ERROR_PLANES_OF_64

@ x0 <- plane t, and x1 <- plane t + 1 rotated left by a byte. The GE flags select bytes 0 and 2. 10 cycles.
.macro load_planes t
    .irp    i, 0, 1, 2, 3
    ldrh.w  x\i, [extra, #\t + \i * ERROR_BITS]
    .endr
    pkhbt   x2, x0, x2, lsl #16
    pkhbt   x3, x1, x3, lsl #16
    ror.w   x3, x3, #24
    sel     x0, x2, x3
    sel     x1, x3, x2
.endm

@ Nibble j of y(i) <- the error of coefficient 4j + i, in three bits. At first y1 to y3 are whether the planes so far
@ reach the low bits of the thresholds 191, 438 and 505.
.macro errors
    load_planes 0
    and.w   y1, x0, x1, ror #8
    ror.w   y2, x1, #8
    orr.w   y3, x0, y2
    load_planes 2
    and.w   y1, y1, x0
    and.w   y2, y2, x0
    orr.w   y3, y3, x0
    and.w   y1, y1, x1, ror #8
    orr.w   y2, y2, x1, ror #8
    and.w   y3, y3, x1, ror #8
    load_planes 4
    and.w   x0, x0, x1, ror #8
    .irp    y, y1, y2, y3
    and.w   \y, \y, x0
    .endr
    load_planes 6
    orr.w   y1, y1, x0
    orr.w   y2, y2, x0
    and.w   y3, y3, x0
    .irp    y, y1, y2, y3
    and.w   \y, \y, x1, ror #8
    .endr
    load_planes 8
    orr.w   y1, y1, x0
    and.w   y2, y2, x0
    and.w   y3, y3, x0
    and.w   x2, y1, x1, ror #8              @ the signs
    eor.w   x0, y1, y2
    eor.w   x0, x0, y3                      @ the ones
    and.w   x1, x0, x2
    eor.w   x1, x1, y2                      @ the twos
    mov.w   x3, #0x11111111
    .irp    i, 0, 1, 2, 3
    with_ror and, y\i, x3, x0, \i
    with_ror and, tmp, x3, x1, \i
    orr.w   y\i, y\i, tmp, lsl #1
    with_ror and, tmp, x3, x2, \i
    orr.w   y\i, y\i, tmp, lsl #2
    .endr
.endm

.macro error_field x
    .irp    i, 0, 1, 2, 3
    .if     .Lfield % 4 == \i
    sbfx    tmp, y\i, #.Lfield - \i, #3
    .endif
    .endr
    sub.w   \x, tmp, \x, asr #FRACTION_BITS
.endm

@ void pack_error_minus(uint8_t out[Q_BYTES], poly *a, const uint8_t stream[ERROR_STREAM_BYTES])          8.2
function pack_error_minus
    begin_turns
    mov.w   tmp, #0x00FF00FF
    uadd8   tmp, tmp, tmp
    .balign 4
1:  errors
    add.w   extra, extra, #4 * ERROR_BITS
    pack_turn error_field, LOG_Q, 0
    end_turns LOG_Q
endfunction pack_error_minus

#endif

@ ---- Decryption ----

@ x <- x + field .Lfield of v, in fixed point modulo p. `at` is the byte where this turn's fields start.
.macro add_v x, word, at
    .set    .Lbit, .Lfield * LOG_V % 32
    .set    .Lat, \at + .Lfield * LOG_V / 32 * 4
    .if     .Lbit == 0
    ldr.w   \word, [bytes, #.Lat]
    .endif
    .if     .Lbit + LOG_V <= 32
    ubfx    tmp, \word, #.Lbit, #LOG_V
    .else
    lsr.w   tmp, \word, #.Lbit
    ldr.w   \word, [bytes, #.Lat + 4]
    bfi     tmp, \word, #32 - .Lbit, #.Lbit + LOG_V - 32
    .endif
    add.w   \x, \x, tmp, lsl #FRACTION_BITS + LOG_P - LOG_V
.endm

#if !D2_CODE

@ void unpack_message(const uint8_t v[V_BYTES], poly pair[2], uint8_t message[MESSAGE_BYTES])          5.9
@ The sum has p/4 added, so a bit is its top bit.
function unpack_message
    begin_turns
    .balign 4
1:  .set    .Lfield, 0
    .rept   8
    load_four x, (4 * .Lfield)
    .irp    x, x0, x1, x2, x3
    add_v   \x, word, 0
    lsr.w   \x, \x, #FRACTION_BITS + LOG_P - 1
    bfi     y0, \x, #.Lfield, #1
    .set    .Lfield, .Lfield + 1
    .endr
    .endr
    str     y0, [extra], #4
    end_turns LOG_V
endfunction unpack_message

#elif LOG_P == 8

@ The D2 code: the two copies are bytes, and a bit is 1 if their distances from 128 add up to less than 128, or to that
@ with both below 128. It enters y0 from the carry, last bit on top. 7.5 cycles a coefficient.
.macro decide x, copy
    add_v   \x, word, 0
    add_v   \copy, y1, (V_BYTES / 2)
    ubfx    \x, \x, #FRACTION_BITS, #8
    ubfx    \copy, \copy, #FRACTION_BITS, #8
    orr.w   tmp, \x, \copy
    orr.w   \x, \x, \copy, lsl #8
    usad8   \x, \x, y2
    add.w   \x, \x, tmp, lsr #7
    cmp.w   y3, \x
    rrx     y0, y0
    .set    .Lfield, .Lfield + 1
.endm

function unpack_message
    begin_turns (N / 2)
    movw    y2, #0x8080
    mov.w   y3, #128
    .balign 4
1:  .set    .Lfield, 0
    .rept   16
    ldr.w   x0, [poly, #4 * .Lfield]
    ldr.w   x1, [poly, #4 * .Lfield + 2 * N]
    ldr.w   x2, [poly, #4 * .Lfield + 4]
    ldr.w   x3, [poly, #4 * .Lfield + 4 + 2 * N]
    decide  x0, x1
    decide  x2, x3
    .endr
    str     y0, [extra], #4
    end_turns LOG_V
endfunction unpack_message

#endif
