# What TiMER shares.
SMAUGT_SOURCES := $(addprefix schemes/smaugt/,kem.c pke.c sample.c codec.c shuffled.c)
SMAUGT_90S     := smaugt-90s-128 smaugt-90s-192 smaugt-90s-256
SMAUGT_V4_NOTE := the revision of the 2024 paper, since replaced

smaugt.title   := SMAUG-T
smaugt.kind    := kem
smaugt.sets    := smaugt-128 smaugt-192 smaugt-256 smaugt-v4-128 smaugt-v4-192 smaugt-v4-256 $(SMAUGT_90S)
smaugt.hot     := keccak_permute lower_passes transform_multiply_add forward_twiddles transform_multiply
smaugt.sources := $(SMAUGT_SOURCES) schemes/smaugt/message.c
smaugt.ref     := $(addprefix schemes/smaugt/portable/,ntt.c fused.c fields.c zeros.c)
smaugt.m4      := $(addprefix schemes/smaugt/m4/,fft.S fields.S zeros.S)
smaugt.small   := schemes/smaugt/m4/fft.S schemes/smaugt/m4/zeros.S $(addprefix schemes/smaugt/portable/,fused.c fields.c)
smaugt.uses    := ntt wipe
smaugt.status  := current

# A set's hashes: see symmetric.h.
define smaugt_on_shake
$1.uses     += sha3
$1.includes += schemes/smaugt/shake
endef
define smaugt_on_aes_sha2
$1.uses       := aes sha2
$1.includes   := schemes/smaugt/aes_sha2
$1.sources    := schemes/smaugt/aes_sha2/streams.c
$1.kat_origin := the authors' 90s file, at commit 1f451c2
$1.status     := comparison
$1.note       := the 90s variant is a benchmark, unfit for use: its secret and its error share a keystream
endef
$(foreach set,$(smaugt.sets),$(eval $(call smaugt_on_$(if $(filter $(set),$(SMAUGT_90S)),aes_sha2,shake),$(set))))

smaugt-128.level      := 1
smaugt-128.bytes      := 672 832 672 32
smaugt-128.kat        := eaa19060fed221b98ec04c204706ba3362141188cb336309768eca969bb6e5ff
smaugt-128.kat_header := smaugt_mode1
smaugt-128.kat_origin := the authors' file, v1.2.0

smaugt-192.level      := 3
smaugt-192.bytes      := 1088 1312 992 32
smaugt-192.kat        := 2bcec82347ba297fd70a035f3eeebdf1d7ed461161b5b2b6bda6df9ef5385099
smaugt-192.kat_header := smaugt_mode3
smaugt-192.kat_origin := the authors' file, v1.2.0

smaugt-256.level      := 5
smaugt-256.bytes      := 1440 1728 1376 32
smaugt-256.kat        := 0ff3723b1aa2c216d45af27b9051f8bdd2d7ccd46fab16ae0337b4d05d192e9e
smaugt-256.kat_header := smaugt_mode5
smaugt-256.kat_origin := the authors' file, v1.2.0

smaugt-v4-128.level      := 1
smaugt-v4-128.bytes      := 672 832 672 32
smaugt-v4-128.kat        := 1c7cd40e656bafd2291629da57ac8c693ee27df049ed24f6e0eb82d23a67cf82
smaugt-v4-128.kat_header := SMAUG-T1_KEM
smaugt-v4-128.kat_origin := the authors' file, v4.0.1
smaugt-v4-128.status     := comparison
smaugt-v4-128.note       := $(SMAUGT_V4_NOTE)

smaugt-v4-192.level      := 3
smaugt-v4-192.bytes      := 1088 1312 992 32
smaugt-v4-192.kat        := 2a76f1fa9c5b127a37fed949ef852b2632e329b903cb01ef159a9520d3031736
smaugt-v4-192.kat_header := SMAUG-T3_KEM
smaugt-v4-192.kat_origin := the authors' generator at commit 1f451c2
smaugt-v4-192.status     := comparison
smaugt-v4-192.note       := $(SMAUGT_V4_NOTE)

smaugt-v4-256.level      := 5
smaugt-v4-256.bytes      := 1440 1728 1376 32
smaugt-v4-256.kat        := f5b5670e3c94c4846084a3227ee4dbf8b89f28a6052464595f39e64054f7ae54
smaugt-v4-256.kat_header := SMAUG-T5_KEM
smaugt-v4-256.kat_origin := the authors' generator at commit 1f451c2
smaugt-v4-256.status     := comparison
smaugt-v4-256.note       := $(SMAUGT_V4_NOTE)

smaugt-90s-128.level      := 1
smaugt-90s-128.bytes      := 672 832 672 32
smaugt-90s-128.kat        := dec23a2cf500572777b775b82988f34cdaa81271ee4ccad73fe2c4d17cec2afe
smaugt-90s-128.kat_header := SMAUG-T1_KEM

smaugt-90s-192.level      := 3
smaugt-90s-192.bytes      := 1088 1312 992 32
smaugt-90s-192.kat        := 3939b98f15de71432887513657f208a870eb991005ec0bca3158bd730b573d5d
smaugt-90s-192.kat_header := SMAUG-T3_KEM

smaugt-90s-256.level      := 5
smaugt-90s-256.bytes      := 1440 1728 1376 32
smaugt-90s-256.kat        := ae17d33c5be1fde21953fb448c407a14c194ec6956bebf450ad342da9b1db173
smaugt-90s-256.kat_header := SMAUG-T5_KEM
