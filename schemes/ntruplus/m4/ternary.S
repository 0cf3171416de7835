/* Between ternary strings and polynomials.
 *
 * One word of each plane stands for 16 words of the polynomial. In between it is held as two registers of 2-bit
 * fields, `first` and `second`, so that one shift and one mask make a word: field k of each half belongs to the word
 * at byte k * .Lstep, for `second` from byte .Lsecond on.
 *
 * The even bits of a plane fill `first` and the odd bits `second`. That is the transposed order as it stands; for
 * the plain order two halves change places. */
#include "macros.inc"
#include "params.h"

#define PLANE_BYTES (N / 8)

poly        .req r0
string      .req r1
first       .req r2
second      .req r3
x0          .req r4
x1          .req r5
x2          .req r6
x3          .req r7
even_bits   .req r8     @ 0x55555555
fields      .req r9     @ the mask of one field in each half
constant    .req r10
state       .req r11    @ ternary_differs: the sum of the differences; poly_mod3: the multiplier
string_end  .req r12
tmp         .req lr

@ Run `body` on `words` words of the planes; it advances string. The polynomial moves `stride` bytes each time.
.macro over_words body, words, stride
    addw    string_end, string, #(4 * (\words))
1:
    \body
    addw    poly, poly, #\stride
    cmp.w   string, string_end
    bne.w   1b
.endm

@ The transposed order: `runs` runs of 32 * words coefficients. A column of a run is a word in each of its 16 rows.
.macro over_runs body, runs, words
    .set    .Lsecond, 4 * \words
    .set    .Lstep, 8 * \words
    .if \runs == 1
    over_words \body, \words, 4
    addw    poly, poly, #(60 * \words)
    .elseif \runs > 1
    addw    tmp, string, #(4 * \words * \runs)
    spare_begin s0
    spare_put s0, tmp
2:
    over_words \body, \words, 4
    addw    poly, poly, #(60 * \words)
    spare_get tmp, s0
    cmp.w   string, tmp
    bne.w   2b
    spare_end s0
    .endif
.endm

.macro over_string body
    mov.w   even_bits, #0x55555555
    .balign 4
    .if TRANSPOSED_BITS
    over_runs \body, (N / 256), 8
    over_runs \body, (N / 128 % 2), 4
    over_runs \body, (N / 64 % 2), 2
    over_runs \body, (N / 32 % 2), 1
    .else
    .set    .Lsecond, 32
    .set    .Lstep, 4
    over_words \body, (N / 32), 64
    .endif
.endm

@ lows <- the low halves of x and y, highs <- their high halves. It is its own inverse.
.macro exchange_halves lows, highs, x, y
    pkhbt   \lows, \x, \y, lsl #16
    pkhtb   \highs, \y, \x, asr #16
.endm

@ first, second <- plus + (1 - minus), for the next word of the planes.
.macro load_digits
    ldr.w   x1, [string, #PLANE_BYTES]
    ldr     x0, [string], #4
    and.w   x2, even_bits, x0
    bic.w   x3, even_bits, x1
    and.w   x0, even_bits, x0, lsr #1
    bic.w   x1, even_bits, x1, lsr #1
    .if TRANSPOSED_BITS
    add.w   first, x2, x3
    add.w   second, x0, x1
    .else
    add.w   x2, x2, x3
    add.w   x0, x0, x1
    exchange_halves first, second, x2, x0
    .endif
.endm

.macro extract dst, digits, k
    .if \k
    and.w   \dst, fields, \digits, lsr #(2 * \k)
    .else
    and.w   \dst, fields, \digits
    .endif
.endm

@ Run `step word, k, register` on the words for fields k to k + 3 of a register.
.macro load_four step, register, base, k
    .irp i, 0, 1, 2, 3
    ldr.w   x\i, [poly, #(\base + (\k + \i) * .Lstep)]
    .endr
    .irp i, 0, 1, 2, 3
    \step   x\i, (\k + \i), \register
    .endr
.endm

.macro load_sixteen step
    load_four \step, first, 0, 0
    load_four \step, first, 0, 4
    load_four \step, second, .Lsecond, 0
    load_four \step, second, .Lsecond, 4
.endm

@ ---- poly_sample: 2 cycles a word ----

.macro sample_word
    load_digits
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    extract x0, first, \k
    str.w   x0, [poly, #(\k * .Lstep)]
    extract x0, second, \k
    str.w   x0, [poly, #(.Lsecond + \k * .Lstep)]
    .endr
.endm

@ void poly_sample(int16_t a[N], const uint32_t string[TERNARY_WORDS])          contract: kernels.h
@ Stack: 28 bytes.
function poly_sample
    push    {r4-r9, lr}
    mov.w   fields, #0x00030003
    over_string sample_word
    pop     {r4-r9, pc}
endfunction poly_sample

#if REVISION_1 /* the current one has halves.S */

@ ---- ternary_differs: 3 cycles a word and its load ----

@ The sum of at most 2N bytes cannot wrap round.
.macro compare_digits word, k, digits
    extract tmp, \digits, \k
    uadd16  \word, \word, constant
    usada8  state, \word, tmp, state
.endm

.macro differs_word
    load_digits
    load_sixteen compare_digits
.endm

@ uint32_t ternary_differs(const int16_t a[N], const uint32_t string[TERNARY_WORDS])          contract: kernels.h
@ Stack: 36 bytes.
function ternary_differs
    push    {r4-r11, lr}
    mov.w   fields, #0x00030003
    mov.w   constant, #0x00010001
    mov.w   state, #0
    over_string differs_word
    mov     r0, state
    pop     {r4-r11, pc}
endfunction ternary_differs

@ ---- poly_mod3: 4 cycles a word and its load ----

@ Q/2 is a multiple of 3, and adding it brings a coefficient x into 0..Q-1. The low 16 bits of x * (2^16 + 2) / 3
@ are then (x mod 3) / 3 as a fraction, at most 2304 too high. One product serves both halves, as the low one
@ carries at most 1152 into the high one. The top two bits of each half are x mod 3.
.macro shift_in_remainders word, k, remainders
    uadd16  \word, \word, constant
    mul     \word, \word, state
    .if \k
    and.w   \word, \word, fields
    orr.w   \remainders, \word, \remainders, lsr #2
    .else
    and.w   \remainders, \word, fields
    .endif
.endm

.macro store_planes evens, odds
    and.w   x0, even_bits, \evens, lsr #1
    bic.w   x1, \odds, even_bits
    orr.w   x0, x0, x1
    str.w   x0, [string, #PLANE_BYTES]
    and.w   x0, even_bits, \evens
    and.w   x1, even_bits, \odds
    orr.w   x0, x0, x1, lsl #1
    str     x0, [string], #4
.endm

.macro mod3_word
    load_sixteen shift_in_remainders
    store_planes first, second
.endm

@ void poly_mod3(uint32_t string[TERNARY_WORDS], const int16_t a[N])          contract: kernels.h
@ Stack: 36 bytes.
function poly_mod3
    push    {r4-r11, lr}
    mov     tmp, r0
    mov     poly, r1
    mov     string, tmp
    mov.w   fields, #0xC000C000
    movw    constant, #(Q / 2)
    movt    constant, #(Q / 2)
    movw    state, #(65536 / 3 + 1)
    over_string mod3_word
    pop     {r4-r11, pc}
endfunction poly_mod3

#endif
