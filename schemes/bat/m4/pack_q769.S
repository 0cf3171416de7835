@ c_pack of kernels.h for Q = 769; formats/q769.h describes the format.
@ About 4 cycles a coefficient. Stack: 36 bytes.
#include "formats/q769.h"
#include "macros.inc"
#include "montgomery.inc"
#include "params.h"

out     .req r0
in      .req r1
value0  .req r2                 @ the coefficients of a group
value1  .req r3
value2  .req r4
value3  .req r5
value4  .req r6
rest    .req r7                 @ the bits of the group before that did not fill a byte
base0   .req r8                 @ C_BASE, times 2^0, 2^2, 2^4 and 2^6
base2   .req r9
base4   .req r10
base6   .req r11
offsets .req r12                @ the number whose four digits are -C_MIN
limit   .req lr

@ Group j of four starts `shift` bits into a byte. Its upper four digits are below C_BASE^4 < 2^31, and UMAAL
@ puts them, the lowest digit and the rest in their places at once.
.macro pack_group j, shift
    .set    at, C_GROUP_BITS * \j / 8
    .if C_GROUP_BITS * \j - 8 * at != \shift
    .error "the shift is not that of the group"
    .endif
    .irp i, 0, 1, 2, 3, 4
    ldrsb.w value\i, [in, #5 * \j + \i]
    .endr
    .irp i, 3, 2, 1
    mla     value4, value4, base0, value\i
    .endr
    add.w   value4, value4, offsets
    add.w   value0, value0, #-C_MIN
    .if \shift
    lsl.w   value0, value0, #\shift
    .endif
    umaal   value0, rest, value4, base\shift
    str.w   value0, [out, #at]
    .if C_GROUP_BITS + \shift >= 40
    strb.w  rest, [out, #at + 4]
    lsr.w   rest, rest, #8
    .endif
.endm

function c_pack
    push    {r4-r11, lr}
    add.w   limit, in, #GROUPED
    .irp shift, 0, 2, 4, 6
    mov.w   base\shift, #C_BASE << \shift
    .endr
    mont_constant offsets, (-C_MIN * (1 + C_BASE * (1 + C_BASE * (1 + C_BASE))))
    mov.w   rest, #0
    .balign 4
1:  pack_group 0, 0
    pack_group 1, 6
    pack_group 2, 4
    pack_group 3, 2
    add.w   in, in, #20
    add.w   out, out, #C_FOUR_GROUPS
    cmp.w   in, limit
    bne.w   1b

    ldr.w   value0, [in]
    mov.w   offsets, #0x01010101 * -C_MIN
    uadd8   value0, value0, offsets
    str.w   value0, [out]
    pop     {r4-r11, pc}
endfunction c_pack
