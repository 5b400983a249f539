"""Grades a lab, or packs its files for handing in. Low marks are a result, so they exit with 0."""
from pathlib import Path

from grader import command, results, submissions
from grader.labs import LIBRARY, load_lab
from grader.workshop import Workshop


def main() -> None:
    parser = command.parser_for(__doc__)
    parser.add_argument("--submission", type=Path, help="a folder or zip; by default, this tree")
    parser.add_argument("--user", default="", help="who compiles and runs the student's code")
    parser.add_argument("--pack", action="store_true", help="write lab-NN.zip instead")
    options = parser.parse_args()
    lab = load_lab(options.lab)
    if options.pack:
        results.save(Path(f"lab-{lab.number}.zip"), submissions.as_zip(lab))
        print(f"Hand in lab-{lab.number}.zip. It holds {', '.join(lab.files)}.")
        return
    workshop = Workshop(lab, lab.root / LIBRARY, options.cache, options.user)
    command.grade(workshop, options.submission, options.seed, options.results)


command.run(main)
