# Finds the Arm toolchain's C library: the compiler's own, or else a picolibc that was installed beside it.
GNU_CC := $(CROSS_COMPILE)gcc

# $(call libc_name,FLAGS): "newlib 3.3.0", "picolibc 1.8.12", or nothing. picolibc defines newlib's macro too.
libc_name = $(shell $(GNU_CC) $1 -dM -E -include string.h -x c /dev/null 2>/dev/null | awk -F '"' ' \
    /^.define _*PICOLIBC_VERSION_* "/ { name = "picolibc " $$2 } \
    /^.define _NEWLIB_VERSION "/ && !name { name = "newlib " $$2 } END { print name }')

LIBC_SPECS :=
LIBC       := $(call libc_name)
ifeq ($(LIBC),)
LIBC       := $(call libc_name,--specs=picolibc.specs)
LIBC_SPECS := $(if $(LIBC),--specs=picolibc.specs)
endif

# The harness starts the core itself. Outside code may print or assert, and then needs stubs for a system.
LIBC_LDFLAGS := -nostartfiles $(if $(filter newlib,$(LIBC)),--specs=nosys.specs)
LIBC_SOURCES := $(if $(filter picolibc,$(LIBC)),platforms/cortex-m/picolibc.c)

ifeq ($(LIBC),)
OBSTACLE := $(GNU_CC) is missing, or has neither newlib nor picolibc. On Debian or Ubuntu, install \
    gcc-arm-none-eabi with libnewlib-arm-none-eabi or picolibc-arm-none-eabi. Homebrew's arm-none-eabi-gcc has no \
    C library; replace it by Arm's own toolchain: brew install --cask gcc-arm-embedded
endif
