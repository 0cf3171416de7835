@ The transforms of kernels.h modulo 256: three levels of Karatsuba on four bytes at a time.
@
@ Split by parity, a = a0(x^2) + x a1(x^2), a product needs a0 b0, a1 b1 and (a0 + a1)(b0 + b1) in the ring of
@ half the size. Three such splits leave 27 products in Z[y]/(y^32 + 1), where y = x^8. Leaf 9r + 3s + t took
@ the even part (0), the odd part (1) or the sum (2) at the first (r), second (s) and third (t) split.
@ A transform has 8 rows of 27 words: row j holds coefficients 4j ... 4j + 3 of every leaf.
@ Loops are word-aligned runs of 32-bit encodings, and cycle counts are estimates.
#include "m4/rows.inc"

@ Transpose four words as a 4 x 4 matrix of bytes, using `spare`. GE selects bytes 0 and 2. 12 cycles.
.macro transpose w0, w1, w2, w3, spare
    pkhtb   \spare, \w2, \w0, asr #16
    pkhbt   \w0, \w0, \w2, lsl #16
    pkhbt   \w2, \w1, \w3, lsl #16
    pkhtb   \w3, \w3, \w1, asr #16
    lsr.w   \w1, \w0, #8
    sel     \w1, \w1, \w2
    lsl.w   \w2, \w2, #8
    sel     \w0, \w0, \w2
    lsl.w   \w2, \w3, #8
    sel     \w2, \spare, \w2
    lsr.w   \spare, \spare, #8
    sel     \w3, \spare, \w3
.endm

@ Between 32 coefficients in order, in r4-r11, and one word of each residue class modulo 8:
@ classes 0 to 3 are in r4, r6, r8 and r10, and classes 4 to 7 in r5, r7, r9 and r11. Its own inverse.
.macro sort_classes
    select_even_bytes
    transpose r4, r6, r8, r10, tmp
    transpose r5, r7, r9, r11, tmp
.endm

@ ---- Evaluation ----

.macro split1 leaf, even, odd
    str.w   \even, [poly, #4 * \leaf]
    str.w   \odd, [poly, #4 * \leaf + 4]
    uadd8   tmp, \even, \odd
    str.w   tmp, [poly, #4 * \leaf + 8]
.endm

.macro split2 leaf, c0, c1, c2, c3
    split1  \leaf, \c0, \c2
    split1  (\leaf + 3), \c1, \c3
    uadd8   r2, \c0, \c1
    uadd8   r3, \c2, \c3
    split1  (\leaf + 6), r2, r3
.endm

@ void ring_forward(ring_poly *p)      contract: kernels.h      Stack: 36 bytes. About 730 cycles.
@ Rows grow from 32 bytes to ROW, so the last goes first.      r0 the row written, r1 read, r12 p
function ring_forward
    push    {r4-r11, lr}
    mov.w   r12, poly
    add.w   r1, poly, #N
    add.w   poly, poly, #ROWS * ROW
    .balign 4
1:  ldmdb   r1!, {r4-r11}
    sub.w   poly, poly, #ROW
    sort_classes
    split2  0, r4, r8, r5, r9
    split2  9, r6, r10, r7, r11
    uadd8   r4, r4, r6
    uadd8   r8, r8, r10
    uadd8   r5, r5, r7
    uadd8   r9, r9, r11
    split2  18, r4, r8, r5, r9
    cmp.w   poly, r12
    bne.w   1b
    pop     {r4-r11, pc}
endfunction ring_forward

@ ---- Interpolation ----
@ From P0 = a0 b0, P1 = a1 b1 and P2, the even part is P0 + z P1 and the odd part P2 - P0 - P1, where z is the
@ variable of the smaller ring. They replace P0 and P2. A part is kept as its classes modulo y, so z moves each
@ class up by one, and the last comes round times y: one byte further along its leaf, and negated at the end.

rising  .req r1             @ the word of z P1 that joins this class
above   .req r2             @ the last class of P1: in the row above,
last    .req r3             @ and in this row

.macro join_class row, class, stride, final
    .set    at, \row * ROW + 4 * \class
    ldr.w   r4, [poly, #at]
    ldr.w   r5, [poly, #at + 8 * \stride]
    .if \class != \final
    ldr.w   r6, [poly, #at + 4 * \stride]
    .endif
    usub8   r5, r5, r4
    .if \class
    uadd8   r4, r4, r7
    .else
    uadd8   r4, r4, rising
    .endif
    .if \class != \final
    usub8   r5, r5, r6
    mov.w   r7, r6
    .else
    usub8   r5, r5, last
    .endif
    str.w   r4, [poly, #at]
    str.w   r5, [poly, #at + 8 * \stride]
.endm

.macro join_row row, stride, final, classes:vararg
    ldr.w   last, [poly, #\row * ROW + 4 * (\stride + \final)]
    .irp class, \classes
    .if \class == 0
    orr.w   rising, above, last, lsl #8
    lsr.w   above, last, #24
    .endif
    join_class \row, \class, \stride, \final
    .endr
.endm

@ Join every three products that lie `stride` leaves apart. Their classes are at the given leaves, in order.
.macro join stride, final, classes:vararg
    add.w   r12, poly, #ROW
    .balign 4
.Ltriple\@:
    ldrb.w  above, [poly, #(ROWS - 1) * ROW + 4 * (\stride + \final) + 3]
    rsb.w   above, above, #0
    and.w   above, above, #0xff
#ifdef SMALL
    add.w   r8, poly, #ROWS * ROW
.Lrow\@:
    join_row 0, \stride, \final, \classes
    add.w   poly, poly, #ROW
    cmp.w   poly, r8
    bne.w   .Lrow\@
    subw    poly, poly, #ROWS * ROW - 12 * \stride
#else
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
    join_row \row, \stride, \final, \classes
    .endr
    add.w   poly, poly, #12 * \stride
#endif
    cmp.w   poly, r12
    bne.w   .Ltriple\@
    sub.w   poly, poly, #ROW
.endm

@ void ring_inverse(ring_poly *p)      contract: kernels.h      Stack: 36 bytes. About 2200 cycles.
function ring_inverse
    push    {r4-r11, lr}
    join    1, 0, 0
    join    3, 2, 0, 2
    join    9, 8, 0, 6, 2, 8
    mov.w   r1, poly
    add.w   r12, poly, #N
1:  ldr.w   r4, [poly]                      @ class i0 + 2 i1 + 4 i2 is at leaf 18 i0 + 6 i1 + 2 i2
    ldr.w   r5, [poly, #4 * 2]
    ldr.w   r8, [poly, #4 * 6]
    ldr.w   r9, [poly, #4 * 8]
    ldr.w   r6, [poly, #4 * 18]
    ldr.w   r7, [poly, #4 * 20]
    ldr.w   r10, [poly, #4 * 24]
    ldr.w   r11, [poly, #4 * 26]
    add.w   poly, poly, #ROW
    sort_classes
    stm     r1!, {r4-r11}
    cmp.w   r1, r12
    bne.w   1b
    pop     {r4-r11, pc}
endfunction ring_inverse
