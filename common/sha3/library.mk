sha3.role    := hash
sha3.sources := common/sha3/sha3.c
sha3.hot     := keccak_permute
sha3.ref     := common/sha3/portable/keccak.c
sha3.m4      := asm/sha3/keccak.S asm/sha3/keccak_lanes.S
sha3.small   := asm/sha3/keccak_small.S
