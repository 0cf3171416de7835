/* A block of one seed, written straight into the state of keccak.S. */
#include "macros.inc"

#include "keccak_lanes.inc"

state   .req r0
seed    .req r1
even    .req r2
odd     .req r4
tmp     .req r5
upper   .req r6             @ the state's words from 32 on, for narrow stores

.macro store_word value, offset
    .if \offset < 128
    str     \value, [state, #\offset]
    .else
    str     \value, [upper, #\offset - 128]
    .endif
.endm

.macro store_half value, offset, owed
    .if (\owed) & 31
    ror.w   \value, \value, #(\owed) & 31
    .endif
    str.w   \value, [state, #\offset]
.endm

@ The lane from tmp and odd. The next one is loaded before the stores, which would delay it.
.macro put_lane lane
    describe \lane
    interleave even, odd
    ror.w   r12, odd, #((.Lowed1 - 24) & 31)
    .if \lane < 3
    ldr     tmp, [seed, #8 * \lane + 8]
    ldr     odd, [seed, #8 * \lane + 12]
    .endif
    store_half even, .Loffset0, .Lowed0
    store_half r12, .Loffset1, 0
.endm

@ void keccak_start(keccak_state *state, const uint8_t *seed, uint32_t tail, size_t last_lane)
@ Contract: sha3/kernels.h. Stack: 16 bytes.
function keccak_start
    push    {r2, r4-r6}
    select_even_bytes
    add.w   upper, state, #128
    ldr     tmp, [seed]
    ldr     odd, [seed, #4]
    .irp    lane, 0, 1, 2, 3
    put_lane \lane
    .endr
    pop     {tmp}
    movs    odd, #0
    put_lane 4
    movs    even, #0
    movs    r1, r3
    .irp    lane, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24
    describe \lane
    store_word even, .Loffset0
    store_word even, .Loffset1
    .endr
    pop     {r4-r6}
    b       keccak_flip_top_bit
endfunction keccak_start
