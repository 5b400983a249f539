"""The course's make targets, used as a student and an instructor would. `make labs-proof` holds
every lab's marks and hints; this holds what happens round them."""

import csv
import json
import pathlib
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from xml.etree import ElementTree

FILE = "src/physics/impulse.c"
RIGHT = pathlib.Path(FILE).read_text()
FULL = [15, 30, 30, 25]
SAMPLES = pathlib.Path("tests/samples")


def make(*words):
    return subprocess.run(["make", *map(str, words)], capture_output=True, text=True)


def with_bounce(statement):
    """The right answers, but with a statement at the start of task 4."""
    heading = "float bounce_impulse(float mass, float parting_speed, float restitution) {"
    assert heading in RIGHT
    return "#include <stdio.h>\n#include <stdlib.h>\n" + RIGHT.replace(heading, heading + statement)


def scores(results):
    return [test["score"] for test in results["tests"]]


class Course(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = pathlib.Path(tempfile.mkdtemp(suffix=" it's"))
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        cls.starter = cls.scratch / "lab 5"
        made = make("lab", "LAB=05", f"OUT={cls.starter}")
        assert made.returncode == 0, made.stderr

    def grade(self, text):
        (self.starter / FILE).write_text(text)
        results = self.scratch / "out" / "results.json"
        graded = make("-C", self.starter, "grade", f"RESULTS={results}")
        self.assertEqual(graded.returncode, 0, graded.stderr)
        return json.loads(results.read_text())

    def test_a_fault_costs_only_its_own_task(self):
        faults = {
            "*(volatile int *)0 = 0;": "crashed",
            "for (;;) {}": "never ends",
            "exit(0);": "ended the program",
            "for (;;) { *(char *)malloc(1 << 24) = 1; }": "crashed",
            "int x = ;": f"{FILE}:",
            "if (mass > 0) {": "braces do not balance",
            "void nowhere(void); nowhere();": "not defined",
            'printf("\\1<&%g", mass); abort();': "It printed:",
        }
        for statement, words in faults.items():
            with self.subTest(statement):
                results = self.grade(with_bounce(statement))
                self.assertEqual(scores(results), [*FULL[:3], 0])
                self.assertIn(words, results["tests"][3]["output"])
                junit = ElementTree.parse(self.scratch / "out" / "results.xml").getroot()
                self.assertEqual((junit.get("tests"), junit.get("failures")), ("4", "1"))

    def test_a_file_that_is_not_c_still_yields_results(self):
        self.assertEqual(scores(self.grade("\0{{ not C")), [0, 0, 0, 0])

    def test_results_keep_their_format_and_take_new_numbers(self):
        sample = json.loads((SAMPLES / "format-1.results.json").read_text())
        runs = [self.grade(RIGHT) for _ in range(3)]
        self.assertEqual(scores(runs[0]), FULL)
        self.assertLessEqual(sample.keys(), runs[0].keys())
        self.assertLessEqual(sample["tests"][0].keys(), runs[0]["tests"][0].keys())
        self.assertGreater(len({run["extra_data"]["seed"] for run in runs}), 1)

    def test_a_starter_is_never_written_over_work(self):
        again = make("lab", "LAB=05", f"OUT={self.starter}")
        self.assertIn("already exists", again.stderr)
        self.assertIn("LAB is one of 01, 02", make("grade", "LAB=11").stderr)

    def test_the_autograder_runs_in_gradescopes_layout(self):
        root, archive = self.scratch / "autograder", self.scratch / "autograder.zip"
        self.assertEqual(make("autograder", "LAB=05", f"OUT={archive}").returncode, 0)
        with zipfile.ZipFile(archive) as contents:
            self.assertIn("setup.sh", contents.namelist())
            contents.extractall(root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "submission").mkdir()
        (root / "submission" / "impulse.c").write_text(with_bounce("restitution = 1;"))
        subprocess.run(["bash", root / "run_autograder"], check=True, capture_output=True)
        results = json.loads((root / "results" / "results.json").read_text())
        self.assertEqual(scores(results), [*FULL[:3], 12.5])
        self.assertIn("use the restitution", " ".join(results["tests"][3]["output"].split()))

    def test_a_class_is_marked_into_one_csv(self):
        folder, table = self.scratch / "class", self.scratch / "marks.csv"
        (folder / "=Zoë, B" / "work").mkdir(parents=True)
        restyled = RIGHT.replace("\nfloat ", "\nfloat\n").replace("\n", "\r\n")
        (folder / "=Zoë, B" / "work" / "impulse.c").write_bytes(
            restyled.encode("utf-8-sig") + "// Zoë\r\n".encode("latin-1"))
        (folder / "wide").mkdir()
        (folder / "wide" / "impulse.c").write_text(RIGHT, "utf-16")
        (folder / "empty").mkdir()
        (folder / "broken.zip").write_text("not a zip")
        (self.starter / FILE).write_text(with_bounce("return 0;"))
        make("-C", self.starter, "submission")
        shutil.move(self.starter / "lab-05.zip", folder / "zipped.zip")

        graded = make("grade-class", "LAB=05", f"SUBMISSIONS={folder}", f"OUT={table}")
        self.assertIn("not otherwise confined", graded.stderr)
        rows = {row["student"]: row for row in csv.DictReader(table.read_text().splitlines())}
        self.assertEqual({name: row["score"] for name, row in rows.items()},
                         {"'=Zoë, B": "100", "empty": "0", "broken": "0", "zipped": "75",
                          "wide": "0"})
        self.assertIn("save the file as UTF-8", rows["wide"]["notes"])
        self.assertIn("not a zip file", rows["broken"]["notes"])
        sample = csv.DictReader((SAMPLES / "format-1.marks.csv").read_text().splitlines())
        self.assertEqual(list(rows["zipped"]), sample.fieldnames)
