/* Constant-time AES encryption of two blocks at once; aes_layout.inc describes the state and the keys.
 * The state is in r4-r11 and the S-box takes all other registers, so the rest waits in the FPU and no secret
 * reaches the stack. All is word-aligned 32-bit encodings. */
#include "macros.inc"

#include "aes_layout.inc"
#include "aes_sbox.inc"
#include "rotated.inc"

#define round_keys s2                   /* of the four rounds of this pass */
#define last_key   s3
#define output     s4
#define first_key  s5
#define counter    s6
#define pairs_left s7

@ MixColumns makes row r of a column 2(a[r] + a[r+1]) + a[r+1] + (a[r+2] + a[r+3]). With `owed` ShiftRows
@ skipped, a[r+1] is one byte up and `owed` columns along, which wraps round within the byte.

@ pair <- a[r] + a[r+1]. 1 cycle, or 4 that leave a[r+1] in `next` for finish_slice.
.macro start_slice owed, slice, next, pair
    .if \owed == 0
    eor     \pair, \slice, \slice, ror #8
    .else
    and.w   \next, \slice, #0x01010101 * ((1 << (2 * \owed)) - 1)
    eor.w   \pair, \slice, \next
    eor     \next, \next, \pair, ror #8
    eor     \pair, \slice, \next, ror #2 * \owed
    .endif
.endm

@ slice <- below + a[r+1] + (a[r+2] + a[r+3]), where below is the pair of the next lower bit: that is the
@ doubling. Clobbers next. 2 cycles, or 5 if owed is odd.
.macro finish_slice owed, slice, next, pair, below
    .if \owed == 0
    eor     \slice, \below, \slice, ror #8
    .else
    eor     \slice, \below, \next, ror #2 * \owed
    .endif
    .if \owed % 2 == 0
    eor     \slice, \slice, \pair, ror #16
    .else
    and.w   \next, \pair, #0x0F0F0F0F
    eor     \slice, \slice, \next, ror #12
    and.w   \next, \pair, #0xF0F0F0F0
    eor     \slice, \slice, \next, ror #20
    .endif
.endm

.macro mix_slice owed, slice, pair, below
    start_slice \owed, \slice, r1, \pair
    finish_slice \owed, \slice, r1, \pair, \below
.endm

@ 27, 75, 51 or 75 cycles. Clobbers r1-r3, r12 and lr.
.macro mix_columns owed
    start_slice \owed, r11, r12, lr     @ the top bit wraps round, by x^8 = x^4 + x^3 + x + 1
    mix_slice \owed, r4, r2, lr
    mix_slice \owed, r5, r3, r2
    mix_slice \owed, r6, r2, r3
    mix_slice \owed, r7, r3, r2
    mix_slice \owed, r8, r2, r3
    mix_slice \owed, r9, r3, r2
    mix_slice \owed, r10, r2, r3
    finish_slice \owed, r11, r12, lr, r2
    eor.w   r5, r5, lr
    eor.w   r7, r7, lr
    eor.w   r8, r8, lr
.endm

