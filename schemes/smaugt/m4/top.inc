/* The top pass of fft.S, which reads a factor in any of its forms.
 *
 * A column is coefficients j, j + 32, ... j + 224 in x0 to x7, each at the top of its word with zeros below. It becomes
 * four numbers, at an eighth of that scale and halved once more for each 0 among bits 1 to 4 of j. */

source  .req r1
x0      .req r2
x1      .req r3
x2      .req r4
x3      .req r5
x4      .req r6
x5      .req r7
x6      .req r8
x7      .req r9
cos_z   .req r10            @ of pi / 8
sin_z   .req r11
half_root .req r12          @ the root of 1/2
tmp     .req lr

#define ZEROS(j)             (4 - ((j) >> 1 & 1) - ((j) >> 2 & 1) - ((j) >> 3 & 1) - ((j) >> 4 & 1))
#define SHIFTED(value, bits) (((value) + (1 << (bits) >> 1)) >> (bits))

.macro top_constants
    mont_constant cos_z, SHIFTED(FFT_COSINE, 2)
    mont_constant sin_z, SHIFTED(FFT_SINE, 2)
    mont_constant half_root, SHIFTED(FFT_HALF_ROOT, 2)
.endm

@ out <- a op (b halved `halvings` times)
.macro with_halved op, out, a, b, halvings
    .if \halvings
    \op\().w \out, \a, \b, asr #\halvings
    .else
    \op\().w \out, \a, \b
    .endif
.endm

@ With z the eighth root of i, the results are (a +- z^2 c) +- (z b +- z^3 d), the second pair of them with a factor i
@ on its odd part. They are left in (x5, x3), (x0, x4), (x1, x7) and (x2, x6). half_root has the halvings. 25 cycles.
.macro top_butterflies halvings
    smmulr  tmp, x1, cos_z
    smmlsr  tmp, x5, sin_z, tmp
    smmulr  x1, x1, sin_z
    smmlar  x1, x5, cos_z, x1              @ (tmp, x1) = z b
    smmlar  x5, x3, sin_z, tmp
    smmlsr  x5, x7, cos_z, x5
    smmlar  x3, x3, cos_z, x1
    smmlar  x3, x7, sin_z, x3                @ (x5, x3) = z b + z^3 d
    rsb.w   x7, x5, tmp, lsl #1
    rsb.w   x1, x3, x1, lsl #1              @ (x7, x1) = z b - z^3 d
    smmulr  tmp, x2, half_root
    smmlsr  x2, x6, half_root, tmp
    smmlar  x6, x6, half_root, tmp          @ (x2, x6) = z^2 c
    add.w   x0, x2, x0, asr #3 + \halvings
    sub.w   x2, x0, x2, lsl #1
    add.w   x4, x6, x4, asr #3 + \halvings
    sub.w   x6, x4, x6, lsl #1
    with_halved add, x5, x0, x5, \halvings
    rsb.w   x0, x5, x0, lsl #1
    with_halved add, x3, x4, x3, \halvings
    rsb.w   x4, x3, x4, lsl #1
    with_halved sub, x1, x2, x1, \halvings
    rsb.w   x2, x1, x2, lsl #1
    with_halved add, x7, x6, x7, \halvings
    rsb.w   x6, x7, x6, lsl #1
.endm

.macro store_top at
    number  str.w, x5, x3, \at
    number  str.w, x0, x4, (\at + N / 2)
    number  str.w, x1, x7, (\at + N)
    number  str.w, x2, x6, (\at + 3 * N / 2)
.endm

@ A loop learns its halvings as it runs, and applies them last.
.macro halve_by_tmp
    .irp    x, x0, x1, x2, x3, x4, x5, x6, x7
    asr.w   \x, \x, tmp
    .endr
.endm

@ void transform_forward(poly *a, unsigned width)
function transform_forward
    push    {r4-r11, lr}
    spare_begin s0
    rsb.w   tmp, r1, #32
    spare_put s0, tmp
    load_address source, column_halvings
    top_constants
    .balign 4
