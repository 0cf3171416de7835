/* Keccak-f[1600]. keccak_state.inc describes the state and keccak_steps.inc the macros. */
#include "macros.inc"

#include "keccak_steps.inc"

@ One round, in a single pass over the state: ten half-planes of five words, each of which is loaded, given
@ theta's effect, put through chi, stored, and added to the parity that the next round needs.
@
@ Of the 13 free registers five hold parities and five chi, which leaves three for the ten effects. The order of
@ the planes and the effects to keep need 18 reloads, and tools/keccak_schedule.py shows that none need fewer.
@ Loads from memory stand together, as each run of them costs a cycle; those from the FPU cost none.
@ Chi's input e is therefore always in the FPU, and never in the slot that output a or b overwrites.
@
@ Before and after: s20-s24 parities of half 0     r7  word (1, 3, 1)
@                   r8-r12  parities of half 1     r6  word (3, 1, 1)     carry  see iota_even
@ Budget: 200 logic + 96 moves of the state + 38 of effects and parities + 9 runs of loads + 4 for iota.
@ "Dxh" below is the effect on column x, half h.
.macro round number, is_last=0
    .set    .Lround, \number
    .set    .Lis_last, \is_last
    move    ldr, r1, (EVEN_PARITIES+0)
    move    ldr, r2, (EVEN_PARITIES+1)
    move    ldr, r3, (EVEN_PARITIES+2)
    move    ldr, r4, (EVEN_PARITIES+3)
    move    ldr, r5, (EVEN_PARITIES+4)
    effect  0, 0, lr,  r5,  r9          @ in this order each effect can replace a parity
    effect  2, 1, r9,  r9,  r4
    effect  4, 0, r4,  r4,  r8
    effect  1, 1, r8,  r8,  r3
    effect  3, 0, r3,  r3,  r12
    effect  0, 1, r12, r12, r2
    effect  2, 0, r2,  r2,  r11
    effect  4, 1, r11, r11, r1
    effect  1, 0, r1,  r1,  r10
    effect  3, 1, r5,  r10, r5

    half    0, r9, r7, r8, r3, r4

    plane   1                           @ every effect but D00 is where it was computed
    carried 3, r7
    theta   3, r8
    fetch   4, r8
    fetch   0, r10
    fetch   1, lr
    theta   4, r9
    theta   0, r3
    theta   1, r4
    narrow_pair
    chi_head 3, 4, 0, 1, sum3, sum4
    fetch   2, r9
    theta   2, r12
    chi_tail 3, 4, 0, 1, 2

    plane   4                           @ D01 r12, D10 r1, D20 r2, D31 r5, D41 r11
    carried 1, r6
    theta   1, r5                       @ a load straight after a store would wait
    fetch   3, r10
    fetch   4, lr
    theta   3, r12
    theta   4, r1
    fetch   0, r12
    theta   0, r2
    narrow_pair
    chi_head 3, 4, 0, 1, r1, r1
    fetch   2, r1
    theta   2, r11
    chi_tail 3, 4, 0, 1, 2

    plane   2                           @ D20 r2, D31 r5
    fetch   0, r1
    fetch   1, r6
    fetch   2, r10
    fetch   3, r12
    reload  0, r11
    theta   0, r11
    theta   1, r2
    theta   2, r5
    reload  3, r11
    theta   3, r11
    chi_head 0, 1, 2, 3, lr, lr
    fetch   4, lr
    reload  4, r2
    theta   4, r2
    chi_tail 0, 1, 2, 3, 4

    plane   0                           @ D00 r2, D31 r5, D40 r11
    narrow_pair
    fetch   3, r1
    fetch   4, r6
    fetch   0, r10
    fetch   1, r12
    reload  2, lr
    theta   3, r5
    theta   4, r11
    theta   0, r2
    reload  1, r5
    theta   1, r5
    chi_head 3, 4, 0, 1, r11, r11
    fetch   2, r11
    theta   2, lr
    narrow_pair
    chi_tail 3, 4, 0, 1, 2, after_e=iota_even

    plane   3                           @ D00 r2, D10 r5, D21 lr
    narrow_pair
    fetch   4, r1
    reload  4, r6
    fetch   0, r12
    fetch   1, r10
    fetch   2, r11
    theta   4, r6
    theta   1, r2
    theta   2, r5
    reload  0, r2
    theta   0, r2
    chi_head 4, 0, 1, 2, r5, r5
    fetch   3, r5
    theta   3, lr
    chi_tail 4, 0, 1, 2, 3

    spill_sums
    half    1, r8, r9, r10, r11, r12

    plane   0                           @ D21 lr, D30 r6, D41 r2
    vmov    r8, constants
    fetch   3, r9
    fetch   4, r10
    narrow_pair
    fetch   0, r1
    fetch   1, r3
    reload  2, r5
    ldr     r8, [r8, #4 * ((.Lround + 1) % 4 - 1)]     @ round 3 comes after the pointer's step
    reload  0, r4
    reload  1, r7
    theta   3, r6
    theta   4, r2
    theta   0, r4
    theta   1, r7
    chi_head 3, 4, 0, 1, sum3, sum4
    iota_odd r8
    fetch   2, r8
    theta   2, r5
    chi_tail 3, 4, 0, 1, 2

    plane   2                           @ D01 r4, D11 r7, D21 lr, D30 r6, D41 r2
    fetch   3, r1
    fetch   4, r3
    theta   3, r2
    theta   4, r4
    fetch   0, r2
    reload  0, r4
    theta   0, r4
    fetch   2, r4
    theta   2, r6
    chi_head 2, 3, 4, 0, r5, r5
    fetch   1, r5
    theta   1, lr
    chi_tail 2, 3, 4, 0, 1

    plane   4                           @ D11 r7, D21 lr, D30 r6
    narrow_pair
    fetch   3, r1
    fetch   4, r2
    narrow_pair
    fetch   0, r3
    fetch   1, r4
    theta   4, r7
    theta   0, lr
    theta   1, r6
    reload  3, lr
    theta   3, lr
    narrow_pair
    chi_head 3, 4, 0, 1, r6, r6
    fetch   2, r6
    reload  2, r5
    theta   2, r5
    narrow_pair
    chi_tail 3, 4, 0, 1, 2

    plane   3                           @ D00 lr, D11 r7, D40 r5
    narrow_pair
    fetch   4, r1
    fetch   0, r2
    narrow_pair
    fetch   1, r3
    reload  4, r6
    reload  3, r4
    theta   4, r6
    theta   0, r5
    reload  1, r5
    theta   1, r5
    fetch   2, r5
    theta   2, r7
    chi_head 4, 0, 1, 2, r7, r7
    fetch   3, r7
    theta   3, r4
    chi_tail 4, 0, 1, 2, 3, carry=1

    plane   1                           @ D00 lr, D20 r4, D31 r6
    narrow_pair
    fetch   3, r1
    fetch   4, r2
    narrow_pair
    fetch   0, r3
    fetch   1, r5
    theta   4, r4
    theta   0, r6
    reload  1, r4
    theta   1, r4
    reload  3, r4
    theta   3, r4
    chi_head 3, 4, 0, 1, r6, r4, carry=3
    fetch   2, r4
    theta   2, lr
    narrow_pair
    chi_tail 3, 4, 0, 1, 2
.endm

@ Sum the columns of one half of the state into r8-r12, for the first round. Clobbers r1-r5.
.macro first_parities number
    .set    .Lis_last, 0
    half    \number, r8, r9, r10, r11, r12
    add_plane 0, r8, r9, r10, r11, r12
    .irp    y, 1, 2, 3, 4
    add_plane \y, r1, r2, r3, r4, r5
    .endr
.endm

.macro add_plane y, w0, w1, w2, w3, w4
    plane   \y
    .irp    in_fpu, 0, 1                @ memory first, as one run of loads
    .set    .Lx, 0
    .irp    reg, \w0, \w1, \w2, \w3, \w4
    locate  .Lx, \y, .Lhalf, 0
    .if (.Lslot < FPU_WORDS) & 1 == \in_fpu
    move_word ldr, \reg, .Lx, \y, .Lhalf, 0
    .endif
    .set    .Lx, .Lx + 1
    .endr
    .endr
    accumulate 0, \w0
    accumulate 1, \w1
    accumulate 2, \w2
    accumulate 3, \w3
    accumulate 4, \w4
.endm

.macro first_constant
    load_address r1, round_constants
    vmov    constants, r1
.endm

@ void keccak_permute(keccak_state *state)                        contract: sha3/kernels.h
@ Stack: 36 bytes, none of them secret.
@ The loop is four rounds, word-aligned, with its 16-bit encodings in pairs. Budget: 24 * 347 + 215 cycles.
function keccak_permute
    push.w  {r4-r11, lr}
    state_to_fpu
    first_constant
    first_parities 0
    spill_sums
    first_parities 1
    carried_words ldr
    cmp.w   r0, r0                      @ sets the carry, as the first round constant is 1, and clears the overflow flag
    b.w     .Lrounds
1:  round   3
.Lrounds:
    round   0
    round   1
    round   2
    vmov    r1, constants
    adr.w   r2, round_constants + 4 * 24
    add.w   r1, r1, #4 * 4
    vmov    constants, r1
    teq.w   r1, r2                      @ keeps the carry
    bne.w   1b
    round   3, is_last=1
    bvs.w   .Lreturn_from_rounds
    carried_words str
    state_from_fpu
    pop.w   {r4-r11, pc}
.Lreturn_from_rounds:
    pop.w   {pc}

    .balign 4
round_constants:
    constant_entries KECCAK_ROUND_HALVES
endfunction keccak_permute

@ The rounds alone, for keccak_absorb.inc. Registers are as `round` has them, but r1 brings the parity that belongs in r12,
@ and the carried words are still to be loaded. The overflow flag, which no round changes, brings it back.
@ It stays in the section of the rounds, wherever that is placed.
    .type   keccak_rounds, %function
    .thumb_func
keccak_rounds:
    push.w  {lr}
    carried_words ldr
    mov.w   r12, r1
    first_constant
    mov.w   r1, #0x80000000
    adds.w  r1, r1, r1                  @ sets the carry and the overflow flag
    b.w     .Lrounds
endfunction keccak_rounds

#include "keccak_absorb.inc"
