# What every Cortex-M4 platform shares. Its platform.mk includes this file and adds its own HAL.
TARGET_FLAGS     := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
include mk/libc.mk mk/$(CC_FAMILY).mk

PLATFORM_IMPLS   := $(IMPLEMENTATIONS)
PLATFORM_SOURCES := $(addprefix platforms/cortex-m/,startup.c call.S measure.c watch.c heap.c)
PLATFORM_SOURCES += $(LIBC_SOURCES)
PLATFORM_CFLAGS  := -Iplatforms/cortex-m

MEMORY_HOME      ?= platforms/$(PLATFORM)
MEMORY_VARIANT   := $(or $(IN_RAM),$(if $(LARGE_MEMORY),large))
MEMORY_SCRIPT    := $(wildcard $(MEMORY_HOME)/memory$(addprefix -,$(MEMORY_VARIANT)).ld)
LAYOUT           := vectors.ld $(if $(MEMORY_VARIANT),,one-region.ld) code-in-$(if $(IN_RAM),ram,flash).ld sections.ld
LAYOUT           := $(addprefix platforms/cortex-m/,$(LAYOUT))
PLATFORM_LDFLAGS := -L$(MEMORY_HOME) $(addprefix -T,$(ADDRESSES) $(MEMORY_SCRIPT) $(LAYOUT)) -Wl,--build-id=sha1
LINKER_SCRIPTS   := $(ADDRESSES) $(wildcard $(MEMORY_HOME)/*.ld) $(LAYOUT)
