/* Reads the STM32L4R5's clocks back, and maps its RAM for code. The MSI stays at its 4 MHz, and the board has
 * no crystal. */
#include "chip.h"

const char board_name[] = "nucleo-l4r5zi";

uint32_t board_clock_hz(void)
{
    enum { MSI_HZ = 4000000, HSI_HZ = 16000000 };
    uint32_t cfgr = CHIP_CFGR, pll = CHIP_PLLCFGR, source = cfgr >> 2 & 3;
    uint32_t hz = source == 0 ? MSI_HZ : HSI_HZ;
    if (source == 3)
        hz = ((pll & 3) == 2 ? HSI_HZ : MSI_HZ) / ((pll >> 4 & 15) + 1) * (pll >> 8 & 127) /
             (2 * (pll >> 25 & 3) + 2);
    return hz / board_ahb_divisor(cfgr >> 4 & 15);
}

uint32_t board_uart_clock_hz(void)
{
    return board_clock_hz() / board_apb_divisor(CHIP_CFGR >> 8 & 7);
}

uint32_t board_flash_acr(void)
{
    return CHIP_ACR;
}

uint32_t board_flash_banks(void)
{
    enum { DBANK = 1 << 22 };
    return CHIP_OPTR & DBANK ? 2 : 1;
}

void core_map_ram_code(void)
{
    board_remap_sram1(&CHIP_APB2ENR, 1 << 0, &CHIP_MEMRMP);
}
