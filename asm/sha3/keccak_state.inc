/* How the Thumb-2 kernels encode a keccak_state. These macros only set assembler symbols.
 *
 * A lane is two words: half 0 has its even bits and half 1 its odd bits, so that rotating a lane is rotating
 * two words (the bit interleaving of the Keccak team). No instruction is spent on a rotation either: a word
 * is kept with a fixed left rotation still owed, which the next instruction to read it takes in the barrel
 * shifter (lazy rotation, as Adomnicai brought it to ARMv7-M).
 *
 * The two permutations differ in where the words lie and in what they owe. Other code learns both from `describe`. */
#ifndef KECCAK_STATE_INC
#define KECCAK_STATE_INC

#include "rotated.inc"
#include "sha3/keccak_tables.h"

@ result <- list[index]
.macro pick result, index, list:vararg
    .set    .Lskip, \index
    .irp    item, \list
    .if .Lskip == 0
    .set    \result, \item
    .endif
    .set    .Lskip, .Lskip - 1
    .endr
.endm

#if defined(SMALL) || defined(M4KEM_ROLLED_KECCAK)

@ ---- For keccak_rolled.S. Both halves of a lane owe the same. ----

@ What is owed on theta's effect on column x: the same as on the parity of column x - 1, and so on that column's word
@ that rho and pi take from column 1. Lane (1, 0) turns by less than a place, so column 1's comes back unchanged and
@ is free; with 2 the round constants suit constant_entries.
.macro effect_owed result, x
    pick    \result, (1+5*(((\x)+4)%5)), KECCAK_RHO
    .set    \result, 2 + \result / 2
.endm

@ .Lowed_here <- what lane (x, y) owes, and the input of chi in the same place.
.macro owed_by x, y
    effect_owed .Lowed_here, (((\x)+3*(\y))%5)
    pick    .Lrho, (((\x)+3*(\y))%5+5*(\x)), KECCAK_RHO
    .set    .Lowed_here, .Lowed_here + .Lrho / 2
.endm

@ .Lplace <- the offset of lane (x, y), and .Lstaged <- whether rho turns it by an odd amount. After lane (0, 0) come
@ those twelve, where 16-bit loads reach them, and then the others.
.macro locate x, y
    .set    .Lodd_before, 0
    .set    .Lat, 0
    .irp    rho, KECCAK_RHO
    .if .Lat == (\x) + 5 * (\y)
    .set    .Lstaged, \rho & 1
    .set    .Lplace, 8 * (.Lstaged * (1 + .Lodd_before) + (1 - .Lstaged) * (12 + .Lat - .Lodd_before) * (.Lat && 1))
    .endif
    .set    .Lodd_before, .Lodd_before + (\rho & 1)
    .set    .Lat, .Lat + 1
    .endr
.endm

@ Set .Loffset0, .Loffset1, .Lowed0 and .Lowed1 for the halves of a lane.
.macro describe lane
    locate  ((\lane)%5), ((\lane)/5)
    owed_by ((\lane)%5), ((\lane)/5)
    .irp    half, 0, 1
    .set    .Loffset\half, .Lplace + 4 * \half
    .set    .Lowed\half, .Lowed_here & 31
    .endr
.endm

#else

@ ---- For keccak.S ----

@ What is owed on theta's effect on column x. A round passes these on through rho, chi and the parities, and
@ these ten come back unchanged, so that every round is the same code; `effect` in keccak.S checks that.
.macro effect_owed result, x, half
    pick    \result, (2*(\x)+(\half)), 1, 19, 0, 26, 19, 5, 5, 31, 13, 26
.endm

@ Where rho and pi take word (x, y, half) of a round's output from: lane (.Lcolumn, x), half .Lsource_half.
@ .Lowed is what is owed on that output word, and on the input of chi in the same place.
.macro trace x, y, half
    .set    .Lcolumn, ((\x) + 3 * (\y)) % 5
    pick    .Lrho, (.Lcolumn+5*(\x)), KECCAK_RHO
    .set    .Lsource_half, (\half) ^ (.Lrho & 1)
    effect_owed .Lowed, .Lcolumn, .Lsource_half
    .set    .Lowed, .Lowed + (.Lrho + 1 - (\half)) / 2
.endm

@ .Lslot <- the index in the state of word (x, y, half), before round number `round`.
@
@ Pi takes one lane from each plane to each plane, so name a lane by the two: from y, to 2x + 3y. A round works
@ in place by writing lane (a, b) over lane (b, a), which it has just read. Lanes are back in their slots after
@ two rounds and halves after four. The first FPU_WORDS slots are in s0 to s19 during the permutation; the
@ table is symmetric in which slots those are, so a lane never changes between memory and the FPU.
    .set    FPU_WORDS, 20
.macro locate x, y, half, round
    .set    .Lfrom, \y
    .set    .Lto, (2 * (\x) + 3 * (\y)) % 5
    .set    .Lslot_half, \half
    .rept   \round
    pick    .Lrho, ((3*.Lfrom+.Lto)%5+5*.Lto), KECCAK_RHO
    .set    .Lslot_half, .Lslot_half ^ (.Lrho & 1)
    .set    .Lwas_from, .Lfrom
    .set    .Lfrom, .Lto
    .set    .Lto, .Lwas_from
    .endr
    pick    .Lslot, (5*.Lfrom+.Lto), 10, 11,  0, 12, 13, \
                                     14, 15,  1, 16, 17, \
                                      2,  3,  4,  5,  6, \
                                     18, 19,  7,  8, 20, \
                                     21, 22,  9, 23, 24
    .set    .Lslot, 2 * .Lslot + .Lslot_half
.endm

.macro describe lane
    .irp    half, 0, 1
    locate  ((\lane)%5), ((\lane)/5), \half, 0
    .set    .Loffset\half, 4 * .Lslot
    trace   ((\lane)%5), ((\lane)/5), \half
    .set    .Lowed\half, .Lowed & 31
    .endr
.endm

#endif

@ The table of round constants. An entry is half 1 of a constant, turned as word (0, 0, 1) is, above half 0 of the next.
.macro constant_entries first_even, halves:vararg
    describe 0
    .set    .Lodd, 1
    .irp    half, \halves, 0
    .if .Lodd
    .set    .Lturned, (\half >> .Lowed1 | \half << (32 - .Lowed1)) & 0xFFFFFFFF
    .if .Lturned >> 31
    .error  "the constant leaves no room for the next one's bit"
    .endif
    .else
    .word   .Lturned << 1 | \half
    .endif
    .set    .Lodd, 1 - .Lodd
    .endr
.endm

#endif
