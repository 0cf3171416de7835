# QEMU plugins. `make plugin PLUGIN=cycles` builds one for $(QEMU) and prints its path.

PLUGIN      ?= cycles
PLUGIN_HOME := host/plugins

plugin.trace  := $(wildcard $(PLUGIN_HOME)/trace*.c) $(PLUGIN_HOME)/thumb.c
plugin.cycles := $(filter-out $(PLUGIN_HOME)/trace%,$(wildcard $(PLUGIN_HOME)/*.c))

PLUGIN_CFLAGS := -std=c11 -O2 -fPIC -shared -fvisibility=hidden -Wall -Wextra -Wconversion $(if $(WERROR),-Werror)

# Asking QEMU for its version takes a moment, so other goals skip it.
ifneq ($(filter plugin,$(MAKECMDGOALS)),)

ifeq ($(plugin.$(PLUGIN)),)
$(error there is no plugin named '$(PLUGIN)')
endif

QEMU_RELEASE := $(shell "$(QEMU)" --version | awk 'NR == 1 { split($$4, v, "."); print 100 * v[1] + v[2] }')
ifeq ($(filter-out 0,$(QEMU_RELEASE)),)
$(error cannot read the version of '$(QEMU)')
endif

# The qemu_plugin_* functions are resolved when QEMU loads the library.
ifeq ($(shell uname -s),Darwin)
PLUGIN_CFLAGS += -undefined dynamic_lookup
endif

PLUGIN_KEY     := $(firstword $(shell { $(HOST_CC) --version; echo '$(PLUGIN_CFLAGS)'; } | cksum))
PLUGIN_LIBRARY := $(BUILD)/plugin/qemu-$(QEMU_RELEASE)-$(PLUGIN_KEY)/$(PLUGIN).so

# The library appears under its name only when whole, since another run may be about to load it.
$(PLUGIN_LIBRARY): $(plugin.$(PLUGIN)) $(wildcard $(PLUGIN_HOME)/*.h) $(PLUGIN_HOME)/plugin.mk
	@mkdir -p $(@D)
	@$(HOST_CC) $(PLUGIN_CFLAGS) -DQEMU_RELEASE=$(QEMU_RELEASE) -o $@.$$$$ $(plugin.$(PLUGIN)) && mv $@.$$$$ $@

.PHONY: plugin
plugin: $(PLUGIN_LIBRARY)
	@echo "$$(cd $(<D) && pwd -P)/$(<F)"

endif
