"""Whole races from the command line, and their replays."""

import csv
import json

from harness import ProgramTest, WindowTest


class Race(ProgramTest):
    def result(self, *arguments):
        done = self.run_hover(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def test_every_track_is_raced_to_the_end_by_all_eight_and_its_replay_verifies(self):
        replay = self.folder / "race.replay"
        for track in self.run_hover("list", "tracks").stdout.split():
            with self.subTest(track):
                race = self.result("race", track, "--headless", "--laps", 1, "--seed", 1,
                                   "--record", replay)
                self.assertEqual([(craft["finished"], craft["rescues"]) for craft in race["craft"]],
                                 [(True, 0)] * 8)
                again = self.result("replay", replay, "--verify")
                self.assertEqual((again["state_hash"], again["craft"]),
                                 (race["state_hash"], race["craft"]))

    def test_three_laps_of_the_default_track_record_in_under_a_megabyte(self):
        replay = self.folder / "race.replay"
        race = self.result("race", "--headless", "--seed", 2, "--record", replay)
        self.assertLess(replay.stat().st_size, 1_000_000)
        watched = self.result("replay", replay, "--headless")
        for live, stored in zip(race["craft"], watched["craft"]):
            self.assertAlmostEqual(live["time"], stored["time"], delta=0.001)
            self.assertEqual(live["place"], stored["place"])

    def test_the_trace_runs_from_the_start_signal_to_the_time_limit(self):
        trace = self.folder / "trace.csv"
        race = self.result("race", "--headless", "--opponents", 1, "--seconds", 2, "--every", 60,
                           "--trace", trace)
        self.assertEqual(race["sim_seconds"], 2)
        with open(trace, newline="") as file:
            rows = [(float(row["time"]), row["craft"]) for row in csv.DictReader(file)]
        self.assertEqual(rows, [(step / 2, craft) for step in range(5) for craft in "01"])

    def test_a_sync_test_rolls_back_every_second_and_changes_no_result(self):
        match = ("--headless", "--seed", 3, "--seconds", 12)
        for words in (("race", *match), ("arena", *match), ("arena", "--mode", "survival", *match),
                      ("simulate", "guards", "--seconds", 4)):
            with self.subTest(words):
                wound = self.result(*words, "--sync-test", 20)
                self.assertGreaterEqual(wound.pop("rollbacks"), wound["sim_seconds"])
                self.assertEqual(wound, self.result(*words))

    def test_a_wrong_table_stops_the_race_before_it_starts(self):
        with open("models/tables/items.csv") as table:
            (self.folder / "items.csv").write_text(table.read().replace("missile,2", "missile,x"))
        done = self.run_hover("race", "--headless", "--tables", self.folder)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, r"items\.csv:4: .*uses")

    def test_wrong_usage_exits_with_2(self):
        for words in (["race", "--lapz", "2"], ["race", "--laps", "0"], ["list", "trax"], ["rase"]):
            done = self.run_hover(*words)
            self.assertEqual(done.returncode, 2, words)
            self.assertIn("usage", done.stderr.lower())


class ReplayViewer(WindowTest):
    def test_keys_seek_and_change_the_view_of_a_paused_replay(self):
        game = self.start("replay", "tests/samples/race-1.replay", "--size", "320x180")
        game.press("End", "h")
        pictures = []
        for key in ("End", "n", "c", "Left"):
            game.press(key)
            pictures.append(game.wait_until(lambda: self.new_still(game, pictures), key))
        game.press("Escape")
        self.assertEqual(game.wait(), 0)

    @staticmethod
    def new_still(game, seen):
        picture = game.pixels()
        return picture not in seen and picture == game.pixels() and picture
