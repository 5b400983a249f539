"""What the grader's command line and the instructor's share."""
import argparse
import secrets
import sys
from collections.abc import Callable
from pathlib import Path

from grader.labs import Lab, Refusal
from grader.marking import Mark, mark_files, zero_marks
from grader.submissions import files_in_tree, read_submission
from grader.workshop import Workshop

SEEDS = 1_000_000


def seed_from(text: str) -> int:
    return int(text) % 2 ** 63 if text else secrets.randbelow(SEEDS)


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--lab", default="", help="01 to 10")
    parser.add_argument("--seed", type=seed_from, default="", help="by default, a new one")
    parser.add_argument("--cache", type=Path, default="build/grading", help="for objects")
    return parser


def mark_submission(lab: Lab, workshop: Workshop, place: Path | None, seed: int) -> list[Mark]:
    """With no place, it marks the lab's own tree. One that cannot be read earns nothing."""
    try:
        files = files_in_tree(lab) if place is None else read_submission(lab, place)
    except (Refusal, OSError) as fault:
        return zero_marks(lab, str(fault))
    return mark_files(lab, workshop, files, seed)


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (Refusal, OSError) as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
