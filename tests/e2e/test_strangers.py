"""A file from a stranger is only data, and the names in it are only text."""

import contextlib
import csv
import pathlib
import subprocess
import xml.etree.ElementTree

from harness import HOVER, ProgramTest

RING = pathlib.Path(__file__).with_name("ring.track").read_text()
NAMES = ["$(touch made)`touch made`", "../made", "=1+1", "%s%n", '</svg>\\","', "\x1b[2J\x9b2J"]
PICTURE = ("--headless", "--seconds", 0.1, "--size", "160x90", "--screenshot", "/dev/null")


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def as_shown(name):
    return name.replace("\x1b", " ").replace("\x9b", " ")


class Strangers(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "downloads").mkdir()
        self.enterContext(contextlib.chdir(self.folder / "downloads"))

    def files(self):
        return {path.name for path in self.folder.rglob("*") if path.is_file()}

    def output_of(self, *arguments, status=0):
        done = self.run_hover(*arguments)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x9b]")
        return done.stdout + done.stderr

    def test_a_track_and_its_replay(self):
        name = " ".join(NAMES)
        track = self.write("a.track", RING.replace("= Ring", "= " + quoted(name)))
        replay = self.folder / "a.replay"
        shown = as_shown(name)
        self.assertIn(shown, self.output_of("track", "info", track))
        self.assertIn(shown, self.output_of("race", track, *PICTURE, "--record", replay))
        self.assertIn(shown, self.output_of("replay", replay, *PICTURE))
        self.assertEqual(self.result("replay", replay, "--verify")["track"], shown)
        self.assertEqual(self.files(), {"a.track", "a.replay"})

    def test_a_scene(self):
        bodies = "".join(f"[body {quoted(name)}]\nshape = sphere\nradius = 1\n"
                         f"position = {3 * i} 1 0\n" for i, name in enumerate(NAMES))
        scene = self.write("a.ini", f"[lesson]\ntitle = {quoted(NAMES[0])}\nshow = names\n"
                           f"caption = {quoted(' '.join(NAMES))}\n"
                           f"[nav]\nbounds = -9 -9 9 9\n{bodies}")
        trace, picture = self.folder / "a.csv", self.folder / "a.svg"
        self.output_of("sandbox", scene, *PICTURE, "--trace", trace)
        cells = {row["body"] for row in csv.DictReader(trace.read_text().splitlines())}
        self.assertEqual(cells, {as_shown(name).replace("=", "'=") for name in NAMES})
        self.output_of("nav", "path", scene, "--queries", self.write("a.txt", "0 5 5 5\n"),
                       "--svg", picture)
        self.assertTrue(xml.etree.ElementTree.parse(picture).getroot().tag.endswith("svg"))
        self.assertEqual(self.files(), {"a.ini", "a.csv", "a.txt", "a.svg"})

    def test_a_refusal_quotes_safely(self):
        for name in NAMES:
            scene = self.write("a.ini", f"[body]\nshape = mesh\nfile = {quoted(name)}\n")
            self.assertIn("a.ini:3:", self.output_of("simulate", scene, status=1))
            self.output_of("track", "info", name, status=1)
        self.assertEqual(self.files(), {"a.ini"})

    def test_the_program_has_no_way_to_a_shell(self):
        """Its one means of starting a program is the posix_spawn that starts a bot."""
        imports = subprocess.run(["nm", "--dynamic", "--undefined-only", HOVER], text=True,
                                 capture_output=True, check=True).stdout
        self.assertIn("posix_spawn@", imports)
        self.assertNotRegex(imports, r" (system|popen|wordexp|exec[lv]\w*|posix_spawnp)@")
