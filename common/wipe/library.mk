wipe.role := helper
wipe.sources := common/wipe/wipe.c
wipe.ref     := common/wipe/words.c
wipe.m4      := asm/wipe.S
