# Builds images: $(OUT)/PROGRAM-IMPL.elf, where a program is a set or a library, linked with the harness.

override PLATFORM := $(or $(platform.$(PLATFORM)),$(PLATFORM))
IMAGE_SUFFIXES := .elf
ifeq ($(filter $(PLATFORM),$(PLATFORMS)),)
$(error PLATFORM is one of: $(PLATFORMS))
endif
ifeq ($(filter $(CC_FAMILY),gcc clang),)
$(error CC_FAMILY is one of: gcc clang)
endif
ifneq ($(filter-out 0 1,$(LTO)),)
$(error LTO is 0 or 1)
endif
LTO_FLAG := $(if $(filter 1,$(LTO)),-flto)
USES_LTO := $(filter-out -fno-lto,$(lastword $(filter -flto -flto=% -fno-lto,$(LTO_FLAG) $(EXTRA_CFLAGS))))
RAM_CODE ?= none
ifneq ($(words $(filter none hot all,$(RAM_CODE))),1)
$(error RAM_CODE is one of: none hot all)
endif
IN_RAM := $(filter-out none,$(RAM_CODE))
include platforms/$(PLATFORM)/platform.mk
ifneq ($(if $(IN_RAM),$(if $(MEMORY_SCRIPT),,missing)),)
$(error $(PLATFORM) has no RAM to run code from: that takes a board, or a model of one such as qemu-stm32f4)
endif

opt.speed := -O3
opt.size  := -Os
opt.debug := -O0
ifeq ($(opt.$(OPT)),)
$(error OPT is one of: speed size debug)
endif

# Making rules is most of a run that has nothing to build, so where SETS is given only those programs get them.
PROGRAMS := $(if $(filter undefined,$(origin SETS)),$(ALL_SETS) $(LIBRARIES),$(SETS))
SETS  ?= $(ALL_SETS)
IMPLS ?= $(PLATFORM_IMPLS)
ifneq ($(filter-out $(ALL_SETS) $(LIBRARIES),$(SETS)),)
$(error unknown set $(filter-out $(ALL_SETS) $(LIBRARIES),$(SETS)); the sets are: $(ALL_SETS))
endif

ifneq ($(filter-out $(PLATFORM_IMPLS),$(IMPLS)),)
$(error IMPLS is any of: $(PLATFORM_IMPLS))
endif

# A core or an FPU in EXTRA_CFLAGS takes the place of ours: given both, GCC links the wrong libraries.
REPLACED     := $(foreach flag,-mcpu=% -mfpu=% -mfloat-abi=%,$(if $(filter $(flag),$(EXTRA_CFLAGS)),$(flag)))
REPLACED     += $(if $(filter -mfloat-abi=soft,$(EXTRA_CFLAGS)),-mfpu=%)
TARGET_FLAGS := $(filter-out $(REPLACED),$(TARGET_FLAGS))

# CODE_FLAGS are all that shapes the measured code, and results record them.
CODE_FLAGS := $(strip $(opt.$(OPT)) $(TARGET_FLAGS) -ffunction-sections -fdata-sections $(LTO_FLAG) \
                      $(DEFINES:%=-D%) $(EXTRA_CFLAGS))
WARNINGS   := -Wall -Wextra -Wconversion $(if $(WERROR),-Werror)
COMPILE    := $(TARGET_CC) -std=c11 -g $(CODE_FLAGS) $(WARNINGS) -MMD -MP -Icommon -Iasm
BARE_LINK  := $(TARGET_LD) $(LIBC_LDFLAGS) -Wl,--gc-sections
LINK       := env OBJDUMP=$(CROSS_COMPILE)objdump sh mk/link.sh $(RAM_CODE) $(BARE_LINK) $(PLATFORM_LDFLAGS)

# $(call hot,PROGRAM): what RAM_CODE=hot chooses from. A set's list comes first, then its scheme's and its libraries'.
hot = $(strip $(foreach owner,$1 $($1.scheme) $(call with_uses,$(call listed,$1,uses)),$($(owner).hot)))

