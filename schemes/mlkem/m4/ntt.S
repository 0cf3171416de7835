@ The transforms of kernels.h, on the butterflies of ntt/ntt16.inc. A word is a pair of coefficients, and both
@ take the same twiddles, so this is a transform of 128 words. Every loop is below 1 KiB.
@ At most 36 bytes of stack, and the spare words. Cycle counts are modelled.
#include "macros.inc"

#include "kernels.h"
#include "montgomery.inc"
#include "ntt/ntt16.inc"

#include "m4/ntt_tables.inc"

    .set    BYTES, 2 * N
    .set    UNROLL, FAST_OR_SMALL(2, 1)

@ Low halves carry this, and it never comes off. A layer with a product adds at most Q / 2 to a size.
    .set    BIAS, 5 * Q
.macro bias_covers size
    .if (\size) > BIAS || BIAS + (\size) > 32767
    .error "a biased coefficient can leave its half"
    .endif
.endm
    bias_covers (Q + 7 * (Q / 2))                                       @ poly_forward
    bias_covers (ETA1 * (1 - ZETA1 - ZETA2 - ZETA3) + 5 * (Q / 2))      @ poly_forward_noise; these zetas are negative
    bias_covers (4 * PRODUCT_BOUND + 4 * (Q / 2))                       @ poly_inverse, before its last layer

@ `column offset` for `count` neighbouring words, which span .Lturn bytes.
.macro columns column, count
    .set    .Lturn, 0
    .rept   \count
    \column .Lturn
    .set    .Lturn, .Lturn + 4
    .endr
.endm

@ ---- Forward ----

@ The five layers under the top two.
local_function lower_layers
    push    {r4-r11, lr}
    spare_begin s15
    ntt16_begin forward_table + 4 * 3, BYTES, Q, BIAS
    ntt16_forward 3, BYTES / 4, unroll=UNROLL
    ntt16_forward_bottom
    spare_end s15
    pop     {r4-r11, pc}
endfunction lower_layers

@ void poly_forward(poly *p)      contract: kernels.h
function poly_forward
    push    {r4-r11, lr}
    spare_begin s15
    ntt16_begin forward_table, BYTES, Q, BIAS
    ntt16_forward 2, BYTES, unroll=UNROLL
    spare_end s15
    pop     {r4-r11, lr}
    b       lower_layers
endfunction poly_forward

@ Noise is so small that the top two layers need no reduction. A pair is then one integer, low + 2^16 high, and
@ one multiplication serves both halves. zeta1 zeta2 = zeta3, and zeta1 zeta3 = -zeta2.
zeta1   .req r2
zeta2   .req r3
zeta3   .req r9
shift   .req r12            @ takes the offset off a pair, and puts the bias on
upper   .req r8

