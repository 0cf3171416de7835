lac.title   := LAC
lac.kind    := kem
lac.sets    := lac-128 lac-192 lac-256
lac.sources := $(addprefix schemes/lac/,kem.c protocols.c pke.c sample.c bch.c bch_tables.c)
lac.ref     := $(addprefix schemes/lac/portable/,poly.c place.c encode.c gf512.c)
lac.m4      := $(addprefix schemes/lac/m4/,poly.S place.S encode.S gf512.S)
lac.uses    := aes sha2 ntt wipe
lac.status  := comparison
lac.note    := NIST round 2, not advanced: attacks raise its failure rate and time its error correction
lac.kat_origin := output of the authors' round-2 code

lac-128.level      := 1
lac-128.bytes      := 544 1056 712 32
lac-128.kat        := 6b216842bac3f1a91a3d68df8040b95abaf857ffca67b437f552b3d76bfbfaec
lac-128.kat_header := LAC128

lac-192.level      := 3
lac-192.bytes      := 1056 2080 1188 32
lac-192.kat        := 796d12cfa8d889b316ad6241b15763592848bedd1e13c3b2eab94158e0677f17
lac-192.kat_header := LAC192

lac-256.level      := 5
lac-256.bytes      := 1056 2080 1424 32
lac-256.kat        := 7c6045905a2c14214f62355257c21f7c4f1c74fe906799b3c2c86df545c37748
lac-256.kat_header := LAC256
