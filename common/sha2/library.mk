sha2.role    := hash
sha2.sources := common/sha2/sha2.c common/sha2/constants.c
sha2.ref     := common/sha2/compress256.c common/sha2/compress512.c
sha2.m4      := asm/sha256.S asm/sha512.S
