/* The end of keccak.S: absorbing block after block. The state stays where the rounds have it, partly in the FPU, and
 * the words that take the input go straight into the first round's parities. That saves 200 cycles a block. */
#include "keccak_lanes.inc"
#include "keccak_steps.inc"
#include "sha3/kernels.h"

bytes   .req r1
tmp     .req r2
odd     .req r3
even    .req r4
low     .req r5
high    .req r6
sum_low .req r7

@ Lane (x, y) <- itself plus the input, if it takes any, in the registers word0 and word1. 26 cycles, or 3.
.macro take_lane x, y, word0, word1
    .set    .Llane, \x + 5 * \y
    describe .Llane
    .if .Llane < KECCAK_BLOCK_LANES
    ldr.w   tmp, [bytes, #8 * .Llane]
    ldr.w   odd, [bytes, #8 * .Llane + 4]
    .endif
    move_word ldr, \word0, \x, \y, 0, 0
    move_word ldr, \word1, \x, \y, 1, 0
    .if .Llane < KECCAK_BLOCK_LANES
    interleave even, odd
    with_ror eor, \word0, \word0, even, .Lowed0
    move_word str, \word0, \x, \y, 0, 0
    with_ror eor, \word1, \word1, odd, .Lowed1-24
    move_word str, \word1, \x, \y, 1, 0
    .endif
.endm

@ The column's parities go where the round expects them: that of half 1 to sum_high.
.macro take_column x, sum_high
    take_lane \x, PARITY_PLANE, sum_low, \sum_high
    .set    .Lsum_owed0, .Lowed0
    .set    .Lsum_owed1, .Lowed1
    .irp    y, 4, 0, 1, 2
    take_lane \x, \y, low, high
    with_ror eor, sum_low, sum_low, low, .Lsum_owed0-.Lowed0
    with_ror eor, \sum_high, \sum_high, high, .Lsum_owed1-.Lowed1
    .endr
    move    str, sum_low, (EVEN_PARITIES+\x)
.endm

@ void keccak_absorb_blocks(keccak_state *state, const uint8_t *in, size_t blocks)      contract: sha3/kernels.h
@ Stack: 48 bytes, none of them secret. Budget: 8,875 cycles a block, and 110.
function keccak_absorb_blocks
    push.w  {r1, r2, r4-r11, lr}
    state_to_fpu
    select_even_bytes
1:  take_column 0, r8
    take_column 1, r9
    take_column 2, r10
    take_column 3, r11
    take_column 4, r12
    mov.w   r1, r12                     @ a linker's veneer may clobber r12
    bl      keccak_rounds
    ldrd    bytes, r2, [sp]
    carried_words str
    adds    bytes, #8 * KECCAK_BLOCK_LANES
    subs    r2, #1
    strd    bytes, r2, [sp]
    bne.w   1b
    state_from_fpu
    pop.w   {r1, r2, r4-r11, pc}
endfunction keccak_absorb_blocks
