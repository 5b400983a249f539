"""An output replaces only its own kind unless forced, and never an input or another output."""

import os
import pathlib
import shutil
import subprocess

from harness import HOVER, PATIENCE, ProgramTest

RING = pathlib.Path(__file__).with_name("ring.track")
RACE = ("race", "--headless", "--opponents", 0, "--seconds", 0.1, "--size", "32x32")
# These would outlast the test's patience if a fault were found only after the work.
LONG_RACE = ("race", "--headless", "--opponents", 63, "--laps", 99)
LONG_SCENE = ("simulate", "--seconds", 1e6)
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
IS_INPUT = "the command reads this file"


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.bot = self.write("bot.sh", "#!/bin/sh\n")
        self.bot.chmod(0o755)
        self.queries = self.write("queries.txt", "0.5 0.5 1.5 0.5\n")
        self.grid = self.write("a.map", "height 1\nwidth 2\nmap\n..\n")
        self.nav = ("nav", "path", self.grid, "--queries", self.queries)
        self.league = ("tournament", self.bot, "--tracks", RING, "--laps", 1)
        self.writers = [(*RACE, "--trace"), (*RACE, "--record"), (*RACE, "--screenshot"),
                        ("simulate", "bounce", "--seconds", 0.1, "--trace"),
                        (*self.nav, "--svg"), (*self.league, "--csv")]

    def succeeds(self, *words):
        done = self.run_hover(*words)
        self.assertEqual(done.returncode, 0, done.stderr)

    def refuses(self, cause, *words, keeping=None):
        before = keeping and keeping.read_bytes()
        done = self.run_hover(*words)
        self.assertIn(cause, done.stderr)
        self.assertNotIn("Heat 1", done.stderr)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertEqual(keeping and keeping.read_bytes(), before)

    def test_an_output_replaces_an_empty_file_or_its_own_kind_and_no_other_unless_forced(self):
        for writer, other in zip(self.writers, self.writers[1:] + self.writers[:1]):
            with self.subTest(writer[-1]):
                path = self.write("output", "")
                self.succeeds(*writer, path)
                self.succeeds(*writer, path)
                self.refuses("give --force", *other, path, keeping=path)
                path.write_text("x_m,y_m\n")
                self.refuses("give --force", *writer, path, keeping=path)
                self.succeeds(*writer, path, "--force")
                self.assertNotEqual(path.read_bytes(), b"x_m,y_m\n")

    def test_another_programs_picture_is_no_screenshot(self):
        picture = self.folder / "photo.png"
        subprocess.run(["convert", "-size", "8x8", "xc:red", f"png32:{picture}"], check=True)
        self.refuses("photo.png: this file is not a screenshot", *RACE, "--screenshot", picture,
                     keeping=picture)

    def test_an_input_is_kept_under_any_name(self):
        track = self.write("mine.track", RING.read_bytes())
        (self.folder / "soft").symlink_to(track)
        os.link(track, self.folder / "hard")
        for name in ("mine.track", "./mine.track", "soft", "hard"):
            with self.subTest(name):
                self.refuses(IS_INPUT, *LONG_RACE, track, "--force", "--record",
                             f"{self.folder}/{name}", keeping=track)
        self.refuses(IS_INPUT, *self.nav, "--svg", self.queries, keeping=self.queries)
        self.refuses(IS_INPUT, *self.league, "--csv", self.bot, "--force", keeping=self.bot)

    def test_an_input_that_is_reached_through_another_is_kept(self):
        table = self.write("tables/craft.csv", pathlib.Path("models/tables/craft.csv").read_bytes())
        track = self.write("data/hover/tracks/mine.track", RING.read_bytes())
        texture = self.write("hull.ppm", b"P6 1 1 255 \0\xff\0")
        material = self.write("hull.mtl", "newmtl paint\nmap_Kd hull.ppm\n")
        mesh = self.write("hull.obj", "mtllib hull.mtl\nusemtl paint\n" + TETRAHEDRON)
        scene = self.write("a.ini", "[body rock]\nshape = mesh\nfile = hull.obj\nstatic = yes\n")
        for path, *words in [(table, *LONG_RACE, "--tables", table.parent, "--trace"),
                             (table, *self.league, "--tables", table.parent, "--csv"),
                             (track, *LONG_RACE, "mine", "--screenshot"),
                             (track, *self.league, "--tracks", f"aurora,{track}", "--csv"),
                             (mesh, *LONG_SCENE, scene, "--trace"),
                             (material, *LONG_RACE, "--model", mesh, "--record"),
                             (texture, *LONG_RACE, "--model", mesh, "--screenshot")]:
            with self.subTest(path.name, option=words[-1]):
                self.refuses(IS_INPUT, *words, path, "--force", keeping=path)

    def test_a_shader_is_an_input_too(self):
        shutil.copytree("shaders", self.folder / "shaders")
        (self.folder / "models").symlink_to(pathlib.Path("models").resolve())
        self.environment["HOVER_DATA"] = str(self.folder)
        shader = self.folder / "shaders" / "sky.frag"
        self.refuses(IS_INPUT, *RACE, "--screenshot", shader, "--force", keeping=shader)

    def test_two_outputs_never_share_a_file(self):
        both = self.folder / "both"
        (self.folder / "link").symlink_to("both")
        for name in ("both", "./both", "link"):
            self.refuses("two outputs", *RACE, "--force", "--trace", both, "--record",
                         f"{self.folder}/{name}")
            self.assertFalse(both.exists())
        os.link(self.write("both", ""), self.folder / "hard")
        self.refuses("two outputs", *RACE, "--trace", both, "--screenshot", self.folder / "hard")

    def test_a_path_that_cannot_be_written_fails_at_once_with_its_cause(self):
        (self.folder / "loop").symlink_to("loop")
        causes = {"none/a": "No such file", "bot.sh/a": "Not a directory", ".": "Is a directory",
                  "loop": "Too many levels", "n" * 300: "File name too long"}
        for name, cause in causes.items():
            for writer in ((*LONG_RACE, "--screenshot"), *self.writers[-2:]):
                with self.subTest(cause, option=writer[-1]):
                    self.refuses(f"cannot write: {cause}", *writer, self.folder / name)

    def test_a_results_folder_keeps_the_rule(self):
        folder = self.folder / "new" / "results"
        league = (*self.league, "--results", folder, "--replays")
        self.refuses("keeps a heat", *league, "--csv", folder / "heat-0001.json")
        notes = self.write(folder / "heat-0001.replay", "notes\n")
        self.refuses("give --force", *league, keeping=notes)
        self.succeeds(*league, "--force")
        other = self.folder / "other"
        self.succeeds(*self.league, "--results", other, "--csv", other / "table.csv")

    def test_devices_pipes_and_standard_streams_take_output(self):
        self.succeeds(*RACE, "--trace", "/dev/null", "--record", "/dev/null")
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE) as reader:
            self.succeeds(*RACE, "--trace", pipe)
            self.assertTrue(reader.communicate()[0].startswith(b"time,craft,"))
        for stream in ("stdout", "stderr"):
            log = self.write("log", "earlier\n")
            with log.open("a") as file:
                subprocess.run([HOVER, *map(str, RACE), "--trace", f"/dev/{stream}"], check=True,
                               env=self.environment, timeout=PATIENCE,
                               **{"stdout": subprocess.DEVNULL, stream: file})
            self.assertTrue(log.read_text().startswith("earlier\ntime,craft,"))

    def test_force_is_offered_by_each_command_that_writes(self):
        commands = ("menu", "race", "arena", "sandbox", "simulate", "editor", "replay",
                    "tournament", "nav path")
        for command in commands:
            self.assertIn("--force", self.run_hover(*command.split(), "--help").stdout)
            self.assertEqual(self.run_hover("--complete", *command.split(), "--fo").stdout,
                             "--force\n")
        self.assertGreaterEqual(self.run_hover("--roff").stdout.count(r"\-\-force"), len(commands))


class Options(ProgramTest):
    def test_options_stand_anywhere_and_the_last_value_counts(self):
        for words in (("--seconds", 0.5, "bounce"), ("bounce", "--seconds=0.5"),
                      ("--seconds", 2, "--seconds", 0.5, "--", "bounce")):
            done = self.run_hover("simulate", *words, POSIXLY_CORRECT="1")
            self.assertIn("0.5 s in", done.stdout)

    def test_wrong_usage_is_named(self):
        messages = {"--nonsense": "unknown option --nonsense", "-xy": "unknown option -xy",
                    "--lap=2": "unknown option --lap=2", "--mode": "unknown option --mode",
                    "--laps": "--laps needs a value", "--json=1": "--json takes no value",
                    "--laps=0": "--laps takes a whole number", "more": 'unexpected "more"'}
        for word, message in messages.items():
            done = self.run_hover("race", "--headless", "aurora", word)
            self.assertEqual(done.returncode, 2)
            self.assertTrue(done.stderr.startswith(f"hover: {message}"), done.stderr)
