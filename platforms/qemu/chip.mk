# QEMU with a chip's memories modelled. The platform.mk that includes this file describes the chip.
# Its linker scripts are those of BOARD, or else its own, or else those of plain QEMU.
MEMORY_HOME := platforms/$(or $(BOARD),$(if $(wildcard platforms/$(PLATFORM)/memory.ld),$(PLATFORM),qemu))
include platforms/qemu/platform.mk

CLOCK ?= fast
CLOCK_HZ := $(clock_hz.$(CLOCK))
ifeq ($(and $(CLOCK_HZ),$(wait_states.$(CLOCK))),)
$(error $(PLATFORM) needs clock_hz.$(CLOCK) and wait_states.$(CLOCK); CLOCK is one of: bench fast)
endif
FLASH_MODEL += wait_states=$(wait_states.$(CLOCK))

# Results state the settings as an STM32 has them: both caches on, the prefetch, and the wait states.
FLASH_ACR := $(shell echo $$((0x600 + $(if $(filter prefetch=1,$(FLASH_MODEL)),0x100,0) + $(wait_states.$(CLOCK)))))
