aes.role    := hash
aes.sources := common/aes/aes.c common/aes/public_key.c common/aes/public_table.c
aes.ref     := common/aes/bitsliced.c common/aes/public.c
aes.m4      := asm/aes.S asm/aes_key.S asm/aes_public.S
