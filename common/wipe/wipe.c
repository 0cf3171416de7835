/* Contracts: wipe.h. C can name neither registers nor the stack below a frame, so for a Cortex-M this is
 * assembly, in every implementation. It stands in a C file so that ref builds from C files alone. */
#include "wipe/wipe.h"

#if WIPE_CORTEX_M

/* Each of these takes zero from r3. */
#ifdef __ARM_FEATURE_DSP
#define CLEAR_FLAGS "msr    APSR_nzcvqg, r3\n"
#else
#define CLEAR_FLAGS "msr    APSR_nzcvq, r3\n"
#endif

/* clang-format off */
#ifdef __ARM_FP
#define WITH_FPU(code) code
#else
#define WITH_FPU(code)
#endif
#define CLEAR_DOUBLES(numbers)                                                                               \
    ".irp   number, " numbers "\n"                                                                           \
    "vmov   d\\number, r3, r3\n"                                                                             \
    ".endr\n"

/* FPSCR's modes and exception flags are the caller's; no scheme does the arithmetic that would set them. */
#define CLEAR_SCRATCH                                                                                        \
    WITH_FPU("vmrs   r3, fpscr\n"                                                                            \
             "bic    r3, r3, #0xF0000000\n"                                                                  \
             "vmsr   fpscr, r3\n")                                                                           \
    "movs   r3, #0\n"                                                                                        \
    "mov    r12, r3\n"                                                                                       \
    WITH_FPU(CLEAR_DOUBLES("0, 1, 2, 3, 4, 5, 6, 7"))                                                        \
    CLEAR_FLAGS

/* Registers come first, as an interrupt would stack them again behind the wipe. The stack goes upwards in
 * lines of 128 bytes, the last of which overlaps: 1.13 cycles a word. */
__attribute__((naked)) CT_KEEP_APART int wipe_return(int result __attribute__((unused)),
                                                     const wipe_depth *depth __attribute__((unused)))
{
    __asm__("ldrd   r1, r2, [r1]\n"
            CLEAR_SCRATCH
            "add    r1, r2\n"
            "sub    r1, sp, r1\n"       /* the line to zero */
            "add    r2, r1, #104\n"     /* let a stack limit register see how far this goes */
            "mov    r12, sp\n"
            "mov    sp, r2\n"
            "mov    sp, r12\n"
            "sub    r2, sp, #128\n"     /* the last line */
        "1:  .set   .Lwipe_offset, 0\n"
            ".rept  32\n"
            "str    r3, [r1, #.Lwipe_offset]\n"
            ".set   .Lwipe_offset, .Lwipe_offset + 4\n"
            ".endr\n"
            "adds   r1, #128\n"
            "cmp    r1, r2\n"
            "bls    1b\n"
            "cmp    sp, r1\n"
            "mov    r1, r2\n"
            "bne    1b\n"
            "bx     lr\n");
}

__attribute__((naked)) CT_KEEP_APART int wipe_and_call(uint8_t *out __attribute__((unused)),
                                                       size_t length __attribute__((unused)),
                                                       int (*generator)(uint8_t *, size_t) __attribute__((unused)))
{
    __asm__("push   {r3-r11, lr}\n"
            WITH_FPU("vpush  {d8-d15}\n")
            CLEAR_SCRATCH
            WITH_FPU(CLEAR_DOUBLES("8, 9, 10, 11, 12, 13, 14, 15"))
            ".irp   number, 4, 5, 6, 7, 8, 9, 10, 11\n"
            "mov    r\\number, r3\n"
            ".endr\n"
            "blx    r2\n"
            WITH_FPU("vpop   {d8-d15}\n")
            "pop    {r3-r11, pc}\n");
}
/* clang-format on */

#else

#define TOP_WORDS 32 /* more than the frames of wipe_return and wipe_deep */

#if defined(__has_attribute) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_attribute(zero_call_used_regs)
#define CLEARS_REGISTERS __attribute__((zero_call_used_regs("all")))
#endif
#endif
#ifndef CLEARS_REGISTERS
#define CLEARS_REGISTERS
#endif

/* Local arrays cover the dead frames. They are not left to memset, which would save registers below them. */
__attribute__((always_inline)) static inline void zero(volatile uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i += 2) {
        words[i] = 0;
        words[i + 1] = 0;
    }
}

static CT_KEEP_APART void wipe_deep(size_t words)
{
    uint32_t frames[words];
    zero(frames, words);
}

/* An array of variable length lies under saved registers and padding. One of fixed length needs neither. */
static CT_KEEP_APART void wipe_top(void)
{
    uint32_t frames[TOP_WORDS];
    zero(frames, TOP_WORDS);
}

/* The depths are a 32-bit processor's, and grow with the size of a register. */
CLEARS_REGISTERS CT_KEEP_APART int wipe_return(int result, const wipe_depth *depth)
{
    wipe_deep((depth->bytes * (sizeof(void *) > 4 ? 2u : 1u) + depth->extra) / 4u);
    wipe_top();
    return result;
}

#endif
