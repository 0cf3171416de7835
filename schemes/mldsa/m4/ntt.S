@ The transforms of kernels.h, in four passes of two layers, on the columns and registers of ntt32.inc.
@ 36 bytes of stack. Each loop fits 1 KiB. Cycle counts are modelled.
#include "macros.inc"

#include "kernels.h"
#include "m4/ntt_tables.inc"
#include "ntt/ntt32.inc"

#define UNROLL FAST_OR_SMALL(8, 2)

@ void poly_forward(poly *p)
@ Each layer adds at most 0.52 Q.
function poly_forward
    push.w  {r4-r11, lr}
    load_address ntt_table, forward_table
    ntt32_forward N, 8, Q, block=1
    pop.w   {r4-r11, pc}
endfunction poly_forward

#ifdef SMALL
@ void quarter_forward(int32_t p[N / 4], unsigned quarter)
@ The table has 1, 4, 16 and 64 blocks of 24 bytes for the four passes, and a quarter's lie together in each.
function quarter_forward
    push.w  {r4-r11, lr}
    spare_begin s2
    spare_put s2, r1
    sub.w   ntt_poly, ntt_poly, #4
    mont_constant ntt_q, Q
    ntt32_limit s0, ntt_poly, N
    .irp    blocks, 1, 4, 16
    spare_get ntt_w1, s2
    mov.w   ntt_w2, #24 * \blocks
    load_address ntt_table, (forward_table + 8 * (4 * \blocks - 1))
    mla     ntt_table, ntt_w1, ntt_w2, ntt_table
    ntt32_forward_pass (N / 4), (N / 4 / \blocks), 2, UNROLL
    .endr
    spare_end s2
    pop.w   {r4-r11, pc}
endfunction quarter_forward
#endif

@ The inverse of a twiddle is minus that of the mirrored node of its layer. So the inverse transform reads the
@ forward table from its end, exchanges the two inner twiddles of a block, and subtracts the other way round.
.macro previous_twiddles
    ldr.n   ntt_w2q, [ntt_table, #20]
    ldr.n   ntt_w2, [ntt_table, #16]
    ldr.n   ntt_w3q, [ntt_table, #12]
    ldr.n   ntt_w3, [ntt_table, #8]
    ldr.w   ntt_w1q, [ntt_table, #4]
    ldr     ntt_w1, [ntt_table], #-24
.endm

@ (a, b) <- (a + b, b - a). 2 cycles.
.macro add_and_reverse a, b
    add.w   \a, \a, \b
    rsb.w   \b, \a, \b, lsl #1
.endm

@ Undo two layers of a column by Gentleman-Sande butterflies, but for the last product, x3 by the first twiddle.
@ The second of the inner products is folded into the butterfly that follows it. x0 is the sum of all four
@ inputs, x1 that of two products, and x2 a product. 16 cycles.
.macro undo_two_layers
    add_and_reverse ntt_x0, ntt_x1
    add_and_reverse ntt_x2, ntt_x3
    mont_scale ntt_x1, ntt_w2, ntt_w2q, ntt_q, ntt_tmp
    mont_butterfly ntt_x1, ntt_x3, ntt_w3, ntt_w3q, ntt_q, ntt_tmp
    add_and_reverse ntt_x0, ntt_x2
    mont_scale ntt_x2, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
.endm

@ Ways to finish x0 and x1, once x2 is stored.
.macro leave_sums
.endm

@ From 64 Q to 1.07 Q. The other three are within 1.13 Q, so three more passes reach 73 Q.
.macro reduce_sum
    asr.w   ntt_tmp, ntt_x0, #23
    mls     ntt_x0, ntt_tmp, ntt_q, ntt_x0
.endm

@ Times R / N, whose twiddle is in s2 and s3; top_table's first twiddle has that factor already. No core
@ register can keep it, so it is fetched for each. The results are within Q / 2 + 73 Q * Q / R = 0.65 Q.
.macro scale_sums
    .irp    x, ntt_x0, ntt_x1
    spare_get2 ntt_x2, ntt_tmp, s2, s3
    mont_scale \x, ntt_x2, ntt_tmp, ntt_q, ntt_tmp
    .endr
.endm

@ Finish the column at `at`. Its last word stays in tmp, to be stored behind the next loads, which would else
@ wait for the write buffer.
.macro inverse_column at, stride, finish
    undo_two_layers
    str.w   ntt_x2, [ntt_poly, #\at + 2 * \stride]
    \finish
    str.w   ntt_x0, [ntt_poly, #\at]
    str.w   ntt_x1, [ntt_poly, #\at + \stride]
    mul     ntt_tmp, ntt_x3, ntt_w1q    @ mont_scale, negated
    smmulr  ntt_tmp, ntt_tmp, ntt_q
    smmlsr  ntt_tmp, ntt_x3, ntt_w1, ntt_tmp
.endm

@ `count` columns of blocks of `size` coefficients. With whole blocks, each takes its three twiddles.
.macro inverse_columns size, count, finish
    .set    .Lcolumn, 0
    .rept   \count
    .set    .Lat, 4 * (.Lcolumn % (\size / 4)) + 4 * \size * (.Lcolumn / (\size / 4))
    .if \size <= 4 * \count && .Lcolumn % (\size / 4) == 0
    previous_twiddles
    .endif
    ntt32_load .Lat, \size
    .if .Lcolumn > 0
    str.w   ntt_tmp, [ntt_poly, #.Lwaiting]
    .endif
    inverse_column .Lat, \size, \finish
    .set    .Lwaiting, .Lat + 3 * \size
    .set    .Lcolumn, .Lcolumn + 1
    .endr
    str.w   ntt_tmp, [ntt_poly, #.Lwaiting]
.endm

@ s0 holds the end of the polynomial.
.macro inverse_pass size, count, finish
.Lblock\@:
    .if \size > 4 * \count
    previous_twiddles
    ntt32_limit s1, ntt_poly, \size
.Lcolumns\@:
    inverse_columns \size, \count, \finish
    add.w   ntt_poly, ntt_poly, #4 * \count
    ntt32_loop .Lcolumns\@, ntt_poly, s1
    add.w   ntt_poly, ntt_poly, #3 * \size
    .else
    inverse_columns \size, \count, \finish
    add.w   ntt_poly, ntt_poly, #16 * \count
    .endif
    ntt32_loop .Lblock\@, ntt_poly, s0
    sub.w   ntt_poly, ntt_poly, #4 * N
.endm

@ void poly_inverse(poly *p)
function poly_inverse
    push.w  {r4-r11, lr}
    load_address ntt_table, (forward_table + 8 * (N - 4))
    mont_constant ntt_q, Q
    spare_begin s3
    ntt32_limit s0, ntt_poly, (4 * N)
    inverse_pass 4, UNROLL, reduce_sum
    inverse_pass 16, UNROLL, leave_sums
    inverse_pass 64, UNROLL, leave_sums
    load_address ntt_table, top_table
    spare_load ntt_table, s2, s3, ntt_x0
    inverse_pass 256, (UNROLL/2), scale_sums
    spare_end s3
    pop.w   {r4-r11, pc}
endfunction poly_inverse
