ntrugen.sets    := bat-128-256 bat-257-512 bat-769-1024 falcon-256 falcon-512 falcon-1024 hawk-256 hawk-512 hawk-1024
ntrugen.uses    := ntru sha3 wipe
ntrugen.sources := $(addprefix common/ntrugen/,ntrugen.c bat.c falcon.c hawk.c singular.c tables.c)
ntrugen.hot     := ntrugen_chacha8 ntru_divsteps ntru_combine ntru_fft_twiddles ntru_correlate
ntrugen.ref     := common/ntrugen/portable/sampling.c
ntrugen.m4      := asm/ntrugen/chacha8.S asm/ntrugen/gaussian.S

ntrugen.kind       := keypair
ntrugen.status     := current
ntrugen.kat_origin := m4kem's own key pairs, each checked against its specification

ntrugen.bat.title    := BAT's key pairs
ntrugen.falcon.title := Falcon's key pairs
ntrugen.hawk.title   := Hawk's key pairs
ntrugen.hawk.status  := comparison
ntrugen.hawk.note    := Hawk is broken, and was withdrawn from NIST's process on 2026-07-29

ntrugen.falcon-256.kat   := 2a69b423b83285f58fb925eadd21608eaab30af61d5ba47d9acb85f52a2ca756
ntrugen.falcon-512.kat   := 8d2ccc101101a6cbd2429651888c6558ffbac3b77b810f4501494d556ce3a92c
ntrugen.falcon-1024.kat  := b587750368d2b90e070cd54df73495f50eb7b25fe66fd89f70de541b7682f790
ntrugen.hawk-256.kat     := 7da564e2e78059ef009156cc7136a39693df93ac6869ed22b22420146439425a
ntrugen.hawk-512.kat     := b5b1decc8ee26d4208eaf492d495f4fa24582deac1f1042d3d523a19f1c830f4
ntrugen.hawk-1024.kat    := bd6c5c19725d480af78fc88e6abca962feb7b1a75b72d897d877d4595b542a9c
