@ What the two divisions share.
#include "ntru/kernels.h"

@ out <- 2^62 / d from below, for d >= 2^31: the line 2.9142 - 2d is within 9 %, and three Newton steps leave 2^-28.
@ Clobbers high and low. 16 cycles.
.macro find_reciprocal out, d, high, low
    movw    \out, #0xF333
    movt    \out, #0x7504
    sub.w   \out, \out, \d
    .rept 3
    umull   \low, \high, \d, \out
    mvn.w   \high, \high
    umull   \low, \high, \out, \high
    lsl.w   \out, \high, #1
    .endr
    lsr.w   \out, \out, #1
.endm
