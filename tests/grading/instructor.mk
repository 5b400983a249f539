# make lab LAB=05 OUT=DIR                            writes a starter
# make autograder LAB=05 OUT=FILE.zip                writes the archive for Gradescope
# make grade-class LAB=05 SUBMISSIONS=DIR OUT=FILE   marks a class, into one CSV
# make labs-proof                                    proves every lab, or only LAB

.PHONY: lab autograder grade-class labs-proof

lab autograder: | packages-grade
	@$(call run_grading,instructor $@) --out=$(call as_typed,OUT)

grade-class: | packages-grade
	@$(call run_grading,instructor $@) --out=$(call as_typed,OUT) \
	    --submissions=$(call as_typed,SUBMISSIONS)

labs-proof: $(BUILD)/hover | packages-grade
	@$(call run_grading,instructor $@) --build=$(BUILD) $(if $(SEED),,--seed=1)
