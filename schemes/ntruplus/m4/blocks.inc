/* What the kernels on blocks share. */
#ifndef NTRUPLUS_BLOCKS_INC
#define NTRUPLUS_BLOCKS_INC

#include "montgomery.inc"
#include "params.h"
#include "plantard.inc"

#define BLOCK_BYTES (2 * BLOCK)

@ The table has the constant for each block's z; in `small` its v (plantard.inc), which the user divides by Q.
#define ROOT_BYTES FAST_OR_SMALL(4, 2)

.macro roots_address dst, offset=0
    load_address \dst, (ntruplus_block_roots + \offset)
.endm

@ first <- the address of the constant z for the block, modulo x^BLOCK - z, that starts at coefficient `first`.
.macro find_root first, tmp
    movw    \tmp, #(65536 / BLOCK + 1)
    smulwb  \first, \tmp, \first
    roots_address \tmp
    add.w   \first, \tmp, \first, lsl #2
.endm

#endif
