# The tasks that need Python. Each first installs what it lacks.

VENV_PYTHON := .venv/bin/python
SETUP       := PYTHON=$(call quote,$(PYTHON)) CROSS_COMPILE=$(call quote,$(CROSS_COMPILE)) \
               CLANG=$(call quote,$(CLANG)) HOST_CC=$(call quote,$(HOST_CC)) QEMU=$(call quote,$(QEMU)) sh mk/setup.sh
C_FILES      = $(shell find asm common host/plugins platforms schemes tests -name '*.[ch]')

.PHONY: setup bench test lint tables publish
setup:
	@$(SETUP) bench

bench: setup
	@$(VENV_PYTHON) -m m4kem bench -p $(PLATFORM) -o $(OPT) --cc $(CC_FAMILY) $(if $(LTO_FLAG),--lto) $(ARGS)

# The tests start the program over a thousand times, so it is compiled first, even under PYTHONDONTWRITEBYTECODE.
test:
	@$(SETUP) test
	@$(VENV_PYTHON) -m compileall -q host/m4kem
	$(VENV_PYTHON) -m pytest -n auto --dist worksteal $(ARGS)

# $(call measure,PLATFORM,RUNS): a modelled chip is ten times slower to run.
define measure
	$(VENV_PYTHON) -m m4kem bench -p $1 -i $2 --json $(BUILD)/$1-sets.json
	$(VENV_PYTHON) -m m4kem ntrugen -p $1 -i $2 --json $(BUILD)/$1-ntrugen.json

endef
CHIPS := qemu-stm32f4 qemu-nucleo-l4r5zi

publish: setup
	@mkdir -p $(BUILD)
	$(call measure,qemu,100)
	$(foreach chip,$(CHIPS),$(call measure,$(chip),10))
	$(VENV_PYTHON) -m m4kem report --output benchmarks.csv \
	    $(foreach platform,qemu $(CHIPS),$(BUILD)/$(platform)-sets.json $(BUILD)/$(platform)-ntrugen.json)
	$(VENV_PYTHON) -m m4kem report --impl m4 --output docs/cycles.svg

lint:
	@$(SETUP) lint
	$(VENV_PYTHON) -m ruff check .
	$(VENV_PYTHON) -m ruff format --check .
	$(VENV_PYTHON) -m mypy
	@.venv/bin/clang-format --dry-run --Werror $(C_FILES)
	shellcheck mk/*.sh .ci/run
	$(CPPCHECK) -Iplatforms/cortex-m -Icommon/pqm4 $(filter-out schemes/%,$(filter %.c,$(C_FILES)))
	$(foreach scheme,$(SCHEMES),$(call cppcheck_set,$(lastword $($(scheme).sets)))) true

CPPCHECK     := cppcheck --quiet --error-exitcode=1 --inline-suppr --std=c11 \
                --enable=warning,portability,performance --suppress=normalCheckLevelMaxBranches \
                -D__GNUC__ -Icommon -Iasm
cppcheck_set  = $(CPPCHECK) $(call set_flags,$1) \
                $(sort $(filter %.c,$(foreach key,sources $(IMPLEMENTATIONS),$(call listed,$1,$(key))))) &&

TABLE_GENERATORS = $(subst /,.,$(basename $(wildcard common/*/tables.py schemes/*/tables.py)))
tables:
	@for tables in $(TABLE_GENERATORS); do $(PYTHON) -m $$tables || exit; done
