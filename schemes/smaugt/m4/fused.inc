/* The part of ntt.S whose passes read or write packed fields. `small` takes portable/fused.c in its place. */

@ The first pass reads its four quarters straight from packed fields. A quarter is a whole number of words,
@ so the four fields of a column sit at the same bit of four words, and need loads at the same time.
fields  .req r1
word0   .req r3
word1   .req r5
word2   .req r7
word3   .req lr

.macro load_words index, width
    ldr.w   word0, [fields, #4 * (\index)]
    ldr.w   word1, [fields, #4 * (\index) + N / 32 * \width]
    ldr.w   word2, [fields, #4 * (\index) + N / 32 * \width * 2]
    ldr.w   word3, [fields, #4 * (\index) + N / 32 * \width * 3]
.endm

@ Apply a bit-field instruction from each word to its coefficient.
.macro each_quarter op, bit, bits
    \op     ntt_x0, word0, #\bit, #\bits
    \op     ntt_x1, word1, #\bit, #\bits
    \op     ntt_x2, word2, #\bit, #\bits
    \op     ntt_x3, word3, #\bit, #\bits
.endm

@ out (r0) <- the first two layers of the fields at r1. `extract` is ubfx, or sbfx for a width that divides
@ 32. A round of the loop is `columns` fields, which must fill whole words.
@ Estimated for a column: 4 to extract (8 across two words), 5 * width / 32 to load, 8 + 4 to mix and store.
.macro first_pass_from_fields width, extract, columns
    ntt32_small_constants NTT_ROOT
    ntt32_limit s0, ntt_poly, N
    .balign 4
1:  .set    .Lcolumn, 0
    .rept \columns
    .set    .Lword, .Lcolumn * \width / 32
    .set    .Lbit, .Lcolumn * \width % 32
    .if .Lbit == 0
    load_words .Lword, \width
    .endif
    .if .Lbit + \width <= 32
    each_quarter \extract, .Lbit, \width
    .else
    each_quarter ubfx, .Lbit, (32 - .Lbit)
    load_words (.Lword + 1), \width
    each_quarter bfi, (32 - .Lbit), (.Lbit + \width - 32)
    .endif
    ntt32_step_small
    ntt32_store (4 * .Lcolumn), N
    .set    .Lcolumn, .Lcolumn + 1
    .endr
    add.w   fields, fields, #\columns * \width / 8
    add.w   ntt_poly, ntt_poly, #4 * \columns
    ntt32_loop 1b, ntt_poly, s0
    sub.w   ntt_poly, ntt_poly, #N
.endm

#define COLUMNS(width) (16<<((width)&1))

function ntt_from_q_fields
    push    {r4-r11, lr}
    first_pass_from_fields LOG_Q, ubfx, COLUMNS(LOG_Q)
    b.w     last_layers
endfunction ntt_from_q_fields

function ntt_from_p_fields
    push    {r4-r11, lr}
    first_pass_from_fields LOG_P, ubfx, COLUMNS(LOG_P)
    b.w     last_layers
endfunction ntt_from_p_fields

function ntt_from_ternary
    push    {r4-r11, lr}
    first_pass_from_fields 2, sbfx, 16
    b.w     last_layers
endfunction ntt_from_ternary

out     .req r4
word    .req r5             @ output bits not yet stored
half    .req r6             @ half of the rounding step
out_end .req r7

@ Finish the next coefficient, in x, and append its rounded field. Estimated: 5 cycles, and 1 a word.
.macro append_field x
    .set    .Lbit, .Lfield * LOG_P % 32
    mul     ntt_tmp, \x, ntt_w1q
    smmlar  \x, \x, ntt_w1, half
    smmlsr  \x, ntt_tmp, ntt_q, \x
    .if .Lbit == 0
    ubfx    word, \x, #LOG_Q - LOG_P, #LOG_P
    .else
    ubfx    \x, \x, #LOG_Q - LOG_P, #LOG_P
    orr.w   word, word, \x, lsl #.Lbit
    .endif
    .if .Lbit + LOG_P >= 32
    str.w   word, [out, #.Lfield * LOG_P / 32 * 4]
    .endif
    .if .Lbit + LOG_P > 32
    lsr.w   word, \x, #32 - .Lbit
    .endif
    .set    .Lfield, .Lfield + 1
.endm

function ntt_to_p_fields
    push    {r0, r4-r11, lr}
    mov     ntt_poly, r1
    bl      inverse_layers
    pop     {out}
    mont_constant ntt_q, NTT_Q
    mov.w   half, #1 << (LOG_Q - LOG_P - 1)
    add.w   out_end, out, #P_BYTES
    .balign 4
1:  .set    .Lfield, 0
    .rept 8
    ntt32_load_twisted (.Lfield / 4)
    .irp x, ntt_x0, ntt_x1, ntt_x2, ntt_x3
    append_field \x
    .endr
    .endr
    add.w   ntt_table, ntt_table, #8 * 8
    add.w   ntt_poly, ntt_poly, #8 * 16
    add.w   out, out, #4 * LOG_P
    cmp.w   out, out_end
    blo.w   1b
    pop     {r4-r11, pc}
endfunction ntt_to_p_fields
