/* The transform of ntt.h, one layer at a time. Node m of the tree of factors is X^(2h) - zeta[m]^2; it splits
 * into X^h - zeta[m] at node 2m and X^h + zeta[m] at node 2m + 1. Constants carry a factor R = 2^32. */
#include "ntt.h"

#include "fields.h"
#include "portable/ntt_tables.h"

#define BLOCK  4
#define BLOCKS (N / BLOCK)

/* x / R (mod Q), at most Q/2 + |x| / R in size. */
static int32_t reduce(int64_t x)
{
    int32_t multiple = (int32_t)((uint32_t)x * NTT_Q_INVERSE);
    return (int32_t)((x - (int64_t)multiple * NTT_Q) >> 32);
}

static int32_t times(int32_t x, int32_t constant)
{
    return reduce((int64_t)x * constant);
}

/* The loops count nodes: Clang would divide to find how often a variable step fits into N. */
void ntt_forward(poly *a)
{
    for (unsigned half = N / 2, nodes = 1; half >= BLOCK; half /= 2, nodes *= 2)
        for (unsigned node = nodes, start = 0; node < 2 * nodes; node++, start += 2 * half)
            for (unsigned i = start; i < start + half; i++) {
                int32_t t = times(a->at[i + half], zeta[node]);
                a->at[i + half] = a->at[i] - t;
                a->at[i] += t;
            }
}

void ntt_from_q_fields(poly *out, const uint8_t in[Q_BYTES])
{
    fields_decode(out, in, LOG_Q);
    ntt_forward(out);
}

void ntt_from_p_fields(poly *out, const uint8_t in[P_BYTES])
{
    fields_decode(out, in, LOG_P);
    ntt_forward(out);
}

void ntt_from_ternary(poly *out, const ternary *in)
{
    for (unsigned i = 0; i < N; i++) {
        uint32_t code = in->words[i / 16] >> 2 * (i % 16);
        out->at[i] = (int32_t)(code & 1) - (int32_t)(code & 2);
    }
    ntt_forward(out);
}

void ntt_multiply_add(poly *sum, const poly *wide, const poly *small)
{
    for (unsigned block = 0; block < BLOCKS; block++) {
        const int32_t *a = wide->at + BLOCK * block, *b = small->at + BLOCK * block;
        int32_t wrap = block % 2 ? -zeta[(BLOCKS + block) / 2] : zeta[(BLOCKS + block) / 2]; /* X^4 */
        for (unsigned i = 0; i < BLOCK; i++) {
            int64_t low = 0, high = 0;
            for (unsigned j = 0; j <= i; j++)
                low += (int64_t)a[j] * b[i - j];
            for (unsigned j = i + 1; j < BLOCK; j++)
                high += (int64_t)a[j] * b[BLOCK + i - j];
            sum->at[BLOCK * block + i] += reduce(low + (int64_t)reduce(high) * wrap);
        }
    }
}

void ntt_multiply(poly *sum, const poly *wide, const poly *small)
{
    memset(sum, 0, sizeof *sum);
    ntt_multiply_add(sum, wide, small);
}

void ntt_inverse(poly *sum)
{
    /* Within a layer, -1/zeta is the zeta of the mirrored node. Sums double each layer, to at most 320 Q. */
    for (unsigned half = BLOCK, nodes = BLOCKS / 2; half < N; half *= 2, nodes /= 2)
        for (unsigned node = 2 * nodes - 1, start = 0; node >= nodes; node--, start += 2 * half)
            for (unsigned i = start; i < start + half; i++) {
                int32_t difference = sum->at[i + half] - sum->at[i];
                sum->at[i] += sum->at[i + half];
                sum->at[i + half] = times(difference, zeta[node]);
            }
    /* The second product, by 1, brings the result close enough to the centre to be exact. */
    for (unsigned i = 0; i < N; i++)
        sum->at[i] = times(times(sum->at[i], NTT_INVERSE_SCALE), NTT_R);
}

void ntt_to_p_fields(uint8_t out[P_BYTES], poly *sum)
{
    ntt_inverse(sum);
    fields_encode(out, sum, LOG_P, LOG_Q - LOG_P);
}
