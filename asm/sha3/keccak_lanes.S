/* Lanes between bytes and the encoding of keccak_state.inc, by the steps of keccak_lanes.inc.
 *
 * Every lane has its own code, which makes its slot and the rotations owed on it free. A call jumps to its
 * first lane and returns after its last. */
#include "macros.inc"

#include "keccak_lanes.inc"

#define RATE_LANES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20

state   .req r0
last    .req r1                         @ the last lane to do
bytes   .req r2                         @ where lane 0 would be in the caller's buffer
even    .req r3
odd     .req r4
tmp     .req r5
low     .req r6
high    .req r7

@ Run `body` for lanes r1 to r1 + r3 - 1. Narrow instructions come in pairs, to keep the wide ones aligned.
.macro each_lane body
    select_even_bytes
    sub.w   bytes, bytes, r1, lsl #3
    movs    tmp, r1
    subs    r3, #1
    add.w   last, r1, r3
    tbh     [pc, tmp, lsl #1]
1:
    .irp    lane, RATE_LANES
    .hword  (.L\body\()_\lane - 1b) / 2
    .endr
    .balign 4
    .irp    lane, RATE_LANES
.L\body\()_\lane:
    describe \lane
    \body   \lane
    .if \lane < 20
    cmp.w   last, #\lane
    beq.w   2f
    .endif
    .endr
2:
.endm

@ 5 (loads) + 17 + 4 (add and store) cycles.
.macro xor_lane lane
    ldr     tmp, [bytes, #8 * \lane]
    ldr     odd, [bytes, #8 * \lane + 4]
    ldr     low, [state, #.Loffset0]
    ldr     high, [state, #.Loffset1]
    interleave even, odd
    with_ror eor, low, low, even, .Lowed0
    with_ror eor, high, high, odd, .Lowed1-24
    str     low, [state, #.Loffset0]
    str     high, [state, #.Loffset1]
.endm

@ void keccak_xor_lanes(keccak_state *state, size_t first, const uint8_t *in, size_t count)
@ Contract: sha3/kernels.h. Stack: 20 bytes. Budget: 28 cycles a lane; 30 or 32 if in is not word-aligned.
function keccak_xor_lanes
    push.w  {r4-r7, lr}
    each_lane xor_lane
    pop     {r4-r7, pc}
endfunction keccak_xor_lanes

    .unreq  low
    .unreq  high
pairs   .req r12                        @ 0xCCCCCCCC
nibbles .req lr                         @ 0x0F0F0F0F

@ The same backwards: 3 + 17 + 2 cycles.
.macro read_lane lane
    ldr     even, [state, #.Loffset0]
    ldr     odd, [state, #.Loffset1]
    exchange even, odd, 1, (0x55555555<<(.Lowed1&1)), .Lowed0, .Lowed1
    exchange_and_settle_even even, odd, 2, pairs, .Lowed0, .Lowed1
    exchange_and_settle_odd even, odd, 4, nibbles, .Lowed1
    merge_bytes even, odd
    str     odd, [bytes, #8 * \lane]
    str     even, [bytes, #8 * \lane + 4]
.endm

@ void keccak_read_lanes(const keccak_state *state, size_t first, uint8_t *out, size_t count)
@ Contract: sha3/kernels.h. Stack: 12 bytes. Budget: 24 cycles a lane; 26 or 28 if out is not word-aligned.
function keccak_read_lanes
    push.w  {r4-r5, lr}
    mov.w   pairs, #0xCCCCCCCC
    mov.w   nibbles, #0x0F0F0F0F
    each_lane read_lane
    pop     {r4-r5, pc}
endfunction keccak_read_lanes

@ void keccak_flip_top_bit(keccak_state *state, size_t lane)      contract: sha3/kernels.h
function keccak_flip_top_bit
    adr     r2, 1f
    mov.w   r3, #0x80000000
    add.w   r2, r2, r1, lsl #1
    ldrb    r1, [r2]
    ldrb    r2, [r2, #1]
    rors    r3, r2
    ldr     r2, [state, r1]
    eors    r2, r3
    str     r2, [state, r1]
    bx      lr
    .balign 4
1:  .irp    lane, RATE_LANES
    describe \lane
    .byte   .Loffset1, .Lowed1
    .endr
endfunction keccak_flip_top_bit
