/* Table AES-256 in counter mode, FOR PUBLIC KEYS ONLY: its addresses depend on the key.
 * One table serves all four rows, through the barrel shifter. */
#include "macros.inc"

key     .req r0                         @ the round keys of this pass
table   .req r1
@ The columns are in r4-r7 and r8-r11 in turn; r2, r3, r12 and lr are the four look-ups of a column.

#define first_key   s0
#define output      s1
#define counter     s2
#define blocks_left s3
#define last_pass   s4                  /* where key stands for the last round */
#define cached_1    s5                  /* round 1, column 0, without the counter's last byte */
#define cached_2    s6, s7              /* round 2, without column 0 of round 1 */
#define cached_3    s8, s9
#define last_byte   s10

@ out <- row 0 of a, row 1 of b, row 2 of c and row 3 of d, looked up by `load`, and the key word at offset.
@ The loads stand together, and the first has the oldest address. 14 cycles.
.macro column load, out, a, b, c, d, offset
    uxtb.w  r2, \a
    ubfx    r3, \b, #8, #8
    ubfx    r12, \c, #16, #8
    lsr.w   lr, \d, #24
    .irp    reg, r2, r3, r12, lr
    \load\().w \reg, [table, \reg, lsl #2]
    .endr
    ldr.w   \out, [key, #\offset]
    eor.w   \out, \out, r2
    eor     \out, \out, r3, ror #24
    eor     \out, \out, r12, ror #16
    eor     \out, \out, lr, ror #8
.endm

@ A round from r4-r7 to r8-r11, and one back, with round key `index` of this pass.
.macro round_up index
    column  ldr, r8, r4, r5, r6, r7, (16*\index)
    column  ldr, r9, r5, r6, r7, r4, (16*\index+4)
    column  ldr, r10, r6, r7, r4, r5, (16*\index+8)
    column  ldr, r11, r7, r4, r5, r6, (16*\index+12)
.endm

.macro round_down index, load=ldr
    column  \load, r4, r8, r9, r10, r11, (16*\index)
    column  \load, r5, r9, r10, r11, r8, (16*\index+4)
    column  \load, r6, r10, r11, r8, r9, (16*\index+8)
    column  \load, r7, r11, r8, r9, r10, (16*\index+12)
.endm

@ Add to r8, column 0 of round 1, what the counter's last byte gives it; r2 is that byte plus the key's.
.macro toggle_last_byte
    ldr.w   r2, [table, r2, lsl #2]
    eor     r8, r8, r2, ror #8
.endm

@ Add to r4-r7, the columns of round 2, what r8 gives them. 13 cycles.
.macro toggle_column_0
    uxtb.w  r2, r8
    lsr.w   r3, r8, #24
    ubfx    r12, r8, #16, #8
    ubfx    lr, r8, #8, #8
    .irp    reg, r2, r3, r12, lr
    ldr.w   \reg, [table, \reg, lsl #2]
    .endr
    eor.w   r4, r4, r2
    eor     r5, r5, r3, ror #8
    eor     r6, r6, r12, ror #16
    eor     r7, r7, lr, ror #24
.endm

@ void aes_public_counter_blocks(const aes_public_key *key, uint8_t *out, uint32_t counter, size_t blocks)
@ Contract: kernels.h. For 256 blocks on end only the counter's last byte changes. It reaches one look-up
@ of round 1 and four of round 2, so the other 27 are done once (Bernstein and Schwabe's counter-mode caching).
@ Stack: 36 bytes. Budget: 12 * 56 + 70 cycles a block.
function aes_public_counter_blocks
    push.w  {r4-r11, lr}
    vmov    first_key, output, r0, r1
    vmov    counter, blocks_left, r2, r3
    add.w   r4, key, #16 * 14
    vmov    last_pass, r4
    ldr.w   table, =aes_public_table
.Lcache:
    ldm     key, {r4-r7}
    rev.w   r2, r2
    eor.w   r7, r7, r2
    round_up 1
    lsr.w   r2, r7, #24
    vmov    last_byte, r2
    round_down 2
    toggle_column_0
    vmov    cached_2, r4, r5
    vmov    cached_3, r6, r7
    vmov    r2, last_byte
    toggle_last_byte
    vmov    cached_1, r8
    vmov    r2, counter
.Lblock:
    ldrb.w  r3, [key, #15]
    uxtb.w  r2, r2
    eor.w   r2, r2, r3
    vmov    r8, cached_1
    toggle_last_byte
    vmov    r4, r5, cached_2
    vmov    r6, r7, cached_3
    toggle_column_0
    add.w   key, key, #16 * 2
    b.w     2f
1:  round_down 0
2:  round_up 1
    round_down 2
    round_up 3
    vmov    r2, last_pass
    add.w   key, key, #16 * 4
    cmp.w   key, r2
    bne.w   1b
    add.w   table, table, #1            @ byte 1 of an entry is the S-box
    round_down 0, ldrb
    sub.w   table, table, #1

    vmov    key, lr, first_key, output
    vmov    r2, r3, counter, blocks_left
    str.w   r4, [lr]
    str.w   r5, [lr, #4]
    str.w   r6, [lr, #8]
    str.w   r7, [lr, #12]
    add.w   lr, lr, #16
    vmov    output, lr
    add.w   r2, r2, #1
    subs.w  r3, r3, #1
    beq.w   3f
    vmov    counter, blocks_left, r2, r3
    tst.w   r2, #0xFF
    bne.w   .Lblock
    b.w     .Lcache
3:  pop.w   {r4-r11, pc}
endfunction aes_public_counter_blocks
