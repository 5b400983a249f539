"""A restart from the pause menu, and a rewind in the sandbox, leave nothing of the first run."""

import json

from harness import WindowTest


class Restart(WindowTest):
    def check_restart(self, *match):
        match = (*match, "--seed", 5, "--autopilot", "--seconds", 3)
        replay = self.folder / "again.replay"
        game = self.start(*match, "--size", "320x200", "--json", "--record", replay,
                          "--trace", "/dev/stdout")
        game.wait_for_row(lambda row: row["time"] > 0.5)
        game.press("Escape")
        game.press("Down", "Return")
        game.wait_for_row(lambda row: row["time"] < 0.5, "the second start")
        self.assertEqual(game.wait(), 0, game.errors())
        self.assertEqual(json.loads(game.lines[-1])["state_hash"],
                         self.result(*match, "--headless")["state_hash"])
        self.assertTrue(self.result("replay", replay, "--verify")["verified"])

    def test_a_restarted_race_ends_as_a_fresh_one(self):
        self.check_restart("race", "gemini")

    def test_a_restarted_survival_ends_as_a_fresh_one(self):
        self.check_restart("arena", "--mode", "survival")

    def test_a_rewound_sandbox_reports_the_moment_that_it_shows(self):
        scene = self.write("fall.ini", "[body ball]\nshape = sphere\nradius = 1\n"
                                       "[curve Time]\nmeasure = t\n")
        game = self.start("sandbox", scene, "--size", "320x200", "--json", "--trace", "/dev/stdout")
        game.wait_until(lambda: len(game.lines) > 30, "some ticks")
        game.press("space", "Home", "period", "ctrl+e")  # The export shows that all have arrived.
        game.wait_until((self.data / "exports" / "fall-1.csv").exists, "the export")
        self.assertEqual(game.close(), 0, game.errors())
        result = json.loads(game.lines[-1])
        self.assertLess(result["ticks"], 20)
        self.assertAlmostEqual(result["curves"][0]["measured"], result["sim_seconds"], places=5)
