/* The packing of the current revision: 12-bit fields in order, so four coefficients in six bytes.
 * No access leaves a polynomial's bytes. */
#ifndef NTRUPLUS_FIELDS_INC
#define NTRUPLUS_FIELDS_INC

@ Of the .Lpairs of a turn, the odd ones and the last are loaded with the byte before them, the others with the one after.
#define ENDS_ITS_WORD(pair) (((pair) % 2) | (((pair) + 1) / .Lpairs))

@ Load the word that holds coefficients 2 * pair and 2 * pair + 1. 1.5 cycles on average, as every other is misaligned.
.macro load_fields dst, bytes, pair
    ldr.w   \dst, [\bytes, #(3 * (\pair) - ENDS_ITS_WORD(\pair))]
.endm

@ Turn it into two halfwords. The mask is 0x0FFF0FFF. 2 cycles.
.macro spread_fields word, pair, mask
    .if ENDS_ITS_WORD(\pair)
    pkhtb   \word, \word, \word, asr #4
    and.w   \word, \mask, \word, lsr #4
    .else
    pkhbt   \word, \word, \word, lsl #4
    and.w   \word, \word, \mask
    .endif
.endm

@ Write coefficient .Lfield, and count it. `finish dst, x` makes its value, and may clobber x. `bits` holds what is not
@ yet stored. Where `phased`, every other four start with their halfword, so that all words are aligned.
@ 1.5 cycles beside `finish`.
.macro put_field finish, x, bits, bytes, phased=1
    .set    .Lplace, .Lfield % 4
    .set    .Lquad, .Lfield / 4 * 6
    .set    .Lhalf_first, (.Lfield / 4) & \phased
    .if .Lplace == 0
    \finish \bits, \x
    .else
    \finish \x, \x
    orr.w   \bits, \bits, \x, lsl #((12 * .Lplace - 16 * .Lhalf_first * (.Lplace / 2)) % 32)
    .endif
    .if .Lhalf_first
    .if .Lplace == 1
    strh.w  \bits, [\bytes, #.Lquad]
    lsr.w   \bits, \x, #4
    .elseif .Lplace == 3
    str.w   \bits, [\bytes, #(.Lquad + 2)]
    .endif
    .elseif .Lplace == 2
    str.w   \bits, [\bytes, #.Lquad]
    lsr.w   \bits, \x, #8
    .elseif .Lplace == 3
    strh.w  \bits, [\bytes, #(.Lquad + 4)]
    .endif
    .set    .Lfield, .Lfield + 1
.endm

#endif
