"""Writes the craft and prop models into the folder that is named: `make models` runs it."""

import sys
from pathlib import Path

from craft import CRAFT
from props import PROPS
from shapes import to_obj


def main(models: Path) -> None:
    for folder, designs in (("craft", CRAFT), ("props", PROPS)):
        (models / folder).mkdir(parents=True, exist_ok=True)
        for name, design in designs.items():
            text = to_obj(design(), "../paints.mtl")
            (models / folder / f"{name}.obj").write_text(text, encoding="ascii")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
