mlkem.title      := ML-KEM
mlkem.kind       := kem
mlkem.sets       := ml-kem-512 ml-kem-768 ml-kem-1024
mlkem.status     := current
mlkem.uses       := sha3 ntt wipe
mlkem.sources    := $(addprefix schemes/mlkem/,kem.c pke.c sample.c)
mlkem.ref        := $(addprefix schemes/mlkem/portable/,ntt.c pack.c stream.c)
mlkem.m4         := $(addprefix schemes/mlkem/m4/,ntt.S multiply.S pack.S stream.S)
mlkem.hot        := keccak_permute sample_uniform
mlkem.small      := $(addprefix schemes/mlkem/,m4/ntt.S m4/multiply.S m4/pack.S portable/stream.c)
mlkem.exports    := schemes/mlkem/further_api.h
mlkem.kat_origin := NIST's procedure; PQClean pins the same first record

ml-kem-512.level      := 1
ml-kem-512.bytes      := 800 1632 768 32
ml-kem-512.kat_header := ML-KEM-512
ml-kem-512.kat        := ba9b9f86b71dab2ff4c63593f72eb3a1a5dbeee6626fbee301b3394fdecf8629

ml-kem-768.level      := 3
ml-kem-768.bytes      := 1184 2400 1088 32
ml-kem-768.kat_header := ML-KEM-768
ml-kem-768.kat        := b87497154830f7b9f2b2c67041e33b1a840a4515957d07825bfdea8924a254f4

ml-kem-1024.level      := 5
ml-kem-1024.bytes      := 1568 3168 1568 32
ml-kem-1024.kat_header := ML-KEM-1024
ml-kem-1024.kat        := c8234999c771024b46ebf8aa0691e86651e96f8e2457a405cc46d939fb698127
