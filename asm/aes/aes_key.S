/* The constant-time AES key schedule: first plain words, then the slices of aes_layout.inc in their place. */
#include "macros.inc"

#include "aes_layout.inc"
#include "aes_sbox.inc"
#include "rotated.inc"

@ r4 <- the S-box of each of its bytes. Only bit 0 of a byte counts in a slice, so the others need no mask on
@ the way in. Clobbers every other core register, s0 and s1. 151 cycles.
.macro sub_word
    .set    .Lbit, 1
    .irp    slice, r5, r6, r7, r8, r9, r10, r11
    lsr.w   \slice, r4, #.Lbit
    .set    .Lbit, .Lbit + 1
    .endr
    sub_bytes
    and.w   r4, r4, #0x01010101
    .set    .Lbit, 1
    .irp    slice, r5, r6, r7, r8, r9, r10, r11
    and.w   \slice, \slice, #0x01010101
    orr     r4, r4, \slice, lsl #.Lbit
    .set    .Lbit, .Lbit + 1
    .endr
    eor.w   r4, r4, #SBOX_CONSTANT
.endm

@ uint32_t aes_sub_word(uint32_t word)                            contract: aes/kernels.h
function aes_sub_word
    push.w  {r4-r11, lr}
    mov.w   r4, r0
    sub_word
    mov.w   r0, r4
    pop.w   {r4-r11, pc}
endfunction aes_sub_word

@ void aes_expand_key(aes_key *expanded, const uint8_t key[32])   contract: aes/kernels.h
@   s2  the key two rounds back    s3  the number of the key being made    r4  the last word so far
@ Stack: 36 bytes. Budget: 13 * 175 + 50 cycles, and aes_slice_key.
function aes_expand_key
    push.w  {r4-r11, lr}
    .set    .Loffset, 0
    .irp    reg, r5, r6, r7, r8, r9, r10, r11, r4
    ldr.w   \reg, [r1, #.Loffset]
    .set    .Loffset, .Loffset + 4
    .endr
    stm     r0, {r5-r8}
    strd    r9, r10, [r0, #KEY_BYTES]
    strd    r11, r4, [r0, #KEY_BYTES + 8]
    mov.w   r1, #2
1:  vmov    s2, s3, r0, r1
    sub_word
    vmov    r0, r1, s2, s3
    lsrs.w  r2, r1, #1
    bcs.w   2f
    mov.w   r3, #1                      @ even keys: RotWord, and the constant x^(number / 2 - 1)
    lsl.w   r3, r3, r2
    lsr.w   r3, r3, #1
    eor     r4, r3, r4, ror #8
2:  ldm     r0, {r5-r8}
    eor.w   r5, r5, r4
    str.w   r5, [r0, #2 * KEY_BYTES]
    eor.w   r6, r6, r5
    str.w   r6, [r0, #2 * KEY_BYTES + 4]
    eor.w   r7, r7, r6
    str.w   r7, [r0, #2 * KEY_BYTES + 8]
    eor.w   r4, r8, r7
    str.w   r4, [r0, #2 * KEY_BYTES + 12]
    add.w   r0, r0, #KEY_BYTES
    add.w   r1, r1, #1
    cmp.w   r1, #AES256_ROUNDS
    bls.w   1b
    sub.w   r0, r0, #(AES256_ROUNDS - 1) * KEY_BYTES
    mov.w   r1, #AES256_ROUNDS
    pop.w   {r4-r11, lr}
    b.w     aes_slice_key
endfunction aes_expand_key

even_bits .req r3                       @ 0x55555555

@ Store slice `bit` of the key at r0, from the even or odd bits of word, for both blocks and with the S-box's
@ constant added. 3 cycles.
.macro store_slice bit, word
    .if SBOX_CONSTANT >> \bit & 1
    with_ror bic, r2, even_bits, \word, \bit%2
    .else
    with_ror and, r2, even_bits, \word, \bit%2
    .endif
    orr     r2, r2, r2, lsl #1
    str.w   r2, [r0, #4 * \bit]
.endm

@ Slice the key at r0, with `owed` ShiftRows undone, and step to the next. 46 to 54 cycles.
.macro slice_round_key owed
    ldm     r0, {r4-r7}
    shift_rows ((4-\owed)%4), r4, r5, r6, r7, r2, r8, r12, lr
    transpose_columns r4, r5, r6, r7, r2
    store_slice 0, r4
    store_slice 1, r4
    store_slice 2, r5
    store_slice 3, r5
    store_slice 4, r6
    store_slice 5, r6
    store_slice 6, r7
    store_slice 7, r7
    add.w   r0, r0, #KEY_BYTES
.endm

.macro add_sbox_constant key
    ldm     \key, {r4-r7}
    .irp    reg, r4, r5, r6, r7
    eor.w   \reg, \reg, #SBOX_CONSTANT
    .endr
    stm     \key, {r4-r7}
.endm

@ void aes_slice_key(aes_key *key, size_t rounds)                 contract: aes/kernels.h
@ Stack: 24 bytes. Budget: 54 cycles a round, and 50.
function aes_slice_key
    push.w  {r4-r8, lr}
    add     r1, r0, r1, lsl #5          @ the last key
    select_even_rows r2
    mov.w   even_bits, #0x55555555
    add_sbox_constant r0                @ slicing adds it again, and the first key must be without
    add_sbox_constant r1
1:  slice_round_key 3
    slice_round_key 0
    cmp.w   r0, r1
    beq.w   2f
    slice_round_key 1
    slice_round_key 2
    cmp.w   r0, r1
    bne.w   1b
2:  pop.w   {r4-r8, pc}
endfunction aes_slice_key
