blake2.role    := hash
blake2.sources := common/blake2/blake2.c common/blake2/constants.c
blake2.hot     := blake2s_compress blake2b_compress
blake2.ref     := common/blake2/portable/compress.c
blake2.m4      := asm/blake2/blake2s.S asm/blake2/blake2b.S
