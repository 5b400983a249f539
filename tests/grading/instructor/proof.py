"""Proves that each lab still fits the source that it is cut from."""
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from configparser import SectionProxy
from pathlib import Path

from grader import results
from grader.c_source import squeezed
from grader.labs import LIBRARY, Ini, Lab, Refusal, lab_numbers, load_lab
from grader.marking import mark_files, total_score
from grader.submissions import files_in_tree
from grader.workshop import Workshop
from instructor.library import definition_of
from instructor.mutation import try_mutants
from instructor.starter import write_starter

FULL_MARKS = 100
MAX_FOR_A_STARTER = 20
MIN_FRACTION_CAUGHT = 0.95
MAX_C_FILES = 40
MIN_WRONG_SOLUTIONS = 3
TASK_LINES = range(5, 31)
LONGEST_RUN_SECONDS = 120

Faults = Iterator[str]


def solution_of(lab: Lab, file: str, name: str) -> str:
    text = (lab.root / file).read_text()
    found = definition_of(text, file, name)
    return text[found.start:found.end]


def check_source(lab: Lab, workshop: Workshop, seed: int) -> Faults:
    marks = mark_files(workshop, files_in_tree(lab), seed)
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
    marks = mark_files(workshop, files, seed, [lab.task_of(function.name)])
    hints = {outcome.hint for outcome in marks[0].outcomes
             if outcome.function == function.name and outcome.hint}
    has_its_hint = not hints
    if "hint" in wrong:
        has_its_hint = len(hints) == 1 and wrong["hint"] in hints.pop()
    if marks[0].score == marks[0].task.points or marks[0].obstacles or not has_its_hint:
        yield (f"[{wrong.name}] must compile, lose marks, and draw no hint but its own\n"
               f"{results.as_text(lab, marks, seed)}")


def check_no_answers(lab: Lab, starter: Path) -> Faults:
    everything = "".join(squeezed(path.read_text()) for pattern in ("*.[ch]", "*.md", "*.ini")
                         for path in starter.rglob(pattern))
    for other in (load_lab(number, lab.root) for number in lab_numbers(lab.root)):
        for function in other.functions:
            body = solution_of(other, function.file, function.name).partition("{")[2]
            if squeezed(body) in everything:
                yield f"the starter holds the answer to {function.name}"
    symbols = subprocess.check_output(["nm", "--defined-only", "--quiet", starter / LIBRARY],
                                      text=True)
    for name in {function.name for function in lab.functions}.intersection(symbols.split()):
        yield f"the starter's library holds {name}"
    for pattern in ("wrong.ini", "instructor*", "test_*", ".git"):
        yield from (f"the starter holds {path}" for path in starter.rglob(pattern))
    if len(list(starter.rglob("*.c"))) > MAX_C_FILES:
        yield f"the starter has more than {MAX_C_FILES} C files"


def shown_by(program: Path, lab: Lab) -> str:
    ending = subprocess.run([program, *lab.shows], capture_output=True, text=True,
                            timeout=LONGEST_RUN_SECONDS)
    if ending.returncode != 0:
        raise Refusal(f"{program} {' '.join(lab.shows)} failed for {lab.name}: {ending.stderr}")
    return ending.stdout


def check_game(lab: Lab, starter: Path, build: Path) -> Faults:
    made = subprocess.run(["make", "-j1", "-C", starter, "BUILD=build", "WERROR=-Werror",
                           "OPTIMISE=-O0"], env={**os.environ, "MAKEFLAGS": ""},
                          capture_output=True, text=True)
    if made.returncode != 0:
        yield f"the starter does not build cleanly\n{made.stderr}"
    elif shown_by(starter / "build/hover", lab) == shown_by(build / "hover", lab):
        yield f"`hover {' '.join(lab.shows)}` does not run the student's code"


def check_starter(lab: Lab, workshop: Workshop, build: Path, seed: int) -> Faults:
    marks = mark_files(workshop, files_in_tree(workshop.lab), seed)
    if total_score(marks) > MAX_FOR_A_STARTER:
        yield f"the starter earns too much\n{results.as_text(lab, marks, seed)}"
    yield from check_no_answers(lab, workshop.lab.root)
    yield from check_game(lab, workshop.lab.root, build)


def check_wrong_solutions(lab: Lab, workshop: Workshop, seed: int) -> Faults:
    wrongs = Ini(lab.folder / "wrong.ini")
    if len({wrongs[name].get("hint") for name in wrongs.sections()}) < MIN_WRONG_SOLUTIONS:
        yield f"it needs {MIN_WRONG_SOLUTIONS} wrong solutions with hints of their own"
    for name in wrongs.sections():
        yield from check_wrong_solution(lab, workshop, wrongs[name], seed)


def check_mutants(lab: Lab, workshop: Workshop, seed: int) -> Faults:
    """equivalent.txt lists the mutants that have been read, and found to be right answers too."""
    listing = lab.folder / "equivalent.txt"
    equivalent = listing.read_text().splitlines() if listing.exists() else []
    tried = [(mutant.name, bool(failures)) for mutant, failures in try_mutants(lab, workshop, seed)]
    survivors = [name for name, is_caught in tried if not is_caught and name not in equivalent]
    caught = sum(is_caught for _, is_caught in tried)
    print(f"{lab.name}: {caught} of {caught + len(survivors)} wrong mutants lose marks, and "
          f"{len(tried) - caught - len(survivors)} are equivalent",
          *survivors, sep="\n    survives: ", flush=True)
    if caught < MIN_FRACTION_CAUGHT * (caught + len(survivors)):
        yield f"too many mutants survive: add cases, or list the right ones in {listing}"


def faults_of(lab: Lab, cache: Path, build: Path, seed: int) -> list[str]:
    """Everything is marked in the lab's own starter, as a student's work is."""
    with tempfile.TemporaryDirectory() as folder:
        starter = Path(folder, "starter")
        write_starter(lab, build, starter)
        workshop = Workshop(load_lab(lab.number, starter), starter / LIBRARY, cache)
        faults = list(check_source(lab, workshop, seed))
        if not faults:
            faults += check_starter(lab, workshop, build, seed)
            faults += check_wrong_solutions(lab, workshop, seed)
            faults += check_mutants(lab, workshop, seed)
    return [f"{lab.name}: {fault}" for fault in faults]


def prove(labs: list[Lab], cache: Path, build: Path, seed: int) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = [fault for found in pool.map(lambda lab: faults_of(lab, cache, build, seed), labs)
                  for fault in found]
    if faults:
        raise Refusal("\n\n".join([*faults, f"The proof failed with SEED={seed}."]))
    wrongs = sum(len(Ini(lab.folder / "wrong.ini").sections()) for lab in labs)
    print(f"The source earns {FULL_MARKS} in each, each starter builds and runs its own code, "
          f"and {wrongs} wrong solutions lose marks with no false hint (SEED={seed}).")
