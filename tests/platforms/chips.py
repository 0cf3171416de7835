"""Strict models of the two chips' registers. Each refuses a set-up that would not work on the real chip."""

import random

BAUD = 115200
RNG_CR, RNG_SR, RNG_DR = 0x50060800, 0x50060804, 0x50060808
DEMCR, DWT_CTRL, DWT_CYCCNT = 0xE000EDFC, 0xE0001000, 0xE0001004
SYST_CSR, SYST_RVR, SYST_CVR = 0xE000E010, 0xE000E014, 0xE000E018
VTOR, CPACR, FPCCR = 0xE000ED08, 0xE000ED88, 0xE000EF34
CORE = dict.fromkeys([DEMCR, DWT_CTRL, SYST_CSR, SYST_RVR, SYST_CVR, VTOR, CPACR, FPCCR], 0)
CORE |= dict.fromkeys(range(0xE000ED94, 0xE000EDA4, 4), 0)  # the MPU
RXNE, TC, TXE = 1 << 5, 1 << 6, 1 << 7


class Refused(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise Refused(complaint)


def bits(value, high, low):
    return value >> low & (1 << high - low + 1) - 1


class Chip:
    """`wire` has pending(), take() and put(byte). A register that is not listed does not exist."""

    def __init__(self, wire):
        self.wire = wire
        self.registers = CORE | self.RESET | {self.GPIO + offset: value for offset, value in self.GPIO_RESET.items()}
        self.registers |= {RNG_CR: 0, RNG_SR: 0, RNG_DR: 0, DWT_CYCCNT: 0}
        self.dead = set()  # oscillators that never become ready, the "counter", the RNG's "seed"
        self.cycles = self.offset = 0

    def bit(self, address, number):
        return self.registers[address] >> number & 1

    def _check_access(self, address):
        require(address in self.registers, f"there is no register at {address:#x}")
        for name, (base, enable, number) in self.GATES.items():
            require(not base <= address < base + 0x400 or self.bit(enable, number), f"{name} is used without its clock")

    def read(self, address):
        self._check_access(address)
        if address == self.UART_STATUS:
            return TXE | TC | (RXNE if self.wire.pending() else 0)
        if address == self.UART_RECEIVE:
            self._check_uart(self.RX_PIN, 2)
            return self.wire.take()
        if address in (RNG_SR, RNG_DR):
            require(self.bit(RNG_CR, 2), "the RNG is not enabled")
            require(self.rng_clock() == 48e6 or self.dead, "the RNG has no 48 MHz clock")
            if address == RNG_DR:
                return random.getrandbits(32)
            return 0x44 if "seed" in self.dead else 1 if self.rng_clock() else 2
        if address == DWT_CYCCNT:
            require(self.bit(DEMCR, 24) and self.bit(DWT_CTRL, 0), "the cycle counter is not running")
            return 0 if "counter" in self.dead else (self.cycles + self.offset) % 2**32
        return self.registers[address]

    def write(self, address, value):
        self._check_access(address)
        if address == self.UART_SEND:
            self._check_uart(self.TX_PIN, 3)
            self.wire.put(value & 0xFF)
            return
        if address == DWT_CYCCNT:
            self.offset = value - self.cycles
        if address == RNG_CR and self.bit(RNG_CR, 2) and not value & 4:
            self.dead.discard("seed")
        require(address != self.PLLCFGR or not self.bit(self.RCC_CR, 24), "the PLL is changed while it runs")
        for name, (register, on, ready) in self.OSCILLATORS.items():
            if address == register:
                value = value & ~(1 << ready) | (value >> on & 1 and name not in self.dead) << ready
        if address == self.CFGR:
            source = self.SOURCES[value & 3]
            require(self.runs(source), f"the core is switched to the {source}, which is not ready")
            value = value & ~0xC | (value & 3) << 2
        self.registers[address] = value
        self._check_clocks()

    def runs(self, oscillator):
        register, _, ready = self.OSCILLATORS[oscillator]
        return self.bit(register, ready)

    def core_clock(self):
        source, field = self.SOURCES[bits(self.registers[self.CFGR], 3, 2)], bits(self.registers[self.CFGR], 7, 4)
        return (self.pll_clock() if source == "PLL" else self.HZ[source]) / ([1] * 8 + [2, 4, 8, 16] + [512] * 4)[field]

    def bus_clock(self, low):
        return self.core_clock() / [1, 1, 1, 1, 2, 4, 8, 16][bits(self.registers[self.CFGR], low + 2, low)]

    def _check_clocks(self):
        if self.runs("PLL"):
            self.pll_clock()
        needed = (self.core_clock() - 1) // self.HZ_A_WAIT_STATE
        require(self.registers[self.ACR] & 15 >= needed, f"too few wait states for {self.core_clock() / 1e6:g} MHz")
        self.check_limits()

    def _check_uart(self, pin, direction):
        require(self.registers[VTOR] == 0x08000000, "the vector table is not the image's")
        require(self.registers[self.UART_CR1] & ~0xC == self.UART_ENABLE, "the UART is not enabled for 8N1")
        require(self.bit(self.UART_CR1, direction), "the UART's transmitter or receiver is off")
        require(abs(self.baud() / BAUD - 1) < 0.02, f"the baud rate is {self.baud():.0f}")
        require(bits(self.registers[self.GPIO], 2 * pin + 1, 2 * pin) == 2, f"pin {pin} is not given to a peripheral")
        function = bits(self.registers[self.GPIO + 0x20 + pin // 8 * 4], pin % 8 * 4 + 3, pin % 8 * 4)
        require(function == self.PIN_FUNCTION, f"pin {pin} has function {function}")
        require(not self.bit(self.GPIO + 4, self.TX_PIN), "the transmit pin is open-drain")
        self.check_port()


class Stm32f4(Chip):
    RAM_BYTES, SRAM1_BYTES, SECOND_BANK = 128 << 10, 112 << 10, None  # CCM is at 0x10000000
    MEMRMP, APB2ENR = 0x40013800, 0x40023844
    RCC_CR, PLLCFGR, CFGR, ACR, PWR_CR = 0x40023800, 0x40023804, 0x40023808, 0x40023C00, 0x40007000
    AHB1ENR, AHB2ENR, APB1ENR = 0x40023830, 0x40023834, 0x40023840
    UART_STATUS, UART_RECEIVE, UART_SEND, UART_BRR, UART_CR1 = (
        0x40004400,
        0x40004404,
        0x40004404,
        0x40004408,
        0x4000440C,
    )
    UART_ENABLE, GPIO, TX_PIN, RX_PIN, PIN_FUNCTION, HZ_A_WAIT_STATE = 1 << 13, 0x40020000, 2, 3, 7, 30e6
    GPIO_RESET = {0: 0xA8000000, 4: 0, 8: 0x0C000000, 0xC: 0x64000000, 0x20: 0, 0x24: 0}
    RESET = {RCC_CR: 0x83, PLLCFGR: 0x24003010, AHB1ENR: 1 << 20, MEMRMP: 0, APB2ENR: 0}
    RESET |= dict.fromkeys([CFGR, ACR, PWR_CR, AHB2ENR, APB1ENR, UART_STATUS, UART_SEND, UART_BRR, UART_CR1], 0)
    OSCILLATORS = {"HSI": (RCC_CR, 0, 1), "HSE": (RCC_CR, 16, 17), "PLL": (RCC_CR, 24, 25)}
    SOURCES, HZ = ("HSI", "HSE", "PLL"), {"HSI": 16e6, "HSE": 8e6}
    GATES = {"the GPIO port": (GPIO, AHB1ENR, 0), "the UART": (UART_STATUS, APB1ENR, 17)}
    GATES |= {"the RNG": (RNG_CR, AHB2ENR, 6), "PWR": (PWR_CR, APB1ENR, 28), "SYSCFG": (MEMRMP, APB2ENR, 14)}

    def _vco(self):
        pll, source = self.registers[self.PLLCFGR], "HSE" if self.bit(self.PLLCFGR, 22) else "HSI"
        require(self.runs(source), "the PLL's source is not ready")
        reference = self.HZ[source] / bits(pll, 5, 0)
        require(1e6 <= reference <= 2e6 and 100e6 <= reference * bits(pll, 14, 6) <= 432e6, "the PLL is out of range")
        require(pll >> 29 & 1, "a reserved bit of the PLL is cleared")
        return reference * bits(pll, 14, 6)

    def pll_clock(self):
        return self._vco() / (2 * bits(self.registers[self.PLLCFGR], 17, 16) + 2)

    def rng_clock(self):
        return self.runs("PLL") and self._vco() / bits(self.registers[self.PLLCFGR], 27, 24)

    def baud(self):
        return self.bus_clock(10) / max(self.registers[self.UART_BRR], 1)

    def check_limits(self):
        require(self.bus_clock(10) <= 42e6 and self.bus_clock(13) <= 84e6, "a peripheral bus runs too fast")
        require(self.core_clock() <= (168e6 if self.bit(self.PWR_CR, 14) else 144e6), "the core runs too fast")

    def check_port(self):
        require(self.registers[self.GPIO] >> 26 == 0b101010, "the debugger's pins are changed")


class NucleoL4r5zi(Chip):
    RAM_BYTES, SRAM1_BYTES, SECOND_BANK = 640 << 10, 192 << 10, 0x30000  # SRAM2 is also at 0x10000000
    MEMRMP, APB2ENR, OPTR = 0x40010000, 0x40021060, 0x40022020
    RCC_CR, CFGR, PLLCFGR, CRRCR, ACR, PWR_CR2 = 0x40021000, 0x40021008, 0x4002100C, 0x40021098, 0x40022000, 0x40007004
    AHB2ENR, APB1ENR1, APB1ENR2, CCIPR = 0x4002104C, 0x40021058, 0x4002105C, 0x40021088
    UART_CR1, UART_CR3, UART_BRR = 0x40008000, 0x40008008, 0x4000800C
    UART_STATUS, UART_RECEIVE, UART_SEND = 0x4000801C, 0x40008024, 0x40008028
    UART_ENABLE, GPIO, TX_PIN, RX_PIN, PIN_FUNCTION, HZ_A_WAIT_STATE = 1, 0x48001800, 7, 8, 8, 20e6
    GPIO_RESET = {0: 0xFFFFFFFF, 4: 0, 8: 0, 0xC: 0, 0x20: 0, 0x24: 0}
    RESET = {RCC_CR: 0x63, PLLCFGR: 0x1000, ACR: 0x600, MEMRMP: 0, APB2ENR: 0, OPTR: 0xFFEFF8AA}
    RESET |= dict.fromkeys([CFGR, CRRCR, CCIPR, PWR_CR2, AHB2ENR, APB1ENR1, APB1ENR2], 0)
    RESET |= dict.fromkeys([UART_CR1, UART_CR3, UART_BRR, UART_STATUS, UART_RECEIVE, UART_SEND], 0)
    OSCILLATORS = {"MSI": (RCC_CR, 0, 1), "HSI": (RCC_CR, 8, 10), "PLL": (RCC_CR, 24, 25), "HSI48": (CRRCR, 0, 1)}
    SOURCES, HZ = ("MSI", "HSI", "HSE", "PLL"), {"MSI": 4e6, "HSI": 16e6}
    GATES = {"the GPIO port": (GPIO, AHB2ENR, 6), "the UART": (UART_CR1, APB1ENR2, 0)}
    GATES |= {"the RNG": (RNG_CR, AHB2ENR, 18), "PWR": (PWR_CR2 - 4, APB1ENR1, 28), "SYSCFG": (MEMRMP, APB2ENR, 0)}

    def pll_clock(self):
        pll = self.registers[self.PLLCFGR]
        source = {1: "MSI", 2: "HSI"}.get(pll & 3)
        require(source and self.runs(source), "the PLL's source is not ready")
        reference = self.HZ[source] / (bits(pll, 7, 4) + 1)
        require(4e6 <= reference <= 16e6 and 64e6 <= reference * bits(pll, 14, 8) <= 344e6, "the PLL is out of range")
        require(pll >> 24 & 1, "the PLL's output is off")
        return reference * bits(pll, 14, 8) / (2 * bits(pll, 26, 25) + 2)

    def rng_clock(self):
        return self.runs("HSI48") and bits(self.registers[self.CCIPR], 27, 26) == 0 and 48e6

    def baud(self):
        return 256 * self.bus_clock(8) / max(self.registers[self.UART_BRR], 1)

    def check_limits(self):
        require(self.core_clock() <= 80e6, "the core runs too fast")

    def check_port(self):
        require(self.bit(self.PWR_CR2, 9), "port G has no supply")
        require(self.bit(self.UART_CR3, 12), "an overrun would stop the receiver")


CHIPS = {"stm32f4": Stm32f4, "nucleo-l4r5zi": NucleoL4r5zi}
