# The STM32L4R5's memories, modelled in QEMU. With DBANK cleared, read_bytes would be 16.
BOARD             := nucleo-l4r5zi
clock_hz.bench    := 20000000
wait_states.bench := 0
clock_hz.fast     := 80000000
wait_states.fast  := 3
FLASH_MODEL       := read_bytes=8 prefetch=1 code_lines=32 code_line_bytes=32 data_lines=8 data_line_bytes=32
include platforms/qemu/chip.mk
