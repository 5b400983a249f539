# make models        rewrites the craft and props from their designs in models/workshop
# make screenshots   retakes the pictures in report/images, with no display

SHOTS := $(BUILD)/screenshots
SHOOT = $(BUILD)/hover race --headless --difficulty expert --seed 1
AS_JPEG := -strip -quality 85

.PHONY: models screenshots

models:
	python3 -B models/workshop/build.py models

# The second of a race at which a track shows what it is known for, where that is not the twelfth.
TRACK_MOMENTS = caldera:47 gemini:9.5 gridlock:12 kestrel:27 luge:28 needle:8 oxbow:15 rime:20 \
    viper:33 wormhole:30 zenith:20

screenshots: $(BUILD)/hover | packages-test
	rm -rf $(SHOTS) && mkdir -p $(SHOTS) report/images
	$(SHOOT) --seconds 2.6 --quality low --screenshot $(SHOTS)/race.png >/dev/null
	$(BUILD)/hover menu --headless --seconds 6 --seed 3 --quality high --screenshot $(SHOTS)/title.png
	for track in $$(XDG_DATA_HOME=$(abspath $(SHOTS)) $(BUILD)/hover list tracks); do \
	    seconds=$$(echo $(TRACK_MOMENTS) $$track:12 | grep -o "$$track:[0-9.]*" | head -1 | cut -d: -f2); \
	    $(SHOOT) $$track --seconds $$seconds --quality low --screenshot $(SHOTS)/track-$$track.png \
	        >/dev/null || exit 1; \
	done
	convert $(SHOTS)/race.png $(AS_JPEG) report/images/race.jpg
	convert $(SHOTS)/title.png -resize 960 $(AS_JPEG) report/images/title.jpg
	montage $(SHOTS)/track-*.png -tile 4x -geometry 400x225+0+0 $(AS_JPEG) report/images/tracks.jpg
