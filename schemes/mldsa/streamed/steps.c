#include "streamed/steps.h"

#include "response.h"

#define CHUNK 32 /* fields of the mask that are drawn at once */

/* The bytes lie at the end of the room, where the coefficients never overtake them. */
void draw_mask(poly_room *y, const uint8_t seed[MASK_SEED_BYTES])
{
    uint8_t *const packed = y->bytes + sizeof y->bytes - Z_BYTES;

    start_shake256(&y->hash, seed, MASK_SEED_BYTES);
    sponge_squeeze(&y->hash, packed, Z_BYTES);
    EACH_FIELD (Z_BITS)
        y->p.c[first + i] = GAMMA1 - read_field(packed, Z_BITS, first, i);
}

void hash_rows(poly_room *room, narrow_poly w[ROWS], const uint8_t mu[DIGEST_BYTES])
{
    uint32_t pending = 0;

#pragma GCC unroll 1
    for (unsigned row = 0; row < ROWS; row++) {
        for (unsigned i = 0; i < N; i++)
            room->p.c[i] = load_narrow(w[row].c[i]);
        poly_inverse(&room->p);
        for (unsigned i = 0; i < N; i++)
            store_narrow(w[row].c[i], room->p.c[i]);
    }
    sponge_init(&room->hash, SPONGE_SHAKE256);
    sponge_absorb(&room->hash, mu, DIGEST_BYTES);
#pragma GCC unroll 1
    for (unsigned row = 0; row < ROWS; row++) {
        EACH_FIELD (W1_BITS)
            write_field(room->bytes, W1_BITS, first, i, &pending,
                        decomposed(load_narrow(w[row].c[first + i])) & (LOW_UNIT - 1));
        sponge_absorb(&room->hash, room->bytes, W1_BYTES);
    }
    sponge_finish(&room->hash, SPONGE_SUFFIX_SHAKE);
}

int32_t subtract_from_row(narrow_poly *restrict w, const poly *restrict product)
{
    int32_t verdict = 0;

    for (unsigned i = 0; i < N; i++) {
        const int32_t value = load_narrow(w->c[i]), cs2 = lower_part(product->c[i]);
        verdict |= r0_verdict(decomposed(value) - LOW_UNIT * cs2);
        store_narrow(w->c[i], value - cs2);
    }
    return verdict;
}

/* c s1 moves to the second half of the room, in 16 bits, which leaves the first for the sponge and a chunk.
 */
int32_t respond_to_mask(uint8_t *z, poly_room *product, const uint8_t seed[MASK_SEED_BYTES])
{
    uint8_t *const cs1 = product->bytes + sizeof product->bytes - 2 * N, *const chunk = product->bytes;
    uint32_t pending = 0;
    int32_t verdict = 0;

    for (unsigned i = N; i-- > 0;)
        store16(cs1 + 2 * i, (uint16_t)upper_part(product->p.c[i]));
    start_shake256(&product->hash, seed, MASK_SEED_BYTES);
#pragma GCC unroll 1
    for (unsigned first = 0; first < N; first += CHUNK) {
        sponge_squeeze(&product->hash, chunk, CHUNK / 8 * Z_BITS);
        for (unsigned i = 0; i < CHUNK; i++) {
            const int32_t field = read_field(chunk, Z_BITS, 0, i) - (int16_t)load16(cs1 + 2 * (first + i));
            verdict |= z_verdict(field);
            if (z)
                write_field(z, Z_BITS, first, i, &pending, field);
        }
    }
    return verdict;
}

int32_t make_row_hints(narrow_poly *restrict w, const poly *restrict product, int32_t *room)
{
    int32_t verdict = 0;

    for (unsigned i = 0; i < N; i++) {
        const int32_t moved = hint(decomposed(load_narrow(w->c[i])), product->c[i]);
        verdict |= ct0_verdict(product->c[i]);
        w->c[i][0] = (uint8_t)moved;
        *room -= moved;
    }
    return verdict | *room;
}
