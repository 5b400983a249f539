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
X_VELOCITY_FIELD = (27, 164)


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
        self.save_bytes(game)
        return read_scene(self.scene)

    def save_bytes(self, game):
        before = self.scene.stat().st_ino
        game.press("ctrl+s")
        game.wait_until(lambda: self.scene.stat().st_ino != before, "the saved scene")
        return self.scene.read_bytes()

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

    def test_a_model_is_saved_as_a_scene_and_never_written_over(self):
        model = "v 0 5 0\nv 0 5 9\nv 30 5 9\nv 30 5 0\nf 1 2 3 4\n"
        self.scene = self.folder / "deck.obj"
        self.scene.write_text(model)
        game = self.open()
        game.press("m", "ctrl+s", "Return")
        saved = self.data / "scenes" / "deck.ini"
        game.wait_until(saved.exists, "the saved scene")
        self.assertEqual(saved.read_text().count("[crowd"), 2)
        self.assertEqual(self.scene.read_text(), model)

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
        game.press("ctrl+s", "Right", "Return")  # The file has newer work, so it asks; overwrite.
        game.wait_until(lambda: "body ball 2" in read_scene(self.scene), "the recovered work")

    def test_saving_keeps_the_users_text_and_a_moment_goes_to_a_new_file(self):
        text = ("\ufeff# My notes\n" + SCENE + "repeat = 1 2 1   ; a pair\nspacing = 0 5 0\n"
                "[body spark]\nshape=sphere\nradius=0.1\nposition=3 9 0\nlifetime=0.01\n"
                "[curve H]\nbody=spark\nmeasure=y\n").replace("\n", "\r\n").encode()
        self.scene.write_bytes(text)
        game = self.open()
        game.press("space", *["period"] * 5)
        self.assertEqual(self.save_bytes(game), text)

        game.press("ctrl+n", "Return")
        moments = self.data / "scenes"
        game.wait_until(lambda: list(moments.glob("my scène-tick-*.ini")), "the saved moment")
        moment = read_scene(next(moments.glob("*.ini")))
        self.assertNotIn("body spark", moment)
        self.assertLess(position(moment["body ball 2"])[1], 5.5)
        self.assertEqual(self.scene.read_bytes(), text)

        game.press("1")
        saved = self.save_bytes(game)
        self.assertTrue(saved.startswith(text + b"\r\n[body ball 4]\r\n"), saved)

    def test_a_typed_velocity_survives_a_restart(self):
        game = self.open()
        game.press("space", "period")
        game.click(*BALL)
        game.click(*X_VELOCITY_FIELD)
        game.press("5", "Return", "Escape", "r", "space", "Home")
        self.assertEqual(self.save(game)["body ball"].get("velocity"), "5 0 0")

    def test_a_change_on_disk_is_only_overwritten_on_request(self):
        game = self.open()
        game.press("1")
        self.export(game, 1)
        theirs = SCENE + "# Written meanwhile\n"
        title = (0, 0, 30, 20)
        undimmed = game.pixels(title)
        self.scene.write_text(theirs)
        game.wait_until(lambda: game.pixels(title) != undimmed, "the question about reloading")
        game.press("Escape", "ctrl+s", "Escape")  # Keep mine; save; cancel.
        self.export(game, 2)
        self.assertEqual(self.scene.read_text(), theirs)

    def test_recovered_work_does_not_overwrite_a_change_that_it_never_had(self):
        game = self.open()
        game.press("1")
        self.export(game, 1)
        theirs = SCENE + "# Theirs\n"
        self.scene.write_text(theirs)
        self.assertEqual(game.interrupt(), 0)
        game = self.open()
        game.press("Return", "2")  # Recover; and more work, so that the autosave is written again.
        self.export(game, 2)
        self.assertEqual(game.interrupt(), 0)

        game = self.open()
        game.press("Return", "ctrl+s", "Return")  # Recover; save; save as.
        game.press("2", "Return")
        game.wait_until(lambda: list(self.data.glob("scenes/*.ini")), "the scene under a new name")
        self.assertEqual(self.scene.read_text(), theirs)

    def test_work_on_a_built_in_scene_is_offered_wherever_hover_was_installed(self):
        copies = self.folder / "state" / "hover" / "autosave" / "scenes"
        copies.mkdir(parents=True)
        (copies / "bounce-54213b4d.ini").write_text(SCENE)  # As the first release named it.
        game = self.start("sandbox", "bounce", "--size", "512x360")
        game.press("Return", "ctrl+s", "Return")
        saved = self.data / "scenes" / "my-bounce.ini"
        game.wait_until(saved.exists, "the recovered scene")
        self.assertEqual(saved.read_text(), SCENE)

    def test_recovered_work_on_a_scene_that_has_moved_leaves_the_open_scene_alone(self):
        game = self.open()
        game.press("1")
        game.wait_until(lambda: any(copy.with_suffix(".ini.origin").is_symlink()
                                    for copy in self.autosaves()), "an autosave")
        game.clean_up()
        moved = self.scene.rename(self.folder / "moved.ini")
        game = self.start("sandbox", moved, "--size", "512x360")
        game.press("Return", "ctrl+s")
        game.wait_until(self.scene.exists, "the recovered scene")
        self.assertIn("body ball 2", read_scene(self.scene))
        self.assertEqual(moved.read_text(), SCENE)
        self.assertEqual(game.close(), 0, game.errors())
        self.assertEqual(self.autosaves(), [])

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
