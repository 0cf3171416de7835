sha3.role    := hash
sha3.sources := common/sha3/sha3.c
sha3.hot     := keccak_permute
sha3.ref     := common/sha3/portable/keccak.c common/sha3/portable/absorb.c common/sha3/portable/start.c
sha3.small   := asm/sha3/keccak_rolled.S asm/sha3/keccak_rolled_lanes.S common/sha3/portable/absorb.c common/sha3/portable/start.c

# KECCAK chooses m4's permutation. The macro tells the samplers that read the state which encoding it has.
KECCAK ?= unrolled
ifeq ($(KECCAK),unrolled)
sha3.m4 := asm/sha3/keccak.S asm/sha3/keccak_lanes.S asm/sha3/keccak_start.S
else ifeq ($(KECCAK),rolled)
sha3.m4 := $(sha3.small)
DEFINES += M4KEM_ROLLED_KECCAK
else
$(error KECCAK is one of: unrolled rolled)
endif
