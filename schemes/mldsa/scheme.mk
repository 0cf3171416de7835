mldsa.title      := ML-DSA
mldsa.kind       := sign
mldsa.sets       := ml-dsa-44 ml-dsa-65 ml-dsa-87
mldsa.status     := current
mldsa.uses       := sha3 ntt wipe
mldsa.sources    := $(addprefix schemes/mldsa/,keygen.c sign.c verify.c response.c rounding.c sample.c)
mldsa.ref        := $(addprefix schemes/mldsa/,portable/ntt.c portable/uniform.c stored/matrix.c)
mldsa.m4         := $(addprefix schemes/mldsa/,m4/ntt.S m4/multiply.S m4/uniform.S stored/matrix.c)
mldsa.small      := $(addprefix schemes/mldsa/,m4/ntt.S streamed/matrix.c streamed/steps.c)
mldsa.hot        := keccak_permute
mldsa.exports    := schemes/mldsa/further_api.h
mldsa.kat_origin := NIST's procedure; PQClean pins the same first record

ml-dsa-44.level      := 2
ml-dsa-44.bytes      := 1312 2560 2420
ml-dsa-44.kat_header := ML-DSA-44
ml-dsa-44.kat        := 6309c1010944f8a30f1340fa783bf5c1535bc45e5766a6497092331aa8bf219f

ml-dsa-65.level      := 3
ml-dsa-65.bytes      := 1952 4032 3309
ml-dsa-65.kat_header := ML-DSA-65
ml-dsa-65.kat        := cb11d109b15aefc0bea3371926b69e2f89485a76db0834151def9fc3d3ae2b1d

ml-dsa-87.level      := 5
ml-dsa-87.bytes      := 2592 4896 4627
ml-dsa-87.kat_header := ML-DSA-87
ml-dsa-87.kat        := 6833e1a68fbb11be3b1ce0d28a6fa6fa3fbb8a8692dc88d3478e2b6108086536
