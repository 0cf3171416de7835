blake2.role    := hash
blake2.sources := common/blake2/blake2.c common/blake2/constants.c
blake2.hot     := blake2s_compress blake2b_compress
blake2.ref     := $(addprefix common/blake2/portable/,compress.c expand.c)
blake2.m4      := asm/blake2/blake2s.S asm/blake2/blake2b.S
blake2.small   := asm/blake2/blake2s_small.S asm/blake2/blake2b.S common/blake2/portable/expand.c
