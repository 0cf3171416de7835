@ The compression function of BLAKE2s in little flash and with no FPU: one round, in a loop.
@
@ Rows b and d stay in registers, rotated as in blake2s.S. Rows a and c and a copy of the block are on the stack, and a G
@ fetches its four words in one run of loads: 19 cycles (estimated). Its 16-bit encodings come in pairs.
#include "blake2/kernels.h"
#include "macros.inc"

va       .req r0
vc       .req r1
x        .req r2            @ two message words
y        .req r3
schedule .req r4            @ this round's row of byte offsets into the block
vb0      .req r5
vb1      .req r6
vb2      .req r7
vb3      .req r8
vd0      .req r9
vd1      .req r10
vd2      .req r11
vd3      .req r12
va1      .req lr            @ the one word of row a that has a register

    .set    ROW_A, BLAKE2S_BLOCK_BYTES      @ the block is at sp
    .set    ROW_C, ROW_A + 16
    .set    FRAME, ROW_C + 16

@ The function G. `has` names a word that the G before has left in its register, and `leaves` one for the next.
.macro mix step, a, b, c, d, has, leaves, sum=va
    .set    .Lloads_a, \a != 1
    .set    .Lstores_a, \a != 1
    .ifc    \has, a
    .set    .Lloads_a, 0
    .endif
    .ifc    \leaves, a
    .set    .Lstores_a, 0
    .endif

    .if \step                               @ the loop's test has read the first offset
    ldrb.n  x, [schedule, #2 * \step]
    .endif
    ldrb.n  y, [schedule, #2 * \step + 1]
    .if .Lloads_a
    ldr.n   va, [sp, #ROW_A + 4 * \a]
    .ifnc   \has, c
    ldr.n   vc, [sp, #ROW_C + 4 * \c]
    .endif
    .else
    ldr.w   vc, [sp, #ROW_C + 4 * \c]
    .endif
    ldr.w   x, [sp, x]
    ldr.w   y, [sp, y]

    add.w   \sum, \sum, vb\b, ror #7
    add.n   \sum, x
    eor.w   vd\d, \sum, vd\d, ror #8
    add.n   \sum, y
    add.w   vc, vc, vd\d, ror #16
    eor.w   vb\b, vc, vb\b, ror #7
    add.w   \sum, \sum, vb\b, ror #12
    eor.w   vd\d, \sum, vd\d, ror #16
    add.w   vc, vc, vd\d, ror #8
    .ifc    \leaves, c
    str.w   va, [sp, #ROW_A + 4 * \a]
    .elseif .Lstores_a
    str.n   va, [sp, #ROW_A + 4 * \a]
    str.n   vc, [sp, #ROW_C + 4 * \c]
    .else
    str.w   vc, [sp, #ROW_C + 4 * \c]
    .endif
    eor.w   vb\b, vc, vb\b, ror #12
.endm

.macro schedule_row words:vararg
    .irp word, \words
    .byte   4 * \word
    .endr
.endm
#define SCHEDULE_ROW(...) schedule_row __VA_ARGS__;

@ No row but the first starts with 0, so a 0 ends the table.
    .section .rodata.blake2s_schedule, "a"
first_row:
    BLAKE2_SIGMA(SCHEDULE_ROW)
    .byte   0

@ void blake2s_compress(uint32_t h[8], const uint8_t *block, uint32_t count, uint32_t last)
@ Contract: blake2/kernels.h. Stack: 136 bytes, wiped.
function blake2s_compress
    push    {r0, r4-r11, lr}
    ldr     r4, =blake2s_iv
    ldm     r4, {vb0-vd3}
    push    {vb0-vb3}
    eors    r2, vd0
    eor     vd2, r3, vd2, ror #24
    ror     vd0, r2, #24
    ror     vd1, vd1, #24
    ror     vd3, vd3, #24
    ldm     r0!, {r2-r5}
    push    {r2-r5}
    mov     va1, r3
    ldm     r0, {vb0-vb3}
    .irp i, 0, 1, 2, 3
    ror     vb\i, vb\i, #25
    .endr

    sub     sp, #BLAKE2S_BLOCK_BYTES
    mov     r0, sp
    add     r4, sp, #BLAKE2S_BLOCK_BYTES
1:  ldr     r3, [r1, #4]
    ldr     r2, [r1]
    adds    r1, #8
    stm     r0!, {r2, r3}
    cmp     r0, r4
    bne     1b

    ldr     schedule, =first_row
    ldr     vc, [sp, #ROW_C]
    movs    x, #0
    .balign 4
.Lround:
    mix     0, 0, 0, 0, 0, has=c
    mix     1, 1, 1, 1, 1, sum=va1
    mix     2, 2, 2, 2, 2
    mix     3, 3, 3, 3, 3, leaves=a
    mix     7, 3, 0, 1, 2, has=a
    mix     4, 0, 1, 2, 3
    mix     5, 1, 2, 3, 0, sum=va1
    mix     6, 2, 3, 0, 1, leaves=c
    ldrb    x, [schedule, #16]!
    cmp.n   x, #0
    bne     .Lround

    str     vc, [sp, #ROW_C]
    str     va1, [sp, #ROW_A + 4]
    .irp i, 0, 1, 2, 3
    eor     vd\i, vb\i, vd\i, ror #1
    .endr
    mov     r1, sp
    ldr     r0, [sp, #FRAME]
    .irp i, 0, 1, 2, 3
    ldr     r3, [sp, #ROW_A + 4 * \i]
    ldr     r4, [sp, #ROW_C + 4 * \i]
    ldr     r5, [r0, #4 * \i]
    ldr     r6, [r0, #16 + 4 * \i]
    eors    r3, r4
    eors    r3, r5
    str     r3, [r0, #4 * \i]
    eor     r6, r6, vd\i, ror #7
    str     r6, [r0, #16 + 4 * \i]
    .endr

    .irp word, r3, r4, r5, r6, r7
    movs    \word, #0
    .endr
    .rept FRAME / 24
    stm     r1!, {x, r3-r7}
    .endr
    add     sp, #FRAME
    pop     {r0, r4-r11, pc}
endfunction blake2s_compress
