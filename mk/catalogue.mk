# Reads what the schemes and libraries declare. `make catalogue` reports it to the runner.

SCHEMES   := $(sort $(patsubst schemes/%/scheme.mk,%,$(wildcard schemes/*/scheme.mk)))
LIBRARIES := $(sort $(patsubst common/%/library.mk,%,$(wildcard common/*/library.mk)))
PLATFORMS := $(sort $(patsubst platforms/%/platform.mk,%,$(wildcard platforms/*/platform.mk)))
DEFINES   := # macros for every source, which a library adds for a choice that it offers
include $(SCHEMES:%=schemes/%/scheme.mk) $(LIBRARIES:%=common/%/library.mk)

# The implementations. A scheme or a library lists the files of each under its name.
# A `partial` one is offered only by the libraries and the current sets that list files for it, and is compiled
# apart, with a macro defined and its own flags. Left alone, Clang unrolls `small` to nearly twice its size.
IMPLEMENTATIONS   := ref m4 small
impl.ref.role     := portable
impl.m4.role      := fastest
impl.m4.needs     := fpu
impl.small.role   := partial
impl.small.needs  := dsp
impl.small.define := SMALL
impl.small.flags  := -fno-unroll-loops

# The kinds that outside code may have: a macro that only their api.h defines (the last has none), and the
# functions that such code may offer beyond its entry table.
OUTSIDE_KINDS      := kem sign
kind.kem.macro     := CRYPTO_CIPHERTEXTBYTES
kind.sign.optional := $(addprefix crypto_sign_,signature verify signature_ctx verify_ctx)

# That of a scheme that declares none.
DEFAULT_KIND := kem
$(foreach scheme,$(SCHEMES),$(eval $(scheme).kind ?= $(DEFAULT_KIND)))

# pqm4's names for the platforms.
platform.mps2-an386       := qemu
platform.stm32f4discovery := stm32f4

ALL_SETS := $(foreach scheme,$(SCHEMES),$($(scheme).sets))
$(foreach scheme,$(SCHEMES),$(foreach set,$($(scheme).sets),$(eval $(set).scheme := $(scheme))))

# $(call listed,PROGRAM,KEY): a set's list follows its scheme's. A set may have its scheme's name.
listed = $(foreach owner,$(filter-out $1,$($1.scheme)) $1,$($(owner).$2))

# $(call with_uses,LIBRARIES): those and all that they use.
with_uses = $(sort $1 $(foreach library,$1,$(call with_uses,$($(library).uses))))

# $(call library_sources,LIBRARIES,IMPL)
library_sources = $(sort $(foreach library,$(call with_uses,$1),$($(library).sources) $($(library).$2)))

# $(call offers,PROGRAM,IMPL)
is_current = $(if $(filter comparison,$(or $($1.status),$($($1.scheme).status))),,yes)
offers     = $(if $(filter partial,$(impl.$2.role)),$(and $(strip $(call listed,$1,$2)),$(call is_current,$1)),yes)
$(foreach program,$(ALL_SETS) $(LIBRARIES),$(eval \
  $(program).impls := $(foreach impl,$(IMPLEMENTATIONS),$(if $(call offers,$(program),$(impl)),$(impl)))))

report = $(foreach variable,$1,$(info $(variable)=$(strip $($(variable)))))

.PHONY: catalogue
catalogue:
	@: $(call report,SCHEMES LIBRARIES IMPLEMENTATIONS OUTSIDE_KINDS PLATFORMS $(sort $(filter $(addsuffix .%,impl kind platform $(SCHEMES) $(ALL_SETS) $(LIBRARIES)),$(.VARIABLES))))
