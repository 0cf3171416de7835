# What every Cortex-M4 platform shares. Its platform.mk includes this file and adds its own HAL.
TARGET_FLAGS     := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
include mk/libc.mk mk/$(CC_FAMILY).mk

PLATFORM_IMPLS   := $(IMPLEMENTATIONS)
PLATFORM_SOURCES := $(addprefix platforms/cortex-m/,startup.c call.S measure.c watch.c heap.c)
PLATFORM_SOURCES += $(LIBC_SOURCES)
PLATFORM_CFLAGS  := -Iplatforms/cortex-m
LINKER_SCRIPTS   := platforms/$(PLATFORM)/memory.ld platforms/cortex-m/sections.ld
PLATFORM_LDFLAGS := $(addprefix -T,$(LINKER_SCRIPTS)) -Wl,--build-id=sha1
