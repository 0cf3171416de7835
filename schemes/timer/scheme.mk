# TiMER is SMAUG-T with other parameters and another message code. Make reads smaugt/scheme.mk first.
timer.title    := TiMER
timer.kind     := kem
timer.sets     := timer timer-v4
timer.sources  := $(SMAUGT_SOURCES) schemes/timer/d2.c
timer.ref      := $(smaugt.ref)
timer.m4       := $(smaugt.m4)
timer.small    := $(smaugt.small)
timer.uses     := $(smaugt.uses)
timer.hot      := $(smaugt.hot)
timer.includes := schemes/smaugt
timer.status   := current
$(eval $(call smaugt_on_shake,timer))

timer.level      := 1
timer.bytes      := 672 832 608 32
timer.kat        := d2586f7a71925060f86bef72ff87990d33c1c3c4feb78fa1aa1f55a5826a5993
timer.kat_header := smaugt_modet
timer.kat_origin := the authors' file, v1.2.0

timer-v4.level      := 1
timer-v4.bytes      := 672 832 608 32
timer-v4.kat        := 61a7be44e1f026e5e3528aaf6d7875cfa8ef406a2fc59007887e69ecd604b8b9
timer-v4.kat_header := TiMER_KEM
timer-v4.kat_origin := the authors' file, v4.0.1
timer-v4.status     := comparison
timer-v4.note       := $(SMAUGT_V4_NOTE)
