"""The autograder archive: setup.sh and run_autograder at its root, and a starter to grade in."""
import io
import tempfile
import zipfile
from pathlib import Path

from grader.labs import Lab
from grader.results import save
from instructor.starter import HERE, write_starter


def write_autograder(lab: Lab, out: Path) -> None:
    contents = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(
            contents, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for script in ("setup.sh", "run_autograder"):
            archive.write(HERE / "scripts" / script, script)
        starter = Path(folder, "hover")
        write_starter(lab, starter)
        needed = [*starter.rglob("*.h"), *starter.glob("src/base/*.c"), *starter.glob("tests/**/*"),
                  *(starter / file for file in lab.links)]
        for path in sorted(set(needed)):
            archive.write(path, path.relative_to(folder))
    save(out, contents.getvalue())
