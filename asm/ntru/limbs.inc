@ What the kernels on 28-bit limbs share.
#include "ntru/kernels.h"

@ limb <- the balanced low limb of high:low, which keeps the carry. The bit shifted out last rounds it.
.macro take_limb limb, low, high
    sbfx    \limb, \low, #0, #NTRU_LIMB_BITS
    lsrs.w  \low, \low, #NTRU_LIMB_BITS
    adcs.w  \low, \low, \high, lsl #32 - NTRU_LIMB_BITS
    asr.w   \high, \high, #NTRU_LIMB_BITS
    adc     \high, \high, #0
.endm
