pqm4.role    := hash
pqm4.sources := $(addprefix common/pqm4/,fips202.c cshake.c keccak_api.c sha2_api.c aes_api.c aes_public_api.c seedexpander.c hal_api.c)
pqm4.uses    := sha3 sha2 aes
