/* The HAL of both boards. */
#include "hal.h"

#include <string.h>

#include "board.h"
#include "bytes.h"

#define RNG_CR REGISTER(0x50060800)
#define RNG_SR REGISTER(0x50060804)
#define RNG_DR REGISTER(0x50060808)

enum { READY = 1, ERRORS = 6, SEED_ERROR_SEEN = 1 << 6, RNG_ON = 1 << 2 };

/* What ST prescribes after a seed error. */
static void restart_rng(void)
{
    RNG_SR &= ~(uint32_t)SEED_ERROR_SEEN;
    for (int word = 0; word < 12; word++)
        (void)RNG_DR;
    RNG_CR &= ~(uint32_t)RNG_ON;
    RNG_CR |= RNG_ON;
}

static bool read_rng(uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i += 4) {
        if (RNG_SR & SEED_ERROR_SEEN)
            restart_rng();
        if (!board_await(&RNG_SR, READY | ERRORS, READY))
            return false;
        store32(out + i, RNG_DR);
    }
    return true;
}

__attribute__((weak)) uint32_t board_flash_banks(void)
{
    return 0;
}

void hal_init(struct hal_board *board, uint8_t seed[HAL_SEED_BYTES])
{
    board_start_clock();
    board_start_uart();
    board_start_rng();
    *board = (struct hal_board){
        .clock_hz = board_clock_hz(), .flash_acr = board_flash_acr(), .flash_banks = board_flash_banks()};
    strncpy(board->name, board_name, sizeof board->name - 1);
    board->rng_failed = !read_rng(seed, HAL_SEED_BYTES);
}

size_t hal_read(uint8_t *data, size_t capacity)
{
    (void)capacity;
    data[0] = board_get();
    return 1;
}

void hal_write(const uint8_t *data, size_t length)
{
    for (size_t i = 0; i < length; i++)
        board_put(data[i]);
}
