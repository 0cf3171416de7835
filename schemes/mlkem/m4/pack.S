@ The encodings of kernels.h. A loop's turn takes coefficients whose fields fill whole words; the assembler
@ follows the bit position in .Lbit. At most 36 bytes of stack. Cycle counts are modelled.
#include "macros.inc"

#include "kernels.h"
#include "montgomery.inc"
#include "plantard.inc"

out     .req r0             @ both advance
in      .req r1
word    .req r2             @ the word of fields that is being read or written
factor  .req r3
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
x4      .req r8
x5      .req r9
x6      .req r10
x7      .req r11
finish  .req lr

@ Open a loop of .Lfields coefficients a turn: 32, or in `small` the fewest eights that fill words.
.macro each_turn width
    .set    .Lfields, FAST_OR_SMALL(32, 32 >> (1 - \width % 2) >> ((\width % 4 == 0) & 1))
    .set    .Lbit, 0
    .set    .Lpair, 0
1:
.endm

@ Append the low `width` bits of value. Whatever it has above them, later fields overwrite.
.macro put_field value, width
    .set    .Lat, .Lbit % 32
    .if .Lat == 0
    .ifnc   \value, word
    mov.w   word, \value
    .endif
    .elseif .Lat + \width <= 32
    bfi     word, \value, #.Lat, #\width
    .else
    bfi     word, \value, #.Lat, #32 - .Lat
    .endif
    .if .Lat + \width >= 32
    str.w   word, [out, #.Lbit / 32 * 4]
    .endif
    .if .Lat + \width > 32
    lsr.w   word, \value, #32 - .Lat
    .endif
    .set    .Lbit, .Lbit + \width
.endm

@ Apply `convert result, arguments` and append its result, which starts a word where it can.
.macro put width, convert, scratch, arguments:vararg
    .if .Lbit % 32 == 0
    \convert word, \arguments
    put_field word, \width
    .else
    \convert \scratch, \arguments
    put_field \scratch, \width
    .endif
.endm

@ value <- the next field at `from`.
.macro get_field value, from, width
    .set    .Lat, .Lbit % 32
    .if .Lat == 0
    ldr.w   word, [\from, #.Lbit / 8]
    .endif
    .if .Lat + \width <= 32
    ubfx    \value, word, #.Lat, #\width
    .else
    lsr.w   \value, word, #.Lat
    ldr.w   word, [\from, #.Lbit / 32 * 4 + 4]
    bfi     \value, word, #32 - .Lat, #.Lat + \width - 32
    .endif
    .set    .Lbit, .Lbit + \width
.endm

@ Close a loop that ends when `in` reaches `finish`.
.macro advance out_bytes, in_bytes
    adds    out, #\out_bytes
    adds    in, #\in_bytes
    cmp.w   in, finish
    bne.w   1b
.endm

@ ---- Compression ----

@ The nearest integer to x 2^width / Q, with no division: the factor's error moves it by less than 2^-19, and a
@ tie is 1 / 2Q away. For 11 bits the factor has 32, and reads as 2^32 too low; adding x makes that good.
.macro nearest result, x, width
    .if (1 << \width) > Q / 2
    smmlar  \result, \x, factor, \x
    .else
    smmulr  \result, \x, factor
    .endif
.endm

@ void poly_compress_u(uint8_t out[U_BYTES], const poly *p), and poly_compress_v      at most 4 cycles a field
.macro compress name, width
function \name
    push    {r4-r11, lr}
    mont_constant factor, ((1 << (32 + \width)) + Q / 2) / Q
    add.w   finish, in, #2 * N
    each_turn \width
    .rept   .Lfields / 8
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
    ldrsh   x\i, [in, #2 * (.Lbit / \width + \i)]
    .endr
    .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
    put     \width, nearest, x\i, x\i, \width
    .endr
    .endr
    advance (.Lbit / 8), (2 * .Lfields)
    pop     {r4-r11, pc}
endfunction \name
.endm

    compress poly_compress_u, U_BITS
    compress poly_compress_v, V_BITS

@ void poly_decompress_u(poly *p, const uint8_t in[U_BYTES])      4 cycles a field
@ The factor is scaled so that a result is the top half of its product.
function poly_decompress_u
    push.w  {r4-r6, lr}
    mont_constant factor, Q << (16 - U_BITS)
    mov.w   x2, #0x8000
    add.w   finish, in, #U_BYTES
    each_turn U_BITS
    .rept   .Lfields / 2
    get_field x0, in, U_BITS
    get_field x1, in, U_BITS
    mla     x0, x0, factor, x2
    mla     x1, x1, factor, x2
    pkhtb   x0, x1, x0, asr #16
    str.w   x0, [out, #4 * .Lpair]
    .set    .Lpair, .Lpair + 1
    .endr
    advance (2 * .Lfields), (.Lbit / 8)
    pop     {r4-r6, pc}
endfunction poly_decompress_u

@ ---- Twelve bits ----

plantard_q     .req r8
plantard_round .req r9
half           .req r10
fraction       .req r12

.macro residue result, side, pair
    plantard_fraction \side, fraction, \pair, factor
    plantard_add \result, fraction, half
.endm

@ void poly_pack(uint8_t out[PACKED_BYTES], const poly *p)      4.5 cycles a field
function poly_pack
    push    {r4-r10, lr}
    plantard_setup_unsigned Q, half
    plantard_constant factor, Q, -((1 << 32) % Q)       @ for the factor 1
    add.w   finish, in, #2 * N
    each_turn PACKED_BITS
    .rept   .Lfields / 8
    .irp    i, 0, 1, 2, 3
    ldr     x\i, [in, #2 * .Lbit / PACKED_BITS + 4 * \i]
    .endr
    .irp    i, 0, 1, 2, 3
    put     PACKED_BITS, residue, fraction, b, x\i
    put     PACKED_BITS, residue, fraction, t, x\i
    .endr
    .endr
    advance (.Lbit / 8), (2 * .Lfields)
    pop     {r4-r10, pc}
endfunction poly_pack

@ uint32_t packed_out_of_range(const uint8_t in[RANK * PACKED_BYTES])      14 cycles for eight fields
@ Add 2^12 - Q to eight fields at once, as a number of three words. The lowest field that is too large has no
@ carry coming in, and loses its top bit; if there is none, no field does.
#define EXCESS          ((1 << PACKED_BITS) - Q)
#define TOP             (1 << (PACKED_BITS - 1))
#define FIELDS_WORD0(x) ((x) | (x) << 12 | (x) << 24)
#define FIELDS_WORD1(x) ((x) >> 8 | (x) << 4 | (x) << 16 | (x) << 28)
#define FIELDS_WORD2(x) ((x) >> 4 | (x) << 8 | (x) << 20)
lost0   .req r1
lost1   .req r2
lost2   .req r3

function packed_out_of_range
    push    {r4-r10, lr}
    mont_constant x4, FIELDS_WORD0(EXCESS)
    mont_constant x5, FIELDS_WORD1(EXCESS)
    mont_constant x6, FIELDS_WORD2(EXCESS)
    add.w   finish, r0, #RANK * PACKED_BYTES
    movs    lost0, #0
    movs    lost1, #0
    mov.w   lost2, #0
    each_turn PACKED_BITS
    .rept   .Lfields / 8
    ldr     x0, [r0, #.Lbit / 8]
    ldr     x1, [r0, #.Lbit / 8 + 4]
    ldr.w   x2, [r0, #.Lbit / 8 + 8]
    adds.w  x3, x0, x4
    bic.w   x0, x0, x3
    adcs.w  x3, x1, x5
    bic.w   x1, x1, x3
    adc.w   x3, x2, x6
    bics    x2, x3
    orrs    lost0, x0
    orrs    lost1, x1
    orrs    lost2, x2
    .set    .Lbit, .Lbit + 96
    .endr
    adds    r0, #.Lbit / 8
    cmp     r0, finish
    bne.w   1b
    mont_constant x0, FIELDS_WORD0(TOP)
    mont_constant x1, FIELDS_WORD1(TOP)
    mont_constant x2, FIELDS_WORD2(TOP)
    ands    x0, lost0
    ands    x1, lost1
    ands    x2, lost2
    orrs    x0, x1
    orr     r0, x0, x2
    pop     {r4-r10, pc}
endfunction packed_out_of_range

@ ---- The message ----

ones    .req r12            @ 1 in each half

@ void poly_add_message(poly *p, const uint8_t message[SEED_BYTES])      6 cycles a pair
function poly_add_message
    push    {r4-r8, lr}
    movw    factor, #(Q + 1) / 2
    mov.w   ones, #0x00010001
    add.w   finish, in, #SEED_BYTES
1:  ldrh.w  word, [in]
    .irp    at, 0, 16
    .irp    i, 0, 1, 2, 3
    ldr     x\i, [out, #\at + 4 * \i]
    .endr
    .if \at == 0
    pkhbt   word, word, word, lsl #15   @ each odd bit lies 16 above its even one
    .endif
    .irp    i, 0, 1, 2, 3
    and.w   x4, ones, word, lsr #\at / 2 + 2 * \i
    mul     x4, x4, factor
    sadd16  x\i, x\i, x4
    .endr
    .irp    i, 0, 1, 2, 3
    str     x\i, [out, #\at + 4 * \i]
    .endr
    .endr
    advance 32, 2
    pop     {r4-r8, pc}
endfunction poly_add_message

fields  .req r12
bits    .req r6
value   .req r7
modulus .req r8
tie     .req r9
quarter .req r10

@ void poly_read_message(uint8_t message[SEED_BYTES], const poly *p, const uint8_t v[V_BYTES])
@ A difference times 2^32 / Q wraps to a fraction of Q. With a quarter added, its top bit is the message's.
@ 8 cycles a bit.
function poly_read_message
    push    {r4-r10, lr}
    mov.w   fields, r2
    mont_constant factor, ((1 << 32) + Q / 2) / Q
    movw    modulus, #Q
    mov.w   tie, #1 << (V_BITS - 1)
    mov.w   quarter, #1 << 30
    add.w   finish, in, #2 * N
    each_turn V_BITS
    .rept   .Lfields / 2
    ldrsh   x0, [in, #4 * .Lpair]
    ldrsh   x1, [in, #4 * .Lpair + 2]
    .irp    x, x0, x1
    get_field value, fields, V_BITS
    mla     value, value, modulus, tie
    rsb     value, \x, value, lsr #V_BITS
    mla     value, value, factor, quarter
    lsls    value, #1
    adcs    bits, bits
    .endr
    .set    .Lpair, .Lpair + 1
    .endr
    rbit    bits, bits
    .if .Lfields == 32
    str.w   bits, [out]
    .else
    lsr.w   bits, bits, #24
    strb.w  bits, [out]
    .endif
    add.w   fields, fields, #.Lbit / 8
    advance (.Lfields / 8), (2 * .Lfields)
    pop     {r4-r10, pc}
endfunction poly_read_message
