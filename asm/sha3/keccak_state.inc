/* How the Thumb-2 kernels encode a keccak_state. These macros only set assembler symbols.
 *
 * A lane is two words: half 0 has its even bits and half 1 its odd bits, so that rotating a lane is rotating
 * two words (the bit interleaving of the Keccak team). No instruction is spent on a rotation either: a word
 * is kept with a fixed left rotation still owed, which the next instruction to read it takes in the barrel
 * shifter (lazy rotation, as Adomnicai brought it to ARMv7-M). */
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

#endif
