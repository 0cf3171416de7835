/* Words for which no core register is left, under the names s0 to s19. m4 keeps them in those FPU registers, and
 * `small` in a frame on the stack, between spare_begin and spare_end. No macro here changes the flags. */
#ifndef SPARE_INC
#define SPARE_INC

#ifndef SMALL

@ Open and close room for s0 to `last`, which is below s16 or is s19. Nothing may be pushed or popped between the two.
.macro spare_begin last
    .ifc    \last, s19
    vpush   {s16-s19}
    .endif
.endm
.macro spare_end last
    .ifc    \last, s19
    vpop    {s16-s19}
    .endif
.endm

.macro spare_name alias, word
    \alias  .req \word
.endm

.macro spare_put word, reg
    vmov    \word, \reg
.endm
.macro spare_get reg, word
    vmov    \reg, \word
.endm

@ Two neighbouring words.
.macro spare_put2 word, next, a, b
    vmov    \word, \next, \a, \b
.endm
.macro spare_get2 a, b, word, next
    vmov    \a, \b, \word, \next
.endm

@ Fill `first` to `last` from memory, and advance the pointer. May clobber `scratch`.
.macro spare_load pointer, first, last, scratch
    .ifc    \first, \last
    vldm    \pointer!, {\first}
    .else
    vldm    \pointer!, {\first-\last}
    .endif
.endm

#else

    .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19
    .set    .Lspare_s\n, 4 * \n
    .endr

.macro spare_begin last
    sub.w   sp, sp, #.Lspare_\last + 4
.endm
.macro spare_end last
    add.w   sp, sp, #.Lspare_\last + 4
.endm

.macro spare_name alias, word
    .set    .Lspare_\alias, .Lspare_\word
.endm

.macro spare_put word, reg
    str.w   \reg, [sp, #.Lspare_\word]
.endm
.macro spare_get reg, word
    ldr.w   \reg, [sp, #.Lspare_\word]
.endm

.macro spare_put2 word, next, a, b
    strd    \a, \b, [sp, #.Lspare_\word]
.endm
.macro spare_get2 a, b, word, next
    ldrd    \a, \b, [sp, #.Lspare_\word]
.endm

.macro spare_load pointer, first, last, scratch
    .set    .Lspare_at, .Lspare_\first
    .rept   (.Lspare_\last - .Lspare_\first) / 4 + 1
    ldr     \scratch, [\pointer], #4
    str.w   \scratch, [sp, #.Lspare_at]
    .set    .Lspare_at, .Lspare_at + 4
    .endr
.endm

#endif
#endif
