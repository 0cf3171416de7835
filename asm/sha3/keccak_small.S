/* The kernels of sha3/kernels.h in little flash and with no FPU. The loop of rounds fits a cache of 1 KiB.
 *
 * A lane is its even bits and its odd bits, as in keccak_state.inc, but here the state is all the even halves and
 * then all the odd ones, column by column. Both halves of a lane owe one left rotation: half of that which rho has
 * given it. So chi is the same code for both, and only theta is written out twice. */
#include "macros.inc"

#include "keccak_lanes.inc"

#define HALF_BYTES 100
#define FRAME      240 /* for each half: its 25 inputs of chi, plane by plane, and then its 5 parities */

@ .Lowed_here <- what lane (x, y) owes.
.macro owed_by x, y
    pick    .Lrho, (((\x)+3*(\y))%5+5*(\x)), KECCAK_RHO
    .set    .Lowed_here, .Lrho / 2
.endm

state   .req r0
word0   .req r1             @ a column or a plane
word1   .req r2
word2   .req r3
word3   .req r4
word4   .req r5
tmp     .req r6             @ theta's effect; an output of chi
frame   .req r7             @ in chi. In theta: the effect, rotated left by 1
sum0    .req r8             @ the parities of the half that was done last
sum1    .req r9
sum2    .req r10
sum3    .req r11
sum4    .req r12
iota    .req lr             @ advances through the round constants

@ Add `reg`, which is lane (x, y) as it is stored, to its column.
.macro add_to_sum x, y, reg
    owed_by \x, \y
    .if \y > 0
    with_ror eor, sum\x, sum\x, \reg, -.Lowed_here
    .elseif .Lowed_here
    ror.w   sum\x, \reg, #32 - .Lowed_here
    .else
    mov.w   sum\x, \reg
    .endif
.endm

