/* The transform of kernels.h, from the macros of asm/ntt/ntt32.inc. At most 44 bytes of stack. */
#include "macros.inc"
#include "ntt/ntt32.inc"

#include "kernels.h"

#include "m4/ntt_tables.inc"

@ The last four layers of every forward transform. Entered by a branch with r4-r11 and lr pushed; returns
@ to the caller of the function that pushed them. r0: the polynomial.
local_function last_layers
    ntt32_address ntt_table, forward_table
    ntt32_forward N, (NTT_LAYERS - 2), NTT_Q
    pop     {r4-r11, pc}
endfunction last_layers

function ntt_forward
    push    {r4-r11, lr}
    ntt32_forward_small N, NTT_ROOT
    b.w     last_layers
endfunction ntt_forward

function ntt_multiply
    push    {r4-r11, lr}
    ntt32_address r3, block_table
    ntt32_multiply N, NTT_Q
    pop     {r4-r11, pc}
endfunction ntt_multiply

function ntt_multiply_add
    push    {r4-r11, lr}
    ntt32_address r3, block_table
    ntt32_multiply N, NTT_Q, accumulate=1
    pop     {r4-r11, pc}
endfunction ntt_multiply_add

@ All of the inverse but its last factors. r0: the polynomial, kept; r1 returns their table.
@ Clobbers r2-r11. Four products are at most 5 Q, so at most 23 Q < 2^27 enters those factors, and the
@ result is exact up to Q/2 - Q/32.
local_function inverse_layers
    push    {lr}
    ntt32_address ntt_table, inverse_table
    ntt32_inverse N, NTT_LAYERS, NTT_Q
    pop     {pc}
endfunction inverse_layers

function ntt_inverse
    push    {r4-r11, lr}
    bl      inverse_layers
    ntt32_untwist N, NTT_Q
    pop     {r4-r11, pc}
endfunction ntt_inverse

#ifndef SMALL
#include "m4/fused.inc"
#endif
