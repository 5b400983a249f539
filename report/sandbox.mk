# make sandbox-pictures   retakes the sandbox's pictures in report/images, with no display

LESSON_SHOTS := $(BUILD)/lesson-shots
LESSON_MOMENTS := projectile:1.7 thrust:6 billiards:1.6 integrators:6 dominoes:3.5 guards:5

.PHONY: sandbox-pictures

sandbox-pictures: $(BUILD)/hover | packages-test
	rm -rf $(LESSON_SHOTS) && mkdir -p $(LESSON_SHOTS) report/images
	for moment in incline:1.5 $(LESSON_MOMENTS); do \
	    $(BUILD)/hover sandbox $${moment%:*} --headless --seconds $${moment#*:} --quality high \
	        --screenshot $(LESSON_SHOTS)/$${moment%:*}.png >/dev/null || exit 1; \
	done
	convert $(LESSON_SHOTS)/incline.png -strip -quality 88 report/images/sandbox.jpg
	rm $(LESSON_SHOTS)/incline.png
	montage $(LESSON_SHOTS)/*.png -tile 3x -geometry 533x300+0+0 -strip -quality 85 \
	    report/images/lessons.jpg
