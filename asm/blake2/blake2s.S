@ BLAKE2s: the compression function, and the counter mode with its six zero message words left out.
@
@ Rows a, b and d of the state stay in twelve core registers. Message word i is in FPU register si.
@ Row c takes turns in the last two core registers, x and y, and otherwise waits in s16-s19.
@ No rotation is an instruction of its own: b is held rotated left by 7 and d by 8, and each use undoes that.
@ A round is 80 operations, 16 message moves and 8 moves of c: 104 cycles (estimated).
@ Its 16-bit encodings come in pairs, with at most two instructions between, so that fetching never stalls.
#include "blake2/kernels.h"
#include "macros.inc"

va0 .req r0
va1 .req r1
va2 .req r2
va3 .req r3
vb0 .req r4
vb1 .req r5
vb2 .req r6
vb3 .req r7
vd0 .req r8
vd1 .req r9
vd2 .req r10
vd3 .req r11
x   .req r12
y   .req lr
vc0 .req s16
vc1 .req s17
vc2 .req s18
vc3 .req s19

@ a += message word, unless the bit mask zero_words says that it is zero. `other` is G's other word.
.macro add_word a, word, tmp, other
    .if ((zero_words >> \word) & 1) == 0
    vmov    \tmp, s\word
    .if (zero_words >> \other) & 1
    add.w   \a, \a, \tmp
    .else
    add.n   \a, \tmp
    .endif
    .endif
.endm

@ The function G, cut in two. Its head needs a free register but not c, and its tail needs c but no free
@ register. So a column and a diagonal that share c can run back to back on one fetch of it.
.macro head a, b, d, first, second, tmp
    add.w   \a, \a, \b, ror #7
    add_word \a, \first, \tmp, \second
    eor.w   \d, \a, \d, ror #8
    add_word \a, \second, \tmp, \first
.endm

.macro tail a, b, c, d
    add.w   \c, \c, \d, ror #16
    eor.w   \b, \c, \b, ror #7
    add.w   \a, \a, \b, ror #12
    eor.w   \d, \a, \d, ror #16
    add.w   \c, \c, \d, ror #8
    eor.w   \b, \c, \b, ror #12
.endm

@ Starts and ends with c1 in y. The tail of the third diagonal is left to whatever comes next.
.macro round m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15
    head    va0, vb0, vd0, \m0, \m1, x
    vmov    x, vc0
    .if tail_pending
    tail    va2, vb3, x, vd1
    .endif
    tail    va0, vb0, x, vd0
    vmov    vc0, x

    head    va1, vb1, vd1, \m2, \m3, x
    head    va2, vb2, vd2, \m4, \m5, x
    tail    va1, vb1, y, vd1
    vmov    vc1, y
    vmov    x, vc2
    tail    va2, vb2, x, vd2

    head    va3, vb3, vd3, \m6, \m7, y
    head    va1, vb2, vd0, \m10, \m11, y
    vmov    y, vc3
    tail    va3, vb3, y, vd3
    tail    va1, vb2, y, vd0
    vmov    vc3, y

    head    va0, vb1, vd3, \m8, \m9, y
    head    va3, vb0, vd2, \m14, \m15, y
    tail    va0, vb1, x, vd3
    vmov    vc2, x
    vmov    y, vc1
    tail    va3, vb0, y, vd2

    head    va2, vb3, vd1, \m12, \m13, x
    .set    tail_pending, 1
.endm

@ The first round of the counter mode, of which only the second column is new in each block. The others are done,
@ with their words of c in s13-s15.
.macro rest_of_first_round
    head    va1, vb1, vd1, 2, 3, x
    tail    va1, vb1, y, vd1
    head    va3, vb0, vd2, 14, 15, x
    tail    va3, vb0, y, vd2

    head    va1, vb2, vd0, 10, 11, x
    vmov    x, first_c3
    tail    va1, vb2, x, vd0
    vmov    vc3, x
    head    va0, vb1, vd3, 8, 9, x
    vmov    x, first_c2
    tail    va0, vb1, x, vd3
    vmov    vc2, x
    vmov.f32 vc0, first_c0

    head    va2, vb3, vd1, 12, 13, x
    .set    tail_pending, 1
.endm

.macro next_round words:vararg
    .if counter_mode && !tail_pending
    rest_of_first_round
    .else
    round   \words
    .endif
.endm

#define ROUND(...) next_round __VA_ARGS__;

@ All ten rounds. Leaves v[i] ^ v[i + 8] in va0-va3 and, rotated left by 7, in vb0-vb3.
.macro rounds
    .set    tail_pending, 0
    .balign 4
    BLAKE2_SIGMA(ROUND)
    vmov    x, vc0
    tail    va2, vb3, x, vd1
    eor.w   va0, va0, x
    eor.w   va1, va1, y
    vmov    x, y, vc2, vc3
    eor.w   va2, va2, x
    eor.w   va3, va3, y
    .irp i, 0, 1, 2, 3
    eor.w   vb\i, vb\i, vd\i, ror #1
    .endr
.endm

@ va0-va3, vb0-vb3 <- the new chaining value, given the old one at x.
.macro feed_forward
    ldm     x!, {vd0-vd3}
    .irp i, 0, 1, 2, 3
    eor.w   va\i, va\i, vd\i
    .endr
    ldm     x, {vd0-vd3}
    .irp i, 0, 1, 2, 3
    eor.w   vb\i, vd\i, vb\i, ror #7
    .endr
.endm

