@ The kernels of the BCH code. Contracts: kernels.h. Cycle counts are estimates.
@
@ A secret bit selects a term through the carry flag and an IT block of eor, which takes one cycle whether
@ it runs or not. That costs a third less than a mask, and no load or store is ever conditional.
@ The nine slices of a sum live in r3-r11.
#include "macros.inc"
#include "params.h"

#define VECTOR_BYTES (4 * BCH_FIELD_BITS)

@ uint32_t gf_lane(const gf_vector *x, uint32_t lane)           36 cycles
function gf_lane
    add.w   r12, r0, #VECTOR_BYTES
    adds    r1, #1
    movs    r0, #0
    .rept 4
    ldrd    r2, r3, [r12, #-8]!
    lsrs    r3, r1                      @ the lane's bit is the last one shifted out
    adcs    r0, r0
    lsrs    r2, r1
    adcs    r0, r0
    .endr
    ldr     r2, [r12, #-4]
    lsrs    r2, r1
    adcs    r0, r0
    bx      lr
endfunction gf_lane

@ If the carry is set, (a, b, c) += the FPU registers (x, y, z). Clobbers r1, r12 and lr. 7 cycles.
.macro add_saved_if_carry a, b, c, x, y, z
    vmov    r1, \x
    vmov    r12, \y
    vmov    lr, \z
    ittt    cs
    eorcs.w \a, \a, r1
    eorcs.w \b, \b, r12
    eorcs.w \c, \c, lr
.endm

@ Horner steps, sum <- a * sum + (the next bit of r2) * x, with x in s0-s8. The arguments are the registers
@ of the new slices 0 to 8: times a is a renaming and, as a^9 = a^4 + 1, one eor. 23 cycles a step.
.macro horner_steps count, b0, b1, b2, b3, b4, b5, b6, b7, b8
    eor.w   \b4, \b4, \b0
    lsls.n  r2, r2, #1
    add_saved_if_carry \b0, \b1, \b2, s0, s1, s2
    add_saved_if_carry \b3, \b4, \b5, s3, s4, s5
    add_saved_if_carry \b6, \b7, \b8, s6, s7, s8
    .if \count > 1
    horner_steps (\count - 1), \b8, \b0, \b1, \b2, \b3, \b4, \b5, \b6, \b7
    .endif
.endm

@ void gf_scale(gf_vector *out, const gf_vector *x, uint32_t factor)        260 cycles; stack: 36 bytes
function gf_scale
    push.w  {r4-r11, lr}
    vldm    r1, {s0-s8}
    @ The top bit starts the sum, in the registers that eight renamings turn into r3-r11.
    sbfx    r12, r2, #8, #1
    lsl.w   r2, r2, #24
    .set    .Lat, 0
    .irp slice, r11, r3, r4, r5, r6, r7, r8, r9, r10
    ldr.w   \slice, [r1, #.Lat]
    .set    .Lat, .Lat + 4
    .endr
    .irp slice, r11, r3, r4, r5, r6, r7, r8, r9, r10
    and.w   \slice, \slice, r12
    .endr
    horner_steps 8, r10, r11, r3, r4, r5, r6, r7, r8, r9
    stm.w   r0, {r3-r11}
    pop.w   {r4-r11, pc}
endfunction gf_scale

@ void gf_sum_rows(gf_half_vector *out, const gf_half_vector *rows, const uint8_t *bits)
@   r1 rows, advancing    r2 bits, advancing    r3-r7 the sum    r8-r12 a row
@   lr the bits of one byte from the top, and then a 1 that marks their end
@ 17 cycles a row. Stack: 40 bytes.
function gf_sum_rows
    push.w  {r0, r4-r11, lr}
    add.w   r0, r2, #PARITY_BYTES
    .irp word, r3, r4, r5, r6, r7
    mov.w   \word, #0
    .endr
1:  ldrb    lr, [r2], #1
    lsl.w   lr, lr, #24
    orr.w   lr, lr, #1 << 23
2:  .rept 4
    ldm.w   r1!, {r8-r12}
    lsls.w  lr, lr, #1
    ittt    cs
    eorcs.w r3, r3, r8
    eorcs.w r4, r4, r9
    eorcs.w r5, r5, r10
    itt     cs
    eorcs.w r6, r6, r11
    eorcs.w r7, r7, r12
    .endr
    tst.w   lr, #1 << 27                @ after four rows the marker is here, and after eight nothing is
    bne.w   2b
    cmp.w   r2, r0
    bne.w   1b
    pop     {r0}
    stm     r0!, {r3-r7}
    pop.w   {r4-r11, pc}
endfunction gf_sum_rows

@ ---- Evaluation at a^g. In a loop the renaming cannot be left to the assembler, so the additions do it. ----

@ Expand `action R, ...`, where R is the register of slice number `slice` mod 9.
.macro with_slice slice, action, rest:vararg
    .irp number, 3, 4, 5, 6, 7, 8, 9, 10, 11
    .if ((\slice) + 72) % 9 == \number - 3
    \action r\number, \rest
    .endif
    .endr
.endm

.macro set_sum to, x, y
    eor.w   \to, \x, \y
.endm

.macro set_sum_from x, to, y
    with_slice \to, set_sum, \x, \y
.endm

.macro add_to x, y
    eor.w   \x, \x, \y
.endm

.macro add_from y, to
    with_slice \to, add_to, \y
.endm

.macro save_in_r2 x, unused
    mov.w   r2, \x
.endm

@ slice[i] <- slice[i - g] + coefficient[i], along one cycle of the rotation: i = first, first - g, ...
@ Coefficient slices are loaded in pairs, which pipeline.
.macro rotate_and_add g, first, length
    with_slice \first, save_in_r2
    .set    .Lstep, 0
    .rept \length
    .set    .Lslice, (\first + 72 - .Lstep * \g) % 9
    .if .Lstep % 2 == 0
    ldr.w   r12, [r1, #4 * .Lslice]
    .if .Lstep + 1 < \length
    ldr.w   lr, [r1, #4 * ((.Lslice + 9 - \g) % 9)]
    with_slice (.Lslice - \g), set_sum_from, .Lslice, r12
    .else
    with_slice .Lslice, set_sum, r2, r12
    .endif
    .else
    with_slice (.Lslice - \g), set_sum_from, .Lslice, lr
    .endif
    .set    .Lstep, .Lstep + 1
    .endr
.endm

.macro add_three a, b, c, at
    ldr.w   r2, [r1, #\at]
    ldr.w   r12, [r1, #\at + 4]
    ldr.w   lr, [r1, #\at + 8]
    add_to  \a, r2
    add_to  \b, r12
    add_to  \c, lr
.endm

@ r2 <- the lanes in which the polynomial at r0 vanishes at a^g. About 30 + g cycles a coefficient.
.macro evaluate g
    add.w   r1, r0, #BCH_T * VECTOR_BYTES
    ldm.w   r1, {r3-r11}
1:  sub.w   r1, r1, #VECTOR_BYTES
    .set    .Lpower, 0
    .rept \g                            @ the reductions of g multiplications by a
    with_slice (8 - .Lpower), add_from, (3 - .Lpower)
    .set    .Lpower, .Lpower + 1
    .endr
    .if \g == 0
    add_three r3, r4, r5, 0
    add_three r6, r7, r8, 12
    add_three r9, r10, r11, 24
    .elseif \g % 3 == 0
    .irp first, 0, 1, 2
    rotate_and_add \g, \first, 3
    .endr
    .else
    rotate_and_add \g, 0, 9
    .endif
    cmp.w   r1, r0
    bne.w   1b
    orr.w   r2, r3, r4
    .irp slice, r5, r6, r7, r8, r9, r10, r11
    orr.w   r2, r2, \slice
    .endr
    mvn.w   r2, r2
.endm

@ void gf_roots(uint32_t roots[8], const gf_vector coefficients[BCH_T + 1])         stack: 36 bytes
function gf_roots
    push.w  {r4-r11, lr}
    vmov    s0, r0
    mov.w   r0, r1
    .irp g, 0, 1, 2, 3, 4, 5, 6, 7
    evaluate \g
    vmov    r1, s0
    str.w   r2, [r1, #4 * \g]
    .endr
    pop.w   {r4-r11, pc}
endfunction gf_roots

@ ---- Division by the generator ----

@ Shift the remainder up by one bit and, if a 1 falls out, subtract the generator. The remainder is in r0,
@ r1, ... from the highest word down, and the generator in r7, r8, ... 12 cycles for five words, 7 for three.
.macro divide_one_bit
    .if BCH_PARITY_WORDS == 5
    adds.n  r4, r4, r4
    adcs.n  r3, r3
    adcs.n  r2, r2
    .elseif BCH_PARITY_WORDS == 3
    adds.w  r2, r2, r2
    .else
    .error "divide_one_bit holds three or five words"
    .endif
    adcs.n  r1, r1
    adcs.n  r0, r0
    ittt    cs
    eorcs.n r0, r7
    eorcs.w r1, r1, r8
    eorcs.w r2, r2, r9
    .if BCH_PARITY_WORDS == 5
    itt     cs
    eorcs.w r3, r3, r10
    eorcs.w r4, r4, r11
    .endif
.endm

@ void gf2_remainder(uint32_t out[BCH_PARITY_WORDS], const uint8_t message[32])     stack: 40 bytes
@   r5 a message word, then a counter    r12 message, advancing    lr its end
function gf2_remainder
    push.w  {r0, r4-r11, lr}
    mov.w   r12, r1
    add.w   lr, r1, #MESSAGE_BYTES
    load_address r5, bch_generator
    .if BCH_PARITY_WORDS == 5
    ldm.w   r5, {r7-r11}
    .else
    ldm.w   r5, {r7-r9}
    .endif
    .irp word, r0, r1, r2, r3, r4
    mov.w   \word, #0
    .endr
1:  ldr.w   r5, [r12], #4
    rev.w   r5, r5
    eor.w   r0, r0, r5
    mov.w   r5, #32
2:  .rept 8
    divide_one_bit
    .endr
    subs.w  r5, r5, #8
    bne.w   2b
    cmp.w   r12, lr
    bne.w   1b
    pop     {r5}
    .irp word, 0, 1, 2, 3, 4
    .if \word < BCH_PARITY_WORDS
    rev     r\word, r\word
    str     r\word, [r5, #4 * \word]
    .endif
    .endr
    pop.w   {r4-r11, pc}
endfunction gf2_remainder
