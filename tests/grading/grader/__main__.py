"""Grades a lab, or packs its files for handing in. Low marks are a result, so they exit with 0."""
from pathlib import Path

from grader import command, results, submissions
from grader.labs import load_lab
from grader.workshop import Workshop


def main() -> None:
    parser = command.parser_for(__doc__)
    parser.add_argument("--results", type=Path, default="build/results.json")
    parser.add_argument("--submission", type=Path, help="a folder or zip; by default, this tree")
    parser.add_argument("--pack", action="store_true", help="write lab-NN.zip instead")
    options = parser.parse_args()
    lab = load_lab(options.lab)
    if options.pack:
        results.save(Path(f"lab-{lab.number}.zip"), submissions.as_zip(lab))
        print(f"Hand in lab-{lab.number}.zip. It holds {', '.join(lab.files)}.")
        return
    workshop = Workshop(lab.root, options.cache)
    marks = command.mark_submission(lab, workshop, options.submission, options.seed)
    print(results.as_text(lab, marks, options.seed))
    results.save_results(options.results, lab, marks, options.seed)


command.run(main)