#define NAME_IV(high, low) name_iv high;
.macro name_iv value
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .if \i == iv_count
    .set    iv\i, \value
    .endif
    .endr
    .set    iv_count, iv_count + 1
.endm
    .set    iv_count, 0
    BLAKE2_IV(NAME_IV)

.macro rotated_words left, values:vararg
    .irp value, \values
    .word   ((\value << \left) | (\value >> (32 - \left))) & 0xffffffff
    .endr
.endm

@ The state at the start of a 32-byte digest, as the registers hold it, before the count and the final flag.
    .section .rodata.blake2s_start, "a"
    .balign 4
start_c:
    .word   iv0, iv1, iv2, iv3
start_a:
    .word   iv0 ^ BLAKE2_SEQUENTIAL ^ 32, iv1, iv2, iv3
    rotated_words 7, iv4, iv5, iv6, iv7
start_d:
    rotated_words 8, iv4, iv5, iv6, iv7
start_h:
    .word   iv0 ^ BLAKE2_SEQUENTIAL ^ 32, iv1, iv2, iv3, iv4, iv5, iv6, iv7

@ void blake2s_compress(uint32_t h[8], const uint8_t *block, uint32_t count, uint32_t last)
@ Contract: blake2/kernels.h. Stack: 56 bytes, none of them secret. 1171 cycles (modelled).
    .set    counter_mode, 0
    .set    zero_words, 0
function blake2s_compress
    push    {r0, r4-r11, lr}
    vpush   {vc0-vc3}
    tst     r1, #3
    bne     .Lmisaligned_block
    vldm    r1, {s0-s15}
.Lblock_loaded:
    load_address x, start_c
    vldm    x, {vc0-vc3}
    ldr     y, [x, #4]
    add     x, x, #start_d - start_c
    ldm     x, {vd0-vd3}
    eor     vd0, vd0, r2, ror #24
    eor     vd2, vd2, r3
    ldm     r0, {va0-vb3}
    .irp i, 0, 1, 2, 3
    ror     vb\i, vb\i, #25
    .endr
    rounds
    vpop    {vc0-vc3}
    pop     {y}
    mov     x, y
    feed_forward
    stm     y, {va0-vb3}
    pop     {r4-r11, pc}

.Lmisaligned_block:
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ldr     r4, [r1, #4 * \i]
    vmov    s\i, r4
    .endr
    b       .Lblock_loaded
endfunction blake2s_compress

@ void blake2s_expand_blocks(uint8_t *out, size_t blocks, const uint32_t seed[8], size_t seed_length,
@                            uint32_t label, size_t labels)
@ Contract: blake2/kernels.h. Stack: 104 bytes, wiped. About 950 cycles a block (modelled).
@ The message is s0 (label), s2 (block number) and s4-s11 (seed); its zero words lend their registers.
@ In the first round the last two columns see only the seed, and the first only the label. Their results wait at sp,
@ as va0-vd3 and y.
count    .req s1
blocks   .req s3
out      .req s12
first_c0 .req s13
first_c2 .req s14
first_c3 .req s15
    .set    counter_mode, 1
    .set    zero_words, 1 << 1 | 1 << 3 | 15 << 12
    .set    STARTED, 4 * 13
    .set    LABELS, STARTED + 4 * (4 + 9 + 1)
function blake2s_expand_blocks
    vldr    s0, [sp]
    push    {r4-r11, lr}
    vpush   {vc0-vc3}
    vldm    r2, {s4-s11}
    adds    r3, #16
    vmov    count, r3
    vmov    blocks, r1
    vmov    out, r0
    load_address x, start_c
    add     y, x, #start_a - start_c
    ldm     y, {va0-vd3}
    mvn     vd2, vd2
    head    va2, vb2, vd2, 4, 5, y
    head    va3, vb3, vd3, 6, 7, y
    .irp i, 2, 3
    ldr     y, [x, #4 * \i]
    tail    va\i, vb\i, y, vd\i
    vmov    first_c\i, y
    .endr
    ldr     y, [x, #4]
    push    {va0-vd3, y}
.Lnext_label:
    load_address x, start_c
    ldr     y, [x]
    ldr     va0, [x, #16]
    ldr     vb0, [x, #32]
    ldr     vd0, [x, #48]
    vmov    x, count
    eor     vd0, vd0, x, ror #24
    head    va0, vb0, vd0, 0, 1, x
    tail    va0, vb0, y, vd0
    str     va0, [sp]
    str     vb0, [sp, #16]
    str     vd0, [sp, #32]
    vmov    first_c0, y
    movs    r2, #0
    .balign 4
.Lnext_block:
    vmov    s2, r2
    ldm     sp, {va0-vd3, y}
    rounds
    load_address x, start_h
    vmov    y, out
    feed_forward
    .irp i, 0, 1, 2, 3
    str.w   vb\i, [y, #16 + 4 * \i]
    .endr
    .irp i, 1, 2, 3
    str.w   va\i, [y, #4 * \i]
    .endr
    str.w   va0, [y], #32
    vmov    out, y
    vmov    r2, r3, s2, blocks
    add.w   r2, r2, #1
    cmp.w   r2, r3
    blo.w   .Lnext_block

    ldr     r0, [sp, #LABELS]
    vmov    r1, s0
    adds    r1, #1
    vmov    s0, r1
    subs    r0, #1
    str     r0, [sp, #LABELS]
    bne     .Lnext_label
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    str     r0, [sp, #4 * \i]
    .endr
    add     sp, #STARTED
    vpop    {vc0-vc3}
    pop     {r4-r11, pc}
endfunction blake2s_expand_blocks
