"""The window, and real keys driving a craft in it."""

import csv
import json
import struct

from harness import ProgramTest, WindowTest, display, x_tool, xdotool

SMALL = ("--size", "320x180")
ALONE = ("--opponents", 0, "--items", "off", "--seed", 1)


def speed(row):
    return (row["vx"] ** 2 + row["vz"] ** 2) ** 0.5


class Keys(WindowTest):
    """One race serves every step, since each would otherwise wait for its own countdown."""

    def test_keys_drive_the_craft_and_always_let_go(self):
        self.game = self.start("race", *SMALL, *ALONE, "--trace", "/dev/stdout", "--every", 1)
        self.thrust_and_steer_together()
        self.let_go_under_modifiers()
        self.let_go_on_losing_focus()
        self.pause_and_restart()
        self.assertEqual(self.game.close(), 0)
        self.assertEqual(self.game.errors(), "")

    def wait_for_thrust(self, thrust):
        self.game.wait_for_row(lambda row: row["thrust"] == thrust, f"a thrust of {thrust}")

    def thrust_and_steer_together(self):
        self.game.hold("Up")
        self.game.wait_for_row(lambda row: speed(row) > 5, "some speed")
        self.game.hold("a")
        self.game.wait_for_row(lambda row: row["thrust"] == 1 and row["steer"] < -0.5, "a turn")
        self.game.release("a", "Up")
        self.game.wait_for_row(lambda row: row["thrust"] == row["steer"] == 0, "a coast")

    def let_go_under_modifiers(self):
        for modifier in "Shift_L", "Control_L", "Caps_Lock":
            self.game.hold("w")
            self.wait_for_thrust(1)
            self.game.hold(modifier)
            self.game.release("w")
            self.wait_for_thrust(0)
            self.game.release(modifier)
        self.game.press("Caps_Lock")

    def let_go_on_losing_focus(self):
        self.game.hold("Up")
        self.wait_for_thrust(1)
        self.game.lose_focus()
        self.wait_for_thrust(0)
        self.game.release("Up")
        self.game.focus()

    def pause_and_restart(self):
        self.game.press("Escape", "Down", "Return")
        row = self.game.wait_for_row(lambda row: row["time"] < 0.1, "the second start")
        self.assertLess(speed(row), 0.1)


class Identity(WindowTest):
    def test_the_window_has_a_class_and_an_icon(self):
        game = self.start("race", *SMALL, *ALONE)
        self.assertIn(b'"hover", "hover"', x_tool("xprop", "-id", game.window, "WM_CLASS"))
        icon = x_tool("xprop", "-id", game.window, "32c", "_NET_WM_ICON").split(b"=")[1]
        width, height, *pixels = map(int, icon.split(b","))
        self.assertEqual((width, height, len(pixels)), (64, 64, 64 * 64))
        self.assertEqual((pixels[0] >> 24, pixels[16 * 64 + 32]), (0, 0xFFFF4F9A))  # The pink sun.


class Endings(WindowTest):
    def test_a_timed_race_ends_by_itself_at_its_new_size_as_it_does_with_no_window(self):
        race = ("race", *ALONE, "--autopilot", "--seconds", 0.5, "--json")
        picture = self.folder / "last.png"
        game = self.start(*race, *SMALL, "--screenshot", picture)
        game.resize(400, 300)
        self.assertEqual(game.wait(), 0)
        unseen = self.run_hover(*race, "--headless")
        self.assertEqual(json.loads(game.lines[0]), json.loads(unseen.stdout))
        self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (400, 300))

    def test_every_way_of_ending_finishes_the_trace_and_the_replay(self):
        for ending in "close", "interrupt", "destroy":
            with self.subTest(ending):
                trace, replay = self.folder / f"{ending}.csv", self.folder / f"{ending}.replay"
                game = self.start("race", *SMALL, *ALONE, "--trace", trace, "--record", replay,
                                  "--json")
                self.assertEqual(getattr(game, ending)(), 0)
                again = self.result("replay", replay, "--verify")
                self.assertEqual((again["state_hash"], again["cut_short"]),
                                 (json.loads(game.lines[0])["state_hash"], False))
                self.assertEqual(next(csv.reader(trace.read_text().splitlines()))[0], "time")

    def test_losing_the_display_is_reported_and_what_was_played_is_kept(self):
        replay = self.folder / "race.replay"
        game = self.start("race", *SMALL, *ALONE, "--record", replay, "--trace", "/dev/stdout")
        game.wait_for_row(lambda row: row["time"] > 0, "the start")
        xdotool("windowkill", game.window)
        self.assertEqual(game.wait(), 1)
        self.assertIn("lost the connection", game.errors())
        verified = self.result("replay", replay, "--verify")
        self.assertGreater(verified["sim_seconds"], 0)


class NoWindow(ProgramTest):
    def assert_refused(self, result, cause):
        self.assertEqual(result.returncode, 1)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(cause, result.stderr)

    def test_no_display(self):
        self.assert_refused(self.run_hover(), "there is no display")

    def test_too_old_a_gl(self):
        result = self.run_hover("race", DISPLAY=display(), MESA_GL_VERSION_OVERRIDE="2.1")
        self.assert_refused(result, "OpenGL 3.3")

    def test_a_screenshot_that_cannot_be_saved(self):
        picture = self.folder / "missing" / "a.png"
        result = self.run_hover("race", *SMALL, "--headless", "--seconds", 0,
                                "--screenshot", picture)
        self.assert_refused(result, "a.png: cannot write")
