/* The STM32L4R5's clock plan, from its internal 16 MHz, and the registers of board.c. */
#ifndef CHIP_H
#define CHIP_H

#include "board.h"

/* 16 MHz / M * N / R is 20 or 80 MHz. More than 80 would need the regulator's boost mode. */
#define PLL_M       2u
#define PLL_N       20u
#define PLL_R       (FAST_CLOCK ? 2u : 8u)
#define WAIT_STATES (FAST_CLOCK ? 3u : 0u)

#define CHIP_CFGR    REGISTER(0x40021008)
#define CHIP_PLLCFGR REGISTER(0x4002100C)
#define CHIP_ACR     REGISTER(0x40022000)
#define CHIP_OPTR    REGISTER(0x40022020)
#define CHIP_APB2ENR REGISTER(0x40021060)
#define CHIP_MEMRMP  REGISTER(0x40010000)

#endif
