/* The chosen set, and what follows from it. Readable from C and assembly. */
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#include PARAMS_FILE

#define N    256
#define Q    3329
#define ROOT 17 /* of order 256 modulo Q */
#define ETA2 2

#define SEED_BYTES   32 /* of seeds, digests, messages and shared secrets alike */
#define PACKED_BITS  12
#define PACKED_BYTES (N / 8 * PACKED_BITS)
#define U_BYTES      (N / 8 * U_BITS)
#define V_BYTES      (N / 8 * V_BITS)

/* A public key is t and rho. A secret key is s, the public key, its digest, and the rejection secret z. */
#define PK_RHO_AT        (RANK * PACKED_BYTES)
#define PUBLIC_KEY_BYTES (PK_RHO_AT + SEED_BYTES)
#define SK_PUBLIC_KEY_AT (RANK * PACKED_BYTES)
#define SK_DIGEST_AT     (SK_PUBLIC_KEY_AT + PUBLIC_KEY_BYTES)
#define SK_REJECTION_AT  (SK_DIGEST_AT + SEED_BYTES)
#define CT_V_AT          (RANK * U_BYTES)

#endif
