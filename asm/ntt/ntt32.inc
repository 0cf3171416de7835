@ Number-theoretic transforms on int32_t coefficients, for exact products in Z[X]/(X^n + 1) through an
@ auxiliary prime Q. tools/ntt32.py makes the tables and describes the tree of factors.
@
@ A product is: ntt32_forward on both factors, ntt32_multiply, ntt32_inverse, ntt32_untwist.
@ The transform stops at blocks of four coefficients, so a whole ring has log2(n) - 2 layers. A half or a
@ quarter of a ring is a ring of its own: pass its size as n and the tables of its node.
@
@ Each macro is a piece of a function body, with this convention:
@   r0    the n coefficients, 4-byte aligned; kept, so that the macros can follow each other
@   r1    the table, 4-byte aligned; left pointing behind it (ntt32_multiply differs)
@   r2-r12, lr, the spare words s0-s7, which hold only public values, and the flags are clobbered.
@ No branch or address depends on a coefficient. 32 <= n <= 1024.
@
@ A pass does two layers: its four coefficients and three twiddles then fit the core registers, which beats
@ three layers with twiddles fetched from the FPU. Loops are word-aligned runs of 32-bit encodings.
@ With unroll at 8, as by default, every loop fits an instruction cache of 1 KiB.
@ Cycle counts are estimates at zero wait states.
#ifndef NTT32_INC
#define NTT32_INC

#include "montgomery.inc"

ntt_poly    .req r0
ntt_table   .req r1
ntt_w1      .req r2         @ three twiddles, in the order of the table
ntt_w1q     .req r3
ntt_w2      .req r4
ntt_w2q     .req r5
ntt_w3      .req r6
ntt_w3q     .req r7
ntt_x0      .req r8         @ a column: four coefficients, one stride apart
ntt_x1      .req r9
ntt_x2      .req r10
ntt_x3      .req r11
ntt_tmp     .req r12
ntt_q       .req lr

@ ---- Building blocks. Offsets and strides are in bytes. ----

