@ The layouts of poly.h and kernels.h, in bytes.
#include "params.h"

    .set    ROW_SUMS, 4
    .set    ROW_FIRST, ROW_SUMS + N

@ Load or store coefficient i of a wide_poly, counted from an even coefficient at `base`.
.macro wide_access operation, value, base, i
    \operation \value, [\base, #4 * ((\i) % WIDE_PARTS * WIDE_N + (\i) / WIDE_PARTS)]
.endm
