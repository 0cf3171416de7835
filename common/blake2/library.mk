blake2.role    := hash
blake2.sources := common/blake2/blake2.c
blake2.ref     := common/blake2/compress.c
blake2.m4      := asm/blake2s.S asm/blake2b.S
