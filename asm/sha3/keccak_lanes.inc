/* Steps between a lane's bytes and the encoding of keccak_state.inc, on two registers.
 *
 * Interleaving a lane takes the six bits of a bit's index round by one place. That is five exchanges between
 * the two words, of halfwords, bytes, nibbles, bit pairs and bits: 2 + 3 + 4 + 4 + 4 = 17 cycles.
 * The macros clobber a register that their user has named tmp. Comments give a register's bytes, lowest first. */
#ifndef KECCAK_LANES_INC
#define KECCAK_LANES_INC

#include "keccak_state.inc"

@ Set the GE flags for sel to take bytes 0 and 2 from its first operand, as the exchange of bytes needs.
.macro select_even_bytes
    mov.w   tmp, #0x00FF00FF
    uadd8   tmp, tmp, tmp
.endm

@ Exchange the bits of odd that are under mask with those of even that are `bits` higher. The two words owe
@ left rotations, before and after, and the mask is for odd as it stands. 4 cycles.
.macro exchange even, odd, bits, mask, even_owed, odd_owed
    with_ror eor, tmp, \odd, \even, \bits+\odd_owed-\even_owed
    and.w   tmp, tmp, #\mask
    eor.w   \odd, \odd, tmp
    with_ror eor, \even, \even, tmp, \even_owed-\odd_owed-\bits
.endm

@ A mask in a register leaves the shifter free to turn tmp, and through it one of the words, to any position.
@ After this exchange even owes nothing. The mask has its bits.
.macro exchange_and_settle_even even, odd, bits, mask, even_owed, odd_owed
    with_ror eor, tmp, \even, \odd, \even_owed-\odd_owed-\bits
    with_ror and, tmp, \mask, tmp, -\even_owed
    with_ror eor, \even, tmp, \even, -\even_owed
    with_ror eor, \odd, \odd, tmp, \odd_owed+\bits
.endm

@ After this one, which follows it, odd owes 24. The mask has its bits.
.macro exchange_and_settle_odd even, odd, bits, mask, odd_owed
    with_ror eor, tmp, \odd, \even, \odd_owed+\bits
    with_ror and, tmp, \mask, tmp, 24-\odd_owed
    with_ror eor, \odd, tmp, \odd, 24-\odd_owed
    with_ror eor, \even, \even, tmp, 8-\bits
.endm

@ From a lane's low word in tmp and its high word in odd, to even and an odd that owes 24.
.macro interleave even, odd
    pkhbt   \even, tmp, \odd, lsl #16   @ 0 1 4 5
    pkhtb   tmp, \odd, tmp, asr #16
    ror.w   tmp, tmp, #24               @ 7 2 3 6
    sel     \odd, tmp, \even            @ 7 1 3 5, which owes 24
    sel     \even, \even, tmp           @ 0 2 4 6
    exchange \even, \odd, 4, 0x0F0F0F0F, 0, 24
    exchange \even, \odd, 2, 0x33333333, 0, 24
    exchange \even, \odd, 1, 0x55555555, 0, 24
.endm

@ The last two exchanges on the way back: from 0 2 4 6 and 7 1 3 5, to the low word in odd and the high in even.
.macro merge_bytes even, odd
    sel     tmp, \odd, \even
    sel     \even, \even, \odd          @ 0 1 4 5
    ror.w   tmp, tmp, #8                @ 2 3 6 7
    pkhbt   \odd, \even, tmp, lsl #16
    pkhtb   \even, tmp, \even, asr #16
.endm

@ For a sampler that takes a block of SHAKE128 from `state`, three lanes at a time, in even0 and odd0 to even2 and
@ odd2. It calls the part that is the same for all lanes, which keeps it within 1 KiB. That part starts with
@ lane_group, and returns `hs` to stop. Clobbers `ones` and `twos`.
.macro each_lane_group
    select_even_bytes
    mov.w   ones, #0xAAAAAAAA
    mov.w   twos, #0x33333333
    .irp    first, 0, 3, 6, 9, 12, 15, 18
    .irp    i, 0, 1, 2
    describe (\first+\i)
    ldr.w   even\i, [state, #.Loffset0]
    ldr.w   odd\i, [state, #.Loffset1]
    .endr
    .irp    i, 0, 1, 2
    describe (\first+\i)
    exchange_and_settle_even even\i, odd\i, 1, ones, .Lowed0, .Lowed1
    exchange_and_settle_odd even\i, odd\i, 2, twos, .Lowed1
    .endr
    bl      .Llane_group
    .if \first < 18
    bhs.w   .Lafter_groups
    .endif
    .endr
.Lafter_groups:
.endm

@ Then the group's 24 bytes are odd0, even0, odd1, even1, odd2 and even2. It must stand in the same function, as a
@ linker's veneer between the two could clobber r12.
.macro lane_group
    .balign 4
.Llane_group:
    .irp    i, 0, 1, 2
    exchange even\i, odd\i, 4, 0x0F0F0F0F, 0, 24
    merge_bytes even\i, odd\i
    .endr
.endm

#endif
