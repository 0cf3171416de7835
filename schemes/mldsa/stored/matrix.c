#include "stored/matrix.h"

#include "frames.h"
#include "sample.h"
#include "stored/stowed.h"

/* Each block's coefficients are multiplied as they come. Those short of a whole step wait for the next. */
OWN_FRAME void row_multiply_add(poly *sum, const uint8_t rho[SEED_BYTES], unsigned row, const poly v[COLUMNS])
{
    keccak_state state;
    int32_t drawn[PRODUCT_STEP + UNIFORM_MOST];

    for (unsigned column = 0; column < COLUMNS; column++) {
        start_entry(&state, rho, row, column);
        for (size_t done = 0, waiting = 0; done < N;) {
            keccak_permute(&state);
            waiting += sample_uniform(drawn + waiting, &state, N - done - waiting);
            const size_t count = waiting < N - done ? waiting & ~(size_t)(PRODUCT_STEP - 1) : N - done;
            if (count == 0)
                continue;
            part_multiply_add(sum->c + done, drawn, v[column].c + done, count);
            waiting -= count;
            done += count;
            for (size_t i = 0; i < waiting && done < N; i++)
                drawn[i] = drawn[count + i];
        }
    }
}

OWN_FRAME void expand_matrix(matrix *a, const uint8_t rho[SEED_BYTES], int32_t drawn[UNIFORM_MOST])
{
    keccak_state state;

    for (unsigned row = 0, entry = 0; row < ROWS; row++)
        for (unsigned column = 0; column < COLUMNS; column++, entry++) {
            const unsigned word = entry - entry / 4;
            start_entry(&state, rho, row, column);
            for (size_t done = 0; done < N;) {
                keccak_permute(&state);
                const size_t given = sample_uniform(drawn, &state, N - done);
                const size_t count = given < N - done ? given : N - done;
                if (entry % 4 == 3) {
                    for (size_t i = 0; i < count; i++)
                        stow(&a->words[done + i][word - 3], 1, (uint32_t)drawn[i]);
                } else {
                    UNROLL(8)
                    for (size_t i = 0; i < count; i++)
                        a->words[done + i][word] = drawn[i];
                }
                done += count;
            }
        }
}
