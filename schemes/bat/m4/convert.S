@ The ways into and out of the ring of kernels.h, for a prime Q. Cycle counts are estimates.
#include "macros.inc"
#include "params.h"

out     .req r0
in      .req r1
limit   .req r12

#ifdef SMALL
#define WORDS 4, 5
#else
#define WORDS 4, 5, 6, 7
#endif

@ void ring_transform_small(ring_poly *out, const small_poly *in)      contract: kernels.h
@ 2 cycles a coefficient before the transform. Stack: 16 bytes.
function ring_transform_small
    push    {r4-r7}
    add.w   limit, in, #N
    .balign 4
1:  .set    block, 0
    .rept FAST_OR_SMALL(2, 1)
    .irp i, WORDS
    ldr.w   r\i, [in, #block + 4 * (\i - 4)]
    .endr
    .irp i, WORDS
    sxtb16  r2, r\i
    sxtb16  r3, r\i, ror #8
    pkhbt   r\i, r2, r3, lsl #16
    str.w   r\i, [out, #2 * block + 8 * (\i - 4)]
    pkhtb   r\i, r3, r2, asr #16
    str.w   r\i, [out, #2 * block + 8 * (\i - 4) + 4]
    .endr
    .set    block, block + FAST_OR_SMALL(16, 8)
    .endr
    add.w   in, in, #block
    add.w   out, out, #2 * block
    cmp.w   in, limit
    bne.w   1b
    pop     {r4-r7}
    sub.w   out, out, #2 * N
    b.w     ring_forward
endfunction ring_transform_small

@ void ring_transform_bits(ring_poly *out, const bit_poly *in)      contract: kernels.h
@ 1.4 cycles a coefficient before the transform. Stack: 8 bytes.
function ring_transform_bits
    push    {r4, r5}
    add.w   limit, in, #N / 8
    mov.w   r4, #0x00010001
    .balign 4
#ifdef SMALL
1:  ldrb    r5, [in], #1
    orr.w   r5, r5, r5, lsl #15
    .irp i, 0, 1, 2, 3
    and.w   r3, r4, r5, ror #2 * \i
    str.w   r3, [out], #4
    .endr
#else
1:  ldr.w   r5, [in], #4
    pkhbt   r2, r5, r5, lsl #15             @ bits 0 to 15, and 1 to 16 above them
    lsr.w   r3, r5, #1
    pkhtb   r5, r3, r5, asr #16             @ bits 16 to 31, and 17 to 31 above them
    .irp half, r2, r5
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    and.w   r3, r4, \half, ror #2 * \i
    str.w   r3, [out], #4
    .endr
    .endr
#endif
    cmp.w   in, limit
    bne.w   1b
    pop     {r4, r5}
    sub.w   out, out, #2 * N
    b.w     ring_forward
endfunction ring_transform_bits

rounder .req r2             @ STEP / 2 in both halves
zero    .req r3
total   .req lr             @ of the small errors

@ Two words of y -> four bytes of c. GE selects bytes 0 and 2, and QADD16 leaves it so. 8 cycles, and 5 more
@ to count the errors of 0 and 1: those are where the two low bits of y + 2 differ.
.macro round_four first, second
    qadd16  \first, \first, rounder
    qadd16  \second, \second, rounder
    pkhbt   r8, \first, \second, lsl #16
    pkhtb   \second, \second, \first, asr #16
    lsr.w   \first, r8, #LOG_STEP
    lsl.w   r9, \second, #8 - LOG_STEP
    sel     \first, \first, r9
    str.w   \first, [out], #4
    .if STEP == 4
    lsl.w   \second, \second, #8
    sel     r8, r8, \second
    eor.w   r8, r8, r8, lsr #1
    and.w   r8, r8, #0x01010101
    usada8  total, r8, zero, total
    .endif
.endm

@ uint32_t ring_round(small_poly *c, const ring_poly *y)      contract: kernels.h      Stack: 28 bytes.
function ring_round
    push    {r4-r9, lr}
    add.w   limit, out, #N
    mov.w   r4, #0x00ff00ff
    uadd8   r4, r4, r4
    mov.w   rounder, #0x00010001 * STEP / 2
    mov.w   zero, #0
    mov.w   total, #0
    .balign 4
1:  .rept FAST_OR_SMALL(4, 1)
    .irp i, 5, 6, 7
    ldr.w   r\i, [in, #4 * (\i - 4)]
    .endr
    ldr.w   r4, [in], #16
    round_four r4, r5
    round_four r6, r7
    .endr
    cmp.w   out, limit
    bne.w   1b
    .if STEP == 4
    subw    total, total, #N - MAX_LARGE_ERRORS
    .endif
    asr.w   r0, total, #31
    pop     {r4-r9, pc}
endfunction ring_round
