/* Plantard arithmetic for an odd modulus q < 2^12, on single values and on pairs of halfwords.
 *
 * The *constant* for a factor w is v / q mod 2^32, where v = -2^32 w mod q and |v| < q. It is w / q as a 32-bit
 * fraction, off by less than 1. So x times the constant, mod 2^32, is the fraction (x w mod q) / q, and multiplying
 * that by q gives x w mod q: two instructions, with the exact centred result, |r| <= q / 2.
 *
 * Fractions add. A sum of products is therefore taken between the two steps and reduced once.
 *
 * The user names two registers with .req before the first use, and fills them with plantard_setup:
 *   plantard_q      q
 *   plantard_round  the rounding term; only the macros on halfwords read it
 * No macro touches the flags, and every instruction is 32 bits wide and takes one cycle.
 *
 * After Plantard (IEEE TETC 2021), and Huang et al. (TCHES 2022) for the Cortex-M4. */
#ifndef PLANTARD_INC
#define PLANTARD_INC

#include "macros.inc"

@ A 16-bit fraction steps by 65536 / q > 16 from one residue to the next. Each of up to four terms is off by
@ -1.5 to +0.5, so with this added the sum lies inside the step above its residue, and short of wrapping round.
#define PLANTARD_ROUND 6

.macro plantard_setup q
    movw    plantard_q, #\q
    movw    plantard_round, #PLANTARD_ROUND
.endm

@ For results in 0..q-1: the fractions are lowered by half, and `half` receives what plantard_unsigned adds back.
.macro plantard_setup_unsigned q, half
    movw    plantard_q, #\q
    movw    plantard_round, #(65536 + PLANTARD_ROUND - ((\q) / 2) * 65536 / (\q))
    movw    \half, #((\q) / 2)
.endm

@ ---- Loops that take no register ----
@ Only the low half of plantard_round matters, so its top bytes can count the turns of a loop and of one inside it,
@ at most 256 of each. Unlike the other macros, the two that close a loop set the flags: 4 cycles a turn.

.macro plantard_loop_begin turns
    movt    plantard_round, #((\turns) - 1)
.endm

.macro plantard_loop label
    subs.w  plantard_round, plantard_round, #(1 << 16)
    bhs.w   \label
.endm

@ The inner count goes up in steps until it wraps round to 0. A power of two therefore needs no beginning.
.macro plantard_inner_begin turns
    .if 256 % (\turns)
    orr.w   plantard_round, plantard_round, #((256 % (\turns)) << 24)
    .endif
.endm

.macro plantard_inner_loop label, turns
    adds.w  plantard_round, plantard_round, #((256 / (\turns)) << 24)
    blo.w   \label
.endm

@ ---- Constants ----

@ dst <- v / q mod 2^32, the constant for the factor -2^-32 v. With v = 1, it is what plantard_reduce needs.
.macro plantard_constant dst, q, v=1
    .set    .Lplantard_inverse, \q
    .rept 4 @ Newton: an odd q is its own inverse mod 2^3, and each step doubles the correct bits
    .set    .Lplantard_inverse, (.Lplantard_inverse * ((2 - (\q) * .Lplantard_inverse) & 0xFFFFFFFF)) & 0xFFFFFFFF
    .endr
    movw    \dst, #((.Lplantard_inverse * (\v)) & 0xFFFF)
    movt    \dst, #(((.Lplantard_inverse * (\v)) >> 16) & 0xFFFF)
.endm

@ ---- Single values, with 32-bit fractions ----

@ dst <- the centred residue of a fraction: a sum of terms x * constant, where |sum of x v| < 2^31.
.macro plantard_finish dst, fraction
    smmulr  \dst, \fraction, plantard_q
.endm

@ dst <- x w mod q, centred, for |x| < 2^19.
.macro plantard_multiply dst, x, constant
    mul     \dst, \x, \constant
    plantard_finish \dst, \dst
.endm

@ x <- -2^-32 x mod q, centred, for |x| < 2^31.
.macro plantard_reduce x, q_inverse
    plantard_multiply \x, \x, \q_inverse
.endm

@ ---- Signed halfwords, with 16-bit fractions in the low half of a register ----

@ dst <- the fraction of (half `b` or `t` of x) * w, added to an earlier one if that is given.
.macro plantard_fraction half, dst, x, constant, earlier=plantard_round
    smlaw\half \dst, \constant, \x, \earlier
.endm

@ dst <- the centred residue of a fraction of up to four terms, as a 32-bit value.
.macro plantard_centred dst, fraction
    smulwb  \dst, plantard_q, \fraction
.endm

@ dst <- addend + that residue.
.macro plantard_add dst, fraction, addend
    smlawb  \dst, plantard_q, \fraction, \addend
.endm

@ x <- the residue in 0..q-1 of the fraction x, after plantard_setup_unsigned.
.macro plantard_unsigned x, half
    plantard_add \x, \x, \half
.endm

@ ---- Pairs ----

@ lo, hi <- the fractions of both halves of pair * w. hi may be pair or constant; lo may be neither.
.macro plantard_pair_first lo, hi, pair, constant
    plantard_fraction b, \lo, \pair, \constant
    plantard_fraction t, \hi, \pair, \constant
.endm

@ Add another term to them.
.macro plantard_pair_next lo, hi, pair, constant
    plantard_fraction b, \lo, \pair, \constant, \lo
    plantard_fraction t, \hi, \pair, \constant, \hi
.endm

@ dst <- the pair of their centred residues. Clobbers lo and hi. 3 cycles.
.macro plantard_pair_centred dst, lo, hi
    plantard_centred \lo, \lo
    plantard_centred \hi, \hi
    pkhbt   \dst, \lo, \hi, lsl #16
.endm

@ dst <- the pair `addend` + their centred residues. Clobbers lo and hi. 3 cycles, so the addition is free.
@ The pair is added as one 32-bit integer: the caller biases its low half so that it stays in 0..32767. Pairs in
@ that form can also be added, subtracted and doubled with ordinary shifted operands.
.macro plantard_pair_add dst, lo, hi, addend
    plantard_add \lo, \lo, \addend
    plantard_centred \hi, \hi
    add.w   \dst, \lo, \hi, lsl #16
.endm

@ sum <- a + residues and difference <- a - residues, in the same form. sum is not a. 4 cycles, which makes 6 for
@ two butterflies.
.macro plantard_pair_butterfly sum, difference, lo, hi, a
    plantard_pair_add \sum, \lo, \hi, \a
    rsb     \difference, \sum, \a, lsl #1
.endm

#endif
