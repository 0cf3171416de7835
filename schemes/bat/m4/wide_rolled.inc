@ wide_forward and wide_inverse of `small`: one loop for all layers, and one word for each twiddle.
@ A turn does four butterflies, in about 40 cycles forwards and 44 backwards.
@ The inverse doubles its sums, from 2.5 times WIDE_Q, so it is scaled after four layers as well as at its end.

low         .req r0             @ advancing through the halves of a block
high        .req r1
w           .req r2
wq          .req r3
tmp         .req r12
q           .req lr

spare_name saved_poly, s0
spare_name saved_end, s1
spare_name saved_half, s2       @ in bytes
spare_name saved_twiddle, s3    @ the address of the next
spare_name saved_stop, s4

@ From a factor times 2^32, in wq, to the factor in w and round(2^32 * factor / WIDE_Q) in wq.
.macro expand_twiddle
    mont_negated_inverse tmp, modulus
    mul     wq, wq, tmp
    smmulr  w, wq, q
.endm

@ x <- x * w, within WIDE_Q / 2 + |x| * WIDE_Q / 2^33.
.macro times_twiddle x
    smmulr  tmp, \x, wq
    mul     \x, \x, w
    mls     \x, tmp, q, \x
.endm

.macro forward_butterfly a, b
    smmulr  tmp, \b, wq
    mls     \b, \b, w, \a
    mla     \b, tmp, q, \b
    rsb.w   \a, \b, \a, lsl #1
.endm

.macro inverse_butterfly a, b
    add.w   \a, \a, \b
    rsb.w   \b, \a, \b, lsl #1
    times_twiddle \b
.endm

@ One layer. The twiddles' address moves by `step` bytes for each block.
.macro layer butterfly, step
    spare_get low, saved_poly
    .balign 4
1:  spare_get2 high, r4, saved_half, saved_twiddle
    ldr     wq, [r4], #\step
    add.w   high, high, low
    spare_put2 saved_twiddle, saved_stop, r4, high
    expand_twiddle
2:  ldm.w   low, {r4-r7}
    ldm.w   high, {r8-r11}
    \butterfly r4, r8
    \butterfly r5, r9
    \butterfly r6, r10
    \butterfly r7, r11
    stm.w   low!, {r4-r7}
    stm.w   high!, {r8-r11}
    spare_get tmp, saved_stop
    cmp.w   low, tmp
    bne.w   2b
    spare_get tmp, saved_end
    mov.w   low, high
    cmp.w   low, tmp
    bne.w   1b
.endm

.macro enter half, twiddle
    push    {r4-r11, lr}
    spare_begin s4
    add.w   r1, r0, #4 * length
    spare_put2 saved_poly, saved_end, r0, r1
    movw    r2, #4 * (\half)
    load_address r3, (wide_zetas + 4 * (\twiddle))
    spare_put2 saved_half, saved_twiddle, r2, r3
    mont_constant q, modulus
.endm

.macro leave
    spare_end s4
    pop     {r4-r11, pc}
.endm

function wide_forward
    enter   (length / 2), 1
3:  layer   forward_butterfly, 4
    spare_get r2, saved_half
    lsrs    r2, r2, #1
    spare_put saved_half, r2
    cmp     r2, #16
    bhs     3b
    leave
endfunction wide_forward

@ The twiddles of a layer, read backwards, are the negated inverses of those read forwards.
function wide_inverse
    enter   4, (length / 4 - 1)
3:  layer   inverse_butterfly, -4
    spare_get r8, saved_half
    lsl.w   r8, r8, #1
    spare_put saved_half, r8
    cmp.w   r8, #16 << 4
    beq     4f
    cmp.w   r8, #4 * length
    bne     3b
    .set    one, (1 << 32) % modulus
    mont_constant wq, ((one * one) % modulus)           @ makes good the product's division by 2^32
    b       5f
4:  mont_constant wq, ((1 << (32 - layers)) % modulus)  @ 2^-layers
5:  expand_twiddle
    spare_get2 low, high, saved_poly, saved_end
    .balign 4
6:  ldm.w   low, {r4-r7}
    .irp x, r4, r5, r6, r7
    times_twiddle \x
    .endr
    stm.w   low!, {r4-r7}
    cmp.w   low, high
    bne.w   6b
    cmp.w   r8, #4 * length
    bne     3b
    leave
endfunction wide_inverse
