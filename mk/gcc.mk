# GCC for Arm. Each compiler family's file sets:
#   TARGET_CC   compiles and assembles
#   TARGET_LD   links, with CODE_FLAGS as far as it knows them, against the C library
#   LTO_MERGE   after TARGET_LD: optimises objects together, into one of machine code
TARGET_CC  = $(strip $(GNU_CC) $(LIBC_SPECS))
TARGET_LD  = $(TARGET_CC) $(CODE_FLAGS) $(if $(USES_LTO),-flto-partition=one)
LTO_MERGE := -r -nostdlib -flinker-output=nolto-rel
