"""`hover arena`, from outside."""

import json
import pathlib

from harness import ProgramTest, WindowTest

MODES = ("battle", "survival")
TALLY = {"id", "name", "place", "kills", "deaths", "shots", "hits", "rescues"}


class Headless(ProgramTest):
    def arena(self, mode, *arguments):
        run = self.run_hover("arena", "--mode", mode, "--headless", "--seed", 5, "--json",
                             *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(run.stdout)

    def test_each_mode_reports_records_and_verifies(self):
        for mode, craft in zip(MODES, (8, 1)):
            with self.subTest(mode):
                replay = self.folder / f"{mode}.replay"
                result = self.arena(mode, "--seconds", 20, "--span", 200, "--record", replay)
                self.assertEqual([row["id"] for row in result["craft"]], list(range(craft)))
                self.assertLessEqual(TALLY, set(result["craft"][0]))
                self.assertGreater(sum(row["hits"] for row in result["craft"]), 0)
                self.assertEqual("wave" in result and "score" in result, mode == "survival")
                verified = self.run_hover("replay", replay, "--verify")
                self.assertEqual(verified.returncode, 0, verified.stderr)

    def test_a_level_too_small_for_its_rooms_is_refused(self):
        run = self.run_hover("arena", "--headless", "--span", 130, "--rooms", 5)
        self.assertEqual(run.returncode, 1)
        self.assertIn("130 m across is too small for 5 rooms", run.stderr)

    def test_a_designers_enemy_table_is_used_and_a_wrong_cell_refused(self):
        table = pathlib.Path("models/tables/enemies.csv").read_text()
        own = self.folder / "enemies.csv"
        own.write_text(table.replace("drone,50,1,", "drone,50,9,"))
        result = self.arena("survival", "--seconds", 5, "--tables", self.folder)
        self.assertEqual(result["score"], 250)  # The first wave is empty, and so beaten at once.
        own.write_text(table.replace("drone,", "dorne,"))
        run = self.run_hover("arena", "--mode", "survival", "--headless", "--tables", self.folder)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"enemies\.csv:5:.*dorne.*drone")


class Keys(WindowTest):
    def test_a_player_drives_and_fires_in_survival(self):
        game = self.start("arena", "--mode", "survival", "--seed", 1, "--size", "320x180",
                          "--trace", "/dev/stdout", "--json")
        game.hold("Up", "space")
        game.wait_for_row(lambda row: abs(row["vx"]) + abs(row["vz"]) > 10, "some speed")
        self.assertEqual(game.close(), 0)
        self.assertGreater(json.loads(game.lines[-1])["craft"][0]["shots"], 0)
