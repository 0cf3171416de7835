/* The passes of fft.S that work in place. One takes a group modulo X^(4 * part) - r^4 to its four parts modulo
 * X^part - r, + r, - ir and + ir, or back. A column is the number at the same place in each: a, b, c and d. */

a_re    .req r1
a_im    .req r2
b_re    .req r3
b_im    .req r4
c_re    .req r5
c_im    .req r6
d_re    .req r7
d_im    .req r8
w_re    .req r9             @ r, or 1 / r
w_im    .req r10
v_re    .req r11            @ r^2, or 1 / r^3
v_im    .req r12
tmp     .req lr

#define BLOCK_BYTES 8       /* of the real parts */

.macro load_column at, step
    number  ldr.w, a_re, a_im, \at
    number  ldr.w, b_re, b_im, (\at + \step)
    number  ldr.w, c_re, c_im, (\at + 2 * \step)
    number  ldr.w, d_re, d_im, (\at + 3 * \step)
.endm

@ ---- Forward ----

@ x <- x + y * twiddle and (out_re, y_im) <- x - y * twiddle, which frees y_re. 6 cycles.
.macro butterfly x_re, x_im, y_re, y_im, t_re, t_im, out_re
    smmlsr  \out_re, \y_re, \t_re, \x_re
    smmlar  \out_re, \y_im, \t_im, \out_re
    smmlsr  \y_im, \y_im, \t_re, \x_im
    smmlsr  \y_im, \y_re, \t_im, \y_im
    rsb.w   \x_re, \out_re, \x_re, lsl #1
    rsb.w   \x_im, \y_im, \x_im, lsl #1
.endm