1:  spare_get tmp, s0
    .irp    row, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   x\row, [poly, #\row * N / 2]
    .endr
    .irp    row, 0, 1, 2, 3, 4, 5, 6, 7
    lsl.w   x\row, x\row, tmp
    .endr
    top_butterflies 0
    ldrsh   tmp, [source], #2
    halve_by_tmp
    store_top 0
    add.w   poly, poly, #4
    cmp.w   tmp, #0
    bge.w   1b
    sub.w   poly, poly, #N / 2
    spare_end s0
    b.w     lower_passes
endfunction transform_forward

@ A shift takes the low byte. The last entry is negative.
    .section .rodata.column_halvings, "a", %progbits
    .balign 2
    .type   column_halvings, %object
column_halvings:
    .set    .Lcolumn, 0
    .rept   N / 8 - 1
    .hword  ZEROS(.Lcolumn)
    .set    .Lcolumn, .Lcolumn + 1
    .endr
    .hword  0x8000
    .size   column_halvings, . - column_halvings

@ ---- From packed fields. `small` takes portable/fused.c in their place. ----
#ifndef SMALL

#define field_mask s0

@ The fields of a column, from `load`s at a byte of each row, in which they start at a bit. Their top goes to bit `top`.
.macro load_fields load, byte, bit, width, top
    spare_get tmp, field_mask
    .irp    row, 0, 1, 2, 3, 4, 5, 6, 7
    \load   x\row, [source, #\byte + \row * 4 * \width]
    .endr
    .irp    row, 0, 1, 2, 3, 4, 5, 6, 7
    and.w   x\row, tmp, x\row, lsl #\top - \width - (\bit)
    .endr
.endm

.macro begin_fields width, top
    push    {r4-r11, lr}
    mont_constant tmp, (((1 << \width) - 1) << (\top - \width))
    spare_put field_mask, tmp
    top_constants
.endm

@ void transform_q_fields(poly *out, const uint8_t in[Q_BYTES])
@ Unrolled whole, which makes the halvings free. 51 cycles a column, and 8 more if its fields lie across words.
function transform_q_fields
    begin_fields LOG_Q, 32
    .balign 4
    .set    .Lcolumn, 0
    .set    .Lhalvings, 0
    .rept   N / 8
    .if     .Lhalvings != ZEROS(.Lcolumn)
    .set    .Lhalvings, ZEROS(.Lcolumn)
    mont_constant half_root, SHIFTED(FFT_HALF_ROOT, 2 + .Lhalvings)
    .endif
    .set    .Lbit, .Lcolumn * LOG_Q
    .if     .Lbit % 32 + LOG_Q <= 32
    load_fields ldr.w, (.Lbit / 32 * 4), (.Lbit % 32), LOG_Q, 32
    .else
    load_fields ldr.w, (.Lbit / 16 * 2), (.Lbit % 16), LOG_Q, 32
    .endif
    top_butterflies .Lhalvings
    store_top (4 * .Lcolumn)
    .set    .Lcolumn, .Lcolumn + 1
    .endr
    b.w     lower_passes
endfunction transform_q_fields

@ A turn takes four or eight columns, which fill whole bytes. s1 has the halvings to come, a nibble for each
@ turn, none of them 0; s2 has those of this turn's first pair. 62 cycles a column.
.macro from_fields width, top, columns
    begin_fields \width, \top
    .set    .Lnibbles, 0
    .irp    first, 28, 24, 20, 16, 12, 8, 4, 0
    .if     \first % \columns == 0
    .set    .Lnibbles, .Lnibbles << 4 | ZEROS(\first)
    .endif
    .endr
    mont_constant tmp, .Lnibbles
    .balign 4
1:  lsr.w   x0, tmp, #4
    spare_put s1, x0
    and.w   tmp, tmp, #15
    spare_put s2, tmp
    .set    .Lcolumn, 0
    .rept   \columns
    .set    .Lbit, .Lcolumn * \width
    .if     .Lbit % 8 + \width <= 8
    load_fields ldrb.w, (.Lbit / 8), (.Lbit % 8), \width, \top
    .else
    load_fields ldrh.w, (.Lbit / 8), (.Lbit % 8), \width, \top
    .endif
    top_butterflies 0
    spare_get tmp, s2
    .if     ZEROS(.Lcolumn) < 4
    sub.w   tmp, tmp, #4 - ZEROS(.Lcolumn)
    .endif
    halve_by_tmp
    store_top (4 * .Lcolumn)
    .set    .Lcolumn, .Lcolumn + 1
    .endr
    add.w   source, source, #\columns * \width / 8
    add.w   poly, poly, #4 * \columns
    spare_get tmp, s1
    cmp.w   tmp, #0
    bne.w   1b
    sub.w   poly, poly, #N / 2
    b.w     lower_passes
.endm

@ void transform_p_fields(poly *out, const uint8_t in[P_BYTES])
function transform_p_fields
    from_fields LOG_P, (32 - LOG_Q + LOG_P), (4 << (LOG_P & 1))
endfunction transform_p_fields

@ void transform_ternary(poly *out, const ternary *in)
function transform_ternary
    from_fields 2, 32, 4
endfunction transform_ternary

#endif

    .irp    name, source, x0, x1, x2, x3, x4, x5, x6, x7, cos_z, sin_z, half_root, tmp
    .unreq  \name
    .endr
