/* Number-theoretic transforms on int16_t coefficients, two to a word, for an odd modulus q < 2^12.
 *
 * A product by a twiddle is Plantard's (plantard.inc): two instructions, and the result is the centred residue
 * for every 16-bit value. The forward and inverse tables are those of Tree.paired_forward and paired_inverse,
 * beside the tables of ntt32.inc.
 *
 * A transform is ntt16_begin and a row of passes, in a function that has saved r4-r11 and lr and opened the
 * spare words up to s15. r0 points to the
 * coefficients, 4-byte aligned, and is kept. A pass does up to three layers, on columns of eight words that
 * span a block of `size` bytes, with its twiddles in s0-s7. The spare words hold only public values,
 * and no branch or address depends on a coefficient. Loops are word-aligned runs of 32-bit encodings. */
#ifndef NTT16_INC
#define NTT16_INC

#include "alias.inc"
#include "plantard.inc"

plantard_q     .req r2
plantard_round .req r3

poly    .req r0
limit   .req r1
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
x4      .req r8
x5      .req r9
x6      .req r10
x7      .req r11
tmp     .req lr
    spare_name table, s14
    spare_name finish, s15  @ the end of the polynomial
    name    twiddle, r12

@ The polynomial has `bytes` bytes. A forward transform needs `bias`: a multiple of q that keeps every
@ coefficient from 0 to 32767 when added to it, for as long as it is on.
.macro ntt16_begin twiddles, bytes, q, bias=0
    .set    .Lntt16_bytes, \bytes
    .set    .Lntt16_bias, \bias
    load_address tmp, \twiddles
    add.w   twiddle, poly, #\bytes
    spare_put2 table, finish, tmp, twiddle
    plantard_setup \q
.endm

@ ---- Butterflies, on both halves of their words ----

@ x <- x * z, centred. 5 cycles.
.macro ntt16_scale x
    plantard_pair_first tmp, \x, \x, twiddle
    plantard_pair_centred \x, tmp, \x
.endm

@ (a, b) <- (a - b * z, a + b * z): each grows by at most q / 2. The table holds -z. 7 cycles.
.macro ntt16_spread a, b
    plantard_pair_first tmp, \b, \b, twiddle
    plantard_pair_centred tmp, tmp, \b
    sadd16  \b, \a, tmp
    ssub16  \a, \a, tmp
.endm

@ The same in 6 cycles, when the low half of a holds the bias on top. Both results then do.
.macro ntt16_spread_biased a, b, z=twiddle
    plantard_pair_first tmp, \b, \b, \z
    plantard_pair_butterfly \b, \a, tmp, \b, \a
.endm

.macro ntt16_shift_bias operation, words:vararg
    movw    tmp, #.Lntt16_bias
    .irp x, \words
    \operation \x, \x, tmp
    .endr
.endm

@ (a, b) <- (a + b, (a - b) * z). 7 cycles.
.macro ntt16_gather a, b
    ssub16  tmp, \a, \b
    sadd16  \a, \a, \b
    plantard_pair_first \b, tmp, tmp, twiddle
    plantard_pair_centred \b, \b, tmp
.endm

@ ---- Layers of a column ----

