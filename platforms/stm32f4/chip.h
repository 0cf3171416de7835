/* The STM32F407's clock plan, from the Discovery's 8 MHz crystal, and the registers of board.c. */
#ifndef CHIP_H
#define CHIP_H

#include "board.h"

/* 8 MHz / M * N / P is 24 or 168 MHz. The RNG runs from 8 MHz / M * N / Q, which is 48 MHz. */
#define PLL_M       8u
#define PLL_N       (FAST_CLOCK ? 336u : 192u)
#define PLL_P       (FAST_CLOCK ? 2u : 8u)
#define PLL_Q       (FAST_CLOCK ? 7u : 4u)
#define APB1_CODE   (FAST_CLOCK ? 5u : 0u) /* a quarter, to stay within 42 MHz */
#define APB2_CODE   (FAST_CLOCK ? 4u : 0u) /* a half */
#define WAIT_STATES (FAST_CLOCK ? 5u : 0u)

#define CHIP_PLLCFGR REGISTER(0x40023804)
#define CHIP_CFGR    REGISTER(0x40023808)
#define CHIP_ACR     REGISTER(0x40023C00)
#define CHIP_APB2ENR REGISTER(0x40023844)
#define CHIP_MEMRMP  REGISTER(0x40013800)

#endif
