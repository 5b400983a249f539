# make install PREFIX=DIR  installs the game, its data, its manual and the libraries; DESTDIR stages.
# make uninstall           removes them, given the same PREFIX. A player's own files stay.
# make deb                 builds build/hover_VERSION_ARCH.deb.
# make debian-proof        tries all that in a new Debian 12. It needs root and about 15 minutes.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
SHARE = $(DESTDIR)$(PREFIX)/share

DATA_FILES = $(filter-out models/workshop/%,$(shell find models shaders -type f))
MANUAL_FILES = $(wildcard README.md LICENSE report/*.md report/images/*.* report/examples/*.*)

# Fills in a template. Installed files name the place by its whole path, whatever PREFIX is.
FILL = sed -e "s|@PREFIX@|$$(realpath -ms "$(PREFIX)")|" \
    -e "s|@LIBDIR@|$$(realpath -ms "$(LIBDIR)")|" -e 's|@VERSION@|$(VERSION)|'
INSTALL_INPUT = install -D -m 644 /dev/stdin

# $(call install_tree,FILES,FOLDER) keeps each file's path and whether it can be run.
install_tree = mkdir -p "$(2)" && tar -c --owner=0 --group=0 --mode=a+rX,go-w $(1) \
    | tar -x --no-same-owner -C "$(2)"

.PHONY: install uninstall deb debian-proof

install: $(BUILD)/hover $(BUILD)/hover.6.commands install-libraries
	@install -D $(BUILD)/hover "$(DESTDIR)$(PREFIX)/bin/hover"
	@rm -rf "$(SHARE)/hover" "$(SHARE)/doc/hover"
	@umask 022 && $(call install_tree,$(DATA_FILES),$(SHARE)/hover)
	@umask 022 && $(call install_tree,$(MANUAL_FILES),$(SHARE)/doc/hover)
	@$(FILL) -e '/@COMMANDS@/{r $(BUILD)/hover.6.commands' -e 'd}' src/packaging/hover.6.in \
	    | $(INSTALL_INPUT) "$(SHARE)/man/man6/hover.6"
	@$(FILL) src/packaging/hover.desktop.in | $(INSTALL_INPUT) "$(SHARE)/applications/hover.desktop"
	@install -D -m 644 src/packaging/hover.svg "$(SHARE)/icons/hicolor/scalable/apps/hover.svg"
	@install -D -m 644 src/packaging/completion.bash "$(SHARE)/bash-completion/completions/hover"
	@echo "installed in $(DESTDIR)$(PREFIX)"

uninstall: uninstall-libraries
	@rm -rf "$(SHARE)/hover" "$(SHARE)/doc/hover"
	@rm -f "$(DESTDIR)$(PREFIX)/bin/hover" "$(SHARE)/man/man6/hover.6" \
	    "$(SHARE)/applications/hover.desktop" "$(SHARE)/icons/hicolor/scalable/apps/hover.svg" \
	    "$(SHARE)/bash-completion/completions/hover"

$(BUILD)/hover.6.commands: $(BUILD)/hover
	@$< --roff > $@

deb: $(BUILD)/hover libraries | packages-deb
	@rm -rf $(BUILD)/deb
	+@$(MAKE) -s install DESTDIR=$(BUILD)/deb/debian/hover PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -q DEB_HOST_MULTIARCH) > /dev/null
	@src/packaging/make-deb $(VERSION) $(BUILD)/deb $(BUILD)

debian-proof: | packages-proof
	@src/packaging/proofs/debian $(BUILD)/debian-proof
