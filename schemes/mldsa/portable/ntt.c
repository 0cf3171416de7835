/* The portable transforms and products. */
#include "kernels.h"

#include "portable/tables.h"
#include "stored/stowed.h"

typedef int32_t coefficient;
#define MODULUS         Q
#define MODULUS_INVERSE Q_INVERSE
#define LAYERS          8
#define BLOCK           1
#include "ntt/template.h"

void poly_forward(poly *p)
{
    forward(p->c);
}

void poly_inverse(poly *p)
{
    inverse(p->c, MONTGOMERY_ONE);
}

void part_multiply(int32_t *out, const int32_t *a, const int32_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = times(a[i], b[i]);
}

void part_multiply_add(int32_t *sum, const int32_t *a, const int32_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += times(a[i], b[i]);
}

void matrix_apply(poly v[ROWS], const matrix *a)
{
    for (unsigned i = 0; i < N; i++) {
        const int32_t *word = a->words[i];
        int32_t input[COLUMNS];

        for (unsigned column = 0; column < COLUMNS; column++)
            input[column] = v[column].c[i];
        for (unsigned row = 0, entry = 0; row < ROWS; row++) {
            int64_t sum = 0;
            for (unsigned column = 0; column < COLUMNS; column++, entry++)
                sum += (int64_t)input[column] * (entry % 4 == 3 ? stowed(word - 3, 1) : *word++);
            v[row].c[i] = reduce(sum);
        }
    }
}
