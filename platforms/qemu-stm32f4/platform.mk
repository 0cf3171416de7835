# The STM32F407's memories, modelled in QEMU. docs/clocks.md explains these lines.
BOARD             := stm32f4
clock_hz.bench    := 24000000
wait_states.bench := 0
clock_hz.fast     := 168000000
wait_states.fast  := 5
FLASH_MODEL       := read_bytes=16 prefetch=1 code_lines=64 code_line_bytes=16 data_lines=8 data_line_bytes=16
include platforms/qemu/chip.mk
