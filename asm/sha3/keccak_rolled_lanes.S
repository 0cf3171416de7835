/* Lanes between bytes and the state of keccak_rolled.S, by the steps of keccak_lanes.inc, in short loops. */
#include "macros.inc"

#include "keccak_lanes.inc"

@ For each lane of the rate, and one more that is read ahead, two entries: for the way in and for the way out.
@ The low byte of one is a right rotation of both halves, and the high byte the lane's offset.
    .section .rodata.lane_places, "a", %progbits
    .balign 2
    .type   lane_places, %object
lane_places:
    .set    .Llane, 0
    .rept   22
    describe .Llane
    .byte   .Lowed0, .Loffset0, -.Lowed0 & 31, .Loffset0
    .set    .Llane, .Llane + 1
    .endr
    .size   lane_places, . - lane_places

state   .req r0
places  .req r1
bytes   .req r2
count   .req r3
even    .req r4
odd     .req r5
tmp     .req r6
entry   .req r7
lane    .req r12

.macro first_lane way
    push    {r4-r7, lr}
    ldr     tmp, =lane_places + \way
    add.w   places, tmp, r1, lsl #2
    select_even_bytes
    ldrh.w  entry, [places]
    add.w   lane, state, entry, lsr #8
.endm

@ void keccak_xor_lanes(keccak_state *state, size_t first, const uint8_t *in, size_t count)
@ Contract: sha3/kernels.h. Stack: 20 bytes. Budget: 35 cycles a lane.
function keccak_xor_lanes
    first_lane 0
1:  ldr.w   odd, [bytes, #4]
    ldr     tmp, [bytes], #8
    interleave even, odd
    rors    even, entry
    rors    odd, entry
    ldr     tmp, [lane]
    ldr     lr, [lane, #4]
    ldrh    entry, [places, #4]!
    eor.w   even, even, tmp
    eor.w   odd, lr, odd, ror #8
    str     even, [lane]
    str     odd, [lane, #4]
    add.w   lane, state, entry, lsr #8
    subs    count, #1
    bne     1b
    pop     {r4-r7, pc}
endfunction keccak_xor_lanes

@ void keccak_read_lanes(const keccak_state *state, size_t first, uint8_t *out, size_t count)
@ Contract: sha3/kernels.h. Stack: 20 bytes. Budget: 31 cycles a lane.
function keccak_read_lanes
    first_lane 2
    mov.w   lr, #0x0F0F0F0F
1:  ldr     even, [lane]
    ldr     odd, [lane, #4]
    rors    even, entry
    rors    odd, entry
    ldrh    entry, [places, #4]!
    exchange even, odd, 1, 0x55555555, 0, 0
    exchange even, odd, 2, 0x33333333, 0, 0
    exchange_and_settle_odd even, odd, 4, lr, 0
    merge_bytes even, odd
    str.w   even, [bytes, #4]
    str     odd, [bytes], #8
    add.w   lane, state, entry, lsr #8
    subs    count, #1
    bne     1b
    pop     {r4-r7, pc}
endfunction keccak_read_lanes

@ void keccak_flip_top_bit(keccak_state *state, size_t lane)      contract: sha3/kernels.h
function keccak_flip_top_bit
    ldr     r2, =lane_places
    mov.w   r3, #0x80000000
    ldrh    r2, [r2, r1, lsl #2]
    add.w   r0, r0, r2, lsr #8
    rors    r3, r2
    ldr     r2, [r0, #4]
    eors    r2, r3
    str     r2, [r0, #4]
    bx      lr
endfunction keccak_flip_top_bit
