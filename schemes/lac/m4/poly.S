@ Ring arithmetic. Contracts: kernels.h. Cycle counts are estimates.
@
@ The product transforms the byte operand into 4N bytes of stack. X^N + 1 splits into four factors
@ X^(N/4) - w, and the ternary operand is expanded and transformed modulo one of them at a time, in the N
@ bytes of the output. Sizes in millions, by the rules of ntt32.inc, with AUX_Q / 2 = 2.7:
@
@                      bytes    ternary
@   two small layers   28.9     0.3
@   six more           45.1     16.3        product 3.4, inverse 29.6
#include "macros.inc"
#include "ntt/ntt32.inc"
#include "params.h"
#include "m4/bytewise.inc"
#include "m4/ntt_tables.inc"

#define QUARTER        (N / 4)          /* coefficients; as words they fill N bytes */
#define QUARTER_LAYERS (LOG_N - 4)

@ ---- The packed ternary vector ----
@ Column i is the coefficients s0 to s3 at i, i + N/4, i + N/2 and i + 3N/4. A word holds four columns, in
@ nibbles 0, 2, 1, 3 of both halves: s0 and s1 in the low half, s2 and s3 in the high one. Each is stored
@ plus 2, so that a mask makes the two halfwords that smlad takes.

@ void ternary_pack(ternary *out, const uint8_t in[N])          1.3 cycles a coefficient
function ternary_pack
    push    {r4, r5}
    add.w   r12, r1, #QUARTER
    .balign 4
