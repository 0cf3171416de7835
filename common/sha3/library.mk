sha3.role    := hash
sha3.sources := common/sha3/sha3.c
sha3.ref     := common/sha3/keccak.c
sha3.m4      := asm/keccak.S asm/keccak_lanes.S
