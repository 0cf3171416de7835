# QEMU's mps2-an386, a Cortex-M4 with an FPU.
ADDRESSES := platforms/qemu/addresses.ld
include platforms/cortex-m/cortex-m.mk
PLATFORM_SOURCES += platforms/qemu/hal.c platforms/qemu/traps.c
