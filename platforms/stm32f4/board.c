/* Reads the STM32F407's clocks back, and maps its RAM for code. */
#include "chip.h"

const char board_name[] = "stm32f4";

uint32_t board_clock_hz(void)
{
    enum { HSI_HZ = 16000000, HSE_HZ = 8000000 };
    uint32_t cfgr = CHIP_CFGR, pll = CHIP_PLLCFGR, source = cfgr >> 2 & 3;
    uint32_t hz = source == 0 ? HSI_HZ : HSE_HZ;
    if (source == 2)
        hz = (pll >> 22 & 1 ? HSE_HZ : HSI_HZ) / (pll & 63) * (pll >> 6 & 511) / (2 * (pll >> 16 & 3) + 2);
    return hz / board_ahb_divisor(cfgr >> 4 & 15);
}

uint32_t board_uart_clock_hz(void)
{
    return board_clock_hz() / board_apb_divisor(CHIP_CFGR >> 10 & 7);
}

uint32_t board_flash_acr(void)
{
    return CHIP_ACR;
}

void core_map_ram_code(void)
{
    board_remap_sram1(&CHIP_APB2ENR, 1 << 14, &CHIP_MEMRMP);
}
