ntruplus.title   := NTRU+
ntruplus.kind    := kem
ntruplus.sets    := ntruplus-768 ntruplus-864 ntruplus-1152 \
                    ntruplus-r1-576 ntruplus-r1-768 ntruplus-r1-864 ntruplus-r1-1152

ntruplus.sources    := schemes/ntruplus/kem.c
ntruplus.ref        := $(addprefix schemes/ntruplus/portable/,ntt.c multiply.c invert.c ternary.c) schemes/ntruplus/chunked.c
ntruplus.m4         := $(addprefix schemes/ntruplus/m4/,ntt.S ternary.S)
ntruplus.uses       := wipe
ntruplus.kat_origin := the authors' file

# $(call ntruplus_current,SET,ORDER): what a set takes from its revision, and from the order of its root.
define ntruplus_current
$1.sources := schemes/ntruplus/hash_shake.c
$1.ref     := schemes/ntruplus/portable/pack.c schemes/ntruplus/tables/powers$2.c
$1.m4      := $$(addprefix schemes/ntruplus/,m4/pack.S m4/products.S m4/quotient.S m4/halves.S tables/twiddles$2.S)
$1.small   := $$(ntruplus.m4) $$($1.m4)
$1.uses    := sha3
$1.hot     := keccak_permute poly_encrypt poly_pack
$1.status  := current
endef

define ntruplus_r1
$1.sources := schemes/ntruplus/hash_aes_sha2.c
$1.ref     := schemes/ntruplus/portable/pack_r1.c schemes/ntruplus/tables/powers$2.c
$1.m4      := $$(addprefix schemes/ntruplus/,m4/intt_r1.S m4/pack_r1.S m4/multiply.S m4/invert.S chunked.c tables/twiddles$2.S)
$1.uses    := aes sha2
$1.status  := comparison
$1.note    := the 2022 revision is broken under chosen ciphertexts
endef

# docs/schemes/ntruplus.md says where the levels come from.
$(eval $(call ntruplus_current,ntruplus-768,576))
ntruplus-768.level      := 1
ntruplus-768.bytes      := 1152 2336 1152 32
ntruplus-768.kat        := 22c72039845361ff142273150a59785bada5146c04018ce0a8b67b99a647eaa8
ntruplus-768.kat_header := NTRU+768

$(eval $(call ntruplus_current,ntruplus-864,864))
ntruplus-864.level      := 3
ntruplus-864.bytes      := 1296 2624 1296 32
ntruplus-864.kat        := 0c91227497480095a43403852b3a46e423356cdd00242d654001c3c1566de61c
ntruplus-864.kat_header := NTRU+864

$(eval $(call ntruplus_current,ntruplus-1152,864))
ntruplus-1152.level      := 5
ntruplus-1152.bytes      := 1728 3488 1728 32
ntruplus-1152.kat        := 2ddfc810c44f63f8d24086da7c33faf17d66c393f519a5b9cb76b0b7509464c3
ntruplus-1152.kat_header := NTRU+1152

$(eval $(call ntruplus_r1,ntruplus-r1-576,864))
ntruplus-r1-576.level      := 1
ntruplus-r1-576.bytes      := 864 1728 864 32
ntruplus-r1-576.kat        := 1b3915d34900e2ffe78152176df7e6bfba09b7de6883521bcb6f9292e0a7d434
ntruplus-r1-576.kat_header := NTRUPLUS576

$(eval $(call ntruplus_r1,ntruplus-r1-768,1152))
ntruplus-r1-768.level      := 1
ntruplus-r1-768.bytes      := 1152 2304 1152 32
ntruplus-r1-768.kat        := 3c515d11c30b49218e70238a45b1c3f099891f12f7dd1248517a22ff4f5dea88
ntruplus-r1-768.kat_header := NTRUPLUS768

$(eval $(call ntruplus_r1,ntruplus-r1-864,864))
ntruplus-r1-864.level      := 3
ntruplus-r1-864.bytes      := 1296 2592 1296 32
ntruplus-r1-864.kat        := 62de1e9db8fbff552795bcce1b549218303f9fb775c9499b8a5a751a0cda817e
ntruplus-r1-864.kat_header := NTRUPLUS864

$(eval $(call ntruplus_r1,ntruplus-r1-1152,1728))
ntruplus-r1-1152.level      := 5
ntruplus-r1-1152.bytes      := 1728 3456 1728 32
ntruplus-r1-1152.kat        := e66977e8a1f1542e0c08cf350d62fdbda7751487ddda2cf9f6f3d701562629d5
ntruplus-r1-1152.kat_header := NTRUPLUS1152
