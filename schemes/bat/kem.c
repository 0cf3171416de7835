/* Encapsulation and decapsulation. */
#include "api.h"
#include "ct.h"
#include "decoder.h"
#include "formats/formats.h"
#include "hash.h"
#include "ring.h"
#include "unroll.h"
#include "wipe/wipe.h"

#define MAX_ATTEMPTS 256
#define CT_POLY      1 /* where the parts of a ciphertext start */
#define CT_MASKED    (CT_POLY + C_BYTES)

typedef struct {
    ring_poly h; /* the transform */
    ring_poly y;
    small_poly c;
    bit_poly s;
} encryption;

/* Derive s from the message, and c from s and h. Returns all ones if the rounding error is too large. */
static uint32_t encrypt(encryption *e, const uint8_t message[MESSAGE_BYTES])
{
    hash_expand(e->s.bytes, SECRET_BYTES, message, MESSAGE_BYTES, LABEL_SECRET_POLY);
    ring_transform_bits(&e->y, &e->s);
    ring_multiply(&e->y, &e->h);
    ring_inverse(&e->y);
    return ring_round(&e->c, &e->y);
}

/* out <- in XOR the hash of s, which masks a message and unmasks it. */
static void mask_message(uint8_t out[MESSAGE_BYTES], const uint8_t in[MESSAGE_BYTES], const bit_poly *s)
{
    hash_to_message(out, s->bytes, SECRET_BYTES);
    UNROLL(16)
    for (unsigned i = 0; i < MESSAGE_BYTES; i += 2)
        store16(out + i, load16(out + i) ^ load16(in + i));
}

/* The bits in which two strings of words differ. */
static uint32_t difference(const uint32_t *a, const uint32_t *b, unsigned words)
{
    uint32_t bits = 0;

    UNROLL(8)
    for (unsigned i = 0; i < words; i++)
        bits |= a[i] ^ b[i];
    return bits;
}

static int encrypt_fresh_message(encryption *e, uint8_t message[MESSAGE_BYTES])
{
    for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        if (wipe_randombytes(message, MESSAGE_BYTES) != 0)
            return BAT_ERR_RANDOM;
        uint32_t failed = encrypt(e, message);
        CT_DECLASSIFY(&failed, sizeof failed, "a message with too large an error is dropped unused");
        if (!failed)
            return 0;
    }
    return BAT_ERR_WEAK_KEY;
}

typedef struct {
    encryption e;
    uint8_t message[MESSAGE_BYTES];
} encapsulation;

static int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, encapsulation *work)
{
    if (pk[0] != HEADER_PUBLIC_KEY || h_unpack(&work->e.h, pk + 1) != 0)
        return BAT_ERR_MALFORMED;
    ring_forward(&work->e.h);
    const int status = encrypt_fresh_message(&work->e, work->message);
    if (status != 0)
        return status;

    ct[0] = HEADER_CIPHERTEXT;
    c_pack(ct + CT_POLY, &work->e.c);
    mask_message(ct + CT_MASKED, work->message, &work->e.s);
    hash_expand(ss, CRYPTO_BYTES, work->message, MESSAGE_BYTES, LABEL_SHARED_VALID);
    return 0;
}

WIPE_OPERATION(crypto_kem_enc, (uint8_t *ct, uint8_t *ss, const uint8_t *pk), (ct, ss, pk))
{
    encapsulation work;
    const int status = encapsulate(ct, ss, pk, &work);

    if (status != 0) {
        memset(ct, 0, CRYPTO_CIPHERTEXTBYTES);
        memset(ss, 0, CRYPTO_BYTES);
    }
    return status;
}

/* What the stand-in message of an invalid ciphertext is the hash of, without a gap. */
typedef struct {
    uint8_t label[8], key[SEED_BYTES];
    small_poly c;
    uint8_t masked[MESSAGE_BYTES];
} rejection_input;

typedef struct {
    rejection_input received;
    bit_poly s;
    uint8_t message[MESSAGE_BYTES], stand_in[MESSAGE_BYTES];
    union {
        decoder_scratch decoder;
        encryption again;
    };
} decapsulation;

static int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, decapsulation *work)
{
    /* Malformed input takes the whole way too, and only its result is discarded. */
    uint32_t malformed = (ct[0] ^ (uint32_t)HEADER_CIPHERTEXT) | (sk[0] ^ (uint32_t)HEADER_LONG_KEY);
    malformed |= c_unpack(&work->received.c, ct + CT_POLY);
    store64(work->received.label, LABEL_STAND_IN);
    memcpy(work->received.key, sk + SK_REJECT, SEED_BYTES);
    memcpy(work->received.masked, ct + CT_MASKED, MESSAGE_BYTES);
    hash_to_message(work->stand_in, (const uint8_t *)&work->received,
                    offsetof(rejection_input, masked) + MESSAGE_BYTES);

    malformed |= decode_secret(&work->s, &work->received.c, sk, &work->decoder);
    mask_message(work->message, work->received.masked, &work->s);

    malformed |= h_unpack(&work->again.h, sk + SK_H);
    ring_forward(&work->again.h);
    uint32_t invalid = encrypt(&work->again, work->message);
    invalid |= difference(work->again.s.words, work->s.words, N / 32);
    invalid |= difference(work->again.c.words, work->received.c.words, N / 4);
    invalid = ct_mask_nonzero(invalid);

    ct_copy_if(invalid, work->message, work->stand_in, MESSAGE_BYTES);
    hash_expand(ss, CRYPTO_BYTES, work->message, MESSAGE_BYTES,
                ct_select(invalid, LABEL_SHARED_REJECTED, LABEL_SHARED_VALID));
    malformed = ct_mask_nonzero(malformed);
    UNROLL(8)
    for (unsigned i = 0; i < CRYPTO_BYTES; i += 4)
        store32(ss + i, load32(ss + i) & ~malformed);
    return (int)(malformed & (uint32_t)BAT_ERR_MALFORMED);
}

WIPE_OPERATION(crypto_kem_dec, (uint8_t *ss, const uint8_t *ct, const uint8_t *sk), (ss, ct, sk))
{
    decapsulation work;
    return decapsulate(ss, ct, sk, &work);
}
