"""Writes a lab's starter from the product's own source."""
import re
import shutil
import tempfile
from pathlib import Path

from grader import c_source
from grader.labs import Function, Ini, Lab, Refusal

HERE = Path(__file__).parent

# Only what is listed goes in, so the unit tests, the manual and git's history never do.
COPIED = ["Makefile", "LICENSE", ".gitignore", ".clang-format", "include", "src", "models",
          "shaders", "tests/grading/grader", "tests/grading/harness", "tests/grading/grading.mk"]
NEVER_COPIED = shutil.ignore_patterns("__pycache__", "*.mk", "*.orig", "*.rej", "*.swp", "*~")

README = """\
# {lab.name}

This is the whole of Hover, a hovercraft racing game, with a few functions left for you to write.
Start with [the handout]({handout}).

```sh
make grade        # marks your work, with hints
make              # builds build/hover; the first time takes a few minutes
make submission   # packs your files for handing in
```

On Debian and Ubuntu, each installs the packages that it needs.

| Task | Points | Function | File |
|---|---|---|---|
{rows}

Only those files are handed in, so keep any helpers of your own in them, and leave the headers as
they are. [Working on a lab](report/labs/working.md) explains the grader and the maths helpers.
"""


def copy(lab: Lab, name: Path | str, out: Path) -> None:
    source, target = lab.root / name, out / name
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=NEVER_COPIED)
    else:
        shutil.copy2(source, target)


def definition_of(text: str, file: str, name: str) -> c_source.Definition:
    definitions = c_source.definitions(text)
    if name not in definitions:
        raise Refusal(f"{file}: a lab names {name}, which is no longer defined here")
    return definitions[name]


def header_of(lab: Lab, function: Function) -> Path:
    declaration = re.compile(rf"^\w.*\b{function.name}\(", re.M)
    module = lab.root.joinpath(*Path(function.file).parts[:2])
    for header in [*sorted(module.rglob("*.h")), *sorted((lab.root / "include").rglob("*.h"))]:
        if declaration.search(header.read_text()):
            return header.relative_to(lab.root)
    raise Refusal(f"{function.file}: no header gives the contract of {function.name}")


def emptied(lab: Lab, text: str, function: Function) -> str:
    """The comment above a function tells how it works, so that goes with the body."""
    found = definition_of(text, function.file, function.name)
    body = c_source.code_only(text[found.body:found.end])
    helpers = [name for name, other in c_source.definitions(text).items()
               if text.startswith("static ", other.start) and re.search(rf"\b{name}\b", body)]
    note = f"// Task {lab.task_of(function.name).number}. " \
        f"Its contract is in {header_of(lab, function)}.\n"
    return (text[:c_source.comment_start(text, found)] + note + text[found.start:found.body]
            + c_source.empty_body(found, helpers, function.empty_result) + text[found.end:])


def drop_helper(path: Path, name: str) -> None:
    text = path.read_text()
    found = definition_of(text, str(path), name)
    path.write_text(text[:c_source.comment_start(text, found)] + text[found.end:].lstrip("\n"))


def remove_twins(lab: Lab, out: Path) -> None:
    twins = Ini(HERE / "twins.ini")
    for twin in (twins[name] for name in twins.sections()):
        if lab.number not in twin["labs"].split():
            continue
        for pattern in twin.get("remove", "").split():
            paths = list(out.glob(pattern))
            if not paths:
                raise Refusal(f"{HERE / 'twins.ini'}: nothing matches {pattern}")
            for path in paths:
                path.unlink()
        for file in twin.get("stand_in", "").split():
            shutil.copyfile(HERE / "stand_ins" / Path(file).name, out / file)
        if "drop" in twin:
            file, name = twin["drop"].split()
            drop_helper(out / file, name)


def copy_handout(lab: Lab, out: Path) -> Path:
    """With the pictures and examples that it links to."""
    handouts = list((lab.root / "report/labs").glob(f"{lab.number}-*.md"))
    if len(handouts) != 1:
        raise Refusal(f"report/labs: there must be one handout named {lab.number}-*.md")
    linked = re.findall(r"\]\(\.\./((?:images|examples)/[^)]+|bots\.md)\)", handouts[0].read_text())
    for name in ["labs/working.md", f"labs/{handouts[0].name}", *linked]:
        copy(lab, Path("report", name), out)
    return handouts[0].relative_to(lab.root)


def fill(lab: Lab, out: Path) -> None:
    cases = lab.folder.relative_to(lab.root)
    for name in [*COPIED, str(cases / "lab.ini"), str(cases / "cases.c")]:
        copy(lab, name, out)
    remove_twins(lab, out)
    for function in lab.functions:
        path = out / function.file
        path.write_text(emptied(lab, path.read_text(), function))
    makefile = out / "Makefile"
    makefile.write_text(re.sub(r"^test: .*", "test: grade", makefile.read_text(), flags=re.M))
    rows = [f"| {task.number}. {task.title} | {task.points} | "
            f"{', '.join(f'`{function.name}`' for function in task.functions)} | "
            f"{', '.join(dict.fromkeys(f'`{function.file}`' for function in task.functions))} |"
            for task in lab.tasks]
    (out / "README.md").write_text(
        README.format(lab=lab, handout=copy_handout(lab, out), rows="\n".join(rows)))


def write_starter(lab: Lab, out: Path) -> None:
    """It is made aside and moved into place, so a failure leaves no tree with answers in it."""
    out = out.resolve()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise Refusal(f"{out}: already exists, and may hold someone's work; choose another OUT")
    if any(out.is_relative_to(lab.root / name) for name in COPIED):
        raise Refusal(f"{out}: lies inside the source; choose another OUT")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as aside:
        fill(lab, Path(aside, "starter"))
        Path(aside, "starter").replace(out)
