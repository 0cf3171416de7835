# make          build every image; needs no Python
# make bench    install what is missing, then benchmark every set (ARGS goes to `m4kem bench`)
# make test     install what is missing, then run the tests (ARGS goes to pytest)
# make lint     the linters and the type checker
# make publish  measure everything anew, and rewrite benchmarks.csv and its plot
# make tables   regenerate the derived tables
# make clean
# docs/toolchains.md lists the variables.

PLATFORM      ?= qemu
OPT           ?= speed
CC_FAMILY     ?= gcc
LTO           ?= 0
BUILD         ?= build
CROSS_COMPILE ?= arm-none-eabi-
CLANG         ?= clang
HOST_CC       ?= cc
QEMU          ?= $(or $(M4KEM_QEMU),qemu-system-arm)
PYTHON        ?= python3

MAKEFLAGS += --no-builtin-rules --keep-going
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

ifneq ($(words $(BUILD)),1)
$(error BUILD must be one path without spaces; a relative path or a symbolic link will do)
endif

# $(call quote,TEXT): one word for the shell.
quote = '$(subst ','\'',$1)'

include mk/catalogue.mk
include $(wildcard host/plugins/plugin.mk)

# The runner asks for these two at every start, and they need no compiler for the target.
ifneq ($(filter-out catalogue plugin,$(or $(MAKECMDGOALS),all)),)
include mk/firmware.mk
include mk/tasks.mk
endif
