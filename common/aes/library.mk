aes.role    := hash
aes.sources := common/aes/aes.c common/aes/public_key.c common/aes/public_table.c
aes.hot     := aes_counter_pairs aes_public_counter_blocks
aes.ref     := common/aes/portable/bitsliced.c common/aes/portable/public.c
aes.m4      := asm/aes/aes.S asm/aes/aes_key.S asm/aes/aes_public.S
