"""Marks one student's files: each task earns the share of its points that its cases pass."""
import re
import signal
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from grader import c_source
from grader.labs import Lab, Task
from grader.limits import run_limited
from grader.workshop import Compiled, CompileError, Workshop

Files = dict[str, str]  # The text of each of a lab's files, by its path in the project.

SHOWN_PRINTED_LINES = 10
TOO_SLOW = "it ran out of time: look for a loop that never ends"
SIGNAL_MEANINGS: dict[int, str] = {
    signal.SIGPROF: TOO_SLOW,
    signal.SIGXCPU: TOO_SLOW,
    signal.SIGSEGV: "it crashed: look for a NULL pointer, a bad index or endless recursion",
    signal.SIGFPE: "it crashed: look for a whole number divided by zero",
    signal.SIGABRT: "it aborted: an assertion failed, or memory ran out or was overwritten",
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
        return round(self.task.points * passed / max(len(self.outcomes), 1), 2)


def total_score(marks: list[Mark]) -> float:
    return round(sum(mark.score for mark in marks), 2)


def reworded(fault: str) -> str:
    """Check's words for a process that died, in a student's terms."""
    if number := re.match(r"Received signal (\d+)", fault):
        return SIGNAL_MEANINGS.get(int(number[1]), fault)
    if fault.startswith("Early exit"):
        return "it ended the program instead of returning"
    return TOO_SLOW if fault.startswith("Test timeout") else fault


def run_task(task: Task, program: Path, seed: int) -> Mark:
    listing = program.with_name(f"task-{task.number}.tsv")
    names = [function.name for function in task.functions]
    ending = run_limited([str(program), str(seed), str(listing), *names], program.parent)
    printed = "\n".join(line[:200] for line in ending.output.splitlines()[:SHOWN_PRINTED_LINES])
    if not ending.succeeded or not listing.exists():
        return Mark(task, [], printed, dict.fromkeys(names, "its cases could not be run"))
    rows = [line.split("\t") for line in listing.read_text(errors="replace").splitlines()]
    return Mark(task, [Outcome(row[0], row[1], reworded(row[2]), *row[3:5])
                       for row in rows if len(row) >= 3], printed)


def obstacles_in(lab: Lab, file: str, text: str, compiled: Compiled) -> dict[str, str]:
    definitions = c_source.definitions(text)
    obstacles = {}
    for function in lab.functions_in(file):
        name = function.name
        if name in compiled.faults:
            obstacles[name] = f"does not compile\n{compiled.faults[name]}"
        elif name not in definitions:
            obstacles[name] = f"not found in {file}"
        elif c_source.is_unwritten(text, definitions[name], function.empty_result):
            obstacles[name] = f"not written yet ({file})"
    return obstacles


def zero_marks(lab: Lab, reason: str) -> list[Mark]:
    return [Mark(task, [], obstacles={function.name: reason for function in task.functions})
            for task in lab.tasks]


def mark_files(lab: Lab, workshop: Workshop, files: Files, seed: int) -> list[Mark]:
    objects: list[Path] = []
    obstacles: dict[str, str] = {}
    for file in lab.files:
        names = [function.name for function in lab.functions_in(file)]
        compiled = workshop.salvage(file, files.get(file, ""), names)
        objects += compiled.objects
        obstacles |= obstacles_in(lab, file, files.get(file, ""), compiled)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "cases")
        try:
            workshop.link(workshop.supports(lab) + objects, program)
        except CompileError as fault:
            return zero_marks(lab, str(fault))
        marks = [run_task(task, program, seed) for task in lab.tasks]
    for mark in marks:
        mark.obstacles |= {name: why for name, why in obstacles.items()
                           if lab.task_of(name) == mark.task}
    return marks
