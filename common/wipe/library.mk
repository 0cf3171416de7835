wipe.role := helper
wipe.sources := common/wipe/wipe.c
wipe.ref     := common/wipe/portable/words.c
wipe.m4      := asm/wipe/wipe.S
wipe.small   := $(wipe.m4)
