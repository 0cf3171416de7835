@ The matrix sampler of kernels.h, straight from the interleaved state of asm/sha3. 40 bytes of stack.
#include "macros.inc"

#include "kernels.h"
#include "montgomery.inc"
#include "sha3/keccak_lanes.inc"

#define CANDIDATE_BITS 23

out     .req r0
state   .req r1
enough  .req r2             @ where out is when it has what was wanted
tmp     .req r3
modulus .req r4
odd0    .req r5             @ three lanes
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
    strlo   tmp, [out], #4
.endm

.macro four_candidates low, middle, high
    ubfx    tmp, \low, #0, #CANDIDATE_BITS
    keep_if_below
    lsr.w   tmp, \low, #24
    bfi     tmp, \middle, #8, #CANDIDATE_BITS - 8
    keep_if_below
    lsr.w   tmp, \middle, #16
    bfi     tmp, \high, #16, #CANDIDATE_BITS - 16
    keep_if_below
    ubfx    tmp, \high, #8, #CANDIDATE_BITS
    keep_if_below
.endm

@ size_t sample_uniform(int32_t out[UNIFORM_MOST], const keccak_state *state, size_t wanted)
function sample_uniform
    push    {r0, r4-r11, lr}
    add.w   enough, out, r2, lsl #2
    mont_constant modulus, Q
    each_lane_group
    pop     {r1, r4-r11, lr}
    subs    r0, out, r1
    lsrs    r0, #2
    bx      lr

    lane_group
    four_candidates odd0, even0, odd1
    four_candidates even1, odd2, even2
    cmp     out, enough
    bx      lr
endfunction sample_uniform