@ 21 cycles. The last store waits in tmp until the next column is loaded, which would else stall.
.macro noise_column at
    .irp    i, 0, 1, 2, 3
    ldr.w   x\i, [poly, #\at + \i * BYTES / 4]
    .endr
    .if \at
    str.w   tmp, [poly, #\at - 4 + 3 * BYTES / 4]
    .endif
    add.w   x0, x0, shift
    .irp    x, x1, x2, x3
    sub.w   \x, \x, #ETA1 * 0x00010001
    .endr
    mla     upper, x2, zeta1, x0
    mls     x0, x2, zeta1, x0
    mla     x2, x1, zeta2, upper
    mla     x2, x3, zeta3, x2
    rsb     upper, x2, upper, lsl #1
    mla     x1, x1, zeta3, x0
    mla     x1, x3, zeta2, x1
    str.w   x2, [poly, #\at]
    str.w   upper, [poly, #\at + BYTES / 4]
    str.w   x1, [poly, #\at + 2 * BYTES / 4]
    rsb     tmp, x1, x0, lsl #1
.endm

@ void poly_forward_noise(poly *p)      contract: kernels.h
function poly_forward_noise
    push    {r4-r9, lr}
    mont_constant zeta1, ZETA1
    mont_constant zeta2, ZETA2
    mont_constant zeta3, ZETA3
    mont_constant shift, BIAS - ETA1 * 0x00010001
    add.w   limit, poly, #BYTES / 4
1:  columns noise_column, FAST_OR_SMALL(4, 1)
    str.w   tmp, [poly, #.Lturn - 4 + 3 * BYTES / 4]
    adds    poly, #.Lturn
    cmp     poly, limit
    bne.w   1b
    sub.w   poly, poly, #BYTES / 4
    pop     {r4-r9, lr}
    b       lower_layers
endfunction poly_forward_noise

@ ---- Inverse ----
@ A cyclic transform by decimation in time, and then a factor for each word. Its butterflies are the forward
@ ones, which are cheaper and grow slowly, and the first layers have mostly 1 as their twiddle.

.macro add_and_subtract sum, difference, a, b
    sadd16  \sum, \a, \b
    ssub16  \difference, \a, \b
.endm

@ Three layers on eight neighbouring words. s0-s3 hold the powers of an eighth root of unity. The even words are
@ loaded where the sums will leave them in place.
.macro first_column at
    .set    .Lat, \at
    .irp    x, x2, x1, tmp, x3, x6, x5, x0, x7
    ldr.w   \x, [poly, #.Lat]
    .set    .Lat, .Lat + 4
    .endr
    add_and_subtract x4, x1, x2, x1
    add_and_subtract x2, x3, tmp, x3
    add_and_subtract tmp, x5, x6, x5
    add_and_subtract x6, x7, x0, x7
    movw    twiddle, #BIAS
    sadd16  x4, x4, twiddle
    sadd16  x1, x1, twiddle
    add_and_subtract x0, x2, x4, x2
    add_and_subtract x4, x6, tmp, x6
    spare_get twiddle, s2
    ntt16_spread_biased x1, x3
    ntt16_spread x5, x7
    ntt16_spread_biased x2, x6
    spare_get twiddle, s0
    ntt16_spread_biased x0, x4
    spare_get twiddle, s1
    ntt16_spread_biased x1, x5
    spare_get twiddle, s3
    ntt16_spread_biased x3, x7
    ntt16_column str, \at, 4
.endm

@ Three layers on words that are eight apart.
.macro middle_column at
    ntt16_column ldr, \at, 32
    spare_get twiddle, s0
    ntt16_spread_biased x0, x1
    ntt16_spread_biased x2, x3
    ntt16_spread_biased x4, x5
    ntt16_spread_biased x6, x7
    spare_get twiddle, s1
    ntt16_spread_biased x0, x2
    ntt16_spread_biased x4, x6
    spare_get twiddle, s2
    ntt16_spread_biased x1, x3
    ntt16_spread_biased x5, x7
    spare_get twiddle, s3
    ntt16_spread_biased x0, x4
    spare_get twiddle, s4
    ntt16_spread_biased x1, x5
    spare_get twiddle, s5
    ntt16_spread_biased x2, x6
    spare_get twiddle, s6
    ntt16_spread_biased x3, x7
    ntt16_column str, \at, 32
.endm

factors .req r1

@ The last layer and the factors at once: each output is a sum of two products. 23 cycles.
.macro last_column at
    ldr     x0, [poly, #\at]
    ldr     x2, [factors, #4 * \at]
    ldr.w   x1, [poly, #\at + BYTES / 2]
    ldr.w   x4, [factors, #4 * \at + 8]
    ldr.w   x5, [factors, #4 * \at + 12]
    ldr.w   x3, [factors, #4 * \at + 4]
    .if \at
    str.w   tmp, [poly, #\at - 4 + BYTES / 2]
    .endif
    plantard_pair_first tmp, x2, x0, x2
    plantard_pair_next tmp, x2, x1, x3
    plantard_pair_centred x2, tmp, x2
    str.w   x2, [poly, #\at]
    plantard_pair_first tmp, x0, x0, x4
    plantard_pair_next tmp, x0, x1, x5
    plantard_pair_centred tmp, tmp, x0
.endm

@ void poly_inverse(poly *p)      contract: kernels.h
function poly_inverse
    push    {r4-r11, lr}
    spare_begin s15
    ntt16_begin inverse_table, BYTES, Q
    ntt16_twiddles s3
    add.w   limit, poly, #BYTES
1:  first_column 0
    .if UNROLL > 1
    first_column 32
    .endif
    adds    poly, #32 * UNROLL
    cmp     poly, limit
    bne.w   1b

    sub.w   poly, poly, #BYTES
    .if UNROLL > 1
    add.w   limit, poly, #32
2:  ntt16_twiddles s6
    middle_column 0
    middle_column (BYTES / 2)
    adds    poly, #4
    cmp     poly, limit
    .else                               @ limit is still the end
2:  ntt16_twiddles s6
4:  middle_column 0
    add.w   poly, poly, #BYTES / 2
    cmp.w   poly, limit
    blo.w   4b
    sub.w   tmp, poly, limit
    sub.w   poly, poly, #BYTES - 4
    cmp.w   tmp, #32 - 4
    .endif
    bne.w   2b

    sub.w   poly, poly, #32
    spare_get factors, table
    spare_end s15
    add.w   twiddle, poly, #BYTES / 2
3:  columns last_column, FAST_OR_SMALL(8, 1)
    str.w   tmp, [poly, #.Lturn - 4 + BYTES / 2]
    adds    factors, #4 * .Lturn
    adds    poly, #.Lturn
    cmp.w   poly, twiddle
    bne.w   3b
    pop     {r4-r11, pc}
endfunction poly_inverse
