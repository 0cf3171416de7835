# The harness as a program for this computer, to run the portable code under a checker:
# AddressSanitizer and UndefinedBehaviorSanitizer, or with CHECKER=valgrind for Valgrind's memcheck.
# It is not position-independent, so that its addresses fit the protocol's 32 bits.
CHECKER ?= sanitizers
checker.sanitizers := -fsanitize=address,undefined -fno-sanitize-recover=all
checker.valgrind   := -DM4KEM_VALGRIND
checker.none       :=

# Valgrind 3.19 cannot read Clang's DWARF 5.
TARGET_CC        := $(if $(filter clang,$(CC_FAMILY)),$(CLANG) -fdebug-default-version=4,$(HOST_CC))
TARGET_LD         = $(TARGET_CC) $(CODE_FLAGS)
TARGET_FLAGS     := -fno-pie $(checker.$(CHECKER))
PLATFORM_IMPLS   := ref
PLATFORM_SOURCES := platforms/host/hal.c
PLATFORM_LDFLAGS := -no-pie -rdynamic
