@ Three neighbouring sums of products at once.          contracts: common/ntru/kernels.h
@
@ The three sums meet the same words of b one term apart, so two terms take four adjacent loads and six SMLAL:
@ 1.83 cycles a product, where ntru_correlate takes 2.25. That uses every register, so loop bounds wait in the
@ FPU's. The loops are word-aligned and all 32-bit encodings. Stack: 36 bytes.
#include "macros.inc"
#include "ntru/limbs.inc"

a_next      .req r0
b_next      .req r1
low0        .req r8
high0       .req r9
low1        .req r10
high1       .req r11
low2        .req r12
high2       .req lr
#define SUMS r8-r12, lr

@ r2 and r3 <- the first two words of b, which `terms` expects there, and leaves there for what follows.
.macro first_of_b stride
    ldr.w   r2, [b_next]
    ldr.w   r3, [b_next, #\stride]
.endm

.macro two_terms stride, b0, b1, b2, b3
    ldr.w   r6, [a_next, #.Loffset]
    ldr.w   r7, [a_next, #.Loffset + \stride]
    ldr.w   \b2, [b_next, #.Loffset + 2 * \stride]
    ldr.w   \b3, [b_next, #.Loffset + 3 * \stride]
    smlal   low0, high0, r6, \b0
    smlal   low1, high1, r6, \b1
    smlal   low2, high2, r6, \b2
    smlal   low0, high0, r7, \b1
    smlal   low1, high1, r7, \b2
    smlal   low2, high2, r7, \b3
    .set    .Loffset, .Loffset + 2 * \stride
.endm

@ A multiple of four terms, whose words are `stride` bytes apart. Clobbers r4-r7.
.macro terms count, stride
    .set    .Loffset, 0
    .rept   \count / 4
    two_terms \stride, r2, r3, r4, r5
    two_terms \stride, r4, r5, r2, r3
    .endr
.endm

.macro clear_sums
    mov.w   low0, #0
    mov.w   high0, #0
    umull   low1, high1, low0, low0
    umull   low2, high2, low0, low0
.endm

@ void ntru_toeplitz(ntru_toeplitz_state *state, const ntru_triple *a, const ntru_triple *b, size_t width, size_t rows)
@
@ One pass for each word of the triples. The first gives what the real and the imaginary parts share.
#define TRIPLE 12
#define CARRIES 24              /* bytes of either part's carries */

saved_a         .req s0
saved_b         .req s1
saved_row_bytes .req s2
saved_end       .req s3
saved_pass      .req s4         @ 0, 4 or 8: the word's offset
saved_state     .req s5
saved_row_end   .req s6
#define SHARED0 s8, s9
#define SHARED1 s10, s11
#define SHARED2 s12, s13

.macro short_rows width
    .balign 4
1:  first_of_b TRIPLE
    terms   \width, TRIPLE
    add.w   a_next, a_next, #TRIPLE * \width
    add.w   b_next, b_next, #2 * TRIPLE * \width
    vmov    r4, saved_end
    cmp.w   a_next, r4
    blo.w   1b
.endm

@ Store the limbs of a part, and its carries at r0.
.macro finish_part limbs
    take_limb r2, low0, high0
    take_limb r3, low1, high1
    take_limb r4, low2, high2
    str.w   r2, [r0, #\limbs]
    str.w   r3, [r0, #\limbs + 8]
    str.w   r4, [r0, #\limbs + 16]
    stm.w   r0!, {SUMS}
.endm

function ntru_toeplitz
    push    {r4-r11, lr}
    ldr     r4, [sp, #36]
    add.w   r3, r3, r3, lsl #1
    lsls    r3, r3, #2
    mla     r4, r4, r3, r1
    vmov    saved_state, r0
    vmov    saved_a, saved_b, r1, r2
    vmov    saved_row_bytes, saved_end, r3, r4
    clear_sums
    movs    r5, #0

.Lpass:                                 @ with its offset in r5
    vmov    saved_pass, r5
    vmov    a_next, b_next, saved_a, saved_b
    vmov    r3, r4, saved_row_bytes, saved_end
    cmp     a_next, r4
    beq.w   .Lsummed
    add     a_next, r5
    add     b_next, r5
    cmp     r3, #16 * TRIPLE
    bhi.w   .Llong_rows
    beq.w   .Lrows_of_16
    short_rows 8
    b.w     .Lsummed
.Lrows_of_16:
    short_rows 16
    b.w     .Lsummed

    .balign 4
.Llong_rows:                            @ with the bytes of a row in r3
    add.w   r4, a_next, r3
    vmov    saved_row_end, r4
    first_of_b TRIPLE
1:  terms   32, TRIPLE
    add.w   a_next, a_next, #32 * TRIPLE
    add.w   b_next, b_next, #32 * TRIPLE
    vmov    r4, saved_row_end
    cmp.w   a_next, r4
    bne.w   1b
    vmov    r3, r4, saved_row_bytes, saved_end
    add.w   b_next, b_next, r3
    cmp.w   a_next, r4
    blo.w   .Llong_rows

.Lsummed:
    vmov    r1, r0, saved_pass, saved_state
    cmp     r1, #4
    bhi     .Limaginary
    beq     .Lreal
    vmov    SHARED0, low0, high0
    vmov    SHARED1, low1, high1
    vmov    SHARED2, low2, high2
.Ladd_carries:
    ldm.w   r0, {r2-r7}
    adds.w  low0, low0, r2
    adc.w   high0, high0, r3
    adds.w  low1, low1, r4
    adc.w   high1, high1, r5
    adds.w  low2, low2, r6
    adc.w   high2, high2, r7
    adds    r5, r1, #4
    b.w     .Lpass
.Lreal:
    finish_part (2 * CARRIES)
    vmov    low0, high0, SHARED0
    vmov    low1, high1, SHARED1
    vmov    low2, high2, SHARED2
    b       .Ladd_carries
.Limaginary:
    adds    r0, #CARRIES
    finish_part (CARRIES + 4)
    pop     {r4-r11, pc}
endfunction ntru_toeplitz

@ void ntru_three_dots(int64_t sums[3], const int32_t *a, const int32_t *b, size_t length)
@
@ One term and two are taken first, as the length requires. The rest enters the loop at the term that lets it end
@ with the loop. A call costs about 70 cycles besides its terms.
#define TURN       32
#define TERM_BYTES 20

function ntru_three_dots
    push    {r4-r11, lr}
    vmov    saved_state, r0
    ldm     r0, {SUMS}
    mov     a_next, r1
    mov     b_next, r2
    add.w   r4, a_next, r3, lsl #2
    vmov    saved_end, r4
    lsls    r3, r3, #31                 @ N and C are the two low bits of the length
    first_of_b 4
    bpl     1f
    ldr.w   r6, [a_next], #4
    ldr.w   r4, [b_next, #8]
    smlal   low0, high0, r6, r2
    smlal   low1, high1, r6, r3
    smlal   low2, high2, r6, r4
    add.w   b_next, b_next, #4
    mov     r2, r3
    mov     r3, r4
1:  bcc     2f
    .set    .Loffset, 0
    two_terms 4, r2, r3, r4, r5
    adds    a_next, #8
    adds    b_next, #8
    mov     r2, r4
    mov     r3, r5
2:  vmov    r4, saved_end
    subs    r4, a_next, r4
    beq.w   3f
    and.w   r4, r4, #4 * TURN - 1       @ the bytes of operands to skip in the first turn
    subs    a_next, r4
    subs    b_next, r4
    add.w   r4, r4, r4, lsl #2
    .balign 4
    add     pc, r4                      @ reads as the address of .Lturn
    nop
.Lturn:
    terms   TURN, 4
    .if     . - .Lturn != TURN * TERM_BYTES
    .error  "the jump into the loop needs the size of a term"
    .endif
    adds    a_next, #4 * TURN
    adds    b_next, #4 * TURN
    vmov    r4, saved_end
    cmp.w   a_next, r4
    bne.w   .Lturn
3:  vmov    r0, saved_state
    stm     r0, {SUMS}
    pop     {r4-r11, pc}
endfunction ntru_three_dots
