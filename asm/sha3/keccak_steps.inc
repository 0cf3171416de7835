/* The steps that keccak.S builds a round from. Each takes its place in the round from .Lround (0 to 3),
 * .Ly and .Lhalf, and works out slots and rotations from keccak_state.inc. The last round, in which .Lis_last
 * is set, sums no parities. r0 points to slot BASE_SLOT of the state throughout. */
#ifndef KECCAK_STEPS_INC
#define KECCAK_STEPS_INC

#include "alias.inc"
#include "keccak_state.inc"

@ Slots are numbered on: 0 to 49 are the state's, and FPU + n is register sn.
    .set    FPU, 64
    .set    EVEN_PARITIES, FPU + 20     @ s20 to s24
#define constants s31                   /* the address of the constant of round 0 in this pass */

@ From here a 16-bit load or store reaches every lane that is not in the FPU.
    .set    BASE_SLOT, 18

@ The next two moves from or to memory get 16-bit encodings, which take less time to fetch from a slow flash.
@ They need low registers, and at most two instructions between them, or the fetch unit stalls.
    .set    .Lnarrow, 0
.macro narrow_pair
    .set    .Lnarrow, 2
.endm

@ A parity owes what its word in this plane owes.
    .set    PARITY_PLANE, 3

@ Move reg from (ldr) or to (str) a slot. 1 cycle, and 1 more for the first of a run of loads from memory.
.macro move op, reg, slot
    .if (\slot) < FPU && .Lnarrow
    \op\().n \reg, [r0, #4 * ((\slot) - BASE_SLOT)]
    .set    .Lnarrow, .Lnarrow - 1
    .elseif (\slot) < BASE_SLOT          @ always 32 bits wide, and Clang refuses to be told so
    \op     \reg, [r0, #4 * ((\slot) - BASE_SLOT)]
    .elseif (\slot) < FPU
    \op\().w \reg, [r0, #4 * ((\slot) - BASE_SLOT)]
    .endif
    .irp    n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
    .if (\slot) == FPU + \n
    .ifc    \op, ldr
    vmov    \reg, s\n
    .else
    vmov    s\n, \reg
    .endif
    .endif
    .endr
.endm

.macro move_word op, reg, x, y, half, round
    locate  \x, \y, \half, \round
    .if .Lslot < FPU_WORDS
    .set    .Lslot, FPU + .Lslot
    .endif
    move    \op, \reg, .Lslot
.endm

@ Effects are spilled to s25 to s30, or to the four slots that s16 to s19 have left empty. Those in memory
@ are reloaded only beside lanes from memory.
.macro move_effect op, reg, x, half
    pick    .Lslot, (2*(\x)+(\half)), FPU+25, FPU+26, FPU+27, FPU+28, 16, 17, 18, 19, FPU+29, FPU+30
    move    \op, \reg, .Lslot
.endm

@ Theta's effect on column x, from the parities of columns x - 1 (the same half) and x + 1 (the other half).
@ It goes to out and to its slot. 2 cycles.
.macro effect x, half, out, left, right
    trace   ((\x+4)%5), PARITY_PLANE, \half
    .set    .Lleft, .Lowed
    trace   ((\x+1)%5), PARITY_PLANE, (1-\half)
    .set    .Lright, .Lowed + 1 - \half
    effect_owed .Lwanted, \x, \half
    .if (.Lwanted - .Lleft) & 31 == 0
    with_ror eor, \out, \left, \right, .Lleft-.Lright
    .elseif (.Lwanted - .Lright) & 31 == 0
    with_ror eor, \out, \right, \left, .Lright-.Lleft
    .else
    .error  "effect_owed is not a fixed point of the round"
    .endif
    move_effect str, \out, \x, \half
.endm

@ Start the five half-planes of one half, and name the registers that sum their columns.
.macro half number, c0, c1, c2, c3, c4
    .set    .Lhalf, \number
    .set    .Lsummed, 0                 @ bit x: sumx has its first word
    name    sum0, \c0
    name    sum1, \c1
    name    sum2, \c2
    name    sum3, \c3
    name    sum4, \c4
.endm

@ Start output plane y of the current half. Its inputs are numbered 0 to 4 by their place after pi.
.macro plane y
    .set    .Ly, \y
.endm

@ Load input x into reg; or say that the round before has left it there.
.macro fetch x, reg
    carried \x, \reg
    trace   \x, .Ly, .Lhalf
    move_word ldr, \reg, .Lcolumn, \x, .Lsource_half, .Lround
.endm

.macro carried x, reg
    name    lane\x, \reg
.endm

@ Load the effect that input x needs into reg.
.macro reload x, reg
    trace   \x, .Ly, .Lhalf
    move_effect ldr, \reg, .Lcolumn, .Lsource_half
.endm

@ Add its effect, which is in reg, to input x. Rho then only adds to what is owed. 1 cycle.
.macro theta x, reg
    trace   \x, .Ly, .Lhalf
    .set    .Lowed\x, .Lowed
    effect_owed .Lwanted, .Lcolumn, .Lsource_half
    .set    .Lsource_x, .Lcolumn
    .set    .Lsource_h, .Lsource_half
    trace   .Lsource_x, \x, .Lsource_h
    with_ror eor, lane\x, \reg, lane\x, .Lwanted-.Lowed
.endm

@ Add word (x, .Ly, .Lhalf), which is in reg, to its column. The first word must be in sumx already.
.macro accumulate x, reg
    trace   \x, .Ly, .Lhalf
    .if .Lis_last
    .elseif .Lsummed & (1 << \x) == 0
    .set    .Lsummed, .Lsummed | (1 << \x)
    .set    .Lsum_owed\x, .Lowed
    .elseif .Ly == PARITY_PLANE
    with_ror eor, sum\x, \reg, sum\x, .Lowed-.Lsum_owed\x
    .set    .Lsum_owed\x, .Lowed
    .else
    with_ror eor, sum\x, sum\x, \reg, .Lsum_owed\x-.Lowed
    .endif
.endm

@ Chi's two instructions for output x: out <- ~next & after, then out ^= input x.
.macro chi_and out, next, after
    with_ror bic, \out, lane\after, lane\next, .Lowed\after-.Lowed\next
.endm

.macro chi_xor out, x, after
    with_ror eor, \out, lane\x, \out, .Lowed\x-.Lowed\after
.endm

@ Store output x and add it to its column; output number `carry` stays in its register instead of being stored.
@ The first store of a narrow pair comes last, to be near the second.
.macro emit x, reg, carry
    .set    .Lstore_last, .Lnarrow == 2
    .if .Lstore_last
    accumulate \x, \reg
    .endif
    .if \x != \carry
    move_word str, \reg, \x, .Ly, .Lhalf, (.Lround+1)
    .endif
    .if !.Lstore_last
    accumulate \x, \reg
    .endif
.endm

@ Chi takes the inputs in a cyclic order a, b, c, d, e, and needs only five registers. The head computes outputs
@ a and b, in out_a and out_b, before input e is loaded, and then frees a register for it. 9 cycles.
.macro chi_head a, b, c, d, out_a, out_b, carry=-1
    chi_and \out_a, \b, \c
    chi_xor \out_a, \a, \c
    emit    \a, \out_a, \carry
    chi_and \out_b, \c, \d
    chi_xor \out_b, \b, \d
    emit    \b, \out_b, \carry
    chi_and lane\b, \a, \b
.endm

@ The tail computes output e in input b's register, d in a's and c in e's. 11 cycles.
.macro chi_tail a, b, c, d, e, carry=-1, after_e
    chi_xor lane\b, \e, \b
    emit    \e, lane\b, \carry
    \after_e
    chi_and lane\a, \e, \a
    chi_xor lane\a, \d, \a
    emit    \d, lane\a, \carry
    chi_and lane\e, \d, \e
    chi_xor lane\e, \c, \e
    emit    \c, lane\e, \carry
.endm

@ Iota goes after the head of plane 0, when input 0 is left only to be added to its own output.
@ Half 0 of a round constant is a single bit, which the carry flag brings from the round before; nothing else
@ in a round touches the flags. The `it` completes a narrow pair, and so is folded into its store. 1 cycle.
.macro iota_even
    .if .Lnarrow != 1
    .error  "iota_even must follow the first store of a narrow pair"
    .endif
    .set    .Lnarrow, 0
    it      cs
    eorcs   lane0, lane0, #1 << (-.Lowed0 & 31)
.endm

@ Takes this round's entry of round_constants, and shifts the next round's bit into the carry flag. 1 cycle.
.macro iota_odd entry
    eors    lane0, lane0, \entry, lsr #1
.endm

@ With r0 at the state, and at slot BASE_SLOT after. The caller's s16-s31 wait in the slots that s0-s15 leave empty.
.macro state_to_fpu
    vldm    r0, {s0-s15}
    vstm    r0!, {s16-s31}
    vldm    r0, {s16-s19}
    add.w   r0, r0, #4 * (BASE_SLOT - 16)
.endm

.macro state_from_fpu
    sub.w   r2, r0, #4 * (BASE_SLOT - 16)
    vstm    r2, {s16-s19}
    vldmdb  r2!, {s16-s31}
    vstm    r2, {s0-s15}
.endm

@ Move the two words that one round hands to the next in registers.
.macro carried_words op
    move_word \op, r7, 1, 3, 1, 0
    move_word \op, r6, 3, 1, 1, 0
.endm

@ Put the sums away as the parities of half 0.
.macro spill_sums
    .if !.Lis_last
    .irp    x, 0, 1, 2, 3, 4
    move    str, sum\x, (EVEN_PARITIES+\x)
    .endr
    .endif
.endm

#endif
