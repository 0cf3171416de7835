/* The inverse transform.
 *
 * Ranges, in units of Q/2 = 1728; a halfword holds 18. A pass leaves the plain sum of a column in its first part
 * and centred products in the others. So a column of centred values leaves at most 4 units. A column that meets
 * such sums in the next pass reaches 16, and reduces its own. The top pass adds three values: 12 units. */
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

@ U + V and w0 (U - V). 7 cycles of arithmetic.
.macro column2
    load_column 2
    sadd16  x2, x0, x1
    store_sum x2
    ssub16  x0, x0, x1
    plantard_pair_first t0, t1, x0, w0
    plantard_pair_centred t0, t0, t1
    store_later (.Lat + .Lstep)
.endm

@ U + V + W, and two combinations of U - W and V - W. 18 cycles of arithmetic.
.macro column3
    load_column 3
    sadd16  x3, x0, x1
    sadd16  x3, x3, x2
    store_sum x3
    ssub16  x0, x0, x2
    ssub16  x1, x1, x2
    combine x0, w0, x1, w1
    str.w   t0, [poly, #(.Lat + .Lstep)]
    combine x0, w2, x1, w3
    store_later (.Lat + 2 * .Lstep)
.endm

@ x3 <- U + V + W + X, t0 <- U + V - W - X, x0 <- U - V, x2 <- W - X
.macro sums_and_differences
    sadd16  t0, x0, x1
    ssub16  x0, x0, x1
    sadd16  x1, x2, x3
    ssub16  x2, x2, x3
    sadd16  x3, t0, x1
    ssub16  t0, t0, x1
.endm

@ Two layers, in which U - V and W - X take the twiddles of both at once. 25 cycles of arithmetic.
.macro column4
    load_column 4
    sums_and_differences
    plantard_pair_first x1, t0, t0, t1
    plantard_pair_centred x1, x1, t0
    str.w   x1, [poly, #(.Lat + 2 * .Lstep)]
    combine x0, w0, x2, w1
    str.w   t0, [poly, #(.Lat + .Lstep)]
    plantard_pair_first x1, x0, x0, w2
    store_sum x3
    plantard_pair_next x1, x0, x2, w3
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
    plantard_fraction b, t0, x0, w0
    plantard_fraction b, t0, x2, w1, t0
    plantard_centred t0, t0
    strh.w  t0, [poly, #(.Lat + .Lstep)]
    plantard_fraction b, t0, x0, w2
    plantard_fraction b, t0, x2, w3, t0
    plantard_centred t0, t0
    store_later (.Lat + 3 * .Lstep), 1
.endm

.macro inverse_pass radix
    pass    \radix, .Lpart, .Lcolumns_of_sums
    .set    .Lcolumns_of_sums, (.Lpart + 1) / 2
    .set    .Lpart, \radix * .Lpart
.endm

@ ---- The top pass ----
@ A 6 by 6 matrix that includes the division by the number of blocks and the caller's scale. Sixths 0 and 3 of the
@ result depend only on the sum of each half's three sixths, the others only on their differences. The 20 entries
@ that are left sit in s0 to s19, and the first two in core registers as well.

entry0      .req table
entry1      .req x3
y0          .req w0
y1          .req w1
y2          .req w2
entry       .req w3

@ Multiply the table's entries by the scale in x0, into constants.
.macro load_matrix
    plantard_constant x1, Q
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19
    ldr.w   entry, [table, #(4 * \i)]
    plantard_multiply entry, x0, entry
    mul     entry, entry, x1
    spare_put s\i, entry
    .endr
.endm

@ u <- u - w, v <- v - w, w <- u + v + w
.macro split_half u, v, w
    sadd16  t1, \u, \v
    ssub16  \u, \u, \w
    ssub16  \v, \v, \w
    sadd16  \w, \w, t1
.endm

.macro top_term step, pair, from
    spare_get entry, \from
    plantard_pair_\step t0, t1, \pair, entry
.endm

.macro store_row_of_sums sixth
    plantard_pair_centred t0, t0, t1
    str.w   t0, [poly, #(.Lat + \sixth * SIXTH_BYTES)]
.endm

.macro top_row first, second, third, fourth
    top_term first, x0, \first
    top_term next, x1, \second
    top_term next, y0, \third
    top_term next, y1, \fourth
    plantard_pair_centred t0, t0, t1
.endm

@ 66 cycles of arithmetic and 18 to fetch the entries, for 12 coefficients.
.macro top_column
    .set    .Lsixth, 1
    .irp pair, x1, x2, y0, y1, y2
    ldr.w   \pair, [poly, #(.Lat + .Lsixth * SIXTH_BYTES)]
    .set    .Lsixth, .Lsixth + 1
    .endr
    .if .Lat == 4 * TOP_COLUMNS
    ldr.w   x0, [poly, #.Lat]!              @ poly is still at the turn before
    .set    .Lat, 0
    .else
    ldr.w   x0, [poly, #.Lat]
    .endif
    store_waiting
    split_half x0, x1, x2
    split_half y0, y1, y2
    plantard_pair_first t0, t1, x2, entry0
    plantard_pair_next t0, t1, y2, entry1
    store_row_of_sums 0
    top_term first, x2, s2
    top_term next, y2, s3
    store_row_of_sums 3
    top_row s4, s5, s6, s7
    str.w   t0, [poly, #(.Lat + 1 * SIXTH_BYTES)]
    top_row s8, s9, s10, s11
    str.w   t0, [poly, #(.Lat + 2 * SIXTH_BYTES)]
    top_row s12, s13, s14, s15
    str.w   t0, [poly, #(.Lat + 4 * SIXTH_BYTES)]
    top_row s16, s17, s18, s19
    store_later (.Lat + 5 * SIXTH_BYTES)
.endm

.macro top_pass
    spare_get2 entry0, entry1, s0, s1
    sub.w   poly, poly, #(4 * TOP_COLUMNS)
    plantard_loop_begin (SIXTH_BYTES / 4 / TOP_COLUMNS)
    .balign 4
1:
    .set    .Lat, 4 * TOP_COLUMNS
    .rept TOP_COLUMNS
    top_column
    .set    .Lat, .Lat + 4
    .endr
    store_waiting
    plantard_loop 1b
.endm

@ void poly_intt(int16_t a[N], int32_t scale)          contract: kernels.h
@ Stack: 52 bytes.
function poly_intt
    push    {r1, r4-r11, lr}
    spare_begin s2
    plantard_setup Q
    plantard_constant t0, Q, SCALE(1)
    spare_put constant_one, t0

    passes_begin ntruplus_inverse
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
    pop     {x0}
    spare_begin s19
    load_matrix
    top_pass
    spare_end s19
    pop     {r4-r11, pc}
endfunction poly_intt
