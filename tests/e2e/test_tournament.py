"""Outside bots, and tournaments between them."""

import csv
import json
import pathlib
import shutil
import signal
import subprocess

from harness import HOVER, PATIENCE, ProgramTest, wait_until

PYTHON_BOT = str(pathlib.Path("report/examples/bot.py").resolve())
SHORT = ["--tracks", "tests/e2e/ring.track", "--laps", "1", "--seed", "3"]


class Tournament(ProgramTest):
    def script(self, name, text):
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return str(path)

    def c_bot(self):
        path = str(self.folder / "c bot")
        subprocess.run(["cc", "report/examples/bot.c", "-ljansson", "-lm", "-o", path], check=True)
        return path

    def table(self, *arguments):
        done = self.run_hover("tournament", *arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)["table"]

    def test_the_example_bots_are_short_and_finish_a_race(self):
        for name in ("bot.py", "bot.c"):
            self.assertLess(len(pathlib.Path("report/examples", name).read_text().splitlines()), 60)
        table = self.table(PYTHON_BOT, self.c_bot(), "--tracks", "aurora", "--laps", 1, "--seed", 1)
        self.assertEqual([(row["heats"], row["finished"]) for row in table], [(2, 2), (2, 2)])
        self.assertEqual(sum(row["points"] for row in table), 2 * (10 + 8))

    def test_a_failing_bot_is_retired_with_its_reason_and_the_race_goes_on(self):
        faults = {
            "echo 'no such name' >&2; exit 3": "exited with status 3, saying: no such name",
            "kill -SEGV $$": "crashed: Segmentation fault",
            "sleep 100": "stalled",
            "exec yes '{}'": "flooded",
            "exec yes hello": 'talked nonsense: "hello" is not a JSON object',
            "read t; read o; echo '{\"thurst\": 1}'; read o": 'did you mean "thrust"',
            "read t; while read o; do echo '{}'; done": "made no progress",
        }
        good = self.c_bot()
        bots = [self.script(f"bot{i}", text) for i, text in enumerate(faults)]
        done = self.run_hover("tournament", good, *bots, *SHORT, "--patience", 1, "--heat", 1,
                              "--results", self.folder / "out")
        self.assertEqual(done.returncode, 0, done.stderr)
        heat = json.loads((self.folder / "out/heat-0001.json").read_text())
        finishes = {finish["bot"]: finish for finish in heat["grid"]}
        self.assertEqual(finishes[good]["place"], 1)
        for bot, reason in zip(bots, faults.values()):
            self.assertIn(reason, finishes[bot]["retired"])

    def test_heats_run_by_gnu_parallel_merge_to_the_same_table(self):
        bots = [self.c_bot(), shutil.copy(self.folder / "c bot", self.folder / "twin")]
        whole = self.table(*bots, *SHORT, "--rounds", 2)
        shared = [*map(str, bots), *SHORT, "--rounds", "2", "--results", str(self.folder / "out")]
        heats = self.run_hover("tournament", *shared, "--list-heats").stdout
        subprocess.run(["parallel", "--quote", HOVER, "tournament", *shared, "--replays", "--heat"],
                       input=heats, text=True, check=True, capture_output=True,
                       env=self.environment, timeout=PATIENCE)
        merged = self.run_hover("tournament", *shared, "--json")
        self.assertEqual((json.loads(merged.stdout)["table"], merged.stderr), (whole, ""))
        replay = self.folder / "out/heat-0004.replay"
        self.assertEqual(self.run_hover("replay", replay, "--verify").returncode, 0)

    def test_an_interrupted_tournament_resumes_and_a_changed_one_is_refused(self):
        arguments = [self.c_bot(), *SHORT, "--rounds", "12"]
        kept = [*arguments, "--results", str(self.folder / "out")]
        with subprocess.Popen([HOVER, "tournament", *kept], env=self.environment,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as first:
            wait_until((self.folder / "out/heat-0001.json").exists, "the first heat")
            first.send_signal(signal.SIGINT)
        self.assertEqual(self.table(*kept), self.table(*arguments))
        changed = self.run_hover("tournament", *kept, "--laps", 2)
        self.assertEqual(changed.returncode, 1)
        self.assertIn("heat-0001.json: this result is of another tournament", changed.stderr)

    def test_a_bots_words_stay_text_in_the_csv(self):
        bot = self.script('=cmd, "x"', r"printf '\033[31m@SUM(A1)' >&2")
        done = subprocess.run([HOVER, "tournament", pathlib.Path(bot).name, "--tracks", "aurora",
                               "--csv", "table.csv"], cwd=self.folder, env=self.environment,
                              capture_output=True, text=True, check=True)
        self.assertNotIn("\033", done.stdout + done.stderr)
        with open(self.folder / "table.csv", newline="") as file:
            (row,) = csv.DictReader(file)
        self.assertEqual((row["bot"], row["retired"]), ("'=cmd, \"x\"", "1"))

    def test_a_bot_that_is_not_an_executable_is_refused(self):
        for path in ("missing", "README.md", "src"):
            done = self.run_hover("tournament", path)
            self.assertEqual(done.returncode, 1)
            self.assertTrue(done.stderr.startswith(f"{path}: "), done.stderr)
