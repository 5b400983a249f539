"""Screenshots of the real program, taken with no display."""

import pathlib
import shutil
import subprocess

from harness import ProgramTest

ROOT = pathlib.Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 160, 90

# A magenta pyramid that shines by itself.
PYRAMID = """mtllib own.mtl
usemtl paint
v -1 0 -1
v 1 0 -1
v 1 0 1
v -1 0 1
v 0 2 0
f 4 3 5
f 3 2 5
f 2 1 5
f 1 4 5
"""


class Pictures(ProgramTest):
    def race(self, *arguments, seconds=1, **environment):
        return self.run_hover("race", *arguments, "--headless", "--seconds", seconds,
                              "--seed", 1, "--size", f"{WIDTH}x{HEIGHT}", "--screenshot",
                              self.folder / "shot.png", **environment)

    def pixels(self, *arguments, seconds=1):
        result = self.race(*arguments, seconds=seconds)
        self.assertEqual(result.returncode, 0, result.stderr)
        raw = subprocess.check_output(["convert", self.folder / "shot.png", "rgb:-"])
        self.assertEqual(len(raw), 3 * WIDTH * HEIGHT)
        return list(zip(raw[0::3], raw[1::3], raw[2::3]))

    def test_every_track_is_drawn_in_colours_of_its_own(self):
        tracks = self.run_hover("list", "tracks").stdout.split()
        averages = set()
        for track in tracks:
            pixels = self.pixels(track)
            self.assertGreater(len(set(pixels)), len(pixels) / 4, track)
            averages.add(tuple(sum(channel) // len(pixels) for channel in zip(*pixels)))
        self.assertEqual(len(averages), len(tracks))

    def test_a_users_own_model_is_the_players_craft(self):
        (self.folder / "own.obj").write_text(PYRAMID)
        (self.folder / "own.mtl").write_text("newmtl paint\nKd 1 0 1\nKe 1 0 1\n")
        # On the grid, where no flame washes out the paint.
        pixels = self.pixels("--model", self.folder / "own.obj", seconds=0)
        self.assertGreater(sum(r > 240 and g < 20 and b > 240 for r, g, b in pixels), 20)

    def test_a_missing_model_is_named(self):
        result = self.race("--model", "absent.obj")
        self.assertEqual(result.returncode, 1)
        self.assertIn("absent.obj", result.stderr)

    def test_a_broken_shader_is_named_with_its_line(self):
        data = self.folder / "game"
        shutil.copytree(ROOT / "shaders", data / "shaders")
        (data / "models").symlink_to(ROOT / "models")
        (data / "shaders" / "steel_road.frag").write_text("#version 330 core\n\nnot a shader\n")
        result = self.race(HOVER_DATA=str(data))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"\A[^\n]*road\.frag:3: the shader does not compile.*\n\Z")

    def test_too_old_a_gl_is_refused_without_a_window_too(self):
        result = self.race(MESA_GL_VERSION_OVERRIDE="2.1")
        self.assertEqual(result.returncode, 1)
        self.assertIn("OpenGL 3.3 is needed", result.stderr)

    def test_the_models_are_what_their_designs_give(self):
        subprocess.run(["/usr/bin/python3", "-B", ROOT / "models/workshop/build.py", self.folder],
                       check=True)
        made = sorted(self.folder.glob("*/*.obj"))
        self.assertTrue(made)
        for path in made:
            kept = ROOT / "models" / path.relative_to(self.folder)
            self.assertEqual(path.read_text(), kept.read_text(), "run `make models`")
