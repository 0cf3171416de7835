/* The products of fft.S: (x0 + x1 X)(s0 + s1 X) modulo X^2 - w, in each block.
 *
 * A real part rounds four times, and is off by at most 2. An imaginary part has no minus sign, so it is summed in 64
 * bits, and whatever its low word starts as, it is off by less than 1. The first product of a sum starts both from 0 in
 * 64 bits, which takes 1/2 off each error and leaves a bias of 1/2. */

secret  .req r1
x0_re   .req r2
x0_im   .req r3
x1_re   .req r4
x1_im   .req r5
s0_re   .req r6
s0_im   .req r7
s1_re   .req r8
s1_im   .req r9
sum_re  .req r10
sum_im  .req r11
r_re    .req r12            @ the w of four blocks are r, -r, ir and -ir
r_im    .req lr

#define FACTOR (4 * N) /* bytes from the sum to the wide factor */

@ The number at a byte of the sum <- x0 * y + x1 * z, plus its old value if `adds`. 10 cycles and the loads.
.macro dot at, adds, y_re, y_im, z_re, z_im
    .if \adds
    number  ldr.w, sum_re, sum_im, \at
    smmlar  sum_re, x0_re, \y_re, sum_re
    smmlar  sum_re, x1_re, \z_re, sum_re
    .else
    smull   sum_im, sum_re, x0_re, \y_re
    smlal   sum_im, sum_re, x1_re, \z_re
    .endif
    smmlsr  sum_re, x0_im, \y_im, sum_re
    smmlsr  sum_re, x1_im, \z_im, sum_re
    str.w   sum_re, [poly, #\at]
    .if \adds
    smlal   sum_re, sum_im, x0_re, \y_im
    .else
    smull   sum_re, sum_im, x0_re, \y_im
    .endif
    smlal   sum_re, sum_im, x0_im, \y_re
    smlal   sum_re, sum_im, x1_re, \z_im
    smlal   sum_re, sum_im, x1_im, \z_re
    str.w   sum_im, [poly, #\at + IMAGINARY]
.endm

@ The block whose w is the r in the registers, or -i times it if `turned`. 41 cycles; 36 if it does not add.
.macro block_product index, adds, turned
    .set    .Lat, \index * BLOCK_BYTES
    number  ldr.w, x0_re, x0_im, (FACTOR + .Lat)
    number  ldr.w, x1_re, x1_im, (FACTOR + .Lat + 4)
    ldr.w   s0_re, [secret, #.Lat]
    ldr.w   s0_im, [secret, #.Lat + IMAGINARY]
    ldr.w   s1_re, [secret, #.Lat + 4]
    ldr.w   s1_im, [secret, #.Lat + 4 + IMAGINARY]
    dot     (.Lat + 4), \adds, s1_re, s1_im, s0_re, s0_im
    .if \turned
    smmulr  sum_re, s1_re, r_im
    smmlar  sum_re, s1_im, r_re, sum_re
    smmulr  s1_im, s1_im, r_im
    smmlsr  s1_im, s1_re, r_re, s1_im
    .else
    turn    sum_re, s1_re, s1_im, r_re, r_im
    .endif
    lsl.w   s1_re, sum_re, #1
    lsl.w   s1_im, s1_im, #1
    dot     .Lat, \adds, s0_re, s0_im, s1_re, s1_im
.endm

@ Every r of the table has a positive real part, so the flags say `mi` after the first two blocks of its four.
.macro two_products index, adds
    block_product \index, \adds, 0
    rsb.w   r_im, r_im, #0
    rsbs.w  r_re, r_re, #0
    block_product (\index + 2), \adds, 1
.endm

@ void transform_multiply[_add](poly pair[2], const poly *small)
@ It reads the r of the last forward pass, up to the 0 behind them.
.macro product name, adds
function \name
    push    {r4-r11, lr}
    spare_begin table
    load_address x0_re, (forward_twiddles + 4 * 16)
    ldrd    r_re, r_im, [x0_re]
    .balign 4
1:  spare_put table, x0_re
#ifdef SMALL
2:  two_products 0, \adds
    add.w   poly, poly, #BLOCK_BYTES
    add.w   secret, secret, #BLOCK_BYTES
    bmi.w   2b
#else
    two_products 0, \adds
    two_products 1, \adds
#endif
    spare_get x0_re, table
    add.w   poly, poly, #FAST_OR_SMALL(4, 2) * BLOCK_BYTES
    add.w   secret, secret, #FAST_OR_SMALL(4, 2) * BLOCK_BYTES
    ldr.w   r_im, [x0_re, #20]
    ldr.w   r_re, [x0_re, #16]!
    cmp.w   r_re, #0
    bne.w   1b
    spare_end table
    pop     {r4-r11, pc}
endfunction \name
.endm

    product transform_multiply, 0
    product transform_multiply_add, 1
