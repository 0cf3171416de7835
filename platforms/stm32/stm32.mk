# What the STM32 boards share. A board's platform.mk sets FAMILY (f4, l4) and its clocks, then includes this file.
ADDRESSES := platforms/stm32/addresses.ld
include platforms/cortex-m/cortex-m.mk

CLOCK ?= bench
ifeq ($(clock_hz.$(CLOCK)),)
$(error CLOCK is one of: bench fast)
endif
CLOCK_HZ  := $(clock_hz.$(CLOCK))
FLASH_ACR := $(flash_acr.$(CLOCK))

PLATFORM_SOURCES += platforms/stm32/hal.c platforms/stm32/counter.c platforms/$(PLATFORM)/board.c
PLATFORM_CFLAGS  += -Iplatforms/stm32 -DFAST_CLOCK=$(if $(filter fast,$(CLOCK)),1,0)
IMAGE_SUFFIXES   := .elf .bin

ifeq ($(OPENCM3_DIR),)
PLATFORM_SOURCES += platforms/$(PLATFORM)/registers.c
else
OPENCM3_SUM := $(firstword $(shell cksum < $(call quote,$(OPENCM3_DIR)/lib/libopencm3_stm32$(FAMILY).a)))
ifeq ($(OPENCM3_SUM),)
$(error OPENCM3_DIR must name a libopencm3 that is built for stm32/$(FAMILY))
endif
PLATFORM_SOURCES += platforms/$(PLATFORM)/opencm3.c
# The library's checksum goes into the build folder's key, so that a rebuilt library is linked anew.
PLATFORM_CFLAGS  += -DSTM32$(subst f,F,$(subst l,L,$(FAMILY))) -DOPENCM3_SUM=$(OPENCM3_SUM) \
                    -isystem $(call quote,$(OPENCM3_DIR)/include)
PLATFORM_LIBS    := -L$(call quote,$(OPENCM3_DIR)/lib) -lopencm3_stm32$(FAMILY)
endif
