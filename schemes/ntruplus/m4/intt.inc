/* The lower passes of the inverse transform, which halves.S and intt_r1.S finish.
 *
 * Ranges, in units of Q/2 = 1728; a halfword holds 18. A pass leaves the plain sum of a column in its first part
 * and centred products in the others. So a column of centred values leaves at most 4 units. A column that meets
 * such sums in the next pass reaches 16, and reduces its own. The last 3-way layer adds three values: 12 units. */
#include "m4/passes.inc"

    .set    MOST_COLUMNS_2, TURN(8, 4, 2)
    .set    MOST_COLUMNS_3, TURN(4, 4, 1)
    .set    MOST_COLUMNS_4, TURN(4, 4, 1)
    .set    TOP_COLUMNS, TURN(2, 2, 1)

#define constant_one s2

@ ---- The passes below the top: a column is (U, V, W, X) in x0 to x3 ----

@ Store a column's sum, reduced if the pass before left sums in this column. Clobbers t0 and t1.
.macro store_sum sum
    .if .Lmarked
    spare_get t1, constant_one
    plantard_pair_first t0, t1, \sum, t1
    plantard_pair_centred \sum, t0, t1
    .endif
    str.w   \sum, [poly, #.Lat]
.endm

@ t0 <- first * w_first + second * w_second, centred. Clobbers t1. 7 cycles.
.macro combine first, w_first, second, w_second
    plantard_pair_first t0, t1, \first, \w_first
    plantard_pair_next t0, t1, \second, \w_second
    plantard_pair_centred t0, t0, t1
.endm

@ U + V and w0 (V - U). 7 cycles of arithmetic.
.macro column2
    load_column 2
    sadd16  x2, x0, x1
    store_sum x2
    ssub16  x0, x1, x0
    plantard_pair_first t0, t1, x0, w0
    plantard_pair_centred t0, t0, t1
    store_later (.Lat + .Lstep)
.endm

@ U + V + W, and two combinations of W - U and V - U. 18 cycles of arithmetic.
.macro column3
    load_column 3
    sadd16  x3, x0, x1
    sadd16  x3, x3, x2
    store_sum x3
    ssub16  x2, x2, x0
    ssub16  x1, x1, x0
    combine x2, w0, x1, w2
    str.w   t0, [poly, #(.Lat + .Lstep)]
    combine x2, w1, x1, w3
    store_later (.Lat + 2 * .Lstep)
.endm

@ x3 <- U + V + W + X, t0 <- W + X - U - V, x0 <- V - U, x2 <- X - W
.macro sums_and_differences
    sadd16  t0, x0, x1
    ssub16  x0, x1, x0
    sadd16  x1, x2, x3
    ssub16  x2, x3, x2
    sadd16  x3, t0, x1
    ssub16  t0, x1, t0
.endm

@ Two layers, in which V - U and X - W take the twiddles of both at once. 25 cycles of arithmetic.
.macro column4
    load_column 4
    sums_and_differences
    plantard_pair_first x1, t0, t0, t1
    plantard_pair_centred x1, x1, t0
    str.w   x1, [poly, #(.Lat + 2 * .Lstep)]
    combine x0, w2, x2, w0
    str.w   t0, [poly, #(.Lat + .Lstep)]
    plantard_pair_first x1, x0, x0, w3
    store_sum x3
    plantard_pair_next x1, x0, x2, w1
    plantard_pair_centred t0, x1, x0
    store_later (.Lat + 3 * .Lstep)
.endm

@ The same on one coefficient of each part; only the first pass needs it.
.macro single4
    load_parts 4, ldrsh.w
    sums_and_differences
    strh.w  x3, [poly, #.Lat]
    plantard_fraction b, t0, t0, t1
    plantard_centred t0, t0
    strh.w  t0, [poly, #(.Lat + 2 * .Lstep)]
    plantard_fraction b, t0, x0, w2
    plantard_fraction b, t0, x2, w0, t0
    plantard_centred t0, t0
    strh.w  t0, [poly, #(.Lat + .Lstep)]
    plantard_fraction b, t0, x0, w3
    plantard_fraction b, t0, x2, w1, t0
    plantard_centred t0, t0
    store_later (.Lat + 3 * .Lstep), 1
.endm

.macro inverse_pass radix
    pass    \radix, .Lpart, .Lcolumns_of_sums
    .set    .Lcolumns_of_sums, (.Lpart + 1) / 2
    .set    .Lpart, \radix * .Lpart
.endm

.macro lower_passes
    spare_begin s2
    plantard_setup Q
    plantard_constant t0, Q, SCALE(1)
    spare_put constant_one, t0

    passes_begin backwards=1
    .set    .Lpart, BLOCK
    .set    .Lcolumns_of_sums, 0
    .rept RADIX2_LAYERS / 2
    inverse_pass 4
    .endr
    .if RADIX2_LAYERS % 2
    inverse_pass 2
    .endif
    .if RADIX3_LAYERS == 2
    inverse_pass 3
    .endif
    spare_end s2
.endm
