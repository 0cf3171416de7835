/* Lanes between bytes and the encoding of keccak_state.inc.
 *
 * Interleaving a lane takes the six bits of a bit's index round by one place. That is five exchanges between
 * the two words, of halfwords, bytes, nibbles, bit pairs and bits: 2 + 3 + 4 + 4 + 4 = 17 cycles.
 * Every lane has its own code, which makes its slot and the rotations owed on it free. A call jumps to its
 * first lane and returns after its last. */
#include "macros.inc"

#include "keccak_state.inc"

#define RATE_LANES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20

state   .req r0
last    .req r1                         @ the last lane to do
bytes   .req r2                         @ where lane 0 would be in the caller's buffer
even    .req r3
odd     .req r4
tmp     .req r5
low     .req r6
high    .req r7

@ Set .Loffset0, .Loffset1, .Lowed0 and .Lowed1 for the halves of a lane.
.macro describe lane
    .irp    half, 0, 1
    locate  (\lane%5), (\lane/5), \half, 0
    .set    .Loffset\half, 4 * .Lslot
    trace   (\lane%5), (\lane/5), \half
    .set    .Lowed\half, .Lowed & 31
    .endr
.endm

@ Run `body` for lanes r1 to r1 + r3 - 1, with the GE flags set for sel to take bytes 0 and 2 from its first
@ operand. Narrow instructions come in pairs, to keep the wide ones aligned.
.macro each_lane body
    mov.w   tmp, #0x00FF00FF
    uadd8   tmp, tmp, tmp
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

@ Exchange the bits of odd that are under mask with those of even that are `bits` higher. The two words owe
@ left rotations, before and after, and the mask is for odd as it stands. Clobbers tmp. 4 cycles.
.macro exchange bits, mask, even_owed, odd_owed
    with_ror eor, tmp, odd, even, \bits+\odd_owed-\even_owed
    and.w   tmp, tmp, #\mask
    eor.w   odd, odd, tmp
    with_ror eor, even, even, tmp, \even_owed-\odd_owed-\bits
.endm

@ 5 (loads) + 17 + 4 (add and store) cycles. The comments give the bytes of a register, lowest first.
.macro xor_lane lane
    ldr     tmp, [bytes, #8 * \lane]
    ldr     odd, [bytes, #8 * \lane + 4]
    ldr     low, [state, #.Loffset0]
    ldr     high, [state, #.Loffset1]
    pkhbt   even, tmp, odd, lsl #16     @ 0 1 4 5
    pkhtb   tmp, odd, tmp, asr #16
    ror.w   tmp, tmp, #24               @ 7 2 3 6
    sel     odd, tmp, even              @ 7 1 3 5, which owes 24
    sel     even, even, tmp             @ 0 2 4 6
    exchange 4, 0x0F0F0F0F, 0, 24
    exchange 2, 0x33333333, 0, 24
    exchange 1, 0x55555555, 0, 24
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

@ The same backwards: 3 + 17 + 2 cycles. A mask in a register leaves the shifter free to turn tmp, and through
@ it one of the words, to any position; that settles what the two owe.
.macro read_lane lane
    ldr     even, [state, #.Loffset0]
    ldr     odd, [state, #.Loffset1]
    exchange 1, (0x55555555<<(.Lowed1&1)), .Lowed0, .Lowed1
    with_ror eor, tmp, even, odd, .Lowed0-.Lowed1-2
    with_ror and, tmp, pairs, tmp, -.Lowed0
    with_ror eor, even, tmp, even, -.Lowed0
    with_ror eor, odd, odd, tmp, .Lowed1+2
    with_ror eor, tmp, odd, even, .Lowed1+4
    with_ror and, tmp, nibbles, tmp, 24-.Lowed1
    with_ror eor, odd, tmp, odd, 24-.Lowed1     @ 7 1 3 5
    with_ror eor, even, even, tmp, 4            @ 0 2 4 6
    sel     tmp, odd, even
    sel     even, even, odd                     @ 0 1 4 5
    ror.w   tmp, tmp, #8                        @ 2 3 6 7
    pkhbt   odd, even, tmp, lsl #16
    pkhtb   even, tmp, even, asr #16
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