@ Load the four words at r0 + offset into r1, r2, r3 and r12. 5 cycles.
.macro load_key offset
    ldr.w   r1, [r0, #\offset]
    ldr.w   r2, [r0, #\offset + 4]
    ldr.w   r3, [r0, #\offset + 8]
    ldr.w   r12, [r0, #\offset + 12]
.endm

.macro add_key a, b, c, d
    eor.w   \a, \a, r1
    eor.w   \b, \b, r2
    eor.w   \c, \c, r3
    eor.w   \d, \d, r12
.endm

.macro add_round_key offset
    load_key \offset
    add_key r4, r5, r6, r7
    load_key (\offset+16)
    add_key r8, r9, r10, r11
.endm

@ From the first round key, at r0, to the last S-box; r0 ends at the last key. A pass is rounds 2 to 5 of
@ every four. AES-192 leaves in the middle of one, for the label `twelve`. 205 cycles a round on average.
.macro rounds twelve
    add_round_key 0
    sub.w   r0, r0, #2 * KEY_BYTES
    vmov    round_keys, r0
    b.w     2f
1:  mix_columns 1
    add_round_key 0
    sub_bytes
    vmov    r0, round_keys
    mix_columns 2
    add_round_key KEY_BYTES
    sub_bytes
    vmov    r0, round_keys
    .ifnb   \twelve
    vmov    r1, last_key
    add.w   r2, r0, #2 * KEY_BYTES
    cmp.w   r2, r1
    beq.w   \twelve
    .endif
    mix_columns 3
    add_round_key (2*KEY_BYTES)
2:  sub_bytes
    vmov    r0, round_keys
    mix_columns 0
    add_round_key (3*KEY_BYTES)
    add.w   r0, r0, #4 * KEY_BYTES
    vmov    round_keys, r0
    sub_bytes
    vmov    r0, round_keys
    vmov    r1, last_key
    cmp.w   r0, r1
    bne.w   1b
.endm

@ Unslice, make up the ShiftRows that are owed, add the key at r0 and store at output, left in lr. 86 cycles.
.macro write_pair owed
    transpose r1
    shift_rows \owed, r4, r6, r8, r10, r1, r2, r3, r12
    shift_rows \owed, r5, r7, r9, r11, r1, r2, r3, r12
    vmov    lr, output
    load_key 0
    add_key r4, r6, r8, r10
    add_key r5, r7, r9, r11
    each_column str, lr
.endm

@ Single transfers, as the buffer may have any alignment.
.macro each_column op, buffer
    .set    .Loffset, 0
    .irp    reg, r4, r6, r8, r10, r5, r7, r9, r11
    \op\().w \reg, [\buffer, #.Loffset]
    .set    .Loffset, .Loffset + 4
    .endr
.endm

@ Slice the blocks numbered r2 and r2 + 1, for even r2. The number fills the last column, which ShiftRows
@ spreads to columns 3, 2, 1 and 0 of rows 0 to 3. Clobbers r1, r3 and r12. 29 cycles.
.macro slice_counter
    movw    r12, #0x30C0
    movt    r12, #0x030C
    rev.w   r1, r2
    mov.w   r3, #0x01010101
    .set    .Lbit, 0
    .irp    slice, r4, r5, r6, r7, r8, r9, r10, r11
    with_ror and, \slice, r3, r1, .Lbit
    rsb     \slice, \slice, \slice, lsl #8      @ each bit to its whole byte
    and.w   \slice, \slice, r12
    .set    .Lbit, .Lbit + 1
    .endr
    orr.w   r4, r4, #2 << 24
.endm

@ void aes_counter_pairs(const aes_key *key, uint8_t *out, uint32_t counter, size_t pairs)
@ Contract: aes/kernels.h. Stack: 36 bytes. Budget: 2900 cycles a pair.
function aes_counter_pairs
    push.w  {r4-r11, lr}
    select_even_rows r4
    add.w   r4, r0, #AES256_ROUNDS * KEY_BYTES
    vmov    last_key, r4
    vmov    output, r1
    vmov    first_key, r0
.Lpair:
    vmov    counter, pairs_left, r2, r3
    slice_counter
    rounds
    write_pair 1
    add.w   lr, lr, #32
    vmov    output, lr
    vmov    r0, first_key
    vmov    r2, r3, counter, pairs_left
    add.w   r2, r2, #2
    subs.w  r3, r3, #1
    bne.w   .Lpair
    pop.w   {r4-r11, pc}
endfunction aes_counter_pairs

@ void aes_encrypt_pair(const aes_key *key, uint8_t out[32], const uint8_t in[32], size_t rounds)
@ Contract: aes/kernels.h. Stack: 36 bytes. It has its own copy of the rounds, which the schemes do not link.
function aes_encrypt_pair
    push.w  {r4-r11, lr}
    select_even_rows r4
    add     r3, r0, r3, lsl #5
    vmov    last_key, r3
    vmov    output, r1
    each_column ldr, r2
    shift_rows 1, r4, r6, r8, r10, r1, r2, r3, r12
    shift_rows 1, r5, r7, r9, r11, r1, r2, r3, r12
    transpose r1
    rounds  .Ltwelve_rounds
    write_pair 1
    pop.w   {r4-r11, pc}
.Ltwelve_rounds:
    mov.w   r0, r1
    write_pair 3
    pop.w   {r4-r11, pc}
endfunction aes_encrypt_pair
