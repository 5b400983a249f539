"""Takes a lab's files, and nothing else, from whatever a student handed in."""
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath

from grader import c_source
from grader.labs import Lab, Refusal
from grader.marking import Files

LARGEST_FILE_BYTES = 256 << 10
MAX_CANDIDATES = 100


def decoded(name: str, contents: bytes) -> str:
    if len(contents) > LARGEST_FILE_BYTES:
        raise Refusal(f"{name}: larger than the limit of {LARGEST_FILE_BYTES >> 10} KiB")
    # A stray byte does no harm in a comment, and in code the compiler names its line.
    text = contents.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in c_source.code_only(text):
        raise Refusal(f"{name}: this is not UTF-8 text; save the file as UTF-8")
    return text


def read_file(path: Path) -> str:
    with path.open("rb") as file:
        return decoded(str(path), file.read(LARGEST_FILE_BYTES + 1))


def candidates_in_zip(path: Path, names: set[str]) -> Iterator[tuple[str, str]]:
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.namelist():
                if PurePath(member).name in names:
                    with archive.open(member) as file:
                        yield member, decoded(member, file.read(LARGEST_FILE_BYTES + 1))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as fault:
        raise Refusal(f"{path}: not a zip file that can be read: {fault}") from fault


def candidates(place: Path, names: set[str]) -> Iterator[tuple[str, str]]:
    """The path and text of each file with one of these names. Symbolic links are passed over."""
    for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
        if path.is_file() and not path.is_symlink():
            if path.name in names:
                yield str(path), read_file(path)
            elif path.suffix.lower() == ".zip":
                yield from candidates_in_zip(path, names)


def read_submission(lab: Lab, place: Path) -> Files:
    """A folder or a zip, laid out in any way: each file is known by its name and its functions."""
    found: list[tuple[str, str]] = []
    for candidate in candidates(place, {PurePath(file).name for file in lab.files}):
        found.append(candidate)
        if len(found) > MAX_CANDIDATES:
            raise Refusal(f"{place}: more than {MAX_CANDIDATES} files have this lab's names")
    files = {}
    for file in lab.files:
        wanted = {function.name for function in lab.functions_in(file)}
        ranked = [(len(wanted & c_source.definitions(text).keys()), path.endswith(file), text)
                  for path, text in found if PurePath(path).name == PurePath(file).name]
        if ranked:
            files[file] = max(ranked)[2]
    if not files:
        raise Refusal(f"{place}: holds none of this lab's files: {', '.join(lab.files)}")
    return files


def files_in_tree(lab: Lab) -> Files:
    return {file: read_file(lab.root / file) for file in lab.files if (lab.root / file).is_file()}


def as_zip(lab: Lab) -> bytes:
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, text in files_in_tree(lab).items():
            archive.writestr(file, text)
    return contents.getvalue()
