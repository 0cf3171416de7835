/* What an STM32 board supplies to hal.c. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

#include "core.h"

#define BOARD_BAUD 115200u

/* The board's board.c reads these back from the chip. */
extern const char board_name[];
uint32_t board_clock_hz(void);
uint32_t board_uart_clock_hz(void);
uint32_t board_flash_acr(void);
uint32_t board_flash_banks(void); /* only where an option byte chooses them */

/* Its registers.c or opencm3.c sets the chip up. */
void board_start_clock(void);
void board_start_uart(void); /* 8N1 at BOARD_BAUD, from the clock that is running */
void board_start_rng(void);
void board_put(uint8_t byte);
uint8_t board_get(void); /* also clears an overrun */

/* Wait tens of milliseconds at most for (*reg & mask) == value. A clock that does not start then shows in
 * what is read back. */
static inline bool board_await(const volatile uint32_t *reg, uint32_t mask, uint32_t value)
{
    for (uint32_t tries = 0; tries < 100000; tries++) {
        if ((*reg & mask) == value)
            return true;
    }
    return false;
}

static inline void board_modify(volatile uint32_t *reg, uint32_t mask, uint32_t value)
{
    *reg = (*reg & ~mask) | value;
}

/* A peripheral must not be touched until its enable bit has been read back. */
static inline void board_enable(volatile uint32_t *reg, uint32_t bit)
{
    *reg |= bit;
    (void)*reg;
}

/* Have SRAM1 at address 0, in place of the flash, if the code in RAM is linked there. */
static inline void board_remap_sram1(volatile uint32_t *clocks, uint32_t syscfg_clock,
                                     volatile uint32_t *memrmp)
{
    enum { FLASH = 0x08000000, MODE = 7, MODE_SRAM1 = 3 };
    if ((uintptr_t)core_ram_code_end < FLASH) {
        board_enable(clocks, syscfg_clock);
        board_modify(memrmp, MODE, MODE_SRAM1);
    }
}

/* Hand a pin to a peripheral, push-pull with a pull-up. The port's other pins stay: some are the debugger's.
 */
static inline void board_connect_pin(uintptr_t port, uint32_t pin, uint32_t function)
{
    enum { MODER = 0x00, PUPDR = 0x0C, AFR = 0x20, ALTERNATE = 2, PULL_UP = 1 };
    board_modify(&REGISTER(port + AFR + pin / 8 * 4), 15u << pin % 8 * 4, function << pin % 8 * 4);
    board_modify(&REGISTER(port + PUPDR), 3u << 2 * pin, (uint32_t)PULL_UP << 2 * pin);
    board_modify(&REGISTER(port + MODER), 3u << 2 * pin, (uint32_t)ALTERNATE << 2 * pin);
}

/* The divisor in RCC_CFGR's four bits for the AHB, and in its three bits for an APB. */
static inline uint32_t board_ahb_divisor(uint32_t field)
{
    return field < 8 ? 1 : (field < 12 ? 2u : 4u) << (field - 8);
}

static inline uint32_t board_apb_divisor(uint32_t field)
{
    return field < 4 ? 1 : 2u << (field - 4);
}

#endif
