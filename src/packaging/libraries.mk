# make libraries          builds libhover-physics and libhover-nav, static and shared.
# make install-libraries  installs them alone, with their headers and pkg-config files.
# make libraries-proof    checks their exports and headers, and links each example to its library.

VERSION := $(shell sed -n 's/.*HOVER_VERSION "\(.*\)"/\1/p' src/app/cli/commands.h)
ABI := $(firstword $(subst ., ,$(VERSION)))

PARTS := physics nav
MODULES_physics := base collide physics
MODULES_nav := base nav ai
ABOUT_physics := Collision detection and deterministic rigid-body physics
ABOUT_nav := Navigation meshes, shortest paths, crowds and game AI

part_objects = $(call objects_of,$(call files_under,$(addprefix src/,$(MODULES_$(1))),*.c))
PART_FILES := $(foreach part,$(PARTS),$(addprefix $(BUILD)/libhover-$(part),.a .so.$(VERSION)))

# The game links these same objects. Only what include/hover declares is visible outside them.
$(foreach part,$(PARTS),$(call part_objects,$(part))): override CFLAGS += -fPIC \
    -fvisibility=hidden -fno-semantic-interposition

.PHONY: libraries install-libraries uninstall-libraries libraries-proof

all libraries: $(PART_FILES)

$(foreach part,$(PARTS),$(eval \
    $(filter $(BUILD)/libhover-$(part).%,$(PART_FILES)): $(call part_objects,$(part))))

$(BUILD)/libhover-%.so.$(VERSION):
	@echo "link    $@"
	@$(CC) -shared $^ -pthread $(OPTIMISE) $(LDFLAGS) \
	    -Wl,-soname,libhover-$*.so.$(ABI),--no-undefined -lm -o $@

# An archive has no visibility of its own. Joined into one object, the private names become local.
$(filter %.a,$(PART_FILES)):
	@echo "link    $@"
	@$(LD) -r $^ -o $(@:.a=.o) && objcopy --localize-hidden $(@:.a=.o)
	@rm -f $@ && $(AR) rcs $@ $(@:.a=.o)

install-libraries: $(PARTS:%=install-part-%)
	@$(RETURN_BUILD)
	@headers=$$(realpath -m "$(DESTDIR)$(PREFIX)/include/hover") \
	    && cd include/hover && $(INSTALL_TREE) "$$headers" *.h

# The link leads to the version that is installed, which may be an earlier one.
remove_shared = link="$(DESTDIR)$(LIBDIR)/libhover-$(1).so.$(ABI)"; \
    case $$(readlink "$$link") in libhover-*) rm -f "$${link%/*}/$$(readlink "$$link")";; esac

install-part-%: $(PART_FILES)
	@$(call remove_shared,$*)
	@install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(filter $(BUILD)/libhover-$*.%,$^)
	@ln -sf libhover-$*.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/libhover-$*.so.$(ABI)"
	@ln -sf libhover-$*.so.$(ABI) "$(DESTDIR)$(LIBDIR)/libhover-$*.so"
	@$(FILL) -e 's|@PART@|$*|' -e 's|@ABOUT@|$(ABOUT_$*)|' src/packaging/library.pc.in \
	    | $(INSTALL_INPUT) "$(DESTDIR)$(LIBDIR)/pkgconfig/hover-$*.pc"

uninstall-libraries:
	@for part in $(PARTS); do \
	    $(call remove_shared,$$part); \
	    for ending in a so so.$(ABI) so.$(VERSION); do \
	        rm -f "$(DESTDIR)$(LIBDIR)/libhover-$$part.$$ending"; \
	    done; \
	    rm -f "$(DESTDIR)$(LIBDIR)/pkgconfig/hover-$$part.pc"; \
	done
	@$(INSTALL_TREE) "$(DESTDIR)$(PREFIX)/include/hover"

libraries-proof: libraries | packages-test
	@rm -rf $(BUILD)/proof
	+@$(MAKE) -s install-libraries PREFIX=$(BUILD)/proof
	@PKG_CONFIG_PATH=$(BUILD)/proof/lib/pkgconfig src/packaging/proofs/libraries report/examples