.macro ntt32_load offset, stride
    ldr.w   ntt_x0, [ntt_poly, #\offset]
    ldr.w   ntt_x1, [ntt_poly, #\offset + (\stride)]
    ldr.w   ntt_x2, [ntt_poly, #\offset + 2 * (\stride)]
    ldr.w   ntt_x3, [ntt_poly, #\offset + 3 * (\stride)]
.endm

.macro ntt32_store offset, stride
    str.w   ntt_x0, [ntt_poly, #\offset]
    str.w   ntt_x1, [ntt_poly, #\offset + (\stride)]
    str.w   ntt_x2, [ntt_poly, #\offset + 2 * (\stride)]
    str.w   ntt_x3, [ntt_poly, #\offset + 3 * (\stride)]
.endm

@ Apply the macro `step` to `count` neighbouring columns. Each costs 9 cycles beside its step.
@ A step leaves its last butterfly open: x3 holds the difference, and x1 or x2 (`open`) is still to become
@ the sum. That instruction parts the stores from the next loads, which would else wait for the write buffer.
@ Then r0 goes up by `advance`, which is free if the last column has a store at that offset.
.macro ntt32_columns step, open, count, stride, first=0, advance=0
    .set    .Lntt_at, \first
    .set    .Lntt_moved, 0
    ntt32_load .Lntt_at, \stride
    .rept \count
    \step
    .set    .Lntt_more, .Lntt_at < \first + 4 * (\count - 1)
    .set    .Lntt_mover, -1
    .irp x, 0, 1, 2, 3
    .if \x == \open
    .elseif !.Lntt_more && (\advance) > 0 && (\advance) < 256 && (\advance) == .Lntt_at + \x * (\stride)
    .set    .Lntt_mover, \x
    .else
    str.w   ntt_x\x, [ntt_poly, #.Lntt_at + \x * (\stride)]
    .endif
    .endr
    .irp x, 0, 1, 2, 3
    .if \x == .Lntt_mover
    str.w   ntt_x\x, [ntt_poly, #\advance]!
    .set    .Lntt_moved, \advance
    .endif
    .endr
    rsb.w   ntt_tmp, ntt_x3, ntt_x\open, lsl #1
    .if .Lntt_more
    ntt32_load (.Lntt_at + 4), \stride
    .endif
    str     ntt_tmp, [ntt_poly, #.Lntt_at + \open * (\stride) - .Lntt_moved]
    .set    .Lntt_at, .Lntt_at + 4
    .endr
    .if (\advance) != .Lntt_moved
    add.w   ntt_poly, ntt_poly, #\advance
    .endif
.endm

@ Take three twiddles, or one, from the table. Single loads join the run of a column that follows.
.macro ntt32_next_twiddles count
    .if \count == 3
    ldr.n   ntt_w3q, [ntt_table, #20]
    ldr.n   ntt_w3, [ntt_table, #16]
    ldr.n   ntt_w2q, [ntt_table, #12]
    ldr.n   ntt_w2, [ntt_table, #8]
    .endif
    ldr.w   ntt_w1q, [ntt_table, #4]
    ldr.w   ntt_w1, [ntt_table], #8 * \count
.endm

@ limit <- base + bytes. No core register is left for a loop's limit, so it is a spare word.
.macro ntt32_limit limit, base, bytes
    add.w   ntt_tmp, \base, #\bytes
    spare_put \limit, ntt_tmp
.endm

.macro ntt32_loop label, pointer, limit
    spare_get ntt_tmp, \limit
    cmp.w   \pointer, ntt_tmp
    blo.w   \label
.endm

@ (a, b) <- (a + b, a - b). 2 cycles.
.macro ntt32_add_sub a, b
    add.w   \a, \a, \b
    sub.w   \b, \a, \b, lsl #1
.endm

@ Two layers: a with c and b with d by the first twiddle, then each half by its own.
@ 15 cycles, with c left open.
.macro ntt32_two_layers a, b, c, d
    mont_butterfly \a, \c, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
    mont_butterfly \b, \d, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
    mont_butterfly \a, \b, ntt_w2, ntt_w2q, ntt_q, ntt_tmp
    mont_difference \c, \d, ntt_w3, ntt_w3q, ntt_q, ntt_tmp
.endm

.macro ntt32_check_size n, layers, unroll=1, block=4
    .if (\n) % (4 * (\unroll))
    .error "ntt32: unroll must divide n / 4"
    .endif
    .if (\n) < 32 || (\n) > 1024 || ((\n) & ((\n) - 1)) || (\block << (\layers)) > (\n)
    .error "ntt32: n must be a power of two from 32 to 1024, with at most log2(n / block) layers"
    .endif
.endm

@ ---- Forward transform ----

.macro ntt32_step_forward2
    ntt32_two_layers ntt_x0, ntt_x1, ntt_x2, ntt_x3
.endm

.macro ntt32_step_forward1
    mont_butterfly ntt_x0, ntt_x2, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
    mont_difference ntt_x1, ntt_x3, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
.endm

@ One or two layers on every block of `size` coefficients. s0 holds the end of the polynomial. Both it
@ and r0 are a word too low, so that stores can advance r0.
.macro ntt32_forward_pass n, size, layers, unroll
    .if \layers == 2
    ntt32_forward_blocks \n, \size, \unroll, ntt32_step_forward2, 2, 3
    .else
    ntt32_forward_blocks \n, \size, \unroll, ntt32_step_forward1, 1, 1
    .endif
.endm

.macro ntt32_forward_blocks n, size, unroll, step, open, twiddles
    .if \size == 8 * \unroll
    cmn.w   ntt_poly, #0                    @ clears the carry, as ntt32_loop does when it branches
    .endif
    .balign 4
.Lntt_block\@:
    .if \size > 4 * \unroll                 @ a loop over the columns of each block
    ntt32_next_twiddles \twiddles
    .if \size > 8 * \unroll
    ntt32_limit s1, ntt_poly, \size
    .endif
.Lntt_column\@:
    ntt32_columns \step, \open, \unroll, \size, 4, (4 * \unroll)
    .if \size > 8 * \unroll
    ntt32_loop .Lntt_column\@, ntt_poly, s1
    .else
    rrxs    ntt_tmp, ntt_w1                 @ two turns: the sign takes the carry, which an odd twiddle sets
    bpl.w   .Lntt_column\@
    .endif
    add.w   ntt_poly, ntt_poly, #3 * \size
    .else                                   @ whole blocks, unrolled
    .rept 4 * \unroll / \size
    ntt32_next_twiddles \twiddles
    ntt32_columns \step, \open, (\size / 4), \size, 4, (4 * \size)
    .endr
    .endif
    .if \size < \n
    ntt32_loop .Lntt_block\@, ntt_poly, s0
    .endif
    sub.w   ntt_poly, ntt_poly, #4 * \n
.endm

@ The last `layers` layers, which end at blocks of `block`; the caller has done any earlier ones.
@   r1:   Tree.forward(layers, node)
@   size: a layer adds at most Q/2 + |x| * Q / 2^32; any input will do if the sum stays below 2^31
@   cost: 6.6 cycles a coefficient for two layers; an odd layer comes first and takes 4.4
.macro ntt32_forward n, layers, q, unroll=FAST_OR_SMALL(8,2), block=4
    ntt32_check_size \n, \layers, \unroll, \block
    spare_begin s1
    sub.w   ntt_poly, ntt_poly, #4
    mont_constant ntt_q, \q
    ntt32_limit s0, ntt_poly, (4 * \n)
    .set    .Lntt_size, \block << (\layers)
    .if (\layers) & 1
    ntt32_forward_pass \n, .Lntt_size, 1, \unroll
    .set    .Lntt_size, .Lntt_size / 2
    .endif
    .rept (\layers) / 2
    ntt32_forward_pass \n, .Lntt_size, 2, \unroll
    .set    .Lntt_size, .Lntt_size / 4
    .endr
    add.w   ntt_poly, ntt_poly, #4
    spare_end s1
.endm

@ The first two layers of X^n + 1 on one column, when Q divides root^4 + 1 for a small root: their
@ twiddles are root^2, root and root^3, and small inputs need no reduction. 8 cycles.
@ Reads root from ntt_w1 and root^2 from ntt_w2; clobbers ntt_w3 and ntt_tmp.
.macro ntt32_step_small
    mla     ntt_tmp, ntt_x3, ntt_w2, ntt_x1     @ odd part of the first half
    mla     ntt_w3, ntt_x1, ntt_w2, ntt_x3      @ root^2 * odd part of the second, as root^4 = -1
    mla     ntt_x1, ntt_x2, ntt_w2, ntt_x0
    mls     ntt_x2, ntt_x2, ntt_w2, ntt_x0
    mla     ntt_x0, ntt_tmp, ntt_w1, ntt_x1
    mls     ntt_x1, ntt_tmp, ntt_w1, ntt_x1
    mls     ntt_x3, ntt_w3, ntt_w1, ntt_x2
    rsb.w   ntt_x2, ntt_x3, ntt_x2, lsl #1
.endm

.macro ntt32_small_constants root
    movw    ntt_w1, #\root
    movw    ntt_w2, #(\root) * (\root)
.endm

@ ---- Products of transforms ----

ntt_qinv    .req r1
ntt_b0      .req r2
ntt_b1      .req r3
ntt_b2      .req r4
ntt_b3      .req r5
ntt_lo      .req r6
ntt_hi      .req r7

@ The three pointers lag behind their blocks, so that the last access of a turn can leave them ready for the next.
#define NTT32_TURN FAST_OR_SMALL(64, 32) /* bytes: four blocks, or two */

@ out[at] <- (x0 * c0 + x1 * c1 + x2 * c2 + x3 * c3) / R, plus ntt_hi if accumulating. ntt_lo is 0.
.macro ntt32_dot at, accumulate, c0, c1, c2, c3
    .if \accumulate
    smlal   ntt_lo, ntt_hi, ntt_x0, \c0
    .else
    smull   ntt_lo, ntt_hi, ntt_x0, \c0
    .endif
    smlal   ntt_lo, ntt_hi, ntt_x1, \c1
    smlal   ntt_lo, ntt_hi, ntt_x2, \c2
    smlal   ntt_lo, ntt_hi, ntt_x3, \c3
    mont_reduce ntt_lo, ntt_hi, ntt_q, ntt_qinv, ntt_tmp
    .if \at == NTT32_TURN - 16
    str.w   ntt_hi, [ntt_poly, #16 + \at]!
    .else
    str.w   ntt_hi, [ntt_poly, #16 + \at]
    .endif
.endm

@ b <- b * zeta: this coefficient wraps round X^4 = zeta from here on. Fetches out[at] if accumulating.
.macro ntt32_wrap b, zeta, at, accumulate
    spare_get ntt_tmp, \zeta
    .if \accumulate
    ldr.w   ntt_hi, [ntt_poly, #16 + \at]
    .endif
    smull   ntt_lo, \b, \b, ntt_tmp
    mont_reduce ntt_lo, \b, ntt_q, ntt_qinv, ntt_tmp
.endm

.macro ntt32_load_block from, at, c0, c1, c2, c3
    ldr.w   \c0, [\from, #\at + 4]
    ldr.w   \c1, [\from, #\at + 8]
    ldr.w   \c2, [\from, #\at + 12]
    .if \at == NTT32_TURN - 16
    ldr.w   \c3, [\from, #\at + 16]!
    .else
    ldr.w   \c3, [\from, #\at + 16]
    .endif
.endm

@ One product modulo X^4 - zeta, with the addresses of a and b in s2 and s3. 51 cycles; 58 to accumulate.
.macro ntt32_block_product at, zeta, accumulate
    spare_get ntt_hi, s2
    spare_get ntt_tmp, s3
    ntt32_load_block ntt_hi, \at, ntt_x0, ntt_x1, ntt_x2, ntt_x3
    ntt32_load_block ntt_tmp, \at, ntt_b0, ntt_b1, ntt_b2, ntt_b3
    .if \at == NTT32_TURN - 16
    spare_put2 s2, s3, ntt_hi, ntt_tmp
    .endif
    .if \accumulate
    ldr.w   ntt_hi, [ntt_poly, #16 + \at + 12]
    .endif
    ntt32_dot (\at + 12), \accumulate, ntt_b3, ntt_b2, ntt_b1, ntt_b0
    ntt32_wrap ntt_b3, \zeta, (\at + 8), \accumulate
    ntt32_dot (\at + 8), \accumulate, ntt_b2, ntt_b1, ntt_b0, ntt_b3
    ntt32_wrap ntt_b2, \zeta, (\at + 4), \accumulate
    ntt32_dot (\at + 4), \accumulate, ntt_b1, ntt_b0, ntt_b3, ntt_b2
    ntt32_wrap ntt_b1, \zeta, \at, \accumulate
    ntt32_dot \at, \accumulate, ntt_b0, ntt_b3, ntt_b2, ntt_b1
.endm

@ out <- a * b / R, or out <- out + a * b / R if accumulate is 1. Tree.untwist removes the 1/R.
@   r0 out (kept), r1 a, r2 b, r3 Tree.blocks(node); out may be a or b
@   size: the product is at most Q/2 + 4 * |a| * max(|b|, Q) / 2^32
@   cost: 13.3 cycles a coefficient; 15 to accumulate
.macro ntt32_multiply n, q, accumulate=0
    ntt32_check_size \n, 0
    spare_begin s7
    sub.w   ntt_poly, ntt_poly, #16
    subs    r1, #4
    subs    r2, #4
    ntt32_limit s0, ntt_poly, (4 * \n)
    spare_put s1, r3
    spare_put2 s2, s3, r1, r2
    mont_constant ntt_q, \q
    mont_negated_inverse ntt_qinv, \q
    mov.w   ntt_lo, #0
    .balign 4
.Lntt_blocks\@:
    spare_get ntt_tmp, s1
    spare_load ntt_tmp, s4, FAST_OR_SMALL(s7, s5), ntt_x0
    spare_put s1, ntt_tmp
    .set    .Lntt_at, 0
    .irp zeta, s4, s5, s6, s7
    .if .Lntt_at < NTT32_TURN
    ntt32_block_product .Lntt_at, \zeta, \accumulate
    .endif
    .set    .Lntt_at, .Lntt_at + 16
    .endr
    ntt32_loop .Lntt_blocks\@, ntt_poly, s0
    subw    ntt_poly, ntt_poly, #4 * \n - 16
    spare_end s7
.endm

@ ---- Inverse transform ----
@ It is a cyclic transform with Cooley-Tukey butterflies, and then one factor for each block. Against
@ Gentleman-Sande butterflies this saves a cycle in each, and sizes grow by addition, not by doubling.

.macro ntt32_step_first1
    ntt32_add_sub ntt_x0, ntt_x1
    sub.w   ntt_x3, ntt_x2, ntt_x3
.endm

.macro ntt32_step_first2
    ntt32_add_sub ntt_x0, ntt_x1
    ntt32_add_sub ntt_x2, ntt_x3
    ntt32_add_sub ntt_x0, ntt_x2
    mont_difference ntt_x1, ntt_x3, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
.endm

.macro ntt32_step_inverse2
    ntt32_two_layers ntt_x0, ntt_x2, ntt_x1, ntt_x3
.endm

@ The first one or two layers, whose twiddles are 1 but for a square root of -1.
.macro ntt32_inverse_first n, step, open
    add.w   ntt_w2, ntt_poly, #4 * \n
    .balign 4
.Lntt_group\@:
    ntt32_columns \step, \open, 4, 16
#ifndef SMALL
    ntt32_columns \step, \open, 4, 16, 64
#endif
    add.w   ntt_poly, ntt_poly, #FAST_OR_SMALL(128, 64)
    cmp.w   ntt_poly, ntt_w2
    blo.w   .Lntt_group\@
    sub.w   ntt_poly, ntt_poly, #4 * \n
.endm

@ Two layers that join runs of `run` blocks in fours. Twiddles go by the place in the run, so that is
@ the outer loop. s0 holds the end of the polynomial.
.macro ntt32_inverse_pass n, run
    ntt32_limit s1, ntt_poly, (16 * \run)
    .balign 4
.Lntt_place\@:
    ntt32_next_twiddles 3
.Lntt_group\@:
    ntt32_columns ntt32_step_inverse2, 1, 4, (16 * \run)
    .if 16 * \run < \n
    add.w   ntt_poly, ntt_poly, #64 * \run
    ntt32_loop .Lntt_group\@, ntt_poly, s0
    subw    ntt_poly, ntt_poly, #4 * \n - 16
    .else
    add.w   ntt_poly, ntt_poly, #16
    .endif
    ntt32_loop .Lntt_place\@, ntt_poly, s1
    sub.w   ntt_poly, ntt_poly, #16 * \run
.endm

@ All log2(n) - 2 layers of the inverse, but for the factors of ntt32_untwist.
@   r1:   Tree.inverse(node)
@   size: multiplied by 4, and then each layer adds at most Q/2 + |x| * Q / 2^32; keep it below 2^31
@   cost: 5 cycles a coefficient for the first two layers (3.4 for an odd one), 7 for two more
.macro ntt32_inverse n, layers, q
    ntt32_check_size \n, \layers
    .if (4 << (\layers)) != (\n)
    .error "ntt32_inverse: layers must be log2(n) - 2"
    .endif
    spare_begin s1
    mont_constant ntt_q, \q
    ntt32_limit s0, ntt_poly, (4 * \n)
    .if (\layers) & 1
    ntt32_inverse_first \n, ntt32_step_first1, 2
    .set    .Lntt_run, 2
    .else
    ldm.w   ntt_table!, {ntt_w1, ntt_w1q}
    ntt32_inverse_first \n, ntt32_step_first2, 1
    .set    .Lntt_run, 4
    .endif
    .rept ((\layers) - 1) / 2
    ntt32_inverse_pass \n, .Lntt_run
    .set    .Lntt_run, 4 * .Lntt_run
    .endr
    spare_end s1
.endm

@ Load block `index`, counted from r0, and its twiddle from the table of ntt32_untwist at r1. 7 cycles.
.macro ntt32_load_twisted index
    ldr.w   ntt_w1, [ntt_table, #8 * (\index)]
    ldr.w   ntt_w1q, [ntt_table, #8 * (\index) + 4]
    ntt32_load (16 * (\index)), 4
.endm

#define NTT32_TWISTS FAST_OR_SMALL(8, 2) /* blocks in a turn */

@ Finish the inverse.
@   r1:   Tree.untwist(node)
@   size: at most Q/2 + |x| * Q / 2^32, so an integer smaller than Q/2 - |x| * Q / 2^32 comes out exactly
@   cost: 6 cycles a coefficient
.macro ntt32_untwist n, q
    ntt32_check_size \n, 0
    mont_constant ntt_q, \q
    add.w   ntt_w2, ntt_poly, #4 * \n
    .balign 4
.Lntt_blocks\@:
    ntt32_load_twisted 0
    .irp index, 0, 1, 2, 3, 4, 5, 6, 7
    .if \index < NTT32_TWISTS
    .irp x, 0, 1, 2
    mont_scale ntt_x\x, ntt_w1, ntt_w1q, ntt_q, ntt_tmp
    str.w   ntt_x\x, [ntt_poly, #16 * \index + 4 * \x]
    .endr
    mul     ntt_tmp, ntt_x3, ntt_w1q        @ the last goes to tmp, and is stored behind the next loads
    smmulr  ntt_x3, ntt_x3, ntt_w1
    smmlsr  ntt_tmp, ntt_tmp, ntt_q, ntt_x3
    .if \index < NTT32_TWISTS - 1
    ntt32_load_twisted (\index + 1)
    .endif
    str.w   ntt_tmp, [ntt_poly, #16 * \index + 12]
    .endif
    .endr
    add.w   ntt_table, ntt_table, #8 * NTT32_TWISTS
    add.w   ntt_poly, ntt_poly, #16 * NTT32_TWISTS
    cmp.w   ntt_poly, ntt_w2
    blo.w   .Lntt_blocks\@
    sub.w   ntt_poly, ntt_poly, #4 * \n
.endm

#endif
