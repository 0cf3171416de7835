/* The chosen set and what follows from it. Readable from C and assembly. A set defines:
 *   RANK           k, the polynomials in a vector
 *   LOG_Q          bits of a public-key coefficient
 *   LOG_P, LOG_V   bits of a coefficient of the ciphertext's u and v (the paper's c1 and c2)
 *   WEIGHT         non-zero coefficients in each polynomial of the secret key
 *   CBD_BITS       random bits for a coefficient of the ephemeral secret
 *   MESSAGE_BYTES */
#ifndef SMAUGT_PARAMS_H
#define SMAUGT_PARAMS_H

#include PARAMS_FILE

#ifndef AES_AND_SHA2
#define AES_AND_SHA2 0
#endif

#if AES_AND_SHA2
#define REVISION_TITLE "-90s"
#elif defined(REVISION_V4)
#define REVISION_TITLE "-v4"
#else
#define REVISION_V4    0
#define REVISION_TITLE ""
#endif

/* The five points in which version 4.0 differs from the current revision. */
#define SEED_DRAWN_FIRST    REVISION_V4              /* before the rejection secret */
#define ERROR_PLANES_OF_64  REVISION_V4              /* the error's bit planes span 64 coefficients, not 8 */
#define SECRET_CODES_SIGNED REVISION_V4              /* sk holds s in two's complement, not 1 - s */
#define REJECTION_KEY_SLIP  (REVISION_V4 * 2 * RANK) /* read this many bytes too far, as the authors do */
#define SHUFFLED_ENCODINGS  REVISION_V4              /* see shuffled.h */

/* The 90s variant's program rounds u and v of its larger sets wrongly: it adds the first number, and then
 * clears as many low bits as the second says. */
#ifndef MISROUND_U
#define MISROUND_U 0, 0
#define MISROUND_V 0, 0
#endif

#define N          256
#define SEED_BYTES 32

/* A fixed-point number has its integer modulo q just below this bit; the bits above are of no account. */
#define FIXED_TOP     19
#define FRACTION_BITS (FIXED_TOP - LOG_Q)

#define ERROR_BITS         10 /* random ones, for a coefficient */
#define ERROR_STREAM_BYTES (N / 8 * ERROR_BITS)

/* What a message bit of 1 adds; TiMER's is as in the authors' programs, and not as in their paper. And what
 * decryption adds to a sum modulo p before it decides: p/4 leaves SMAUG-T's bit on top. */
#define D2_CODE        (N / 8 / MESSAGE_BYTES - 1)
#define MESSAGE_MARK   ((1 << (LOG_Q - 1)) - D2_CODE)
#define MESSAGE_OFFSET ((1 - D2_CODE) << (LOG_P - 2))

#define Q_BYTES       (N / 8 * LOG_Q) /* one encoded polynomial of each kind */
#define P_BYTES       (N / 8 * LOG_P)
#define V_BYTES       (N / 8 * LOG_V)
#define TERNARY_BYTES (N / 8 * 2)

/* pk = rho | b;  sk = s | d | pk;  ct = u | v */
#define PUBLIC_KEY_BYTES (SEED_BYTES + RANK * Q_BYTES)
#define SK_REJECTION_AT  (RANK * TERNARY_BYTES)
#define SK_PUBLIC_KEY_AT (SK_REJECTION_AT + SEED_BYTES)
#define CT_V_AT          (RANK * P_BYTES)

#endif
