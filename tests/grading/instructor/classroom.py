"""Marks a folder of submissions, in parallel, into one CSV."""
import csv
import io
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader import results
from grader.command import mark_submission
from grader.labs import Lab, Refusal, load_lab
from grader.limits import WARNING
from grader.marking import Mark, total_score
from grader.workshop import Workshop
from instructor.starter import write_starter


def as_cell(text: str) -> str:
    """A spreadsheet would take a cell that begins like a formula for one."""
    text = text.encode(errors="replace").decode()
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def notes_on(marks: list[Mark]) -> str:
    """Each reason for lost marks once, after the first function that it cost."""
    culprits: dict[str, str] = {}
    for mark in (mark for mark in marks if mark.score < mark.task.points):
        for name, why in mark.obstacles.items():
            culprits.setdefault(why.partition("\n")[0], name)
        for outcome in mark.outcomes:
            if outcome.fault and outcome.function not in mark.obstacles:
                culprits.setdefault(outcome.hint or outcome.fault, outcome.function)
    return " | ".join(f"{name}: {why}" for why, name in culprits.items())


def as_csv(lab: Lab, marked: dict[Path, list[Mark]], seed: int) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "score", "max_score", *(f"task_{task.number}" for task in lab.tasks),
                    "notes", "lab", "seed", "format"])
    for place, marks in marked.items():
        name = place.name if place.is_dir() else place.stem
        table.writerow([as_cell(name), f"{total_score(marks):g}",
                        sum(task.points for task in lab.tasks),
                        *(f"{mark.score:g}" for mark in marks), as_cell(notes_on(marks)),
                        lab.number, seed, results.FORMAT_VERSION])
    return text.getvalue().encode()


def submissions_in(folder: Path) -> list[Path]:
    places = []
    for place in sorted(folder.resolve().iterdir()):
        if place.name.startswith((".", "__MACOSX")):
            continue
        if place.is_dir() or place.suffix.lower() == ".zip":
            places.append(place)
        else:
            print(f"{place}: passed over, since it is neither a folder nor a zip", file=sys.stderr)
    if not places:
        raise Refusal(f"{folder}: holds no submissions; each is a folder or a zip")
    return places


def grade_class(lab: Lab, folder: Path, out: Path, seed: int) -> None:
    """Each is compiled in a fresh starter, where an #include finds no answer."""
    places = submissions_in(folder)
    print(WARNING, file=sys.stderr)
    marked = {}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        write_starter(lab, Path(scratch, "starter"))
        clean = load_lab(lab.number, Path(scratch, "starter"))
        workshop = Workshop(clean.root, Path(scratch, "objects"))
        workshop.supports(clean)
        every = pool.map(lambda place: mark_submission(clean, workshop, place, seed), places)
        for place, marks in zip(places, every):
            marked[place] = marks
            print(f"{len(marked)}/{len(places)} {place.name!r}: {total_score(marks):g}",
                  file=sys.stderr)
    results.save(out, as_csv(lab, marked, seed))