@ The last result of a column waits in tmp until the next is loaded, as a store would delay a load behind it.
.macro store_waiting
    .if .Lwaiting >= 0
    str.w   tmp, [poly, #.Lwaiting]
    .endif
    .set    .Lwaiting, -1
.endm

@ 32 cycles, after the 9 of load_column.
.macro forward_column at, step
    store_waiting
    butterfly a_re, a_im, c_re, c_im, v_re, v_im, tmp
    butterfly b_re, b_im, d_re, d_im, v_re, v_im, c_re
    butterfly a_re, a_im, b_re, b_im, w_re, w_im, d_re
    number  str.w, a_re, a_im, \at
    number  str.w, d_re, b_im, (\at + \step)
    smmlar  d_re, c_re, w_im, tmp           @ (tmp, c_im) with (c_re, d_im), by i w
    smmlar  d_re, d_im, w_re, d_re
    smmlar  d_im, d_im, w_im, c_im
    smmlsr  d_im, c_re, w_re, d_im
    number  str.w, d_re, d_im, (\at + 3 * \step)
    rsb.w   c_im, d_im, c_im, lsl #1
    str.w   c_im, [poly, #\at + 2 * \step + IMAGINARY]
    rsb.w   tmp, d_re, tmp, lsl #1
    .set    .Lwaiting, \at + 2 * \step
.endm

@ With the table's address in v_im, which this overwrites.
.macro load_twiddles at
    ldr     w_re, [v_im, #\at]
    ldr     w_im, [v_im, #\at + 4]
    ldr     v_re, [v_im, #\at + 8]
    ldr     v_im, [v_im, #\at + 12]
.endm

#define poly_end  s0
#define table     s1
#define part_end  s2
#define TURN      FAST_OR_SMALL(4, 2) /* columns */

@ The rest of every forward transform. Entered by a branch with r4-r11 and lr pushed; returns to the caller of the
@ function that pushed them.
local_function lower_passes
    spare_begin part_end
    set_limit poly_end, IMAGINARY, tmp
    load_address v_im, forward_twiddles
    .set    .Lwaiting, -1
    .balign 4
1:  add.w   tmp, v_im, #16
    spare_put table, tmp
    set_limit part_end, (4 * BLOCK_BYTES), tmp
    load_twiddles 0
2:  .set    .Lat, 0
    .rept   TURN
    load_column .Lat, (4 * BLOCK_BYTES)
    forward_column .Lat, (4 * BLOCK_BYTES)
    .set    .Lat, .Lat + 4
    .endr
    store_waiting
    advance_and_loop 2b, .Lat, part_end, tmp
    spare_get v_im, table
    advance_and_loop 1b, (12 * BLOCK_BYTES), poly_end, tmp

    sub.w   poly, poly, #IMAGINARY
3:  add.w   tmp, v_im, #8 * TURN
    spare_put table, tmp
    .set    .Lat, 0
    .rept   TURN / 2
    .set    .Ltwiddles, 0
    .if     .Lat
    spare_get v_im, table
    .set    .Ltwiddles, .Lat / 2 - 8 * TURN
    .endif
    load_column .Lat, BLOCK_BYTES
    load_twiddles .Ltwiddles
    forward_column .Lat, BLOCK_BYTES
    load_column (.Lat + 4), BLOCK_BYTES
    forward_column (.Lat + 4), BLOCK_BYTES
    .set    .Lat, .Lat + 4 * BLOCK_BYTES
    .endr
    store_waiting
    spare_get v_im, table
    advance_and_loop 3b, .Lat, poly_end, tmp
    spare_end part_end
    pop     {r4-r11, pc}
endfunction lower_passes

@ ---- Inverse ----

@ From the four parts to half of their sum in c, and to the others before their twiddles: the new b in b, the new c in
@ a, and the new d in (d_im, d_re). 16 cycles.
.macro inverse_sums
    .irp    part, re, im
    sub.w   b_\part, a_\part, b_\part
    rsb.w   a_\part, b_\part, a_\part, lsl #1
    sub.w   d_\part, c_\part, d_\part
    rsb.w   c_\part, d_\part, c_\part, lsl #1
    sub.w   a_\part, a_\part, c_\part
    add.w   c_\part, c_\part, a_\part, asr #1
    .endr
    add.w   b_re, b_re, d_im
    sub.w   d_im, b_re, d_im, lsl #1
    sub.w   b_im, b_im, d_re
    add.w   d_re, b_im, d_re, lsl #1
.endm

@ (out_re, x_im) <- x * twiddle. 4 cycles.
.macro turn out_re, x_re, x_im, t_re, t_im
    smmulr  \out_re, \x_re, \t_re
    smmlsr  \out_re, \x_im, \t_im, \out_re
    smmulr  \x_im, \x_im, \t_re
    smmlar  \x_im, \x_re, \t_im, \x_im
.endm

@ tmp points behind the group's twiddles, of which the last, 1 / r^2, finds no register to stay in. 40 cycles.
.macro inverse_column at, step
    inverse_sums
    number  str.w, c_re, c_im, \at
    turn    c_re, b_re, b_im, w_re, w_im
    ldr     b_re, [tmp, #-8]
    ldr     c_im, [tmp, #-4]
    number  str.w, c_re, b_im, (\at + \step)
    turn    c_re, a_re, a_im, b_re, c_im
    number  str.w, c_re, a_im, (\at + 2 * \step)
    turn    c_re, d_im, d_re, v_re, v_im
    number  str.w, c_re, d_re, (\at + 3 * \step)
.endm

.macro next_inverse_twiddles
    ldr.w   w_im, [tmp, #4]
    ldr.w   v_re, [tmp, #8]
    ldr.w   v_im, [tmp, #12]
    ldr.w   w_re, [tmp], #24
.endm

@ Columns of a group, in turns.
.macro inverse_turns step, columns
    set_limit part_end, \step, a_re
2:  .set    .Lat, 0
    .rept   \columns
    load_column .Lat, \step
    inverse_column .Lat, \step
    .set    .Lat, .Lat + 4
    .endr
    advance_and_loop 2b, .Lat, part_end, a_re
.endm

@ In the last pass 1 / r is (cos_z, -sin_z), so three registers hold every twiddle.
cos_z   .req r9
sin_z   .req r10
half_root .req r11
addend  .req r12

.macro last_column at
    load_column \at, (N / 2)
    inverse_sums
    add.w   c_re, c_re, addend
    add.w   c_im, c_im, addend
    number  str.w, c_re, c_im, \at
    last_product b_re, b_im, cos_z, sin_z, (\at + N / 2)
    smmlar  c_re, a_im, half_root, addend
    smmlsr  c_im, a_re, half_root, c_re
    smmlar  c_re, a_re, half_root, c_re
    number  str.w, c_re, c_im, (\at + N)
    last_product d_im, d_re, sin_z, cos_z, (\at + 3 * N / 2)
.endm

.macro last_product x_re, x_im, t_re, minus_t_im, at
    smmlar  c_re, \x_re, \t_re, addend
    smmlar  c_re, \x_im, \minus_t_im, c_re
    smmlar  c_im, \x_im, \t_re, addend
    smmlsr  c_im, \x_re, \minus_t_im, c_im
    number  str.w, c_re, c_im, \at
.endm

@ void transform_inverse(poly *sum, int32_t addend)
function transform_inverse
    push    {r1, r4-r11, lr}
    spare_begin part_end
    set_limit poly_end, IMAGINARY, tmp
    load_address tmp, inverse_twiddles
    .balign 4
#ifdef SMALL
1:  next_inverse_twiddles
    inverse_turns BLOCK_BYTES, 1
    advance_and_loop 1b, (3 * BLOCK_BYTES), poly_end, a_re
#else
1:  .irp    at, 0, (4*BLOCK_BYTES)
    load_column \at, BLOCK_BYTES
    next_inverse_twiddles
    inverse_column \at, BLOCK_BYTES
    load_column (\at + 4), BLOCK_BYTES
    inverse_column (\at + 4), BLOCK_BYTES
    .endr
    advance_and_loop 1b, (8 * BLOCK_BYTES), poly_end, a_re
#endif
    sub.w   poly, poly, #IMAGINARY
1:  next_inverse_twiddles
    inverse_turns (4 * BLOCK_BYTES), FAST_OR_SMALL(4, 1)
    advance_and_loop 1b, (12 * BLOCK_BYTES), poly_end, a_re
    sub.w   poly, poly, #IMAGINARY
    spare_end part_end

    pop     {addend}
    lsl.w   addend, addend, #FRACTION_BITS
    add.w   addend, addend, #1 << (FRACTION_BITS - 1)
    mont_constant cos_z, FFT_COSINE
    mont_constant sin_z, FFT_SINE
    mont_constant half_root, FFT_HALF_ROOT
    add.w   tmp, poly, #N / 2
1:  .set    .Lat, 0
    .rept   FAST_OR_SMALL(4, 1)
    last_column .Lat
    .set    .Lat, .Lat + 4
    .endr
    add.w   poly, poly, #.Lat
    cmp.w   poly, tmp
    bne.w   1b
    pop     {r4-r11, pc}
endfunction transform_inverse

    .irp    name, a_re, a_im, b_re, b_im, c_re, c_im, d_re, d_im, w_re, w_im, v_re, v_im, tmp
    .unreq  \name
    .endr
