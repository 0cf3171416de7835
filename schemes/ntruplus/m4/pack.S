/* The packing of the current revision: 12-bit fields in order, so eight coefficients in three words. */
#include "m4/pack.inc"

@ pair <- its two residues as 24 bits. Clobbers x2.
.macro join pair, offset
    residues x2, \pair, \offset
    orr.w   \pair, x2, \pair, lsl #12
.endm

@ 25 cycles of arithmetic.
.macro pack_eight i
    load_pair x0, (16 * \i)
    load_pair x1, (16 * \i + 4)
    load_pair x3, (16 * \i + 8)
    join    x0, (16 * \i)
    join    x1, (16 * \i + 4)
    orr.w   x0, x0, x1, lsl #24
    load_pair x2, (16 * \i + 12)
    str.w   x0, [bytes, #(12 * \i)]
    residues x0, x2, (16 * \i + 12)
    orr.w   x0, x0, x2, lsl #12
    join    x3, (16 * \i + 8)
    lsr.w   x2, x3, #16
    orr.w   x2, x2, x0, lsl #8
    str.w   x2, [bytes, #(12 * \i + 8)]
    lsr.w   x1, x1, #8
    orr.w   x1, x1, x3, lsl #16
    str.w   x1, [bytes, #(12 * \i + 4)]
.endm

@ 13 cycles of arithmetic, with the masks in store_words.
.macro unpack_eight i
    ldr.w   in0, [bytes, #(12 * \i)]
    ldr.w   in1, [bytes, #(12 * \i + 4)]
    ldr.w   in2, [bytes, #(12 * \i + 8)]
    pkhbt   x0, in0, in0, lsl #4
    lsr.w   x1, in0, #24
    orr.w   x1, x1, in1, lsl #8
    pkhbt   x1, x1, in1, lsl #12
    lsr.w   x2, in1, #16
    orr.w   x2, x2, in2, lsl #16
    pkhbt   x2, x2, x2, lsl #4
    lsr.w   x3, in2, #4
    pkhtb   x3, x3, in2, asr #8
    store_words (16 * \i), 4, mask=1
.endm

    .set    EIGHTS, FAST_OR_SMALL(4, 1)     @ in a turn

.macro over_coefficients eight
1:
    .irp i, 0, 1, 2, 3
    .if \i < EIGHTS
    \eight  \i
    .endif
    .endr
    advance (16 * EIGHTS), (12 * EIGHTS)
    cmp.w   poly, poly_end
    bne.w   1b
.endm

.macro pack_all
    over_coefficients pack_eight
.endm

.macro unpack_all
    over_coefficients unpack_eight
.endm

packing_kernels refuses_large_fields=1
