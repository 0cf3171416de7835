/* What every Thumb-2 source starts with. Include it through the C preprocessor. */
#ifndef MACROS_INC
#define MACROS_INC

/* The core comes from the compiler's flags. A source that can do without the FPU defines FPU_OPTIONAL first. */
#ifndef __ARM_FEATURE_DSP
#error "m4 needs the DSP instructions of a Cortex-M4, M7 or M33, and these flags give none: use --impl ref"
#elif !defined(__ARM_FP) && !defined(FPU_OPTIONAL) && !defined(SMALL)
#error "m4 keeps data in FPU registers, and these flags give no FPU: use --impl ref or small, or -mfloat-abi=hard or softfp"
#endif

    .syntax unified
    .thumb

/* One source serves both: `small` unrolls less, and its assembler refuses FPU instructions. */
#ifdef SMALL
#define FAST_OR_SMALL(fast, small) small
    .fpu    softvfp
    .eabi_attribute Tag_ABI_HardFP_use, 0   @ Clang leaves this set, on which GNU ld aborts
#else
#define FAST_OR_SMALL(fast, small) fast
#endif

#include "spare.inc"

@ Open a function that only this file calls. Its own section lets the linker drop it when unused.
.macro local_function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .type   \name, %function
    .thumb_func
\name:
.endm

@ Open a function that other files call.
.macro function name
    .global \name
    local_function \name
.endm

@ Close either kind, with its literal pool.
.macro endfunction name
    .ltorg
    .size   \name, . - \name
.endm

@ With no literal, which may be out of reach and waits for the flash. 2 cycles.
.macro load_address reg, symbol
    movw    \reg, #:lower16:\symbol
    movt    \reg, #:upper16:\symbol
.endm

@ Add to sp, or take back what was added, in a loop whose turns differ in that. mk/fit-wipe.awk cannot tell such turns
@ apart, so this label has it leave the move out: sp must go no lower by it than it has been.
.macro wipe_slide op, bytes, width
wipe_slides.\@:
    \op\width sp, sp, #\bytes
.endm

@ Declare to `m4kem ct` that a function has a secret-dependent branch, address or division: see CT_EXEMPT in ct.h.
.macro ct_exempt name, kind, reason
    .pushsection .debug_ct_markers, "", %progbits
    .4byte  0
    .asciz  "\kind", "\name", "\reason"
    .popsection
.endm

@ The next conditional branch is public, as after CT_DECLASSIFY of a flag.
.macro ct_declassify place, reason
9:  .pushsection .debug_ct_markers, "", %progbits
    .4byte  9b
    .asciz  "flag", "\place", "\reason"
    .popsection
.endm

#endif
