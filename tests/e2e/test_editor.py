"""The track editor, with the real mouse and keys."""

import csv
import json

from harness import WindowTest

MAP_CENTRE = (588, 334)  # At 1280 x 720 the oval is shown at very nearly a pixel to the metre.
LIFT_ARROW, ROLL_DIAL = 78, 52  # Pixels from a point to its handles.
HAND_WRITTEN = """# Turn 2 is the hard one.
[track]
name = Mine
[road]
point = 0 0 140 9 9   ; start straight
point = 200.1230 2 140 9 9 -10
# point = 250 2 100 9 9   (keep this)
point = 340 4 0 9 9
point = 0 0 -140 9 9
point = -340 0 0 9 9
"""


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

    def test_opponents_finish_a_loop_made_with_the_mouse_upside_down(self):
        game = self.start("editor")
        game.press("l")
        game.click(*on_map(0, -140))
        game.press("space", "z")  # The loop's top is now in the middle of the 3D view.
        game.drag(on_map(ROLL_DIAL, 0), on_map(ROLL_DIAL, 9))
        game.drag(on_map(0, -LIFT_ARROW), on_map(0, -LIFT_ARROW - 10))
        game.press("ctrl+s", "Return")
        saved = self.data / "tracks" / "new-track.track"
        game.wait_until(saved.exists, "the saved track")
        self.assertEqual(game.close(), 0, game.errors())

        lines = saved.read_text().splitlines()
        self.assertEqual(lines[0], "# hover track format 2")
        points = [line.split()[2:] for line in lines if line.startswith("point")]
        top = max(points, key=lambda words: float(words[1]))
        self.assertAlmostEqual(float(top[1]), 96, delta=2)
        self.assertEqual(abs(float(top[5])), 10)

        trace = self.folder / "trace.csv"
        race = self.result("race", saved, "--headless", "--laps=1", "--seed=1", "--trace", trace)
        outcomes = [(craft["finished"], craft["rescues"]) for craft in race["craft"]]
        self.assertEqual(outcomes, [(True, 0)] * 8)
        rows = csv.DictReader(line for line in trace.read_text().splitlines() if line[0] != "#")
        inverted = {row["craft"] for row in rows
                    if float(row["up_y"]) < -0.9 and float(row["y"]) > 80}
        self.assertEqual(len(inverted), 8)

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

    def test_saving_keeps_comments_and_asks_about_a_change_on_disk(self):
        track = self.folder / "mine.track"
        track.write_text(HAND_WRITTEN)
        game = self.start("editor", track, "--size", "512x360")

        def save(*keys):
            before = track.stat().st_ino
            game.press(*keys)
            game.wait_until(lambda: track.stat().st_ino != before, "the saved track")
            return track.read_text()

        self.assertEqual(save("ctrl+s"), HAND_WRITTEN)
        raised = HAND_WRITTEN.replace("0 0 140 9 9   ;", "0 1 140 9 9   ;")
        self.assertEqual(save("period", "Prior", "ctrl+s"), raised)
        self.assertEqual(save("ctrl+z", "ctrl+s"), HAND_WRITTEN)

        track.write_text(HAND_WRITTEN + "# Added meanwhile\n")
        game.press("ctrl+y", "ctrl+s", "Return", "Return")  # Save as, under the name that it has.
        copy = self.data / "tracks" / "mine.track"
        game.wait_until(copy.exists, "the copy")
        self.assertEqual(copy.read_text(), raised)
        self.assertEqual(track.read_text(), HAND_WRITTEN + "# Added meanwhile\n")

    def test_work_that_is_put_off_is_offered_after_newer_work(self):
        state = self.folder / "state" / "hover"
        state.mkdir(parents=True, exist_ok=True)
        (state / "editor-1.track").write_text(HAND_WRITTEN)
        game = self.start("editor", "--size", "512x360")
        game.press("Escape", "period", "Prior")  # Later; and other work.
        game.wait_until(lambda: len(self.autosaves()) == 2, "a second autosave")
        game.clean_up()

        game = self.start("editor", "--size", "512x360")
        game.press("Escape", "space")  # Later. The next offer ignores the key that it opens on.
        game.press("Return", "ctrl+s", "Return")  # Recover the older; save.
        saved = self.data / "tracks" / "mine.track"
        game.wait_until(saved.exists, "the recovered track")
        self.assertTrue(saved.read_text().startswith(HAND_WRITTEN))
        self.assertEqual(game.close(), 0, game.errors())
        self.assertEqual(self.autosaves(), [state / "editor-2.track"])

    def crash_while_editing(self, track):
        game = self.start("editor", track, "--size", "512x360")
        game.press("period", "Prior")
        game.wait_until(lambda: list(self.folder.glob("state/hover/*.origin")), "an autosave")
        game.clean_up()
        return self.start("editor", "--size", "512x360")

    def test_a_recovered_track_is_saved_to_its_own_file(self):
        text = HAND_WRITTEN.replace("name = Mine\n", "").strip().replace("\n", "\r\n").encode()
        track = self.write("real/mine.track", text)
        link = self.folder / "link.track"
        link.symlink_to(track)
        game = self.crash_while_editing(link)
        game.press("Return", "ctrl+s")
        game.wait_until(lambda: track.read_bytes() != text, "the saved track")
        self.assertEqual(track.read_bytes(), text.replace(b"0 0 140", b"0 1 140"))
        self.assertTrue(link.is_symlink())

    def test_a_recovered_track_does_not_overwrite_a_later_change(self):
        track = self.write("mine.track", HAND_WRITTEN)
        game = self.crash_while_editing(track)
        track.write_text(HAND_WRITTEN + "# Theirs\n")
        game.press("Return", "ctrl+s", "Return", "Return")  # Recover; save; save as; its name.
        game.wait_until((self.data / "tracks" / "mine.track").exists, "the copy")
        self.assertEqual(track.read_text(), HAND_WRITTEN + "# Theirs\n")

    def test_one_key_test_drives_and_returns(self):
        game = self.start("editor", "--size", "512x360")
        toolbox = (10, 10, 70, 120)
        editing = game.pixels(toolbox)
        game.press("t")
        game.wait_until(lambda: game.pixels(toolbox) != editing, "the test drive")
        game.press("t")
        game.wait_until(lambda: game.pixels(toolbox) == editing, "the editor")
        self.assertEqual(game.close(), 0, game.errors())
