/* Constant-time helpers, and the markers that declare what is public. A mask is 0 or 0xFFFFFFFF. */
#ifndef CT_H
#define CT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "bytes.h"

/* A marker is a record in the Cortex-M4 image: an address, then its kind, place and reason as strings. The
 * linker treats a section of this name as debugging information: never loaded, and keeping no code alive.
 * docs/constant-time.md says what each marker excuses. */
#define CT_STRING_(x) #x
#define CT_STRING(x)  CT_STRING_(x)
#if defined(__thumb__) && defined(__ELF__)
/* clang-format off */
#define CT_MARKER(address, kind, place, reason)                                                              \
    __asm__("1: .pushsection .debug_ct_markers, \"\", %progbits\n"                                           \
            ".4byte " address "\n"                                                                           \
            ".ascii \"" kind "\\0\", " place ", \"\\0\", " CT_STRING(reason) ", \"\\0\"\n"                   \
            ".popsection")
/* clang-format on */
#else
#define CT_MARKER(address, kind, place, reason) _Static_assert(1, reason)
#endif

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 8
#define CT_KEEP_APART __attribute__((noipa))
#else
#define CT_KEEP_APART __attribute__((noinline))
#endif

#ifdef __clang__
#define CT_KEEP_APART_LATE
#else
#define CT_KEEP_APART_LATE CT_KEEP_APART
#endif

/* At file scope, after its definition: `function`, with all that it calls, has a secret-dependent `branch`,
 * `address` or `division` on purpose. The check must see where it ends, and reports an inlined copy. This
 * stops GCC from inlining it; Clang heeds only a CT_KEEP_APART on the definition. */
#define CT_EXEMPT(function, kind, reason)                                                                    \
    extern __typeof__(function) function CT_KEEP_APART_LATE;                                                 \
    CT_MARKER("0", #kind, "\"" CT_STRING(function) "\"", reason)

#ifdef M4KEM_VALGRIND
#include <valgrind/memcheck.h>
#define CT_MAKE_DEFINED(pointer, length) (void)VALGRIND_MAKE_MEM_DEFINED(pointer, length)
#else
#define CT_MAKE_DEFINED(pointer, length) ((void)(pointer), (void)(length))
#endif

#define CT_HERE CT_STRING(__FILE__) ", \":" CT_STRING(__LINE__) "\""

/* These bytes derive from a secret, and are public from here on. A flag, of a constant length up to 8, makes
 * the next conditional branch public: put the marker right before the `if`. It costs no instruction. */
#define CT_DECLASSIFY(pointer, length, reason)                                                               \
    do {                                                                                                     \
        if (__builtin_constant_p(length) && (length) <= 8) {                                                 \
            CT_MARKER("1b", "flag", CT_HERE, reason);                                                        \
        } else {                                                                                             \
            CT_MARKER("1b", "data", CT_HERE, reason);                                                        \
        }                                                                                                    \
        CT_MAKE_DEFINED(pointer, length);                                                                    \
    } while (0)

/* Inside the `if` on a declassified flag: keeps it a branch, where a compiler would compute on the flag. */
#define CT_KEEP_BRANCH() __asm__ volatile("")

/* Hide a value from the optimiser, so that it cannot turn a mask back into a branch. */
static inline uint32_t ct_barrier(uint32_t value)
{
    __asm__("" : "+r"(value));
    return value;
}

/* All ones if value is not 0. */
static inline uint32_t ct_mask_nonzero(uint32_t value)
{
    value = ct_barrier(value);
    return ct_barrier(0u - ((value | (0u - value)) >> 31));
}

/* mask ? yes : no */
static inline uint32_t ct_select(uint32_t mask, uint32_t yes, uint32_t no)
{
    return no ^ (ct_barrier(mask) & (yes ^ no));
}

/* All ones if the two strings differ. */
static inline uint32_t ct_differs(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint32_t difference = 0;
    size_t i = 0;
    for (; i < (length & ~(size_t)3); i += 4)
        difference |= load32(a + i) ^ load32(b + i);
    for (; i < length; i++)
        difference |= (uint32_t)(a[i] ^ b[i]);
    return ct_mask_nonzero(difference);
}

/* Copy in to out if the mask is set; read and write both either way. */
static inline void ct_copy_if(uint32_t mask, uint8_t *out, const uint8_t *in, size_t length)
{
    size_t i = 0;
    for (; i < (length & ~(size_t)3); i += 4)
        store32(out + i, ct_select(mask, load32(in + i), load32(out + i)));
    for (; i < length; i++)
        out[i] = (uint8_t)ct_select(mask, in[i], out[i]);
}

/* Zero a secret, even one that is never read again. */
static inline void ct_wipe(void *secret, size_t length)
{
    memset(secret, 0, length);
    __asm__ volatile("" : : "r"(secret) : "memory");
}

#endif
