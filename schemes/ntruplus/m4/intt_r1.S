/* The inverse transform of the 2022 revision. Its top pass is here, in the registers of passes.inc.
 *
 * A 6 by 6 matrix that includes the division by the number of blocks and the caller's scale. Sixths 0 and 3 of the
 * result depend only on the sum of each half's three sixths, the others only on their differences. The 20 entries
 * that are left sit in s0 to s19, and the first two in core registers as well. */
#include "m4/intt.inc"

entry0      .req table
entry1      .req x3
y0          .req w0
y1          .req w1
y2          .req w2
entry       .req w3

@ Multiply the table's entries by the scale in x0, into constants.
.macro load_matrix
    load_address table, ntruplus_top_matrix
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
    lower_passes
    pop     {x0}
    spare_begin s19
    load_matrix
    top_pass
    spare_end s19
    pop     {r4-r11, pc}
endfunction poly_intt
