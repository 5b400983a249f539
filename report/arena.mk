# The arena's pictures, as part of make screenshots.

.PHONY: arena-screenshots

screenshots: arena-screenshots

ARENA_SHOOT = $(BUILD)/hover arena --headless --quality high --size 800x450

arena-screenshots: $(BUILD)/hover | packages-test
	$(ARENA_SHOOT) --seed 3 --seconds 9 --screenshot $(BUILD)/battle.png >/dev/null
	$(ARENA_SHOOT) --mode survival --seed 9 --seconds 110 --screenshot $(BUILD)/survival.png >/dev/null
	convert $(BUILD)/battle.png $(BUILD)/survival.png +append -strip -quality 85 report/images/arena.jpg
