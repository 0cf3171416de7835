@ The samplers of kernels.h, straight from the interleaved state of asm/sha3. At most 36 bytes of stack.
@ Cycle counts are modelled.
#include "macros.inc"

#include "sha3/keccak_lanes.inc"
#include "kernels.h"

tmp     .req r3

@ out <- in, rotated right by any integer.
.macro turn out, in, bits
    .if (\bits) & 31
    ror.w   \out, \in, #(\bits) & 31
    .else
    mov.w   \out, \in
    .endif
.endm

@ ---- Starting a stream. A prepared seed is lanes 0 to 3 as the state holds them. ----

@ void stream_prepare(stream_seed *seed, const uint8_t in[SEED_BYTES])
function stream_prepare
    select_even_bytes
    .irp    lane, 0, 1, 2, 3
    describe \lane
    ldr     tmp, [r1, #8 * \lane]
    ldr     r2, [r1, #8 * \lane + 4]
    interleave r12, r2
    turn    r12, r12, .Lowed0
    str.w   r12, [r0, #8 * \lane]
    turn    r2, r2, .Lowed1-24
    str.w   r2, [r0, #8 * \lane + 4]
    .endr
    bx      lr
endfunction stream_prepare

upper   .req r5             @ the state's words from 32 on, for narrow stores

.macro store_word value, offset
    .if \offset < 128
    str     \value, [r0, #\offset]
    .else
    str     \value, [upper, #\offset - 128]
    .endif
.endm

.macro store_lane lane, even, odd
    describe \lane
    store_word \even, .Loffset0
    store_word \odd, .Loffset1
.endm

@ void stream_start(keccak_state *state, const stream_seed *seed, uint32_t tail, size_t last_lane)
function stream_start
    push    {r4-r7}
    mov     r12, r3
    select_even_bytes
    add.w   upper, r0, #128
    movs    tmp, r2
    movs    r4, #0
    interleave r2, r4
    describe 4
    turn    r2, r2, .Lowed0
    turn    r4, r4, .Lowed1-24
    store_lane 4, r2, r4
    movs    r2, #0
    .irp    lane, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24
    store_lane \lane, r2, r2
    .endr
    .irp    lane, 0, 2
    ldm     r1!, {r2, r4, r6, r7}
    store_lane \lane, r2, r4
    store_lane (\lane+1), r6, r7
    .endr
    mov     r1, r12
    pop     {r4-r7}
    b       keccak_flip_top_bit
endfunction stream_start

    .unreq  upper

@ ---- The matrix ----

out     .req r0
state   .req r1
enough  .req r2             @ where out is when it has what was wanted
modulus .req r4
odd0    .req r5             @ three lanes; merged, they are six words in this order
even0   .req r6
odd1    .req r7
even1   .req r8
odd2    .req r9
even2   .req r10
ones    .req r11            @ 0xAAAAAAAA
twos    .req r12            @ 0x33333333

@ The `it` folds into the narrow compare. 2 cycles.
.macro keep_if_below
    cmp     tmp, modulus
    it      lo
    strhlo  tmp, [out], #2
.endm

@ The candidate at a bit of `word`, which may go on into `next`.
.macro candidate bit, word, next
    .if \bit + PACKED_BITS <= 32
    ubfx    tmp, \word, #\bit, #PACKED_BITS
    .else
    lsr.w   tmp, \word, #\bit
    bfi     tmp, \next, #32 - \bit, #\bit + PACKED_BITS - 32
    .endif
    keep_if_below
.endm

.macro eight_candidates low, middle, high
    .irp    bit, 0, 12, 24
    candidate \bit, \low, \middle
    .endr
    .irp    bit, 4, 16, 28
    candidate \bit, \middle, \high
    .endr
    .irp    bit, 8, 20
    candidate \bit, \high
    .endr
.endm

@ size_t sample_uniform(int16_t out[UNIFORM_MOST], const keccak_state *state, size_t wanted)
@ 117 cycles for a group of 16 candidates.
function sample_uniform
    push    {r0, r4-r11, lr}
    add.w   enough, out, r2, lsl #1
    movw    modulus, #Q
    each_lane_group
    pop     {r1, r4-r11, lr}
    subs    r0, out, r1
    lsrs    r0, #1
    bx      lr

    lane_group
    eight_candidates odd0, even0, odd1
    eight_candidates even1, odd2, even2
    cmp     out, enough
    bx      lr
endfunction sample_uniform

    .unreq  ones

@ ---- Noise ----
@ A coefficient is b0 + b1 - b2 - b3: two neighbouring bits from each half of a lane. So the lanes are never
@ brought back to bytes, and all that a lane needs is its place and the rotations that it owes.

place   .req r2             @ an entry of lane_table
evens   .req r4
odds    .req r5
plus    .req r6
minus   .req r7
ones    .req r8             @ 0x55555555
mask    .req r9             @ of the fields that are extracted
offset  .req r10            @ 2 in each byte
lanes   .req r11            @ advances through lane_table
finish  .req lr

@ evens, odds <- pairs 0 to 3 and 4 to 7 of the next lane, plus 2: pair k is nibble k of each half.
.macro noise_lane
    add.w   tmp, state, place, lsr #24
    lsr.w   plus, place, #8
    ldr     evens, [tmp]
    ldr     odds, [tmp, #4]
    rors    evens, place
    rors    odds, plus
    and.w   plus, evens, ones
    and.w   tmp, odds, ones
    bic.w   minus, ones, evens, lsr #1
    bic.w   odds, ones, odds, lsr #1
    adds    plus, tmp                   @ b0 + b1, in fields of two bits
    adds    minus, odds                 @ 2 - b2 - b3
    and.w   tmp, plus, twos
    and.w   evens, minus, twos
    and.w   plus, twos, plus, lsr #2
    and.w   minus, twos, minus, lsr #2
    adds    tmp, evens                  @ the even coefficients, in nibbles
    adds    plus, minus                 @ the odd ones
    pkhbt   evens, tmp, plus, lsl #16
    pkhtb   odds, plus, tmp, asr #16
.endm

.macro store_four at, nibbles
    .irp    k, 0, 2
    and.w   plus, mask, \nibbles, lsr #4 * \k
    and.w   minus, mask, \nibbles, lsr #4 * \k + 4
    str     plus, [out, #\at + 4 * \k]
    str     minus, [out, #\at + 4 * \k + 4]
    .endr
.endm

@ Nibbles become signed bytes, which SXTAB16 adds to a pair.
.macro add_four at, nibbles
    .irp    k, 0, 1
    and.w   tmp, mask, \nibbles, lsr #4 * \k
    ssub8   tmp, tmp, offset
    ldr     plus, [out, #\at + 4 * \k]
    ldr     minus, [out, #\at + 4 * \k + 8]
    sxtab16 plus, plus, tmp
    sxtab16 minus, minus, tmp, ror #8
    str     plus, [out, #\at + 4 * \k]
    str     minus, [out, #\at + 4 * \k + 8]
    .endr
.endm

@ void sample_binomial[_add](poly *p, const keccak_state *state)
.macro binomial name, four, fields
function \name
    push    {r4-r11, lr}
    load_address lanes, lane_table
    mov.w   ones, #0x55555555
    mov.w   twos, #0x33333333
    mov.w   mask, #\fields
    mov.w   offset, #0x02020202
    add.w   finish, out, #2 * N
1:  ldr     place, [lanes], #4
    noise_lane
    \four   0, evens
    \four   16, odds
    adds    out, #32
    cmp     out, finish
    bne.w   1b
    pop     {r4-r11, pc}
endfunction \name
.endm

    binomial sample_binomial, store_four, 0x000F000F
    binomial sample_binomial_add, add_four, 0x0F0F0F0F

@ For each lane: the right rotations that settle its halves, and their offset in the state.
    .section .rodata.lane_table, "a", %progbits
    .balign 4
    .type   lane_table, %object
lane_table:
    .irp    lane, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    describe \lane
    .if .Loffset1 != .Loffset0 + 4
    .error "noise_lane takes the halves of a lane to be neighbours"
    .endif
    .byte   -.Lowed0 & 31, -.Lowed1 & 31, 0, .Loffset0
    .endr
    .size   lane_table, . - lane_table
