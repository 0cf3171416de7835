pqm4.role    := hash
pqm4.sources := common/pqm4/fips202.c common/pqm4/sha2_api.c common/pqm4/aes_api.c
pqm4.uses    := sha3 sha2 aes
