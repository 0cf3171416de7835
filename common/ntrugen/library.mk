ntrugen.sets    := bat-128-256 bat-257-512 bat-769-1024 falcon-256 falcon-512 falcon-1024 hawk-256 hawk-512 hawk-1024
ntrugen.uses    := ntru sha3 wipe
ntrugen.sources := $(addprefix common/ntrugen/,ntrugen.c bat.c falcon.c hawk.c tables.c)
ntrugen.ref     := common/ntrugen/portable/sampling.c
ntrugen.m4      := asm/ntru/chacha8.S asm/ntru/gaussian.S

ntrugen.kind       := keypair
ntrugen.status     := current
ntrugen.kat_origin := m4kem's own key pairs, each checked against its specification

ntrugen.bat.title    := BAT's key pairs
ntrugen.falcon.title := Falcon's key pairs
ntrugen.hawk.title   := Hawk's key pairs
ntrugen.hawk.status  := comparison
ntrugen.hawk.note    := Hawk is broken, and was withdrawn from NIST's process on 2026-07-29
