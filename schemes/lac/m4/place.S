@ The steps of the fixed-weight sampler. Contract: kernels.h.
#include "macros.inc"
#include "params.h"

primary     .req r0         @ the second primary candidate
values      .req r1         @ plus, minus, 0, 0 from the low byte up
settled     .req r2         @ twice the number of settled positions: an offset into primary
reserve     .req r3         @ the next reserve candidate
vector      .req r4
position    .req r5
held        .req r6
following   .req r7
fresh       .req r8
shift       .req r9
shift_mask  .req r12
steps       .req lr

@ Try one position. If it is free, it gets a value and the next primary candidate follows; if not, it keeps
@ its value and a reserve candidate follows. Once all are settled the value is 0, so that steps change
@ nothing. The IT block holds only ALU instructions, which take one cycle whether they run or not.
@ 14 cycles, estimated.
.macro try_position
    ldrh.w  following, [reserve]
    ldrh.w  fresh, [primary, settled]
    ldrb.w  held, [vector, position]
    and.w   shift, shift_mask, settled, lsr #LOG_WEIGHT - 3     @ 8 * (positions settled / (WEIGHT / 2))
    cmp.n   held, #0
    ittte   eq
    lsreq.w held, values, shift
    addeq.n settled, #2
    moveq.n following, fresh
    addne.w reserve, reserve, #2
    strb.w  held, [vector, position]
    ubfx    position, following, #0, #LOG_N
.endm

@ uint32_t place_positions(placement *p, uint32_t plus, uint32_t minus)
@ The cursors run on past their arrays but stay within *p: the first by at most RESERVE_BUDGET + 1 entries
@ and the second by at most WEIGHT. Stack: 28 bytes.
function place_positions
    push.w  {r4-r9, lr}
    orr.w   values, r1, r2, lsl #8
    add.w   reserve, r0, #2 * WEIGHT
    addw    vector, reserve, #2 * RESERVE_BUDGET
    ldrh    position, [primary], #2
    ubfx    position, position, #0, #LOG_N
    mov.w   settled, #0
    mvn.w   shift_mask, #7
    movw    steps, #WEIGHT + RESERVE_BUDGET
1:  .rept 8
    try_position
    .endr
    subs.w  steps, steps, #8
    bne.w   1b
    lsr.w   r0, settled, #LOG_WEIGHT + 1
    usat    r0, #1, r0
    pop.w   {r4-r9, pc}
endfunction place_positions
ct_exempt place_positions, address, "the fixed-weight sampler indexes three arrays on the stack by secrets"
