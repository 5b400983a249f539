# make soak  plays SOAK_HOURS of races, arena fights and sandbox scenes with random commands, and
#            then SANITIZED_SOAK_HOURS under ASan and UBSan.

SOAK_HOURS ?= 10
SANITIZED_SOAK_HOURS ?= 0.25

.PHONY: soak plain-soak sanitized-soak

soak: plain-soak sanitized-soak

# Blocks that malloc keeps for reuse would otherwise be counted as in use.
plain-soak: $(BUILD)/hover-soak
	GLIBC_TUNABLES=glibc.malloc.tcache_count=0 $< $(SOAK_HOURS)

sanitized-soak:
	+$(MAKE) plain-soak SOAK_HOURS=$(SANITIZED_SOAK_HOURS) BUILD=$(BUILD)/sanitized \
	    OPTIMISE='-O1 -g1 $(SANITIZERS)'

$(BUILD)/hover-soak: $(call objects_of,$(wildcard tests/programs/soak/*.c)) $(ARCHIVE)
	@echo "link    $@"
	@$(CC) $^ $(LINK_FLAGS) -o $@
