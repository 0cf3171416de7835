/* poly_pack of the current revision, whose other uses of packed polynomials are in products.S and quotient.S. */
#include "m4/fields.inc"
#include "params.h"
#include "plantard.inc"

#define EIGHTS FAST_OR_SMALL(4, 1) /* in a turn */

bytes           .req r0
poly            .req r1
poly_end        .req r2
scale           .req r3
x0              .req r4
x1              .req r5
x2              .req r6
x3              .req r7
plantard_q      .req r8
plantard_round  .req r9
half            .req r10
bits            .req r11
low             .req r12
high            .req lr

@ Scaling and full reduction are the same two instructions.
.macro residue dst, fraction
    plantard_add \dst, \fraction, half
.endm

@ From `ahead` coefficients after .Lfield.
.macro load_eight ahead=0
    .irp    i, 0, 1, 2, 3
    ldr.w   x\i, [poly, #2 * (.Lfield + \ahead) + 4 * \i]
    .endr
.endm

@ void poly_pack(uint8_t *out, const int16_t *a, size_t count, int32_t scale)          contract: kernels.h
@ Stack: 36 bytes. 33 cycles for eight coefficients.
function poly_pack
    push    {r4-r11, lr}
    add.w   poly_end, poly, r2, lsl #1
    plantard_constant low, Q
    mul     scale, scale, low
    plantard_setup_unsigned Q, half
    .balign 4
1:  .set    .Lfield, 0
    load_eight
    .rept   EIGHTS
    .irp    pair, x0, x1, x2
    plantard_pair_first low, \pair, \pair, scale
    put_field residue, low, bits, bytes
    put_field residue, \pair, bits, bytes
    .endr
    plantard_pair_first low, high, x3, scale
    .if .Lfield + 2 < 8 * EIGHTS            @ here, as a load would wait behind a store
    load_eight 2
    .endif
    put_field residue, low, bits, bytes
    put_field residue, high, bits, bytes
    .endr
    add.w   poly, poly, #16 * EIGHTS
    add.w   bytes, bytes, #12 * EIGHTS
    cmp.w   poly, poly_end
    bne.w   1b
    pop     {r4-r11, pc}
endfunction poly_pack
