"""Proves that each lab still fits the source that it is cut from."""
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from configparser import SectionProxy
from pathlib import Path

from grader import results
from grader.c_source import squeezed
from grader.labs import Ini, Lab, Refusal, load_lab
from grader.marking import mark_files, total_score
from grader.submissions import files_in_tree
from grader.workshop import Workshop
from instructor.starter import definition_of, write_starter

FULL_MARKS = 100
MAX_FOR_A_STARTER = 20
MIN_WRONG_SOLUTIONS = 3
TASK_LINES = range(5, 31)
LONGEST_RUN_SECONDS = 120

Faults = Iterator[str]


def solution_of(lab: Lab, file: str, name: str) -> str:
    text = (lab.root / file).read_text()
    found = definition_of(text, file, name)
    return text[found.start:found.end]


def check_source(lab: Lab, workshop: Workshop, seed: int) -> Faults:
    marks = mark_files(lab, workshop, files_in_tree(lab), seed)
    if total_score(marks) != FULL_MARKS:
        yield f"the source does not earn full marks\n{results.as_text(lab, marks, seed)}"
    for mark in marks:
        functions = mark.task.functions
        lines = sum(len(solution_of(lab, f.file, f.name).splitlines()) for f in functions)
        if lines not in TASK_LINES:
            yield f"{mark.task.name} takes {lines} lines"
        for name in {f.name for f in functions} - {outcome.function for outcome in mark.outcomes}:
            yield f"{name} has no case"


def check_wrong_solution(lab: Lab, workshop: Workshop, wrong: SectionProxy, seed: int) -> Faults:
    """A wrong solution is the right one with a piece replaced, so it too follows the source."""
    function = next(f for f in lab.functions if f.name == wrong["in"])
    right = solution_of(lab, function.file, function.name)
    piece = r"\s*".join(map(re.escape, wrong["replace"].split()))
    mistaken, count = re.subn(piece, lambda _: wrong["with"], right)
    if count == 0:
        yield f"[{wrong.name}]: {function.name} no longer holds {wrong['replace']}"
        return
    files = files_in_tree(lab)
    files[function.file] = files[function.file].replace(right, mistaken)
    marks = mark_files(lab, workshop, files, seed)
    hints = {outcome.hint for mark in marks for outcome in mark.outcomes
             if outcome.function == function.name and outcome.hint}
    if total_score(marks) == FULL_MARKS or len(hints) != 1 or wrong["hint"] not in hints.pop():
        yield (f"[{wrong.name}] must lose marks, and draw its own hint and no other\n"
               f"{results.as_text(lab, marks, seed)}")


def check_no_answers(lab: Lab, starter: Path) -> Faults:
    everything = "".join(squeezed(path.read_text()) for pattern in ("*.[ch]", "*.md", "*.ini")
                         for path in starter.rglob(pattern))
    for function in lab.functions:
        body = solution_of(lab, function.file, function.name).partition("{")[2]
        if squeezed(body) in everything:
            yield f"the starter holds the answer to {function.name}"
    for pattern in ("wrong.ini", "instructor*", "test_*", ".git"):
        yield from (f"the starter holds {path}" for path in starter.rglob(pattern))


def shown_by(program: Path, lab: Lab) -> str:
    ending = subprocess.run([program, *lab.shows], capture_output=True, text=True,
                            timeout=LONGEST_RUN_SECONDS)
    if ending.returncode != 0:
        raise Refusal(f"{program} {' '.join(lab.shows)} failed for {lab.name}: {ending.stderr}")
    return ending.stdout


def check_game(lab: Lab, starter: Path, build: Path) -> Faults:
    """With the product's objects, the starter's own Makefile compiles only what differs."""
    shutil.copytree(build / "objects/src", starter / "build/objects/src")
    for rules in (starter / "build").rglob("*.d"):
        rules.write_text(rules.read_text().replace(f"{build}/objects/", "build/objects/"))
    made = subprocess.run(["make", "-j1", "-C", starter, "BUILD=build", "WERROR=-Werror",
                           "OPTIMISE=-O0 -s"], env={**os.environ, "MAKEFLAGS": ""},
                          capture_output=True, text=True)
    if made.returncode != 0:
        yield f"the starter does not build cleanly\n{made.stderr}"
    elif shown_by(starter / "build/hover", lab) == shown_by(build / "hover", lab):
        yield f"`hover {' '.join(lab.shows)}` does not run the student's code"


def check_starter(lab: Lab, workshop: Workshop, build: Path, seed: int) -> Faults:
    with tempfile.TemporaryDirectory() as folder:
        starter = Path(folder, "starter")
        write_starter(lab, starter)
        marks = mark_files(lab, workshop, files_in_tree(load_lab(lab.number, starter)), seed)
        print(f"{lab.name}: the starter earns {total_score(marks):g}", flush=True)
        if total_score(marks) > MAX_FOR_A_STARTER:
            yield f"the starter earns too much\n{results.as_text(lab, marks, seed)}"
        yield from check_no_answers(lab, starter)
        yield from check_game(lab, starter, build)


def check_lab(lab: Lab, workshop: Workshop, build: Path, seed: int) -> Faults:
    yield from check_source(lab, workshop, seed)
    yield from check_starter(lab, workshop, build, seed)
    wrongs = Ini(lab.folder / "wrong.ini")
    if len({wrongs[name]["hint"] for name in wrongs.sections()}) < MIN_WRONG_SOLUTIONS:
        yield f"it needs {MIN_WRONG_SOLUTIONS} wrong solutions with hints of their own"
    for name in wrongs.sections():
        yield from check_wrong_solution(lab, workshop, wrongs[name], seed)


def prove(labs: list[Lab], cache: Path, build: Path, seed: int) -> None:
    workshop = Workshop(labs[0].root, cache)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        by_lab = pool.map(lambda lab: list(check_lab(lab, workshop, build, seed)), labs)
        faults = [f"{lab.name}: {fault}" for lab, found in zip(labs, by_lab) for fault in found]
    if faults:
        raise Refusal("\n\n".join([*faults, f"The proof failed with SEED={seed}."]))
    wrongs = sum(len(Ini(lab.folder / "wrong.ini").sections()) for lab in labs)
    print(f"The source earns {FULL_MARKS} in each, each starter builds and runs its own code, "
          f"and {wrongs} wrong solutions draw their hints (SEED={seed}).")
