# Clang, with its own assembler; gcc.mk explains the variables. Clang for Arm seldom comes with a C library, so
# the GNU toolchain gives that, and links.
LIBC_HEADERS := $(shell $(GNU_CC) $(LIBC_SPECS) -E -include string.h -x c /dev/null 2>/dev/null | \
                        sed -n 's|^. 1 "\(.*\)/string\.h".*|\1|p' | head -n 1)

# The runner finds source lines through the table of address ranges, and reads DWARF 4.
TARGET_CC = $(CLANG) --target=arm-none-eabi -nostdlibinc -idirafter $(call quote,$(LIBC_HEADERS)) \
            -fdebug-default-version=4 -gdwarf-aranges -Qunused-arguments

# As GCC has them. The C library is built with short enums.
TARGET_FLAGS += -fshort-enums -fomit-frame-pointer

# Of the flags, GCC needs those that choose among its libraries.
TARGET_LD = $(GNU_CC) $(LIBC_SPECS) $(filter -Os -mthumb -mcpu=% -march=% -mfpu=% -mfloat-abi=% -Wl%,$(CODE_FLAGS)) \
            -Wl,-z,noexecstack $(LTO_PLUGIN_FLAGS)
LTO_MERGE := -r -nostdlib

ifneq ($(USES_LTO),)
LLVM_PLUGIN ?= $(realpath $(shell $(CLANG) -print-resource-dir)/../../LLVMgold.so)
ifeq ($(wildcard $(LLVM_PLUGIN)),)
$(error LTO under Clang needs LLVM's linker plugin, LLVMgold.so; LLVM_PLUGIN can name it)
endif
# Functions carry their own core and their wish for small code, but not the level.
LTO_LEVEL        = $(patsubst -O%,%,$(lastword -O2 $(filter -O0 -O1 -O2 -O3,$(CODE_FLAGS))))
LTO_CPU          = $(patsubst -mcpu=%,%,$(lastword $(filter -mcpu=%,$(CODE_FLAGS))))
LTO_OPTIONS      = O$(LTO_LEVEL) mcpu=$(LTO_CPU) -function-sections -data-sections -generate-arange-section
LTO_PLUGIN_FLAGS = -fno-use-linker-plugin -Wl,-plugin,$(LLVM_PLUGIN) $(LTO_OPTIONS:%=-Wl,-plugin-opt=%)
endif
