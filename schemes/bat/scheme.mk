bat.title   := BAT
bat.kind    := kem
bat.sets    := bat-128-256 bat-257-512 bat-769-1024
bat.status  := current
bat.uses    := blake2 ntru ntt wipe
bat.hot     := bits_leaf_product unpack_big_fg unpack_fg
bat.sources := $(addprefix schemes/bat/,kem.c keygen.c decoder.c sampler.c bits.c wide.c formats/key.c)
bat.ref     := $(addprefix schemes/bat/portable/,key_fields.c wide.c carryless.c gauss.c)
bat.m4      := $(addprefix schemes/bat/m4/,key_fields.S wide.S carryless.S gauss.S)
bat.small   := $(bat.m4)

# The arithmetic modulo q comes in two families: q = 128, and the primes.
bat_binary     := $(addprefix schemes/bat/binary/,ring.c lift.c)
bat_binary_ref := schemes/bat/portable/schoolbook.c
bat_binary_m4  := $(addprefix schemes/bat/m4/,karatsuba.S leaves.S)
bat_prime      := schemes/bat/prime/reciprocal.c
bat_prime_ref  := $(addprefix schemes/bat/portable/,ntt.c convert.c lift.c)
bat_prime_m4   := $(addprefix schemes/bat/m4/,ntt.S convert.S lift.S)

# Key generation is not bit-exact between implementations of BAT, so the known answers are our own.
bat.kat_origin := our own records: BAT has no official ones

bat-128-256.sources    := $(bat_binary) schemes/bat/formats/q128.c
bat-128-256.ref        := $(bat_binary_ref)
bat-128-256.m4         := $(bat_binary_m4)
bat-128-256.small      := $(bat-128-256.m4)
bat-128-256.hot        := ring_multiply blake2s_expand_blocks blake2s_start
bat-128-256.level      := 0
bat-128-256.bytes      := 225 1473 203 32
bat-128-256.kat_header := BAT-128-256
bat-128-256.kat        := 3d521515a65a6b2618e0179bb58e0beb1758f6b653c98047584ad17ccc400361

bat-257-512.sources    := $(bat_prime) schemes/bat/formats/q257.c
bat-257-512.ref        := $(bat_prime_ref) $(addprefix schemes/bat/portable/,pack_q257.c unpack_q257.c)
bat-257-512.m4         := $(bat_prime_m4) $(addprefix schemes/bat/m4/,pack_q257.S unpack_q257.S)
bat-257-512.small      := $(bat-257-512.m4)
bat-257-512.hot        := blake2s_expand_blocks blake2s_start h_unpack
bat-257-512.level      := 1
bat-257-512.bytes      := 521 2953 473 32
bat-257-512.kat_header := BAT-257-512
bat-257-512.kat        := 0855ef0ed75a56d95a199b5b6e9a06ddfdef594fc4b7d5c43844e26df26748ba

bat-769-1024.sources    := $(bat_prime) schemes/bat/formats/q769.c
bat-769-1024.ref        := $(bat_prime_ref) $(addprefix schemes/bat/portable/,pack_q769.c unpack_q769.c)
bat-769-1024.m4         := $(bat_prime_m4) $(addprefix schemes/bat/m4/,pack_q769.S unpack_q769.S)
bat-769-1024.small      := $(bat-769-1024.m4)
bat-769-1024.hot        := blake2b_compress blake2b_schedule blake2s_expand_blocks blake2s_start
bat-769-1024.level      := 5
bat-769-1024.bytes      := 1230 6030 1006 32
bat-769-1024.kat_header := BAT-769-1024
bat-769-1024.kat        := 4de1b415422dc14595ddf3c8df960f4fc115feda47111ee0cc45754038bed751
