@ The passes between the transforms, entry by entry.          contracts: common/ntru/kernels.h
@
@ What these have over compiled code is that their loads stand side by side, and never directly follow a store.
@ The loops are word-aligned and all 32-bit encodings. Stack: 36 bytes at most.
#include "macros.inc"
#include "montgomery.inc"
#include "ntru/reciprocal.inc"

out     .req r0
in      .req r1
end     .req r12                @ of out

#define EIGHT r4, r5, r6, r7, r8, r9, r10, r11

@ Store registers as the next words of out, and repeat from label 1 until its end.
.macro store_and_loop registers:vararg
    .set    .Lbytes, 0
    .irp x, \registers
    str.w   \x, [out, #.Lbytes]
    .set    .Lbytes, .Lbytes + 4
    .endr
    add.w   out, out, #.Lbytes
    cmp.w   out, end
    bne.w   1b
.endm

@ Load registers from a pointer, which moves on.
.macro load instruction, pointer, size, first, others:vararg
    .set    .Lbytes, \size
    .irp x, \others
    \instruction \x, [\pointer, #.Lbytes]
    .set    .Lbytes, .Lbytes + \size
    .endr
    \instruction \first, [\pointer], #.Lbytes
.endm

@ void ntru_widen(int32_t *out, const int8_t *in, size_t n, unsigned shift)
@ 3.75 cycles an entry, or 2.75 without a shift.
function ntru_widen
    push    {r4-r11, lr}
    add.w   end, out, r2, lsl #2
    cbz     r3, 2f
    .balign 4
1:  load    ldrsb, in, 1, EIGHT
    .irp x, EIGHT
    lsl.w   \x, \x, r3
    .endr
    store_and_loop EIGHT
    pop     {r4-r11, pc}
    .balign 4
2:
1:  load    ldrsb, in, 1, EIGHT
    store_and_loop EIGHT
    pop     {r4-r11, pc}
endfunction ntru_widen

t               .req r2
p               .req r3
minus_inverse   .req lr

.macro enter_products
    push    {r4-r11, lr}
    add.w   end, out, r2, lsl #2
    mont_constant p, NTRU_P
    mont_negated_inverse minus_inverse, NTRU_P
    .balign 4
.endm

@ a <- a * b / 2^32, for each pair of registers. Clobbers b.
.macro times a, b, others:vararg
    smull   \b, \a, \a, \b
    mont_reduce \b, \a, p, minus_inverse, t
.ifnb \others
    times   \others
.endif
.endm

@ void ntru_times_row(int32_t *x, const int32_t *y, size_t n)
@ 7.5 cycles an entry.
function ntru_times_row
    enter_products
1:  ldr.w   r4, [out]
    ldr.w   r5, [out, #4]
    ldr.w   r6, [out, #8]
    ldr.w   r7, [out, #12]
    load    ldr.w, in, 4, r8, r9, r10, r11
    times   r4, r8, r5, r9, r6, r10, r7, r11
    store_and_loop r4, r5, r6, r7
    pop     {r4-r11, pc}
endfunction ntru_times_row

@ void ntru_times_neighbours(int32_t *out, const int32_t *in, size_t n)
@ 7.5 cycles an entry.
function ntru_times_neighbours
    enter_products
1:  load    ldr.w, in, 4, EIGHT
    times   r4, r5, r6, r7, r8, r9, r10, r11
    store_and_loop r4, r6, r8, r10
    pop     {r4-r11, pc}
endfunction ntru_times_neighbours

    .unreq  t

@ uint32_t ntru_divide_row(int32_t *x, const uint32_t *denominators, size_t n, unsigned shift)
@ The steps of ntru_divide, where one word holds each operand. 44 cycles a value.
distance    .req r2             @ from a real part to its imaginary part
shift       .req r3
re          .req r4
im          .req r5
d           .req r6
reciprocal  .req r7
left        .req r8
right       .req r9
t           .req r10
faults      .req r11
spare       .req lr

function ntru_divide_row
    push    {r4-r11, lr}
    lsls    distance, r2, #2
    add.w   end, out, distance
    movs    faults, #0
    .balign 4
1:  ldr.w   re, [out]
    ldr.w   im, [out, distance]
    ldr.w   d, [in], #4
    .irp x, re, im                      @ x, complemented if negative, must be below the denominator
    eor.w   t, \x, \x, asr #31
    lsr.w   t, t, shift
    cmp.w   t, d
    adc     faults, faults, #0
    .endr
    clz     t, d
    lsl.w   d, d, t
    mvn.w   left, shift
    add.w   t, t, left                  @ the numerators' shift, which may be to the right
    bic.w   left, t, t, asr #31
    sub.w   right, left, t
    find_reciprocal reciprocal, d, t, spare
    .irp x, re, im
    lsl.w   \x, \x, left
    asr.w   \x, \x, right
    smmulr  \x, \x, reciprocal
    .endr
    str.w   im, [out, distance]
    str     re, [out], #4
    cmp.w   out, end
    bne.w   1b
    negs    r0, faults
    asrs    r0, r0, #31
    pop     {r4-r11, pc}
endfunction ntru_divide_row
