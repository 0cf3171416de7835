/* How the Thumb-2 AES lays out two blocks, and the moves between that and bytes.
 *
 * Word i holds bit i of every byte; the byte in row r and column c of block b is at bit 8r + 2c + b.
 * The rounds skip ShiftRows ("fixslicing", by Adomnicai and Peyrin): one is applied to the input, so that after
 * the S-box of round n, (n - 1) mod 4 of them are owed. MixColumns has a form for each of the four cases, and
 * round key n is stored with as many undone. Every key but the first also has the S-box's 0x63 added to each
 * byte. The last key stays four plain words, and is added after the output is back in bytes. */
#ifndef AES_LAYOUT_INC
#define AES_LAYOUT_INC

#define KEY_BYTES     32                /* of one round key in an aes_key */
#define AES256_ROUNDS 14
#define SBOX_CONSTANT 0x63636363

@ Set the GE flags for shift_rows.
.macro select_even_rows tmp
    mov.w   \tmp, #0x00FF00FF
    uadd8   \tmp, \tmp, \tmp
.endm

.macro odd_rows_from t0, t1, t2, t3, c0, c1, c2, c3, d0, d1, d2, d3
    sel     \t0, \c0, \d0
    sel     \t1, \c1, \d1
    sel     \t2, \c2, \d2
    sel     \t3, \c3, \d3
.endm

@ Apply ShiftRows `times` times to the four columns of a block in plain words, in place. Clobbers t0 to t3.
@ 0, 8, 6 or 8 cycles.
.macro shift_rows times, c0, c1, c2, c3, t0, t1, t2, t3
    .if \times == 1
    odd_rows_from \t0, \t1, \t2, \t3, \c0, \c1, \c2, \c3, \c1, \c2, \c3, \c0
    .elseif \times == 3
    odd_rows_from \t0, \t1, \t2, \t3, \c0, \c1, \c2, \c3, \c3, \c0, \c1, \c2
    .elseif \times == 2
    mov.w   \t0, \c0
    mov.w   \t1, \c1
    odd_rows_from \c0, \c1, \c2, \c3, \c0, \c1, \c2, \c3, \c2, \c3, \t0, \t1
    .endif
    .if \times % 2
    pkhbt   \c0, \t0, \t2
    pkhbt   \c1, \t1, \t3
    pkhbt   \c2, \t2, \t0
    pkhbt   \c3, \t3, \t1
    .endif
.endm

@ Exchange the bits of b that are under mask with those of a that are `bits` higher. 4 cycles.
.macro exchange a, b, bits, mask, tmp
    eor     \tmp, \b, \a, lsr #\bits
    and.w   \tmp, \tmp, #\mask
    eor.w   \b, \b, \tmp
    eor     \a, \a, \tmp, lsl #\bits
.endm

@ Exchange the index of four columns with the top two bits of the index within a byte. 16 cycles.
.macro transpose_columns c0, c1, c2, c3, tmp
    exchange \c0, \c2, 4, 0x0F0F0F0F, \tmp
    exchange \c1, \c3, 4, 0x0F0F0F0F, \tmp
    exchange \c0, \c1, 2, 0x33333333, \tmp
    exchange \c2, \c3, 2, 0x33333333, \tmp
.endm

@ Between slices in r4-r11 and columns, the first block's in r4, r6, r8, r10 and the second's in the others.
@ Its own inverse. 48 cycles.
.macro transpose tmp
    transpose_columns r4, r6, r8, r10, \tmp
    transpose_columns r5, r7, r9, r11, \tmp
    exchange r4, r5, 1, 0x55555555, \tmp
    exchange r6, r7, 1, 0x55555555, \tmp
    exchange r8, r9, 1, 0x55555555, \tmp
    exchange r10, r11, 1, 0x55555555, \tmp
.endm

#endif