@ tmp <- the even parity that the effect on column x of this half needs.
.macro load_parity x, half
    ldr     tmp, [sp, #HALF_BYTES + 4 * ((\x + 4 - 3 * \half) % 5)]
.endm

@ Theta, rho and pi for one word. An odd rotation swaps a lane's halves, and turns the odd one a place further.
.macro theta_word x, y, half
    owed_by \x, \y
    pick    .Lrho, (\x+5*\y), KECCAK_RHO
    .if \half & .Lrho
    with_ror eor, word\y, frame, word\y, -.Lowed_here-1
    .elseif .Lowed_here
    eor.w   word\y, tmp, word\y, ror #32 - .Lowed_here
    .else
    eor.w   word\y, word\y, tmp
    .endif
    .set    .Lto\y, FRAME / 2 * (\half ^ (.Lrho & 1)) + 4 * (5 * ((2 * \x + 3 * \y) % 5) + \y)
.endm

@ 19 or 20 cycles. The last store follows the next column's first load, which would else wait for it.
.macro theta_column x, half, left, right
    .if \half
    eor.w   tmp, tmp, sum\left
    ror.w   frame, tmp, #31
    .else
    eor.w   tmp, tmp, sum\right, ror #31
    .endif
    ldm.w   state!, {word0, word1, word2, word3, word4}
    .irp    y, 0, 1, 2, 3
    theta_word \x, \y, \half
    .endr
    .irp    y, 0, 1, 2, 3
    str     word\y, [sp, #.Lto\y]
    .endr
    theta_word \x, 4, \half
    .if \x < 4 || \half == 0
    load_parity ((\x+1)%5), (\half|(\x/4))
    .endif
    str     word4, [sp, #.Lto4]
.endm

@ tmp <- output x of plane y, from inputs x, `next` and `after`.
.macro chi x, next, after, y
    owed_by \next, \y
    .set    .Lowed_next, .Lowed_here
    owed_by \after, \y
    .set    .Lowed_after, .Lowed_here
    owed_by \x, \y
    with_ror bic, tmp, word\after, word\next, .Lowed_after-.Lowed_next
    with_ror eor, tmp, word\x, tmp, .Lowed_here-.Lowed_after
.endm

@ Only output 0 has a 16-bit store, which pairs with the next load and so keeps the wide instructions aligned.
.macro emit x, y
    .if \x
    str.w   tmp, [state, #4 * (5 * \x + \y)]
    .else
    str     tmp, [state, #4 * \y]
    .endif
    add_to_sum \x, \y, tmp
.endm

@ 26 cycles. Output 0 comes last, when a register is free for the round constant.
.macro chi_plane y
    ldm     frame!, {word0, word1, word2, word3, word4}
    chi     1, 2, 3, \y
    emit    1, \y
    chi     2, 3, 4, \y
    emit    2, \y
    chi     3, 4, 0, \y
    emit    3, \y
    chi     4, 0, 1, \y
    emit    4, \y
    chi     0, 1, 2, \y
    .if \y == 0
    ldr     word0, [iota], #4
    eor.w   tmp, tmp, word0
    .endif
    emit    0, \y
.endm

@ void keccak_permute(keccak_state *state)
@ Stack: 276 bytes, which it wipes.
function keccak_permute
    push    {r4-r11, lr}
    sub     sp, #FRAME
    movw    iota, #:lower16:round_halves
    movt    iota, #:upper16:round_halves
    add     frame, sp, #HALF_BYTES
1:  .irp    x, 0, 1, 2, 3, 4
    ldm     state!, {word0, word1, word2, word3, word4}
    .irp    y, 0, 1, 2, 3, 4
    add_to_sum \x, \y, word\y
    .endr
    .endr
    stm     frame, {sum0, sum1, sum2, sum3, sum4}
    adds    frame, #FRAME / 2
    add     tmp, sp, #FRAME
    cmp     frame, tmp
    blo     1b

    .balign 4
.Lround:
    subs    state, #2 * HALF_BYTES
    load_parity 0, 0
    .irp    half, 0, 1
    theta_column 0, \half, 4, 1
    theta_column 1, \half, 0, 2
    theta_column 2, \half, 1, 3
    theta_column 3, \half, 2, 4
    theta_column 4, \half, 3, 0
    .endr
    mov     frame, sp
    subs    state, #2 * HALF_BYTES
.Lhalf:
    .irp    y, 0, 1, 2, 3, 4
    chi_plane \y
    .endr
    stm     frame!, {sum0, sum1, sum2, sum3, sum4}
    adds    state, #HALF_BYTES
    add     tmp, sp, #FRAME
    cmp     frame, tmp
    bne.w   .Lhalf
    ldr     tmp, =round_halves + 8 * 24
    cmp     iota, tmp
    bne.w   .Lround

    mov     r0, sp
    movs    r1, #0
    movs    r2, #0
    movs    r3, #0
    movs    r4, #0
    .rept   FRAME / 16
    stm     r0!, {r1-r4}
    .endr
    add     sp, #FRAME
    pop     {r4-r11, pc}
endfunction keccak_permute

    .section .rodata.round_halves, "a", %progbits
    .balign 4
    .type   round_halves, %object
round_halves:
    .word   KECCAK_ROUND_HALVES
    .size   round_halves, . - round_halves

@ ---- Lanes ----

@ For each lane of the rate: what it owes, and the offset of its even half.
    .section .rodata.lane_places, "a", %progbits
    .type   lane_places, %object
lane_places:
    .set    .Llane, 0
    .rept   21
    owed_by (.Llane%5), (.Llane/5)
    .byte   .Lowed_here, 4 * (5 * (.Llane % 5) + .Llane / 5)
    .set    .Llane, .Llane + 1
    .endr
    .size   lane_places, . - lane_places

places  .req r1
bytes   .req r2
count   .req r3
even    .req r4
odd     .req r5
owed    .req r7
lane    .req r12

.macro first_lane
    push    {r4-r7, lr}
    ldr     tmp, =lane_places
    add.w   places, tmp, r1, lsl #1
    select_even_bytes
.endm

.macro next_lane
    ldrb    tmp, [places, #1]
    ldrb    owed, [places], #2
    add.w   lane, state, tmp
.endm

@ void keccak_xor_lanes(keccak_state *state, size_t first, const uint8_t *in, size_t count)
@ Stack: 20 bytes.
function keccak_xor_lanes
    first_lane
1:  next_lane
    ldr     odd, [bytes, #4]
    ldr     tmp, [bytes], #8
    interleave even, odd
    rors    even, owed
    rors    odd, owed
    ldr     tmp, [lane]
    ldr     owed, [lane, #HALF_BYTES]
    eors    even, tmp
    eor.w   odd, owed, odd, ror #8
    str     even, [lane]
    str     odd, [lane, #HALF_BYTES]
    subs    count, #1
    bne     1b
    pop     {r4-r7, pc}
endfunction keccak_xor_lanes

@ void keccak_read_lanes(const keccak_state *state, size_t first, uint8_t *out, size_t count)
@ Stack: 20 bytes.
function keccak_read_lanes
    first_lane
1:  next_lane
    negs    owed, owed
    ldr     even, [lane]
    ldr     odd, [lane, #HALF_BYTES]
    rors    even, owed
    adds    owed, #24
    rors    odd, owed
    exchange even, odd, 1, 0x55555555, 0, 24
    exchange even, odd, 2, 0x33333333, 0, 24
    exchange even, odd, 4, 0x0F0F0F0F, 0, 24
    merge_bytes even, odd
    str     even, [bytes, #4]
    str     odd, [bytes], #8
    subs    count, #1
    bne     1b
    pop     {r4-r7, pc}
endfunction keccak_read_lanes

@ void keccak_flip_top_bit(keccak_state *state, size_t lane)
function keccak_flip_top_bit
    ldr     r2, =lane_places
    add.w   r2, r2, r1, lsl #1
    ldrb    r1, [r2, #1]
    ldrb    r2, [r2]
    mov.w   r3, #0x80000000
    adds    r0, r1
    rors    r3, r2
    ldr     r2, [r0, #HALF_BYTES]
    eors    r2, r3
    str     r2, [r0, #HALF_BYTES]
    bx      lr
endfunction keccak_flip_top_bit
