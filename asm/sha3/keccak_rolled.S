/* Keccak-f[1600] with no FPU, in a loop that fits an instruction cache of 1 KiB.
 *
 * One piece of code, the pass, does chi for either half of the lanes; `state` and sp point a word higher for half 1.
 * A lane that rho turns by an even amount keeps its halves apart, so the pass gives it theta's effect as it loads it.
 * The twelve others exchange their halves. Before the passes they get their effect and are staged on the stack.
 * keccak_state.inc describes the state, and what each lane owes. */
#include "macros.inc"

#include "alias.inc"
#include "keccak_state.inc"

state   .req r0
sum0    .req r8             @ the parities of the half that is being made
sum1    .req r9
sum2    .req r10
sum3    .req r11
sum4    .req r12
corner  .req r6             @ word (0, 0), from the end of a pass to iota

@ The frame, from sp as it is for half 0. Its first word stays empty, as sp is above it for half 1.
    .set    STAGED, 4                   @ 12 pairs of words
    .set    EFFECTS, STAGED + 8 * 12    @ 5 pairs
    .set    PARITIES, EFFECTS + 8 * 5   @ those of half 0
    .set    CONSTANTS, PARITIES + 4 * 5 @ the next entry of round_constants, and the end of them
    .set    FRAME, CONSTANTS + 8
    .if FRAME % 28
    .error  "the frame is wiped seven words at a time"
    .endif

@ ---- The pass ----

.macro plane y
    .set    .Ly, \y
.endm

