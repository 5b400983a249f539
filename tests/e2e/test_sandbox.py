"""The physics sandbox, with the real mouse and keys."""

import configparser
import csv
import json

from harness import WindowTest

# The camera looks straight at the ball, so it stands in the middle of the view.
SCENE = """[lesson]
eye = 0 3 12
target = 0 0.5 0

[body ground]
shape = box
size = 400 1 400
position = 0 -0.5 0
static = yes

[body ball]
shape = sphere
radius = 0.5
position = 0 0.5 0
"""

# Pixels in a window of 512 x 360.
BALL = (256, 170)
MASS_FIELD = (130, 85)


def read_scene(path):
    scene = configparser.ConfigParser(strict=False, interpolation=None)
    scene.read(path)
    return scene


def position(body):
    return [float(word) for word in body["position"].split()]


class Sandbox(WindowTest):
    def setUp(self):
        super().setUp()
        self.scene = self.folder / "my scène.ini"
        self.scene.write_text(SCENE)

    def open(self, *arguments):
        return self.start("sandbox", self.scene, "--size", "512x360", "--json", *arguments)

    def autosaves(self):
        return list((self.folder / "state").glob("hover/autosave/scenes/*.ini"))

    def save(self, game):
        before = self.scene.stat().st_ino
        game.press("ctrl+s")
        game.wait_until(lambda: self.scene.stat().st_ino != before, "the saved scene")
        return read_scene(self.scene)

    def export(self, game, number):
        game.press("ctrl+e")
        table = self.data / "exports" / f"my scène-{number}.csv"
        game.wait_until(table.exists, "the export")
        return list(csv.DictReader(table.read_text().splitlines()))

    def test_a_scene_is_built_saved_and_reloaded(self):
        game = self.open()
        game.press("space")
        game.click(*BALL)
        game.click(*MASS_FIELD)
        game.press("minus", "3", "Return")  # Refused, and the field stays open.
        game.press("7", "period", "5", "Return", "Escape")
        game.drag(BALL, (BALL[0] + 100, BALL[1] - 80))
        game.click(420, 230)
        game.press("2", "f", "c", "Delete", "5", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y")
        saved = self.save(game)

        self.assertEqual([name for name in saved if name.startswith("body")],
                         ["body ground", "body ball", "body box 2", "body copy 3"])
        self.assertEqual(saved["body ball"]["mass"], "7.5")
        x, y, _ = position(saved["body ball"])
        self.assertTrue(2 < x < 4 and 2 < y < 4, (x, y))
        self.assertEqual(saved["body copy 3"]["static"], "yes")

        good = self.scene.read_text()
        self.scene.write_text(good.replace("mass = 7.5", "masss = 7.5"))
        game.wait_for_colour(500, 318, 0x8C1F28, "the banner of a failed reload")
        self.assertEqual(len(self.export(game, 1)[0]), 7)  # The scene still runs.
        self.scene.write_text(good + "[curve Height]\nbody = ball\nmeasure = y\n")
        game.wait_for_colour(500, 318, 0x090E22, "the plots of the reloaded scene")
        self.assertAlmostEqual(float(self.export(game, 2)[0]["Height measured"]), y, places=4)
        self.assertEqual(game.close(), 0, game.errors())
        self.assertEqual(json.loads(game.lines[-1])["bodies"], 4)
        self.assertEqual(self.autosaves(), [])

    def test_unsaved_work_is_kept_after_ctrl_c_and_asked_about_on_leaving(self):
        game = self.open()
        game.press("1")
        self.export(game, 1)
        self.assertEqual(game.interrupt(), 0)
        self.assertEqual(self.scene.read_text(), SCENE)

        game = self.open()
        game.press("Return", "Escape", "Return")  # Recover; leave; save.
        self.assertEqual(game.wait(), 0, game.errors())
        self.assertIn("body ball 2", read_scene(self.scene))
        self.assertEqual(self.autosaves(), [])

    def test_work_that_is_put_off_outlasts_other_work_and_a_save(self):
        game = self.open()
        game.press("1")
        self.export(game, 1)
        self.assertEqual(game.interrupt(), 0)

        game = self.open()
        game.press("Escape", "2")  # Later; and other work, which is autosaved and then saved.
        game.wait_until(lambda: any("[body box" in copy.read_text() for copy in self.autosaves()),
                        "the second autosave")
        self.assertNotIn("body ball 2", self.save(game))
        self.assertEqual(game.close(), 0, game.errors())

        game = self.open()
        game.press("Return")
        self.assertIn("body ball 2", self.save(game))

    def test_a_driven_craft_knocks_the_ball_away(self):
        self.scene.write_text(SCENE.replace("radius = 0.5", "radius = 1")
                              + "[craft racer]\nposition = 0 1 6\n")
        game = self.open("--trace", "/dev/stdout")
        game.press("Return")
        game.hold("Up")
        game.wait_until(
            lambda: any(float(line.split(",")[4]) < -2 for line in game.lines if ",ball," in line),
            "the ball to be knocked away")
        game.release("Up")
        self.assertEqual(game.close(), 0, game.errors())
