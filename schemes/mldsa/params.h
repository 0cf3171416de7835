/* FIPS 204, Table 1, and the layouts of section 7.2. ROWS and COLUMNS are its k and l, COMMITMENT_BYTES is
 * lambda / 4, and HIGH_PARTS is (q - 1) / (2 gamma2), which takes W1_BITS. */
#ifndef MLDSA_PARAMS_H
#define MLDSA_PARAMS_H

#include PARAMS_FILE

#define N    256
#define Q    8380417
#define ROOT 1753

#define GAMMA1 (1 << LOG_GAMMA1)
#define GAMMA2 ((Q - 1) / (2 * HIGH_PARTS))
#define BETA   (TAU * ETA)

/* Bits for a coefficient of s1 and s2, of t0, of t1, and of y and z. */
#define S_BITS  (2 + ETA / 2)
#define T0_BITS 13
#define T1_BITS 10
#define Z_BITS  (LOG_GAMMA1 + 1)

#define S_BYTES      (N / 8 * S_BITS)
#define T0_BYTES     (N / 8 * T0_BITS)
#define T1_BYTES     (N / 8 * T1_BITS)
#define Z_BYTES      (N / 8 * Z_BITS)
#define W1_BYTES     (N / 8 * W1_BITS)
#define SEED_BYTES   32
#define DIGEST_BYTES 64

/* Both keys start with rho, and a signature with its commitment hash. */
#define PK_T1_AT     SEED_BYTES
#define SK_KEY_AT    SEED_BYTES
#define SK_DIGEST_AT (2 * SEED_BYTES)
#define SK_S1_AT     (SK_DIGEST_AT + DIGEST_BYTES)
#define SK_S2_AT     (SK_S1_AT + COLUMNS * S_BYTES)
#define SK_T0_AT     (SK_S2_AT + ROWS * S_BYTES)
#define SIG_Z_AT     COMMITMENT_BYTES
#define SIG_HINTS_AT (SIG_Z_AT + COLUMNS * Z_BYTES)

#endif
