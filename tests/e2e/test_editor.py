"""The track editor, with the real mouse and keys."""

import json

from harness import WindowTest

MAP_CENTRE = (588, 310)  # At 1280 x 720 the oval is shown at very nearly a pixel to the metre.


def on_map(x, z):
    return MAP_CENTRE[0] + x, MAP_CENTRE[1] + z


class Editing(WindowTest):
    def autosaves(self):
        return list((self.folder / "state").glob("hover/*.track"))

    def test_opponents_finish_a_track_made_with_the_mouse(self):
        game = self.start("editor")
        game.drag(on_map(0, -140), on_map(0, -40))
        game.press("shift+Prior", "bracketright", "e", "2")
        game.click(*on_map(300, 120))
        for tool, x in (("3", 60), ("4", -120), ("6", 120)):
            game.press(tool)
            game.click(*on_map(x, 143))
        game.press("ctrl+s", *["BackSpace"] * len("New track"))
        game.type("Kidney Bean")
        game.press("Return")
        saved = self.data / "tracks" / "kidney-bean.track"
        game.wait_until(saved.exists, "the saved track")
        self.assertEqual(game.close(), 0, game.errors())
        self.assertEqual(self.autosaves(), [])

        entries = [line.split() for line in saved.read_text().splitlines() if " = " in line]
        points = [list(map(float, words[2:])) for words in entries if words[0] == "point"]
        self.assertEqual(len(points), 9)
        self.assertAlmostEqual(points[5][2], -40, delta=3)
        self.assertEqual([points[5][1], *points[5][3:]], [5, 9.5, 9.5, 1])
        self.assertLessEqual({"pad", "bumper", "pickup"}, {words[0] for words in entries})

        race = self.run_hover("race", "kidney-bean", "--headless", "--laps=1", "--seed=1", "--json")
        self.assertEqual(race.returncode, 0, race.stderr)
        field = json.loads(race.stdout)["craft"]
        outcomes = [(craft["finished"], craft["rescues"]) for craft in field]
        self.assertEqual(outcomes, [(True, 0)] * 8)

    def test_work_survives_a_crash(self):
        game = self.start("editor")
        game.drag(on_map(0, -140), on_map(0, -40))
        lost = game.wait_until(self.autosaves, "an autosave")[0].read_text()
        game.clean_up()

        game = self.start("editor")
        game.press("Return", "ctrl+s", "Return")
        saved = self.data / "tracks" / "new-track.track"
        game.wait_until(saved.exists, "the recovered track")
        self.assertEqual(saved.read_text(), lost)

    def test_one_key_test_drives_and_returns(self):
        game = self.start("editor", "--size", "512x360")
        toolbox = (10, 10, 70, 120)
        editing = game.pixels(toolbox)
        game.press("t")
        game.wait_until(lambda: game.pixels(toolbox) != editing, "the test drive")
        game.press("t")
        game.wait_until(lambda: game.pixels(toolbox) == editing, "the editor")
        self.assertEqual(game.close(), 0, game.errors())