@ Load or store x0-x7.
.macro ntt16_column transfer, at, stride
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    \transfer\().w x\i, [poly, #\at + \i * (\stride)]
    .endr
.endm

@ Take the table's next words into s0 to `last`. Clobbers x0.
.macro ntt16_twiddles last
    spare_get tmp, table
    spare_load tmp, s0, \last, x0
    spare_put table, tmp
.endm

@ twiddle <- z, unless the pass has seen to that.
    .set    .Lntt16_taken, 0
.macro ntt16_take z
    .if !.Lntt16_taken
    spare_get twiddle, \z
    .endif
    .set    .Lntt16_taken, 0
.endm

@ Its one twiddle stays in `limit` for a whole block.
.macro ntt16_by4 butterfly
    name    twiddle, limit
    \butterfly x0, x4
    \butterfly x1, x5
    \butterfly x2, x6
    \butterfly x3, x7
    name    twiddle, r12
.endm

.macro ntt16_by2 butterfly, z0, z1
    ntt16_take \z0
    \butterfly x0, x2
    \butterfly x1, x3
    ntt16_take \z1
    \butterfly x4, x6
    \butterfly x5, x7
.endm

.macro ntt16_by1 butterfly, z0, z1, z2, z3
    ntt16_take \z0
    \butterfly x0, x1
    ntt16_take \z1
    \butterfly x2, x3
    ntt16_take \z2
    \butterfly x4, x5
    ntt16_take \z3
    \butterfly x6, x7
.endm

@ Multiply some words by the first constant of an inverse block: 1, or in the top block the final scale.
.macro ntt16_rescale words:vararg
    spare_get twiddle, s0
    .irp x, \words
    ntt16_scale \x
    .endr
.endm

@ The bias goes on in the first layer and comes off in the last.
.macro ntt16_forward_column layers, size, last
    .if \size == .Lntt16_bytes
    ntt16_shift_bias sadd16, x0, x1, x2, x3
    .endif
    ntt16_by4 ntt16_spread_biased
    .if \layers > 1
    ntt16_by2 ntt16_spread_biased, s1, s2
    .endif
    .if \layers == 3
    .if \last
    ntt16_shift_bias ssub16, x0, x2, x4, x6
    ntt16_by1 ntt16_spread, s3, s4, s5, s6
    .else
    ntt16_by1 ntt16_spread_biased, s3, s4, s5, s6
    .endif
    .endif
.endm

.macro ntt16_inverse_column layers, size, reduce
    .if \layers == 3
    ntt16_by1 ntt16_gather, s4, s5, s6, s7
    ntt16_by2 ntt16_gather, s2, s3
    .endif
    ntt16_by4 ntt16_gather
    .if \size == .Lntt16_bytes
    ntt16_rescale x0, x1, x2, x3
    .elseif \reduce
    ntt16_rescale x0
    .endif
.endm

@ ---- Passes ----

@ Apply `column` to each block, which takes its twiddles from the table into s0 to `twiddles`. `kept` is
@ that of ntt16_by4, and `first` the one that a column takes first.
.macro ntt16_pass column, layers, size, option, twiddles, kept, first, unroll
    .set    .Lntt16_blocks, .Lntt16_bytes / (\size)
    .set    .Lntt16_turns, (\size) / (32 * \unroll)
    spare_get tmp, table
    plantard_loop_begin .Lntt16_blocks
    .balign 4
.Lblock\@:
    spare_load tmp, s0, \twiddles, x0
    spare_put table, tmp
    spare_get limit, \kept
.Lcolumns\@:
    .set    .Lntt16_at, 0
    .rept \unroll
    .if \layers > 1
    ntt16_take \first                       @ here it parts the stores from the loads, which would wait for them
    .set    .Lntt16_taken, 1
    .endif
    ntt16_column ldr, .Lntt16_at, (\size) / 8
    \column \layers, \size, \option
    ntt16_column str, .Lntt16_at, (\size) / 8
    .set    .Lntt16_at, .Lntt16_at + 4
    .endr
    .set    .Lntt16_moved, 0
    .if .Lntt16_turns > 1
    .set    .Lntt16_moved, (\size) / 8
    add.w   poly, poly, #4 * \unroll
    plantard_inner_loop .Lcolumns\@, .Lntt16_turns
    .endif
    .if .Lntt16_blocks > 1
    spare_get tmp, table
    add.w   poly, poly, #(\size) - .Lntt16_moved
    plantard_loop .Lblock\@
    sub.w   poly, poly, #.Lntt16_bytes
    .elseif .Lntt16_moved
    sub.w   poly, poly, #.Lntt16_moved
    .endif
.endm

@ Forward passes go from the whole polynomial down to the `last`, which has three layers. A layer adds at most
@ q / 2 to a coefficient's size. `unroll` is the columns to a loop, of which two fit an instruction cache of 1 KiB.
@ 100 cycles a column of three layers.
.macro ntt16_forward layers, size, last=0, unroll=2
    .if \layers == 3
    ntt16_pass ntt16_forward_column, 3, \size, \last, s6, s0, s1, \unroll
    .elseif \layers == 2
    ntt16_pass ntt16_forward_column, 2, \size, 0, s2, s0, s1, \unroll
    .else
    ntt16_pass ntt16_forward_column, 1, \size, 0, s0, s0, , \unroll
    .endif
.endm

@ In place of a last pass: two layers on blocks of four words, down to single pairs. The bias stays on.
@ 37 cycles a block, whose twiddles go straight to core registers.
.macro ntt16_forward_bottom
    spare_get2 limit, x7, table, finish
    .balign 4
.Lblocks\@:
    .irp at, 0, 16, 32, 48
    .irp i, 0, 1, 2, 3
    ldr     x\i, [poly, #\at + 4 * \i]
    .endr
    ldr.w   x4, [limit, #\at / 4 * 3]
    ldr.w   x5, [limit, #\at / 4 * 3 + 4]
    ldr.w   x6, [limit, #\at / 4 * 3 + 8]
    ntt16_spread_biased x0, x2, x4
    ntt16_spread_biased x1, x3, x4
    ntt16_spread_biased x0, x1, x5
    ntt16_spread_biased x2, x3, x6
    .irp i, 0, 1, 2, 3
    str     x\i, [poly, #\at + 4 * \i]
    .endr
    .endr
    adds    limit, #48
    adds    poly, #64
    cmp.w   poly, x7
    bne.w   .Lblocks\@
    sub.w   poly, poly, #.Lntt16_bytes
.endm

@ Inverse passes go up to the whole polynomial, where all outputs are scaled, which centres them. Sums double in
@ each layer, and x0 is a sum of all eight words: `reduce` centres it at the end of the pass.
.macro ntt16_inverse layers, size, reduce=0, unroll=2
    .if \layers == 3
    ntt16_pass ntt16_inverse_column, 3, \size, \reduce, s7, s1, s4, \unroll
    .else
    ntt16_pass ntt16_inverse_column, 1, \size, \reduce, s1, s1, , \unroll
    .endif
.endm

#endif
