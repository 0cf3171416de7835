@ The lifts of kernels.h for a prime Q. They run from the last coefficient down, so that the
@ negated running sum grows by one SXTAB a coefficient. Values stay below 2^18, where SMMULR rounds exactly.
@ Each takes 36 bytes of stack, and three spare words. Cycle counts are estimates.
#include "macros.inc"
#include "montgomery.inc"

#include "m4/layout.inc"

wide    .req r0             @ a or p, descending
recip2  .req r1             @ 2^46 / Q2, rounded up
modulus .req r2             @ WIDE_Q
sums    .req r3             @ descending
product .req r4             @ descending
offset  .req r5             @ minus the running sum
recip   .req r6             @ round(2^32 / Q)
factors .req r7             @ STEP in the low half and -Q in the high one
bits    .req r8
four    .req r9             @ four sums
two     .req r10            @ two coefficients of the product
value   .req r11
tmp     .req r12
entry   .req lr

    .set    TURN, FAST_OR_SMALL(16, 8)      @ coefficients
#define LOAD_BITS  FAST_OR_SMALL(ldrh, ldrb)
#define STORE_BITS FAST_OR_SMALL(strh, strb)

@ s0 and s1 hold the two bit_poly arguments, descending, and s2 the first of the sums.
.macro begin_lift less
    push    {r4-r11, lr}
    spare_begin s2
    add.w   r1, r1, #N / 8
    add.w   r2, r2, #N / 8
    spare_put2 s0, s1, r1, r2
    ldr.w   tmp, [sums], #ROW_SUMS
    spare_put s2, sums
    add.w   product, sums, #3 * N
    add.w   sums, sums, #N
    add.w   wide, wide, #4 * WIDE_N
    add.w   offset, tmp, #1
    rsb.w   offset, tmp, offset, asr #1
    sub.w   offset, offset, #\less
    mont_constant recip, ((1 << 32) + Q / 2) / Q
    mont_constant factors, (STEP - (Q << 16))
    .balign 4
.endm

@ Run `step` on the next TURN coefficients, with value = STEP * product - running sum.
.macro turn fetch, step
    sub.w   sums, sums, #TURN
    sub.w   product, product, #2 * TURN
    sub.w   wide, wide, #4 * TURN / WIDE_PARTS
    .irp i, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .if \i < TURN
    .if \i % 4 == 3
    ldr.w   four, [sums, #\i - 3]
    .endif
    .if \i % 2
    ldr.w   two, [product, #2 * (\i - 1)]
    .endif
    .if \fetch
    wide_access ldr.w, entry, wide, \i
    .endif
    .if \i % 2
    smlatb  value, two, factors, offset
    .else
    smlabb  value, two, factors, offset
    .endif
    sxtab   offset, offset, four, ror #8 * (\i % 4)
    \step   \i
    .endif
    .endr
.endm

.macro end_lift
    spare_put2 s0, s1, value, tmp
    spare_get tmp, s2
    cmp.w   sums, tmp
    bne.w   1b
    spare_end s2
    pop     {r4-r11, pc}
.endm

.macro first_step i
    smmulr  tmp, value, recip
    smlabt  value, tmp, factors, value
    wide_access str.w, value, wide, \i
    bfi     bits, value, #\i, #1
    bfi     entry, tmp, #\i, #1
.endm

@ void lift_first(wide_poly *a, low_poly *a_low, bit_poly *alpha, const basis_row *row)
@ Contract: kernels.h. About 9 cycles a coefficient.
function lift_first
    begin_lift 0
1:  turn 0, first_step
    spare_get2 value, tmp, s0, s1
    STORE_BITS bits, [value, #-TURN / 8]!
    STORE_BITS entry, [tmp, #-TURN / 8]!
    end_lift
endfunction lift_first

.macro second_step i
    add.w   entry, entry, modulus
    smmul   tmp, entry, recip2
    sub.w   value, value, tmp, asr #14
    smmlar  value, value, recip, entry
    bfi     bits, value, #\i, #1
.endm

@ void lift_second(const wide_poly *p, const low_poly *p_low, bit_poly *zeta, const basis_row *row)
@ Contract: kernels.h. About 11 cycles a coefficient.
function lift_second
    begin_lift 1
    mont_constant recip2, ((1 << 46) / Q2 + 1)
    mont_constant modulus, WIDE_Q
1:  turn 1, second_step
    spare_get2 value, tmp, s0, s1
    LOAD_BITS entry, [value, #-TURN / 8]!
    eor.w   bits, bits, entry
    STORE_BITS bits, [tmp, #-TURN / 8]!
    end_lift
endfunction lift_second