1:  ldr.w   r3, [r1, #QUARTER]
    ldr.w   r4, [r1, #2 * QUARTER]
    ldr.w   r5, [r1, #3 * QUARTER]
    ldr.w   r2, [r1], #4
    .irp four, r2, r3, r4, r5
    and.w   \four, \four, #0x03030303
    .endr
    orr.w   r2, r2, r3, lsl #2
    orr.w   r4, r4, r5, lsl #2
    orr.w   r2, r2, r2, lsr #12
    orr.w   r4, r4, r4, lsr #12
    pkhbt   r2, r2, r4, lsl #16
    eor.w   r2, r2, #0xAAAAAAAA
    str.w   r2, [r0], #4
    cmp.w   r1, r12
    bne.w   1b
    pop     {r4, r5}
    bx      lr
endfunction ternary_pack

@ ---- Steps of the product. They keep r0 and clobber r1-r12, lr and s0-s11. ----

packed      .req r2
even_powers .req r3         @ 1 and w^2, as halfwords
odd_powers  .req r4         @ w / 16 and w^3 / 16; the mask takes s1 and s3 times 16
bias        .req r5         @ -2 * (1 + w + w^2 + w^3)
even_mask   .req r6
odd_mask    .req r7
columns     .req r8

@ Store s0 + s1 * w + s2 * w^2 + s3 * w^3 for the column in one nibble. 5 cycles.
.macro expand_column nibble, at
    and.w   r9, even_mask, columns, ror #4 * \nibble
    and.w   r10, odd_mask, columns, ror #(4 * \nibble + 30) % 32
    smlad   r9, r9, even_powers, bias
    smlad   r9, r10, odd_powers, r9
    str.w   r9, [r0, #\at]
.endm

@ r0 <- the vector at r2 modulo X^(N/4) - w, and then transformed. r1: the quarter's part of the table,
@ which starts with the three constants above.
local_function transform_ternary_quarter
    ldm.w   r1!, {even_powers, odd_powers, bias}
    mov.w   even_mask, #0x00030003
    mov.w   odd_mask, #0x00300030
    add.w   r12, r0, #N
1:  .irp word, 0, 1, 2, 3
    ldr.w   columns, [packed], #4
    expand_column 0, (16 * \word)
    expand_column 2, (16 * \word + 4)
    expand_column 1, (16 * \word + 8)
    expand_column 3, (16 * \word + 12)
    .endr
    add.w   r0, r0, #64
    cmp.w   r0, r12
    bne.w   1b
    sub.w   r0, r0, #N
    b.w     transform_quarter
endfunction transform_ternary_quarter

@ The remaining layers of the quarter at r0. r1: its twiddles, and on return its table for ntt32_multiply.
local_function transform_quarter
    push    {lr}
    ntt32_forward QUARTER, QUARTER_LAYERS, AUX_Q
    pop     {pc}
endfunction transform_quarter

@ ---- The product. In the two macros r0 starts at the 4N bytes, and ends anywhere. ----

@ Load the bytes at r1 and do the first two layers. 4.5 cycles a coefficient.
.macro widen_bytes
    ntt32_small_constants AUX_ROOT
    add.w   ntt_w1q, r1, #QUARTER
    .balign 4
1:  .irp column, 0, 1, 2, 3
    ldrb.w  ntt_x0, [r1, #\column]
    ldrb.w  ntt_x1, [r1, #\column + QUARTER]
    ldrb.w  ntt_x2, [r1, #\column + 2 * QUARTER]
    ldrb.w  ntt_x3, [r1, #\column + 3 * QUARTER]
    ntt32_step_small
    ntt32_store (4 * \column), N
    .endr
    add.w   r1, r1, #4
    add.w   r0, r0, #16
    cmp.w   r1, ntt_w1q
    bne.w   1b
.endm

fraction    .req r2         @ z * 2^32 / AUX_Q, rounded, for the block's last factor z
factor      .req r3         @ z * Q_RECIPROCAL
modulus     .req r4         @ AUX_Q * Q_RECIPROCAL
offset      .req r5         @ PRODUCT_SHIFT * Q_RECIPROCAL
small_q     .req r6
bytes       .req r7

@ The true coefficient is c = x * z - quotient * AUX_Q. As |c| < AUX_Q / 10 and the error of the fraction is
@ below |x| / 2^33 < 1/200, rounding finds that quotient. With the constants above the same sum gives
@ (c + PRODUCT_SHIFT) * Q_RECIPROCAL mod 2^32 without c itself, and one more product gives c mod Q. 5 cycles.
.macro finish_coefficient x, at
    smmulr  ntt_tmp, \x, fraction
    mla     \x, \x, factor, offset
    mls     \x, ntt_tmp, modulus, \x
    umull   ntt_tmp, \x, \x, small_q
    strb.w  \x, [bytes, #\at]
.endm

@ Write coefficients mod Q, 16 at a time, from `bytes` up to lr. r1: the table. 7.3 cycles a coefficient.
.macro narrow_to_bytes
    mont_constant modulus, (AUX_Q * Q_RECIPROCAL)
    mont_constant offset, (PRODUCT_SHIFT * Q_RECIPROCAL)
    mov.w   small_q, #Q
    .balign 4
1:  .irp block, 0, 1, 2, 3
    ldr.w   fraction, [r1, #8 * \block]
    ldr.w   factor, [r1, #8 * \block + 4]
    ntt32_load (16 * \block), 4
    finish_coefficient ntt_x0, (4 * \block)
    finish_coefficient ntt_x1, (4 * \block + 1)
    finish_coefficient ntt_x2, (4 * \block + 2)
    finish_coefficient ntt_x3, (4 * \block + 3)
    .endr
    add.w   r0, r0, #64
    add.w   r1, r1, #32
    add.w   bytes, bytes, #16
    cmp.w   bytes, lr
    blo.w   1b
.endm

@ What must outlast the steps waits in the FPU registers that they leave alone. All of it is public.
saved_out     .req s12
saved_ternary .req s13
saved_table   .req s14
saved_quarter .req s15      @ the current quarter of the 4N bytes

@ void poly_mul(poly *out, const uint8_t a[N], const ternary *s, size_t count)
@ Stack: 4N + 44 bytes.
function poly_mul
    push.w  {r3-r11, lr}
    sub.w   sp, sp, #4 * N
    vmov    saved_out, saved_ternary, r0, r2
    mov     r0, sp
    widen_bytes

    mov     r0, sp
    load_address r1, product_tables
.Lquarter:
    vmov    saved_table, saved_quarter, r1, r0
    add.w   r1, r1, #12
    bl      transform_quarter
    vmov    r0, packed, saved_out, saved_ternary
    vmov    r1, saved_table
    bl      transform_ternary_quarter
    mov     r2, r0
    mov     r3, r1
    add.w   r1, r1, #QUARTER            @ a word for each block, and then the next quarter's part
    vmov    saved_table, r1
    vmov    r0, saved_quarter
    mov     r1, r0
    ntt32_multiply QUARTER, AUX_Q
    vmov    r1, saved_table
    add.w   r0, r0, #N
    add.w   r2, sp, #4 * N
    cmp     r0, r2
    bne     .Lquarter

    mov     r0, sp
    ntt32_inverse N, (LOG_N - 2), AUX_Q
    vmov    bytes, saved_out
    add.w   lr, sp, #4 * N
    ldr.w   lr, [lr]                    @ count
    add.w   lr, lr, bytes
    narrow_to_bytes

    mov     r0, sp
    mov.w   r1, #4 * N
    bl      wipe_words
    add.w   sp, sp, #4 * N
    pop.w   {r3-r11, pc}
endfunction poly_mul

@ void poly_sub(poly *x, const poly *y)                         1.9 cycles a coefficient
function poly_sub
    push.w  {r4-r10, lr}
    add.w   r10, r0, #N
    mov.w   r12, #0
    mov.w   lr, #EACH_BYTE(Q)
1:  ldm.w   r0, {r2-r5}
    ldm.w   r1!, {r6-r9}
    subtract_four r2, r6, r12, lr
    subtract_four r3, r7, r12, lr
    subtract_four r4, r8, r12, lr
    subtract_four r5, r9, r12, lr
    stm.w   r0!, {r2-r5}
    cmp.w   r0, r10
    bne.w   1b
    pop.w   {r4-r10, pc}
endfunction poly_sub