# Another compiler, C library or other flags give another folder, so nothing built with the old ones is reused.
COMPILER := $(shell $(TARGET_CC) --version 2>/dev/null | head -n 1)
KEY      := $(firstword $(shell echo $(call quote,$(COMPILER) $(LIBC) $(CODE_FLAGS) $(LINK) $(PLATFORM_CFLAGS)) | cksum))
OUT      := $(BUILD)/$(PLATFORM)-$(OPT)-$(KEY)

Q := $(if $(V),,@)
BUILD_RULES := Makefile mk/catalogue.mk mk/firmware.mk mk/$(CC_FAMILY).mk platforms/$(PLATFORM)/platform.mk

# $(call objects,FOLDER,SOURCES)
objects = $(patsubst %,$(OUT)/$1/%.o,$2)

# $(call compile_rule,FOLDER,FLAGS,PREREQUISITES)
define compile_rule
$(OUT)/$1/%.o: % $(BUILD_RULES) $3
	@mkdir -p $$(@D) $$(if $$(OBSTACLE),$$(error $$(OBSTACLE)))
	$(Q)$$(COMPILE) $2 $$(OBJECT_FLAGS) -c $$< -o $$@
endef

# The harness is not measured. It is always optimised, since it paints stacks and sums frames.
HARNESS := $(call objects,harness,$(addprefix common/harness/,harness.c frame.c drbg.c) $(PLATFORM_SOURCES))
$(eval $(call compile_rule,harness,-O2 -fno-lto $(PLATFORM_CFLAGS)))
%/kem_api.c.o %/sign_api.c.o: OBJECT_FLAGS := -fno-lto
$(eval $(call compile_rule,shared))
$(eval $(call compile_rule,support,-fno-lto))

set_flags = $(addprefix -I,schemes/$($1.scheme) $(call listed,$1,includes)) -DPARAMS_FILE='"params/$1.h"'

# $(call apart,IMPL): the end of its folders' names, if it is compiled apart.
apart = $(if $(impl.$1.define),-$1)
impl_flags = -D$(impl.$1.define) $(impl.$1.flags)
library_objects = $(call objects,shared$(call apart,$2),$(call library_sources,$1,$2))
set_objects = $(call objects,$1$(call apart,$2),$(call listed,$1,sources) $(call listed,$1,$2)) \
              $(call library_objects,$(call listed,$1,uses),$2)
offering = $(foreach program,$(filter $(PROGRAMS),$1),$(if $(filter $2,$($(program).impls)),$(program)))

# $(call measured,IMAGE,OBJECTS): under LTO, the C objects are first optimised into one. So every global function
# keeps its name and its contract, and the code that is weighed is the code that was timed.
measured = $(if $(and $(USES_LTO),$(LTO_MERGE),$(filter %.c.o,$2)),$(OUT)/$1.lto.o $(filter-out %.c.o,$2),$2)

# $(call placing,PROGRAM): further arguments of the link, if code runs from RAM.
placing = $(if $(IN_RAM),--hot='$(call hot,$1)' $(if $(filter $1,$(LIBRARIES)),-Xlinker --defsym=LIBRARY_IMAGE=1))

# $(call link_rule,IMAGE,MEASURED OBJECTS,OTHER PREREQUISITES,PROGRAM)
# The code under test comes first, so that the harness does not move it. Every global function stays, for the
# host to call. IMAGE.objects lists what the runner links again, alone, to weigh it. IMAGE.hot is for exports.
define link_rule
OBJECTS += $2 $(filter %.o,$3)
$(OUT)/$1.lto.o: $(filter %.c.o,$2) $(DECLARATIONS)
	$(Q)$$(TARGET_LD) $$(LTO_MERGE) $$(filter %.o,$$^) -o $$@
$(OUT)/$1.elf: $(call measured,$1,$2) $3 $(HARNESS) $(LINKER_SCRIPTS) mk/link.sh mk/ram-code.sh $(wildcard mk/fit-wipe.*)
	@rm -f $$@ $$(@:.elf=.bin); printf '%s\n' $(call measured,$1,$2) > $$(@:.elf=.objects)
	$(Q)$$(LINK) $(call placing,$4) -Wl,--gc-keep-exported -Wl,-Map=$$(@:.elf=.map) $$(filter %.o,$$^) $$(PLATFORM_LIBS) -o $$@
	@echo "built $$@"
