/* The packing of the 2022 revision. A group of 64 coefficients, or the last 32, is a matrix of four rows. The
 * 48 bits of each of its columns become a column of three rows of halfwords. A word holds two columns.
 *
 * The column macros work at byte .Lat of rows that are .Lrow bytes long. */
#include "params.h"
#include "plantard.inc"

poly_end        .req r2
x0              .req r4
x1              .req r5
x2              .req r6
x3              .req r7
t0              .req r12

@ Packing only
scale           .req r3
plantard_q      .req r8
plantard_round  .req r9
half            .req r10
constant_one    .req r11
addends         .req lr

@ Unpacking only
fields          .req r3
in0             .req r8
in1             .req r9
in2             .req r10

.macro load_pair dst, offset
    ldr.w   \dst, [poly, #\offset]
.endm

@ lo, pair <- the residues in 0..Q-1 of the two coefficients that load_pair took from this offset. Clobbers t0.
@ 4 cycles; scaling and full reduction are the same two instructions.
.macro residues lo, pair, offset
    .if .Lwith_addends
    ldr.w   t0, [addends, #\offset]
    .endif
    plantard_pair_first \lo, \pair, \pair, scale
    .if .Lwith_addends
    plantard_pair_next \lo, \pair, t0, constant_one
    .endif
    plantard_unsigned \lo, half
    plantard_unsigned \pair, half
.endm

@ Store x0 to x3 at `offset` and every `step` bytes after it. Clobbers in0 to in2 and t0.
.macro store_words offset, step
    .if .Lsubtracts
    ldr.w   in0, [poly, #\offset]
    ldr.w   in1, [poly, #(\offset + \step)]
    ldr.w   in2, [poly, #(\offset + 2 * \step)]
    ldr.w   t0, [poly, #(\offset + 3 * \step)]
    .endif
    store_word x0, in0, \offset
    store_word x1, in1, (\offset + \step)
    store_word x2, in2, (\offset + 2 * \step)
    store_word x3, t0, (\offset + 3 * \step)
.endm

.macro store_word word, old, offset
    .if .Lsubtracts
    ssub16  \word, \word, \old
    .endif
    str.w   \word, [poly, #\offset]
.endm

.macro advance poly_bytes, packed_bytes
    addw    poly, poly, #\poly_bytes
    addw    bytes, bytes, #\packed_bytes
    .if .Lwith_addends
    addw    addends, addends, #\poly_bytes
    .endif
.endm

.macro pack_body with_addends
    bytes   .req r0
    poly    .req r1
    .set    .Lwith_addends, \with_addends
    push    {r4-r11, lr}
    .if .Lwith_addends
    ldr     addends, [sp, #36]
    plantard_constant constant_one, Q, SCALE(1)
    .endif
    add.w   poly_end, poly, r2, lsl #1
    plantard_constant t0, Q
    mul     scale, scale, t0
    plantard_setup_unsigned Q, half
    .balign 4
    over_groups pack_columns
    pop     {r4-r11, pc}
    .unreq  bytes
    .unreq  poly
.endm

.macro unpack_body subtracts
    poly    .req r0
    bytes   .req r1
    .set    .Lwith_addends, 0
    .set    .Lsubtracts, \subtracts
    push    {r4-r11, lr}
    add.w   poly_end, poly, r2, lsl #1
    mvn     fields, #0xF000F000
    .balign 4
    over_groups unpack_columns
    mov.w   r0, #0
    pop     {r4-r11, pc}
    .unreq  bytes
    .unreq  poly
.endm

@ 26 cycles of arithmetic.
.macro pack_columns
    load_pair x0, .Lat
    load_pair x1, (.Lat + .Lrow)
    residues x2, x0, .Lat
    residues x3, x1, (.Lat + .Lrow)
    orr.w   x2, x2, x3, lsl #12
    orr.w   x0, x0, x1, lsl #12
    load_pair x1, (.Lat + 2 * .Lrow)
    residues x3, x1, (.Lat + 2 * .Lrow)
    orr.w   x2, x2, x3, lsl #24             @ the low 32 bits of each column
    orr.w   x0, x0, x1, lsl #24
    pkhbt   t0, x2, x0, lsl #16
    str.w   t0, [bytes, #.Lat]
    pkhtb   x2, x0, x2, asr #16
    pkhbt   x3, x3, x1, lsl #16
    uxtb16  x3, x3, ror #8
    load_pair x0, (.Lat + 3 * .Lrow)
    str.w   x2, [bytes, #(.Lat + .Lrow)]
    residues x2, x0, (.Lat + 3 * .Lrow)
    orr.w   x3, x3, x2, lsl #4
    orr.w   x3, x3, x0, lsl #20
    str.w   x3, [bytes, #(.Lat + 2 * .Lrow)]
.endm

@ 9 cycles of arithmetic.
.macro unpack_columns
    ldr.w   x0, [bytes, #.Lat]
    ldr.w   in1, [bytes, #(.Lat + .Lrow)]
    ldr.w   in2, [bytes, #(.Lat + 2 * .Lrow)]
    bic.w   t0, x0, fields
    uxtb16  x1, in1
    lsr.w   t0, t0, #12
    orr.w   x1, t0, x1, lsl #4
    uxtb16  x2, in1, ror #8
    and.w   t0, in2, #0x000F000F
    orr.w   x2, x2, t0, lsl #8
    and.w   x3, fields, in2, lsr #4
    and.w   x0, x0, fields
    store_words .Lat, .Lrow
.endm

@ Four words of each row, in a group of `size` coefficients.
.macro four_columns columns, size
    .set    .Lrow, \size / 2
    .irp at, 0, 4, 8, 12
    .set    .Lat, \at
    \columns
    .endr
.endm

@ A whole group takes two turns, which bit 4 of the distance to the end tells apart. Every stretch holds one.
.macro over_groups columns
1:
    four_columns \columns, 64
    advance 16, 16
    sub.w   t0, poly_end, poly
    tst.w   t0, #16
    bne.w   1b
    advance (128 - 32), (96 - 32)
    cmp.w   t0, #(128 - 32 + 128)
    bhs.w   1b
    .if N % 64
    cmp.w   poly, poly_end
    beq.w   2f
    four_columns \columns, 32
2:
    .endif
.endm

@ Contracts: kernels.h. Stack: 36 bytes each.
function poly_pack
    pack_body with_addends=0
endfunction poly_pack

function poly_pack_sum
    pack_body with_addends=1
endfunction poly_pack_sum

function poly_unpack
    unpack_body subtracts=0
endfunction poly_unpack

function poly_unpack_checked
    b.w     poly_unpack @ which returns 0
endfunction poly_unpack_checked

function poly_unpack_minus
    unpack_body subtracts=1
endfunction poly_unpack_minus
