"""Marks one student's files: a task earns at most the fraction of its cases that pass."""
import re
import secrets
import signal
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from grader import c_source
from grader.labs import Function, Lab, Task
from grader.limits import run_limited
from grader.workshop import CompileError, Workshop

Files = dict[str, str]  # The text of each of a lab's files, by its path in the project.

# A task with any failing case loses this much, however many others pass: the game would not work.
MIN_POINTS_LOST = 15
SHOWN_PRINTED_LINES = 10
NO_RETURN = "it reached its end without returning a value"
TOO_SLOW = "it ran out of time: look for a loop that never ends"
SIGNAL_MEANINGS: dict[int, str] = {
    signal.SIGPROF: TOO_SLOW,
    signal.SIGXCPU: TOO_SLOW,
    signal.SIGSEGV: "it crashed: look for a NULL pointer, a bad index or endless recursion",
    signal.SIGFPE: "it crashed: look for a whole number divided by zero",
    signal.SIGABRT: "it aborted: an assertion failed, or memory ran out or was overwritten",
    signal.SIGILL: NO_RETURN,
    signal.SIGTRAP: NO_RETURN,
    signal.SIGXFSZ: "it printed too much",
}


@dataclass(frozen=True)
class Outcome:
    function: str
    claim: str
    fault: str = ""  # Empty for a pass.
    given: str = ""
    hint: str = ""


@dataclass
class Mark:
    task: Task
    outcomes: list[Outcome]
    printed: str = ""  # The start of what the student's code printed.
    obstacles: dict[str, str] = field(default_factory=dict)  # Why a function could not pass.

    @property
    def score(self) -> float:
        passed = sum(not outcome.fault for outcome in self.outcomes)
        if self.outcomes and passed == len(self.outcomes):
            return self.task.points
        earned = self.task.points * passed / max(len(self.outcomes), 1)
        return round(max(min(earned, self.task.points - MIN_POINTS_LOST), 0), 2)


def total_score(marks: list[Mark]) -> float:
    return round(sum(mark.score for mark in marks), 2)


def reworded(fault: str) -> str:
    """Check's words for a process that died, in a student's terms."""
    if number := re.match(r"Received signal (\d+)", fault):
        return SIGNAL_MEANINGS.get(int(number[1]), fault)
    if fault.startswith("Early exit"):
        return "it ended the program instead of returning"
    return TOO_SLOW if fault.startswith("Test timeout") else fault or "it failed"


def run_cases(program: list[str], folder: Path, words: list[str],
              user: str = "") -> tuple[list[Outcome], str]:
    """Gives the outcomes, and what was printed. See harness/runner.c for the password."""
    password = secrets.token_hex(16)
    with tempfile.TemporaryFile(buffering=0) as report:
        report.write(password.encode())
        ending = run_limited([*program, str(report.fileno()), *words], folder, user,
                             report.fileno())
        report.seek(0)
        lines = report.read().decode(errors="replace").splitlines() if ending.succeeded else []
    rows = [row for line in lines if len(row := line.split("\t")) >= 3]
    return ([Outcome(row[0], row[1], "" if row[2] == password else reworded(row[2]), *row[3:5])
             for row in rows], ending.output)


def run_task(task: Task, program: Path, seed: int, user: str) -> Mark:
    names = [function.name for function in task.functions]
    outcomes, output = run_cases([str(program)], program.parent, [str(seed), *names], user)
    printed = "\n".join(line[:200] for line in output.splitlines()[:SHOWN_PRINTED_LINES])
    return Mark(task, outcomes, printed,
                {} if outcomes else dict.fromkeys(names, "its cases could not be run"))


def obstacle_to(function: Function, files: Files, faults: dict[str, str], missing: set[str]) -> str:
    """Why it cannot pass, if that can be seen without running it."""
    if function.name in faults:
        return f"does not compile\n{faults[function.name]}"
    text = next((text for text in files.values() if c_source.defines(text, function.name)), None)
    if text is None:
        return f"not found in {function.file}"
    found = c_source.definitions(text).get(function.name)
    if found is None:
        return ""
    if c_source.is_unwritten(text, found, function.empty_result):
        return f"not written yet ({function.file})"
    for name in re.findall(r"(\w+)\s*\(", c_source.code_only(text[found.body:found.end])):
        if name in faults:
            return f"calls {name}, which does not compile\n{faults[name]}"
        if name in missing:
            return f"calls {name}, which is not defined"
    return ""


def zero_marks(lab: Lab, reason: str) -> list[Mark]:
    return [Mark(task, [], obstacles={function.name: reason for function in task.functions})
            for task in lab.tasks]


def mark_files(workshop: Workshop, files: Files, seed: int,
               tasks: list[Task] | None = None) -> list[Mark]:
    objects: list[Path] = []
    faults: dict[str, str] = {}
    for file, text in files.items():
        compiled = workshop.salvage(file, text)
        objects += compiled.objects
        faults |= compiled.faults
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "cases")
        try:
            missing = workshop.link(objects, program)
        except CompileError as fault:
            return zero_marks(workshop.lab, str(fault))
        marks = [run_task(task, program, seed, workshop.user)
                 for task in tasks or workshop.lab.tasks]
    for mark in marks:
        mark.obstacles |= {function.name: why for function in mark.task.functions
                           if (why := obstacle_to(function, files, faults, missing))}
    return marks
