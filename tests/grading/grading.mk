# make grade LAB=05 RESULTS=FILE   marks a lab, and writes FILE (JSON) with JUnit XML beside it
# make submission LAB=05           packs the lab's files for handing in
# SEED=N repeats a grading's numbers. In a starter, LAB may be left out.

PACKAGES_grade := gcc libc6-dev pkg-config libcglm-dev check python3

RESULTS ?= $(BUILD)/results.json
GRADER ?= grader

# A user's word, passed to the shell as it was typed.
as_typed = '$(subst ','\'',$(value $(1)))'
as_path = $(if $(filter command environment,$(origin $(1))),$(call as_typed,$(1)),'$($(1))')
run_grading = PYTHONPATH=tests/grading python3 -B -m $(1) --lab=$(call as_typed,LAB) \
    --seed=$(call as_typed,SEED) --cache=$(BUILD)/grading

.PHONY: grade submission

grade: | packages-grade
	@$(call run_grading,$(GRADER)) --results=$(call as_path,RESULTS)

submission: | packages-grade
	@$(call run_grading,grader) --pack
