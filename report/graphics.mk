# make models rewrites the craft and props from their designs in models/workshop.

.PHONY: models

models:
	python3 -B models/workshop/build.py models
