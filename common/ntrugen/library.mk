ntrugen.sets    := bat-128-256 bat-257-512 bat-769-1024 falcon-256 falcon-512 falcon-1024 hawk-256 hawk-512 hawk-1024
ntrugen.uses    := ntru sha3 wipe
ntrugen.sources := $(addprefix common/ntrugen/,ntrugen.c bat.c falcon.c hawk.c tables.c)
ntrugen.ref     := common/ntrugen/portable/sampling.c
ntrugen.m4      := asm/ntru/chacha8.S asm/ntru/gaussian.S

ntrugen.comparison      := $(filter hawk-%,$(ntrugen.sets))
ntrugen.comparison_note := Hawk is broken, and was withdrawn from NIST's process on 2026-07-29
