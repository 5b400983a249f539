"""Compiles a lab's few files and links them with its cases. It needs no build of the game."""
import hashlib
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from grader import c_source
from grader.labs import Lab
from grader.limits import run_limited

COMPILE = ["gcc", "-std=c11", "-O0", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections",
           "-D_XOPEN_SOURCE=700", "-Iinclude", "-Isrc", "-Itests", "-fmax-errors=1",
           "-Werror=implicit-function-declaration", "-Werror=return-type", "-c"]
LINK = ["gcc", "-Wl,--gc-sections", "-Wl,--allow-multiple-definition"]
ALWAYS_LINKED = [f"tests/grading/harness/{name}.c" for name in ("runner", "expectations", "draws")]
ALWAYS_LINKED += [f"src/base/{name}.c" for name in ("memory", "random", "maths")]
MAX_REPAIRS = 12


class CompileError(Exception):
    pass


@dataclass
class Compiled:
    """What could be saved of a student's file."""
    objects: list[Path] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # By function, for those left out.


def faulty_function(file: str, text: str, message: str) -> c_source.Definition | None:
    """The one whose braces do not balance, or else the one that the compiler points into."""
    definitions = c_source.definitions(text).values()
    lines = [int(line) for line in re.findall(rf"^{re.escape(file)}:(\d+):\d+: (?:error|note)",
                                              message, re.M)]
    unclosed = [found for found in definitions if not found.is_closed]
    pointed_at = [
        found for line in lines for found in definitions
        if c_source.line_of(text, found.start) <= line <= c_source.line_of(text, found.end)]
    return next(iter(unclosed + pointed_at), None)


class Workshop:
    """Keeps objects under a digest of all that went into them, so only changes are compiled."""

    def __init__(self, root: Path, cache: Path) -> None:
        self.root = root
        self.cache = cache.resolve()
        self.cache.mkdir(parents=True, exist_ok=True)
        self.digest = hashlib.sha256(" ".join(COMPILE).encode())
        for folder in ("include", "src", "tests/grading"):
            for header in sorted((root / folder).rglob("*.h")):
                self.digest.update(header.read_bytes())
        self.libraries = subprocess.check_output(["pkg-config", "--libs", "check"], text=True)

    def compile(self, file: str, text: str) -> Path:
        numbered = f'#line 1 "{file}"\n{text}'.encode()
        digest = self.digest.copy()
        digest.update(numbered)
        kept = self.cache / f"{digest.hexdigest()[:32]}.o"
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=self.cache) as folder:
                Path(folder, "file.c").write_bytes(numbered)
                ending = run_limited([*COMPILE, "-fno-diagnostics-show-caret", f"{folder}/file.c",
                                      "-o", f"{folder}/file.o"], self.root)
                if not ending.succeeded:
                    message = re.sub(r"compilation terminated.*|cc1: some .*", "", ending.output)
                    raise CompileError(message.replace(f"{folder}/file.c", file).strip())
                os.replace(f"{folder}/file.o", kept)
        return kept

    def salvage(self, file: str, text: str, names: list[str]) -> Compiled:
        """Leaves out each function that does not compile, so that the rest can still earn marks."""
        faults: dict[str, str] = {}
        first_message = ""
        for _ in range(MAX_REPAIRS):
            try:
                return Compiled([self.compile(file, text)], faults)
            except CompileError as fault:
                first_message = first_message or str(fault)
                culprit = faulty_function(file, text, str(fault))
                if culprit is None:
                    break
                causes = [faults[name] for name in faults if f"'{name}'" in str(fault)]
                faults[culprit.name] = causes[0] if causes else str(fault)
                if not culprit.is_closed:
                    line = c_source.line_of(text, culprit.start)
                    faults[culprit.name] = f"{file}:{line}: its braces do not balance"
                text = c_source.without(text, culprit)
        return Compiled([], dict.fromkeys(names, first_message))

    def supports(self, lab: Lab) -> list[Path]:
        """The objects that are not the student's."""
        files = [*ALWAYS_LINKED, str((lab.folder / "cases.c").relative_to(lab.root)), *lab.links]
        try:
            return [self.compile(file, (self.root / file).read_text("utf-8")) for file in files]
        except CompileError as fault:
            raise CompileError(f"the cases do not compile; was a header changed?\n{fault}")

    def link(self, objects: list[Path], program: Path) -> None:
        """A function that nothing defines fails only the cases that reach it."""
        words = [*LINK, *map(str, objects), *self.libraries.split(), "-lm", "-o", str(program)]
        ending = run_limited(words, self.root)
        missing = sorted(set(re.findall(r"undefined reference to `(\w+)'", ending.output)))
        if missing:
            words += [f"-Wl,--defsym={name}=case_missing_function" for name in missing]
            ending = run_limited(words, self.root)
        if not ending.succeeded:
            raise CompileError(ending.output)
