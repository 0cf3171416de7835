/* What the forward and the inverse transform share: their registers, and the walk over the polynomial.
 *
 * The trinomial layer and the first 3-way layer make a top pass, except in the current revision's inverse. The others are
 * a second 3-way layer if there is one, a single 2-way layer if their number is odd, and the rest in twos (radix 4).
 *
 * A pass cuts each segment into `radix` parts. A column is the word at the same place in every part, so two
 * butterflies side by side. The columns of a segment share its twiddles, which stay in registers.
 *
 * The roots of a layer, from the last to the first, are the inverses of those from the first to the last. So one table
 * serves both transforms, and the inverse reads it backwards. */
#ifndef NTRUPLUS_PASSES_INC
#define NTRUPLUS_PASSES_INC

#include "params.h"
#include "plantard.inc"

#define SIXTH_BYTES (2 * N / 6)

@ One turn of a loop takes as much as fits an instruction cache of 1 KiB; the user sets MOST_COLUMNS_2, _3 and _4
@ for each radix. The 2022 sets have more layers and larger hashes to fit in their flash, and take less.
#define TURN(current, revision_1, small) FAST_OR_SMALL((REVISION_1 * (revision_1) + (1 - REVISION_1) * (current)), small)
#define SHORT_SEGMENTS                   TURN(3, 2, 1)

poly            .req r0
table           .req r1
plantard_q      .req r2
plantard_round  .req r3
x0              .req r4     @ a column
x1              .req r5
x2              .req r6
x3              .req r7
w0              .req r8     @ twiddles
w1              .req r9
w2              .req r10
w3              .req r11
t0              .req r12
t1              .req lr

@ The last result of a column waits in t0 until the next column is loaded: a store is free of stalls after a load,
@ but delays one that follows it.
.macro store_later offset, single=0
    .set    .Lwaiting, \offset
    .set    .Lwaiting_single, \single
.endm

.macro store_waiting
    .if .Lwaiting >= 0
    .if .Lwaiting_single
    strh.w  t0, [poly, #.Lwaiting]
    .else
    str.w   t0, [poly, #.Lwaiting]
    .endif
    .endif
    store_later -1
.endm

@ Load the column at byte .Lat, whose parts are .Lstep bytes apart. Radix 4 has a fifth twiddle, which goes to t1.
@ Its four words take 16-bit loads where those reach.
.macro load_column radix
    .if \radix == 4 && .Lat + 3 * .Lstep < 128 && (.Lat | .Lstep) % 4 == 0
    load_parts \radix, ldr.n
    .else
    load_parts \radix, ldr.w
    .endif
.endm

.macro load_parts radix, load
    \load   x0, [poly, #.Lat]
    \load   x1, [poly, #(.Lat + .Lstep)]
    .if \radix >= 3
    \load   x2, [poly, #(.Lat + 2 * .Lstep)]
    .endif
    .if \radix == 4
    \load   x3, [poly, #(.Lat + 3 * .Lstep)]
    ldr     t1, [table, #(20 * .Lbackwards - 4)]
    .endif
    store_waiting
.endm

@ The table starts with the first 3-way layer, which a top pass does not need.
#define FIRST_LAYER_BYTES 32
#define TWIDDLE_BYTES                                                                                        \
    (FIRST_LAYER_BYTES + (RADIX3_LAYERS - 1) * 6 * 16 + (RADIX2_LAYERS % 2) * 4 * (BLOCKS >> RADIX2_LAYERS) + \
     20 * (BLOCKS - (BLOCKS >> (RADIX2_LAYERS / 2 * 2))) / 3)

.macro passes_begin backwards
    .set    .Lbackwards, \backwards
    .if .Lbackwards
    load_address table, (ntruplus_twiddles + TWIDDLE_BYTES)
    .else
    load_address table, (ntruplus_twiddles + FIRST_LAYER_BYTES)
    .endif
    store_later -1
.endm

@ Run `count` columns from byte .Lat on, and advance .Lat; or in a loop advance poly, and .Lmoved with it.
.macro columns radix, count
    .if \count <= MOST_COLUMNS_\radix
    .rept \count
    column\radix
    .set    .Lat, .Lat + 4
    .endr
    .else
    .set    .Lturn, MOST_COLUMNS_\radix
    .rept MOST_COLUMNS_\radix
    .if \count % .Lturn
    .set    .Lturn, .Lturn - 1
    .endif
    .endr
    store_waiting
    plantard_inner_begin (\count / .Lturn)
2:
    columns \radix, .Lturn
    store_waiting
    addw    poly, poly, #(4 * .Lturn)
    plantard_inner_loop 2b, (\count / .Lturn)
    .set    .Lat, .Lat - 4 * .Lturn
    .set    .Lmoved, .Lmoved + 4 * \count
    .endif
.endm

.macro next_twiddles radix
    .set    .Lbytes, 4
    .if \radix > 2
    .set    .Lbytes, 4 * (\radix + 1)
    .irp    i, 1, 2, 3
    ldr     w\i, [table, #(4 * \i - .Lbackwards * .Lbytes)]
    .endr
    .endif
    .if .Lbackwards
    ldr     w0, [table, #-.Lbytes]!
    .else
    ldr.w   w0, [table], #.Lbytes
    .endif
.endm

@ One pass with parts of `part` coefficients. The user defines column2, column3 and column4, and single4 for the
@ coefficient that is left over in a part of three. The first `marked` columns of each segment see .Lmarked set.
@ Advances table; keeps poly.
.macro pass radix, part, marked=0
    .set    .Lstep, 2 * (\part)
    .set    .Lsegments, 1
    .if (\part) == BLOCK
    .set    .Lsegments, SHORT_SEGMENTS @ they are too short to pay for a loop each
    .endif
    .if N % (.Lsegments * \radix * (\part))
    .error  "the turns of this pass do not cover the polynomial"
    .endif
    plantard_loop_begin (N / (.Lsegments * \radix * (\part)))
    .balign 4
1:
    .set    .Lmoved, 0
    .set    .Lsegment, 0
    .rept .Lsegments
    next_twiddles \radix
    .set    .Lat, .Lsegment - .Lmoved
    .set    .Lmarked, 1
    columns \radix, \marked
    .set    .Lmarked, 0
    columns \radix, ((\part) / 2 - \marked)
    .if (\part) % 2
    single\radix
    .endif
    .set    .Lsegment, .Lsegment + \radix * .Lstep
    .endr
    store_waiting
    addw    poly, poly, #(.Lsegment - .Lmoved)
    plantard_loop 1b
    subw    poly, poly, #(2 * N)
.endm

#endif
