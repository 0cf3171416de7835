sha2.role    := hash
sha2.sources := common/sha2/sha2.c common/sha2/constants.c
sha2.hot     := sha2_256_rounds sha2_512_compress
sha2.ref     := common/sha2/portable/compress256.c common/sha2/portable/compress512.c
sha2.m4      := asm/sha2/sha256.S asm/sha2/sha512.S
