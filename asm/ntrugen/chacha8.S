@ void ntrugen_chacha8(uint32_t *out, size_t blocks, ntrugen_stream *stream)
@                                                               contract: common/ntrugen/kernels.h
@ Rows a, b and d of the state have a register for each word. Row c has two, and its other half waits in the
@ FPU's registers. Rotations are deferred to the operand that next reads the word, so a quarter round takes
@ 8 cycles, and a block about 395. Taking the rounds in two turns lets the loop fit a 1 KiB cache. Stack: 40 bytes.
#include "macros.inc"

xa0     .req r0
xa1     .req r1
xa2     .req r2
xa3     .req r3
xb0     .req r4
xb1     .req r5
xb2     .req r6
xb3     .req r7
xd0     .req r8
xd1     .req r9
xd2     .req r10
xd3     .req r11
c_even  .req r12
c_odd   .req lr

@ s0-s7 hold the key, and s8 and s9 the counter.
#define C_FIRST  s10, s11
#define C_SECOND s12, s13
saved_out       .req s14
saved_blocks    .req s15

@ After a quarter round, b and d still need these right rotations.
#define B_PENDING 25
#define D_PENDING 24

.macro quarter_round a, b, c, d
    add.w   \a, \a, \b, ror #B_PENDING
    eor.w   \d, \a, \d, ror #D_PENDING
    add.w   \c, \c, \d, ror #16
    eor.w   \b, \c, \b, ror #B_PENDING
    add.w   \a, \a, \b, ror #20
    eor.w   \d, \a, \d, ror #16
    add.w   \c, \c, \d, ror #D_PENDING
    eor.w   \b, \c, \b, ror #20
.endm

.macro double_round
    quarter_round xa0, xb0, c_even, xd0
    quarter_round xa1, xb1, c_odd, xd1
    vmov    C_FIRST, c_even, c_odd
    vmov    c_even, c_odd, C_SECOND
    quarter_round xa2, xb2, c_even, xd2
    quarter_round xa3, xb3, c_odd, xd3
    quarter_round xa0, xb1, c_even, xd3
    quarter_round xa1, xb2, c_odd, xd0
    vmov    C_SECOND, c_even, c_odd
    vmov    c_even, c_odd, C_FIRST
    quarter_round xa2, xb3, c_even, xd1
    quarter_round xa3, xb0, c_odd, xd2
.endm

@ Word `index` of the block <- (x rotated right) + input. r12 is the output. Clobbers lr.
.macro output index, x, rotation, input
    vmov    lr, \input
    add.w   \x, lr, \x, ror #\rotation
    str.w   \x, [r12, #4 * \index]
.endm

function ntrugen_chacha8
    push    {r2, r4-r11, lr}
    vldm    r2, {s0-s9}
    vmov    saved_out, saved_blocks, r0, r1
    .balign 4
1:  adr.w   r0, .Lconstants
    ldm.w   r0, {r0-r3}
    vmov    xb0, xb1, s0, s1
    vmov    xb2, xb3, s2, s3
    vmov    c_even, c_odd, s4, s5
    vmov.f32 s12, s6
    vmov.f32 s13, s7
    vmov    xd0, xd1, s8, s9
    mov.w   xd2, #0
    mov.w   xd3, #0
    .irp b, xb0, xb1, xb2, xb3
    ror.w   \b, \b, #32 - B_PENDING
    .endr
    ror.w   xd0, xd0, #32 - D_PENDING
    ror.w   xd1, xd1, #32 - D_PENDING
    cmp.w   xa0, #0                     @ no register is free to count the two turns, so the C flag does
2:  double_round
    double_round
    bcc.w   3f
    cmn.w   xa0, #0
    b.w     2b

3:  vmov    C_FIRST, c_even, c_odd
    vmov    r12, saved_out
    output  4, xb0, B_PENDING, s0
    output  5, xb1, B_PENDING, s1
    output  6, xb2, B_PENDING, s2
    output  7, xb3, B_PENDING, s3
    output  12, xd0, D_PENDING, s8
    output  13, xd1, D_PENDING, s9
    ror.w   xd2, xd2, #D_PENDING
    ror.w   xd3, xd3, #D_PENDING
    adr.w   lr, .Lconstants
    str.w   xd2, [r12, #4 * 14]
    str.w   xd3, [r12, #4 * 15]
    ldm.w   lr, {r4-r7}
    add.w   r0, r0, r4
    add.w   r1, r1, r5
    add.w   r2, r2, r6
    add.w   r3, r3, r7
    stm.w   r12, {r0-r3}
    vmov    r0, r1, C_FIRST
    vmov    r2, r3, C_SECOND
    output  8, r0, 0, s4
    output  9, r1, 0, s5
    output  10, r2, 0, s6
    output  11, r3, 0, s7

    vmov    r0, r1, s8, s9
    adds.w  r0, r0, #1
    adc     r1, r1, #0
    vmov    s8, s9, r0, r1
    add.w   r12, r12, #64
    vmov    lr, saved_blocks
    subs.w  lr, lr, #1
    vmov    saved_out, saved_blocks, r12, lr
    bne.w   1b

    ldr     r2, [sp]
    strd    r0, r1, [r2, #32]
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13
    vmov    s\k, lr                     @ zero: no key stays in registers that other code seldom touches
    .endr
    pop     {r2, r4-r11, pc}

    .balign 4
.Lconstants:
    .ascii  "expand 32-byte k"
endfunction ntrugen_chacha8
