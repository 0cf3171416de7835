@ The unpackers of kernels.h. Each takes 36 or 40 bytes of stack. Cycle counts are estimates.
#include "macros.inc"
#include "montgomery.inc"

#include "m4/layout.inc"

out     .req r0
low     .req r1             @ the parities or low bytes, advancing
in      .req r2
sums    .req r3
total   .req r4
bad     .req r5
left    .req r6             @ fields of the first polynomial, from the top bit down
right   .req r7             @ and of the second
value   .req r8
sum     .req r9
parity  .req r10
signs   .req r11            @ the top bit of each field
ones    .req r12            @ and the bottom one
limit   .req lr

    .set    TURN, FAST_OR_SMALL(32, 8)      @ coefficients of a row

@ Set a sign bit of `bad` where a field is its sign bit alone: only then does subtracting 1 clear that bit.
.macro check_fields word
    orr.w   value, \word, signs
    sub.w   value, value, ones
    bic.w   value, \word, value
    orr.w   bad, bad, value
.endm

@ `count` fields of both polynomials, from coefficient `first` on. 7 cycles a coefficient, and 14 or more.
.macro row_word width, count, first
    ldr.w   left, [in, #\first * \width / 8]
    ldr.w   right, [in, #(N + \first) * \width / 8]
    rev.w   left, left
    rev.w   right, right
    .set    at, \first
    .rept \count
    sbfx    value, left, #32 - \width * (at - \first + 1), #\width
    sbfx    sum, right, #32 - \width * (at - \first + 1), #\width
    add.w   sum, sum, value
    .if Q & 1
    strh.w  value, [out, #2 * at]
    .else
    strb.w  value, [out, #at]
    .endif
    strb.w  sum, [sums, #at]
    add.w   total, total, sum
    bfi     parity, value, #at, #1
    .set    at, at + 1
    .endr
    check_fields left
    check_fields right
.endm

@ A word serves for 8 fields of 4 bits, or for 4 of 6. Its spare byte is still inside the key.
.macro unpack_row start, width, count, bottom_bits
    push    {r0, r4-r11, lr}
    addw    in, in, #\start
    add.w   sums, out, #ROW_SUMS
    addw    out, out, #ROW_FIRST
    add.w   limit, sums, #N
    mont_constant ones, \bottom_bits
    lsl.w   signs, ones, #\width - 1
    mov.w   total, #0
    mov.w   bad, #0
    .balign 4
1:  .set    word_start, 0
    .rept TURN / \count
    row_word \width, \count, word_start
    .set    word_start, word_start + \count
    .endr
    FAST_OR_SMALL(str, strb) parity, [low], #TURN / 8
    add.w   in, in, #TURN / 8 * \width
    add.w   out, out, #TURN << (Q & 1)
    add.w   sums, sums, #TURN
    cmp.w   sums, limit
    bne.w   1b
    pop     {r1}
    str     total, [r1]
    and     r0, bad, signs
    pop     {r4-r11, pc}
.endm

@ uint32_t unpack_fg(basis_row *row, bit_poly *f_parity, const uint8_t *sk)      contract: kernels.h
function unpack_fg
    unpack_row SK_F, FG_BITS, 8, 0x11111111
endfunction unpack_fg

@ uint32_t unpack_big_fg(basis_row *row, bit_poly *big_f_parity, const uint8_t *sk)      contract: kernels.h
function unpack_big_fg
    unpack_row SK_BIG_F, BIG_FG_BITS, 4, 0x04104100
endfunction unpack_big_fg

@ ---- w: 8 fields in 17 bytes, which r3-r7 hold from the top bit down ----

floor   .req r11            @ adding this saturates on -65536 alone, which sets the sticky Q flag

.macro put_w i
    wide_access str.w, value, out, \i
    .if Q & 1
    bfi     parity, value, #\i, #1
    .else
    strb.w  value, [low, #\i]
    .endif
    qadd    value, value, floor
.endm

@ Field i lies within `word`, and field i + 1 runs on into `next`.
.macro two_w i, word, next
    sbfx    value, \word, #15 - \i, #W_BITS
    put_w   \i
    sbfx    value, \word, #0, #15 - \i
    .if \i < 6
    lsr.w   \word, \next, #30 - \i
    orr.w   value, \word, value, lsl #2 + \i
    .else
    orr.w   value, \next, value, lsl #8
    .endif
    put_w   (\i + 1)
.endm

@ uint32_t unpack_w(wide_poly *w, low_poly *w_low, const uint8_t *sk)      contract: kernels.h
@ About 8 cycles a coefficient.
function unpack_w
    push    {r4-r11, lr}
    addw    in, in, #SK_W
    addw    limit, in, #N / 8 * W_BITS
    mont_constant floor, 0x8000ffff
    movs    r3, #0
    msr     APSR_nzcvq, r3
    .balign 4
1:  .irp i, 3, 4, 5, 6
    ldr.w   r\i, [in, #4 * (\i - 3)]
    .endr
    ldrb.w  r7, [in, #16]
    add.w   in, in, #W_BITS
    .irp i, 3, 4, 5, 6
    rev.w   r\i, r\i
    .endr
    two_w   0, r3, r4
    two_w   2, r4, r5
    two_w   4, r5, r6
    two_w   6, r6, r7
    .if Q & 1
    strb    parity, [low], #1
    .else
    add.w   low, low, #8
    .endif
    add.w   out, out, #32 / WIDE_PARTS
    cmp.w   in, limit
    bne.w   1b
    mrs     r0, APSR
    and     r0, r0, #1 << 27
    pop     {r4-r11, pc}
endfunction unpack_w