$(OUT)/$1.hot: $(OUT)/$1.elf
	$(Q)OBJDUMP=$(CROSS_COMPILE)objdump sh mk/ram-code.sh hot '$(call hot,$4)' $(call measured,$1,$2) > $$@
endef

DECLARATIONS := $(SCHEMES:%=schemes/%/scheme.mk) $(LIBRARIES:%=common/%/library.mk)
$(foreach set,$(filter $(PROGRAMS),$(ALL_SETS)), \
  $(eval $(call compile_rule,$(set),$(call set_flags,$(set)),schemes/$($(set).scheme)/scheme.mk)))
$(foreach impl,$(PLATFORM_IMPLS),$(if $(call apart,$(impl)), \
  $(eval $(call compile_rule,shared-$(impl),$(call impl_flags,$(impl)))) \
  $(foreach set,$(call offering,$(ALL_SETS),$(impl)),$(eval $(call compile_rule,$(set)-$(impl), \
    $(call impl_flags,$(impl)) $(call set_flags,$(set)),schemes/$($(set).scheme)/scheme.mk)))))
$(foreach impl,$(PLATFORM_IMPLS), \
  $(foreach set,$(call offering,$(ALL_SETS),$(impl)),$(eval $(call link_rule,$(set)-$(impl),$(call set_objects,$(set),$(impl)), \
    $(call objects,$(set),common/harness/$($($(set).scheme).kind)_api.c) $(DECLARATIONS),$(set)))) \
  $(foreach library,$(call offering,$(LIBRARIES),$(impl)),$(eval $(call link_rule,$(library)-$(impl), \
    $(call library_objects,$(library),$(impl)),$(DECLARATIONS),$(library)))))

# The runner compiles an outside implementation itself, as make cannot take every file name. It links that with
# the harness and this archive, whose members are used only where the folder does not bring its own.
# Like the C library, it takes no part in LTO.
EXTERN_OBJECTS := $(call objects,$(if $(USES_LTO),support,shared),$(call library_sources,pqm4,$(lastword $(filter ref m4,$(PLATFORM_IMPLS)))))
ARCHIVER        = $(shell $(or $(GNU_CC),$(HOST_CC)) -print-prog-name=ar 2>/dev/null)
EXTERN_ARCHIVE := $(OUT)/extern-support.a
$(EXTERN_ARCHIVE): $(EXTERN_OBJECTS) $(DECLARATIONS)
	$(Q)rm -f $@; $(ARCHIVER) rcs $@ $(filter %.o,$^)

-include $(wildcard $(patsubst %.o,%.d,$(sort $(OBJECTS) $(HARNESS) $(EXTERN_OBJECTS))))

%.bin: %.elf
	$(Q)$(CROSS_COMPILE)objcopy -O binary $< $@

IMAGES := $(foreach set,$(SETS),$(foreach impl,$(filter $($(set).impls),$(IMPLS)),$(IMAGE_SUFFIXES:%=$(OUT)/$(set)-$(impl)%)))

.PHONY: all extern-support configuration clean
all: $(IMAGES)
extern-support: $(HARNESS) $(EXTERN_ARCHIVE)
configuration: LINK += --hot='$(call hot,pqm4)'
configuration:
	@: $(call report,OUT COMPILER TARGET_CC CODE_FLAGS LINK PLATFORM_LIBS HARNESS EXTERN_ARCHIVE)
	@: $(call report,DEFINES LIBC OBSTACLE USES_LTO BARE_LINK ARCHIVER)
	@: $(call report,CLOCK_HZ FLASH_ACR FLASH_MODEL RAM_CODE OPENOCD_SETUP PORT_USB_IDS PORT_WIRING)
clean:
	rm -rf $(BUILD)/*-speed-* $(BUILD)/*-size-* $(BUILD)/*-debug-* $(BUILD)/plugin*