@ Load input x of this plane. A staged word or an effect, into a low register, takes a 16-bit instruction. Those come
@ in pairs, to keep the wide ones aligned.
.macro fetch x, reg
    name    lane\x, \reg
    owed_by \x, .Ly
    .set    .Lowed\x, .Lowed_here
    locate  ((\x+3*.Ly)%5), \x
    .if .Lstaged
    ldr     \reg, [sp, #STAGED - 8 + .Lplace]
    .else
    ldr.w   \reg, [state, #.Lplace]
    .endif
.endm

.macro fetch_effect x, reg
    ldr     \reg, [sp, #EFFECTS + 8 * \x]
.endm

@ Add its effect to an input that was not staged. Rho then only adds to what is owed.
.macro theta x, effect
    effect_owed .Lwanted, ((\x+3*.Ly)%5)
    owed_by ((\x+3*.Ly)%5), \x
    with_ror eor, lane\x, \effect, lane\x, .Lwanted-.Lowed_here
.endm

.macro chi out, x, next, after
    with_ror bic, \out, lane\after, lane\next, .Lowed\after-.Lowed\next
    with_ror eor, \out, lane\x, \out, .Lowed\x-.Lowed\after
.endm

.macro store reg, x, y
    locate  \x, \y
    str.w   \reg, [state, #.Lplace]
.endm

@ The first plane's words are their columns' sums.
.macro start_sum x
    owed_by \x, .Ly
    .set    .Lsum_owed\x, .Lowed_here
.endm

@ A sum ends by owing what its word from column 1 owes, as effect_owed has it.
.macro accumulate x, reg
    owed_by \x, .Ly
    .if (\x + 3 * .Ly) % 5 == 1
    with_ror eor, sum\x, \reg, sum\x, .Lowed_here-.Lsum_owed\x
    .set    .Lsum_owed\x, .Lowed_here
    .else
    with_ror eor, sum\x, sum\x, \reg, .Lsum_owed\x-.Lowed_here
    .endif
.endm

@ Output x, in 4 cycles. One that is `held` is stored later, once the word in its place has been read.
.macro output reg, x, next, after, held=0
    chi     \reg, \x, \next, \after
    .if !\held
    store   \reg, \x, .Ly
    .endif
    accumulate \x, \reg
.endm

@ It works in place. In this order of the planes only three outputs come before the input in their place is needed.
@ Budget: 83 logic + 50 moves of the state + 9 of effects + 6 runs of loads. "Dx" is the effect on column x.
.macro pass
    plane   2
    fetch   1, r2
    fetch   3, r4
    fetch   4, r5
    fetch   0, r1
    fetch   2, r3
    fetch_effect 2, r6
    fetch_effect 4, r7
    fetch_effect 0, lr
    theta   1, r6
    theta   3, r7
    theta   4, lr
    chi     sum2, 2, 3, 4
    store   sum2, 2, 2
    chi     sum3, 3, 4, 0
    store   sum3, 3, 2
    chi     sum4, 4, 0, 1
    store   sum4, 4, 2
    chi     sum0, 0, 1, 2
    store   sum0, 0, 2
    chi     sum1, 1, 2, 3
    .irp    x, 0, 1, 2, 3, 4
    start_sum \x
    .endr

    plane   3                           @ D0 lr
    fetch   1, r2
    fetch   2, r3
    fetch   4, r5
    fetch   0, r1
    fetch   3, r4
    fetch_effect 1, r6
    fetch_effect 3, r7
    store   sum1, 1, 2
    theta   1, lr
    theta   2, r6
    theta   4, r7
    output  lr, 0, 1, 2
    output  lr, 1, 2, 3
    output  lr, 2, 3, 4
    output  lr, 3, 4, 0
    output  lr, 4, 0, 1

    plane   1                           @ D1 r6, D3 r7
    fetch   0, r1
    fetch   1, r2
    fetch   2, lr
    fetch   3, r4
    fetch   4, r5
    ldr.w   r3, [sp, #EFFECTS + 8 * 4]
    theta   0, r7
    theta   1, r3
    output  r7, 0, 1, 2
    output  r7, 2, 3, 4
    output  r7, 3, 4, 0
    output  r7, 4, 0, 1
    output  lr, 1, 2, 3, held=1

    plane   4                           @ D1 r6; word (1, 1) lr
    fetch   0, r1
    fetch   4, r5
    fetch   1, r2
    fetch   2, r3
    fetch   3, r4
    fetch_effect 2, r7
    theta   0, r7
    theta   4, r6
    output  r7, 0, 1, 2
    output  r7, 1, 2, 3
    output  r7, 2, 3, 4
    output  r7, 3, 4, 0
    output  r7, 4, 0, 1, held=1

    plane   0                           @ D1 r6; words (1, 1) lr and (4, 4) r7
    fetch   0, r1
    fetch   1, r2
    fetch   4, r5
    fetch_effect 0, r3
    fetch_effect 4, r4
    store   lr, 1, 1
    store   r7, 4, 4
    theta   0, r3
    theta   1, r6
    theta   4, r4
    fetch   2, r3
    fetch   3, r4
    output  corner, 1, 2, 3
    output  corner, 2, 3, 4
    output  corner, 3, 4, 0
    output  corner, 4, 0, 1
    chi     corner, 0, 1, 2
.endm

@ After iota: store word (0, 0), which is the state's first, and move `state` to the other half.
.macro finish_half step
    str     corner, [state], #\step
    accumulate 0, corner
.endm

.macro spill_sums
    .irp    x, 0, 1, 2, 3, 4
    str.w   sum\x, [sp, #PARITIES + 4 * \x]
    .endr
.endm

@ ---- Before the passes. Here sp is as for half 1, and `state` as for half 0. ----

.macro fetch_parity x, reg
    ldr.w   \reg, [sp, #PARITIES - 4 + 4 * \x]
.endm

@ Do `step` to each staged lane of column x, whose halves are in r1 and r2, r3 and r4, and r5 and r6.
.macro each_staged step, x
    .set    .Lcount, 0
    .irp    y, 0, 1, 2, 3, 4
    locate  \x, \y
    owed_by \x, \y
    .if !.Lstaged
    .elseif .Lcount == 0
    \step   r1, r2
    .elseif .Lcount == 1
    \step   r3, r4
    .else
    \step   r5, r6
    .endif
    .set    .Lcount, .Lcount + .Lstaged
    .endr
.endm

.macro load_lane even, odd
    ldr     \even, [state, #.Lplace]
    ldr     \odd, [state, #.Lplace + 4]
.endm

@ The odd half becomes the even one, and is turned a place further, as effect1 has been.
.macro stage_lane even, odd
    with_ror eor, \even, effect0, \even, .Lwanted-.Lowed_here
    with_ror eor, \odd, effect1, \odd, .Lwanted-.Lowed_here-1
    str     \even, [sp, #STAGED - 8 + .Lplace]
    str     \odd, [sp, #STAGED - 12 + .Lplace]
.endm

@ Theta's effects on column x go to `even` and `odd`, to the frame, and into its staged lanes. The parities of half 0
@ of the columns on either side are `left` and `right`; the second is fetched here, unless it is `at_hand`.
@ 7 cycles, and 6 for each lane. It starts with logic, as a load straight after a store would wait.
.macro stage x, even, odd, left, left_sum, right, right_sum, at_hand=0
    name    effect0, \even
    name    effect1, \odd
    effect_owed .Lwanted, \x
    effect_owed .Lright, ((\x+2)%5)     @ which is what the parities of column x + 1 owe
    with_ror eor, effect0, \left, \right_sum, .Lwanted-.Lright-1
    each_staged load_lane, \x
    .if !\at_hand
    fetch_parity ((\x+1)%5), \right
    .endif
    with_ror eor, effect1, \left_sum, \right, .Lwanted-.Lright
    str.w   effect0, [sp, #EFFECTS - 4 + 8 * \x]
    str.w   effect1, [sp, #EFFECTS + 8 * \x]
    ror.w   effect1, effect1, #31
    each_staged stage_lane, \x
.endm

@ Sum the columns of the half at `state`, for the first round. Clobbers r1-r5.
.macro first_parities
    plane   2
    .irp    x, 0, 1, 2, 3, 4
    locate  \x, 2
    ldr.w   sum\x, [state, #.Lplace]
    start_sum \x
    .endr
    .irp    y, 3, 1, 4, 0
    plane   \y
    .irp    x, 1, 2, 3, 4, 5
    locate  (\x-1), \y
    ldr.w   r\x, [state, #.Lplace]
    .endr
    accumulate 0, r1
    accumulate 1, r2
    accumulate 2, r3
    accumulate 3, r4
    accumulate 4, r5
    .endr
.endm

@ void keccak_permute(keccak_state *state)                        contract: sha3/kernels.h
@ Stack: 204 bytes, which it wipes. Budget: 24 * 427 + 200 cycles.
@ Through a pass the zero flag tells its half, and through that of half 0 the carry flag holds its bit of iota.
function keccak_permute
    push.w  {r4-r11, lr}
    sub     sp, #FRAME
    movs    r7, #0
    adr.w   r1, round_constants
    add.w   r2, r1, #4 * 24
    strd    r1, r2, [sp, #CONSTANTS]
1:  first_parities
    cbnz    r7, 2f
    adds    state, #4
    spill_sums
    movs    r7, #1
    b.n     1b
2:  wipe_slide add, 4
    subs    state, #4                   @ sets the carry, as the first round constant is 1, and clears the zero flag
    fetch_parity 3, r7
    b.w     .Lstage

.Lafter_half_1:
    ldr     r1, [sp, #CONSTANTS - 4]
    ldr     r2, [sp, #CONSTANTS]
    fetch_parity 3, r7
    ldr     r3, [r1], #4
    eors    corner, corner, r3, lsr #1
    finish_half -4
    teq.w   r1, r2                      @ keeps the carry
    str.w   r1, [sp, #CONSTANTS - 4]
    beq.w   .Ldone

.Lstage:                                @ in this order each effect but the first two replaces a parity
    stage   4, r6, lr, r7, sum3, r5, sum0
    stage   1, r5, sum0, r5, sum0, lr, sum2
    stage   3, lr, sum2, lr, sum2, sum0, sum4
    stage   0, sum0, sum4, sum0, sum4, lr, sum1
    stage   2, lr, sum1, lr, sum1, r7, sum3, at_hand=1
    wipe_slide sub, 4, .w
.Lpass:
    pass
    beq.w   .Lafter_half_1

    movs    r1, #0                      @ keeps the carry
    it      cs
    eorcs   corner, corner, #1 << (-.Lowed0 & 31)
    finish_half 4
    spill_sums
    wipe_slide add, 4, .w
    b.w     .Lpass

.Ldone:
    wipe_slide sub, 4
    mov     r0, sp
    .irp    reg, r1, r2, r3, r4, r5, r6, r7
    movs    \reg, #0
    .endr
    .rept   FRAME / 28
    stm     r0!, {r1-r7}
    .endr
    add     sp, #FRAME
    pop     {r4-r11, pc}

    .balign 4
round_constants:
    constant_entries KECCAK_ROUND_HALVES
endfunction keccak_permute
