@ The kernels of kernels.h, from the 32-bit Montgomery NTT. Its macros need only an odd modulus with the right
@ roots of unity, so they serve Q * Q2 as well as a prime.
@ Sizes, in multiples of WIDE_Q < 2^31 / 43: a transform is below 4, a sum of two products below 2.5, and the
@ inverse below 14 before its last step. Each function takes 36 bytes of stack, and in `small` up to 32 more.
#include "macros.inc"
#include "ntt/ntt32.inc"
#include "params.h"

#include "m4/wide_tables.inc"

    .set    length, WIDE_N
    .set    layers, WIDE_LAYERS
    .set    modulus, WIDE_Q

#ifdef SMALL
#include "m4/wide_rolled.inc"
#else
function wide_forward
    push    {r4-r11, lr}
    load_address r1, wide_forward_table
    ntt32_forward length, layers, modulus
    pop     {r4-r11, pc}
endfunction wide_forward

function wide_inverse
    push    {r4-r11, lr}
    load_address r1, wide_inverse_table
    ntt32_inverse length, layers, modulus
    ntt32_untwist length, modulus
    pop     {r4-r11, pc}
endfunction wide_inverse
#endif

function wide_product
    push    {r4-r11, lr}
    load_address r3, wide_block_table
    ntt32_multiply length, modulus
    pop     {r4-r11, pc}
endfunction wide_product

#if WIDE_PARTS > 1
function wide_product_add
    push    {r4-r11, lr}
    load_address r3, wide_block_table
    ntt32_multiply length, modulus, 1
    pop     {r4-r11, pc}
endfunction wide_product_add

@ Each block moves up by one place, and its top coefficient comes round times zeta. 14 cycles a block.
@   r0 out, r1 in, r2 table, r3 end of out    r4-r7 a block    r8 zeta    r9 scrap    r10, r11 constants
#define TURN FAST_OR_SMALL(4, 1) /* blocks */
function wide_times_y
    push    {r4-r11, lr}
    load_address r2, wide_block_table
    add.w   r3, r0, #4 * length
    mont_constant r10, modulus
    mont_negated_inverse r11, modulus
    .balign 4
1:  .irp block, 0, 1, 2, 3
    .if \block < TURN
    ldr.w   r8, [r2, #4 * \block]
    .irp i, 4, 5, 6, 7
    ldr.w   r\i, [r1, #16 * \block + 4 * (\i - 4)]
    .endr
    smull   r9, r7, r7, r8
    mont_reduce r9, r7, r10, r11, r8
    .irp i, 4, 5, 6, 7
    str.w   r\i, [r0, #16 * \block + 4 * ((\i + 1) % 4)]
    .endr
    .endif
    .endr
    add.w   r0, r0, #16 * TURN
    add.w   r1, r1, #16 * TURN
    add.w   r2, r2, #4 * TURN
    cmp.w   r0, r3
    bne.w   1b
    pop     {r4-r11, pc}
endfunction wide_times_y
#endif
