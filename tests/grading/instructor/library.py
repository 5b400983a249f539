"""Builds the rest of the game into a library, from which a lab's answers are left out."""
import os
import shutil
import subprocess
from pathlib import Path

from grader import c_source
from grader.labs import Ini, Lab, Refusal

HERE = Path(__file__).parent
CALLERS_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "WERROR")


def run_tool(words: list[str | Path]) -> None:
    environment = {name: value for name, value in os.environ.items() if name not in CALLERS_MAKE}
    ending = subprocess.run(words, env=environment, capture_output=True, text=True)
    if ending.returncode != 0:
        raise Refusal(f"{words[0]} failed:\n{ending.stderr}")


def sources_in(root: Path) -> list[Path]:
    """Those of the desktop's build: the browser's back end compiles only with Emscripten."""
    return sorted(path.relative_to(root) for path in (root / "src").rglob("*.c")
                  if path.parent.name != "browser")


def object_of(build: Path, source: Path) -> Path:
    return build / "objects" / source.with_suffix(".o")


def definition_of(text: str, file: str, name: str) -> c_source.Definition:
    definitions = c_source.definitions(text)
    if name not in definitions:
        raise Refusal(f"{file}: a lab names {name}, which is no longer defined here")
    return definitions[name]


def drop_function(path: Path, name: str) -> None:
    text = path.read_text()
    found = definition_of(text, str(path), name)
    path.write_text(text[:c_source.comment_start(text, found)] + text[found.end:].lstrip("\n"))


def remove_twins(lab: Lab, tree: Path) -> None:
    twins = Ini(HERE / "twins.ini")
    for twin in (twins[name] for name in twins.sections()):
        if lab.number not in twin["labs"].split():
            continue
        for pattern in twin.get("remove", "").split():
            paths = list(tree.glob(pattern))
            if not paths:
                raise Refusal(f"{HERE / 'twins.ini'}: nothing matches {pattern}")
            for path in paths:
                path.unlink()
        for file in twin.get("stand_in", "").split():
            shutil.copyfile(HERE / "stand_ins" / Path(file).name, tree / file)
        if "drop" in twin:
            file, name = twin["drop"].split()
            drop_function(tree / file, name)


def changed_files(root: Path, tree: Path) -> set[str]:
    files = (path.relative_to(tree) for path in (tree / "src").rglob("*.[ch]"))
    return {str(file) for file in files if not (root / file).is_file()
            or (root / file).read_bytes() != (tree / file).read_bytes()}


def write_library(lab: Lab, tree: Path, build: Path, out: Path) -> None:
    """`tree` is a copy of the source that has lost its twins, and is spoilt by this.

    The product's own objects serve wherever nothing differs. What else the lab's files hold is
    kept as weak symbols, which give way to those in the student's copies.
    """
    for function in lab.functions:
        drop_function(tree / function.file, function.name)
    changed = changed_files(lab.root, tree)
    objects, fresh = [], []
    for source in sources_in(tree):
        rule = object_of(build, source).with_suffix(".d")
        if rule.is_file() and changed.isdisjoint(rule.read_text().split()):
            objects.append(object_of(build, source))
        else:
            fresh.append(object_of(Path("build"), source))
    run_tool(["make", "-C", tree, "BUILD=build", "OPTIMISE=-O2", *fresh])
    for file in lab.files:
        run_tool(["objcopy", "--weaken-symbols", weak_names(tree, file),
                  object_of(tree / "build", Path(file))])
    out.parent.mkdir(parents=True, exist_ok=True)
    run_tool(["ar", "qcsD", out, *objects, *(tree / path for path in fresh)])
    run_tool(["strip", "--strip-debug", out])


def weak_names(tree: Path, file: str) -> Path:
    """A list of what the file's object defines. What it only uses must stay strong."""
    listing = tree / "weak"
    symbols = subprocess.check_output(["nm", "--defined-only", "--extern-only", "-P", "--quiet",
                                       object_of(tree / "build", Path(file))], text=True)
    listing.write_text("".join(f"{line.split()[0]}\n" for line in symbols.splitlines()) + "#\n")
    return listing


def write_library_in_place(lab: Lab, build: Path, out: Path) -> None:
    """For marking the product's own tree, where the lab's files may not even compile."""
    objects = [object_of(build, source) for source in sources_in(lab.root)
               if str(source) not in lab.files]
    run_tool(["make", "-C", lab.root, f"BUILD={build}", *objects])
    run_tool(["ar", "qcsT", out, *(path.resolve() for path in objects)])
