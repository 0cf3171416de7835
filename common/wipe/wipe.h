/* Public operations that leave no secret on the stack or in registers. docs/secrets.md says what holds. */
#ifndef WIPE_H
#define WIPE_H

#include <stddef.h>
#include <stdint.h>

#include "ct.h"
#include "randombytes.h"
#include "wipe/kernels.h"

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH_ISA_THUMB == 2
#define WIPE_CORTEX_M 1
#else
#define WIPE_CORTEX_M 0
#endif

/* The stack that an operation is taken to use until mk/fit-wipe.sh has written the true figure into the
 * linked image. An export has a figure for each operation. */
#ifndef WIPE_ASSUMED
#define WIPE_ASSUMED(name) 32768
#endif

/* A multiple of 8, for what interrupt handlers or an RTOS save below the exception frame. */
#ifndef WIPE_EXTRA_BYTES
#define WIPE_EXTRA_BYTES 0
#endif

typedef struct {
    uint32_t bytes; /* the deepest chain of calls, and an exception frame; at least 128, a multiple of 8 */
    uint32_t extra;
} wipe_depth;

/* Open the definition of a public function that returns int:
 *
 *     WIPE_OPERATION(crypto_kem_keypair, (uint8_t *pk, uint8_t *sk), (pk, sk))
 *     {
 *
 * What follows becomes NAME_body. It may return anywhere and need not wipe its locals: NAME itself calls it,
 * and then clears the registers and all the stack that it can have used. Operations may call each other. */
#define WIPE_OPERATION(name, parameters, arguments)                                                          \
    WIPE_OPERATION_(name, WIPE_ASSUMED(_##name), parameters, arguments)
#define WIPE_OPERATION_(name, assumed, parameters, arguments)                                                \
    static CT_KEEP_APART int name##_body parameters;                                                         \
    static const wipe_depth wipe_depth_of_##name = {assumed, WIPE_EXTRA_BYTES};                              \
    CT_KEEP_APART int name parameters                                                                        \
    {                                                                                                        \
        return wipe_return(name##_body arguments, &wipe_depth_of_##name);                                    \
    }                                                                                                        \
    static int name##_body parameters

/* Inside a function that calls through pointers, once for each function that they can point to. Without it
 * the link fails, as the depth of such a call is unknown. */
#if WIPE_CORTEX_M
#define WIPE_MAY_CALL(function) __asm__ volatile("wipe_may_call." #function ".%=:" ::)
#else
#define WIPE_MAY_CALL(function) ((void)0)
#endif

/* What the schemes return when randombytes fails. */
#define NO_RANDOMNESS (-2)

/* The steps of WIPE_OPERATION and wipe_randombytes. */
int wipe_return(int result, const wipe_depth *depth);
int wipe_and_call(uint8_t *out, size_t length, int (*generator)(uint8_t *, size_t));

/* randombytes, with no secret in the registers that it might save on a stack of unknown depth. */
static inline int wipe_randombytes(uint8_t *out, size_t length)
{
#if WIPE_CORTEX_M
    return wipe_and_call(out, length, randombytes);
#else
    return randombytes(out, length);
#endif
}

#endif
