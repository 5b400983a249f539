# make golden         checks that gcc and clang, at -O0 and -O2, by the scalar and vector paths and
#                     on one thread and two, all give the hash in golden.txt.
# make golden-aarch64 checks the same on another processor, under qemu.
# make golden-update  records a new hash, after a change that is meant to alter the simulation.

GOLDEN_FILE := tests/physics/golden.txt
# The fourth is the ordinary build, gcc at -O2, whose objects are usually there already.
GOLDEN_BUILDS := gcc-O0 clang-O0 clang-O2
GOLDEN_HASHES := $(BUILD)/hashes $(GOLDEN_BUILDS:%=$(BUILD)/golden/%/hashes)
GOLDEN_SOURCES := tests/programs/golden.c tests/physics/support/golden_scene.c \
    $(call files_under,src/base src/collide src/physics,*.c)

.PHONY: golden golden-aarch64 golden-update

golden: $(BUILD)/hashes $(GOLDEN_BUILDS:%=golden-build-%)
	@grep '' $(GOLDEN_HASHES)
	@cut -d ' ' -f 1 $(GOLDEN_HASHES) | sort -u | diff $(GOLDEN_FILE) - \
	    || { echo "The hashes differ from $(GOLDEN_FILE)." >&2; exit 1; }

# Emulation is slow, so only the path that the game takes is run.
golden-aarch64: | packages-aarch64
	+@$(MAKE) -s $(BUILD)/golden/aarch64/hashes BUILD=$(BUILD)/golden/aarch64 OPTIMISE=-O2 \
	    CC=aarch64-linux-gnu-gcc LIBRARY_FLAGS= LDFLAGS=-static ONLY_PATH=vector \
	    EMULATOR='qemu-aarch64 -cpu cortex-a53' >/dev/null
	@cat $(BUILD)/golden/aarch64/hashes
	@cut -d ' ' -f 1 $(BUILD)/golden/aarch64/hashes | sort -u | diff $(GOLDEN_FILE) - \
	    || { echo "The hashes on aarch64 differ from $(GOLDEN_FILE)." >&2; exit 1; }

golden-update: $(BUILD)/hashes
	@head -n 1 $< | cut -d ' ' -f 1 | tee $(GOLDEN_FILE)

golden-build-%: | packages-lint
	+@$(MAKE) -s $(BUILD)/golden/$*/hashes BUILD=$(BUILD)/golden/$* \
	    CC=$(word 1,$(subst -, ,$*)) OPTIMISE=-$(word 2,$(subst -, ,$*)) LIBRARY_FLAGS= CACHE= >/dev/null

$(BUILD)/hashes: $(call objects_of,$(GOLDEN_SOURCES))
	@$(CC) $^ $(LDFLAGS) -pthread -lm -o $(BUILD)/golden-scene
	@$(EMULATOR) $(BUILD)/golden-scene $(ONLY_PATH) > $@
