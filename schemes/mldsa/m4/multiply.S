@ The products of kernels.h. 36 bytes of stack. Cycle counts are modelled.
#include "macros.inc"

#include "kernels.h"
#include "montgomery.inc"

out     .req r0
left    .req r1
right   .req r2
finish  .req r3
lo      .req r11            @ the low word of a sum; 0 after a reduction
qinv    .req r12
q       .req lr

.macro start_products
    push.w  {r4-r11, lr}
    mont_constant q, Q
    mont_negated_inverse qinv, Q
.endm

@ Two products. The second is left in `held`, and `waiting` is that of the call before, which is stored behind
@ the loads so that they need not wait for the write buffer. 13 cycles, or 15 to add.
.macro two_products at, add, held, waiting
    ldr.w   r4, [left, #\at]
    ldr.w   r5, [left, #\at + 4]
    ldr.w   r6, [right, #\at]
    ldr.w   r7, [right, #\at + 4]
    .if \add
    ldr.w   r8, [out, #\at]
    ldr.w   \held, [out, #\at + 4]
    .endif
    .if \at > 0
    str.w   \waiting, [out, #\at - 4]
    .endif
    one_product \add, r8, r4, r6
    str.w   r8, [out, #\at]
    one_product \add, \held, r5, r7
.endm

.macro one_product add, hi, a, b
    .if \add
    smlal   lo, \hi, \a, \b
    .else
    smull   lo, \hi, \a, \b
    .endif
    mont_reduce lo, \hi, q, qinv, \a
.endm

@ void part_multiply[_add](int32_t *out, const int32_t *a, const int32_t *b, size_t count)
.macro products function, add
function \function
    start_products
    mov.w   lo, #0
    add.w   finish, out, r3, lsl #2
1:  .irp    at, 0, 16
    two_products \at, \add, r9, r10
    two_products (\at+8), \add, r10, r9
    .endr
    str.w   r10, [out, #4 * PRODUCT_STEP - 4]
    adds    left, #4 * PRODUCT_STEP
    adds    right, #4 * PRODUCT_STEP
    adds    out, #4 * PRODUCT_STEP
    cmp     out, finish
    bne.w   1b
    pop.w   {r4-r11, pc}
endfunction \function
.endm

    products part_multiply, 0
    products part_multiply_add, 1

@ ---- The stored matrix. A turn of the loop does one coefficient of every row, with one reduction for each. ----

words   .req r1
host0   .req r2             @ three words of the matrix
host1   .req r3
host2   .req r4
hi      .req r5
tmp     .req r6
input0  .req r7             @ the vector; from the fifth on, in s4 to s6
input1  .req r8
input2  .req r9
input3  .req r10

@ An offset reaches four polynomials, so `out` moves between the first four rows and the others.
#define FAR (4 * 4 * N)

@ The next entry, which is in `factor`, times its input. The last of a row also reduces and stores.
.macro next_entry factor
    .set    .Lcolumn, .Lentry % COLUMNS
    .set    .Lrow, .Lentry / COLUMNS
    .irp    j, 0, 1, 2, 3, 4, 5, 6
    .if .Lcolumn == \j
    .if \j == 0
    smull   lo, hi, \factor, input0
    .elseif \j < 4
    smlal   lo, hi, \factor, input\j
    .else
    vmov    tmp, s\j
    smlal   lo, hi, \factor, tmp
    .endif
    .endif
    .endr
    .if .Lcolumn == COLUMNS - 1
    .if .Lrow == 4
    add.w   out, out, #FAR
    .endif
    mont_reduce lo, hi, q, qinv, tmp
    str.w   hi, [out, #4 * N * (.Lrow % 4)]
    .endif
    .set    .Lentry, .Lentry + 1
.endm

@ void matrix_apply(poly v[ROWS], const matrix *a)
@ A row's sum is within COLUMNS * WIDE_BOUND * FORWARD_BOUND, which reduces to 11.5 Q at most.
function matrix_apply
    start_products
    add.w   tmp, out, #4 * N
    vmov    s0, tmp
1:  .if COLUMNS > 4
    add.w   tmp, out, #FAR
    .endif
    .irp    j, 0, 1, 2, 3
    ldr.w   input\j, [out, #4 * N * \j]
    .endr
    .irp    j, 0, 1, 2
    .if COLUMNS > 4 + \j
    ldr.w   host\j, [tmp, #4 * N * \j]
    .endif
    .endr
    .if COLUMNS > 4
    vmov    s4, host0
    .endif
    .if COLUMNS > 5
    vmov    s5, s6, host1, host2
    .endif
    .set    .Lentry, 0
    .rept   ENTRIES / 4
    ldm.w   words!, {host0, host1, host2}
    next_entry host0
    next_entry host1
    next_entry host2
    uxtb.w  host0, host0
    bfi     host0, host1, #8, #8
    bfi     host0, host2, #16, #8
    next_entry host0
    .endr
    .rept   ENTRIES % 4
    ldr     host0, [words], #4
    next_entry host0
    .endr
    .if ROWS > 4
    subw    out, out, #FAR - 4
    .else
    add.w   out, out, #4
    .endif
    vmov    tmp, s0
    cmp.w   out, tmp
    bne.w   1b
    pop.w   {r4-r11, pc}
endfunction matrix_apply
