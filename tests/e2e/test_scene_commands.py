"""hover simulate, hover model info and the sandbox with no window."""

import csv
import json
import resource
import signal
import subprocess

from harness import HOVER, ProgramTest, wait_until

BALL = "[body ball]\nshape = sphere\nradius = 0.5\nvelocity = 3 0 0\n"


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


class Scenes(ProgramTest):
    def write(self, name, text):
        path = self.folder / name
        path.write_text(text)
        return path

    def result(self, *arguments):
        done = self.run_hover(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def test_the_trace_follows_the_parabola_and_keeps_a_name_as_text(self):
        scene = self.write("a.ini", BALL.replace("ball", '=SUM(1,"2")'))
        trace = self.folder / "trace.csv"
        self.result("simulate", scene, "--seconds", 1, "--trace", trace, "--every", 60)
        rows = list(csv.DictReader(trace.read_text().splitlines()))
        self.assertEqual([row["time"] for row in rows], ["0", "0.5", "1"])
        self.assertEqual(rows[0]["body"], "'=SUM(1,\"2\")")
        self.assertAlmostEqual(float(rows[2]["x"]), 3, places=4)
        self.assertAlmostEqual(float(rows[2]["y"]), -9.81 / 2, delta=0.05)

    def test_the_sandbox_draws_a_scene_and_agrees_with_simulate(self):
        for name in ("playground", "guards", "pendulum"):
            picture = self.folder / f"{name}.png"
            shown = self.result("sandbox", name, "--headless", "--seconds", 0.5,
                                "--size", "320x180", "--screenshot", picture)
            plain = self.result("simulate", name, "--seconds", 0.5, "--broadphase", "brute")
            self.assertEqual(shown["state_hash"], plain["state_hash"])
            self.assertGreater(picture.stat().st_size, 5000)

    def test_ctrl_c_finishes_the_trace(self):
        trace = self.folder / "trace.csv"
        with subprocess.Popen([HOVER, "simulate", "pendulum", "--seconds", "1e6", "--trace", trace],
                              stdout=subprocess.DEVNULL) as run:
            wait_until(lambda: any(part.stat().st_size for part in self.folder.glob(".*.part")),
                       "the first rows")
            run.send_signal(signal.SIGINT)
        self.assertEqual(len(trace.read_text().splitlines()[-1].split(",")), 15)

    def test_a_failed_write_is_a_failure(self):
        done = self.run_hover("simulate", "pendulum", "--trace", "/dev/full")
        self.assertEqual(done.returncode, 1)
        self.assertIn("/dev/full: cannot write", done.stderr)

    def test_past_a_limit_comes_a_quick_refusal(self):
        huge = self.write("huge.obj", "")
        with huge.open("wb") as file:
            file.truncate(1 << 32)
        cases = [
            (["simulate", huge], "limit of 64 MB"),
            (["model", "info", huge], "limit of 256 MB"),
            (["simulate", self.write("a.ini", "#" * 70000)], "a.ini:1: the line is longer"),
            (["simulate", self.write("b.ini", "\n" * 4000001)], "more lines than the limit"),
            (["simulate", self.write("c.ini", BALL + "repeat = 200000 200000 9\n")], ":5: more"),
            (["simulate", self.write("d.ini", BALL + "position = 2e5 0 0\n")], "d.ini:5: position"),
            (["simulate", self.write("e.ini", "[craft]\n" * 65)], "e.ini:65: more craft"),
        ]
        for arguments, message in cases:
            done = subprocess.run([HOVER, *arguments], capture_output=True, text=True,
                                  preexec_fn=cap_memory_and_time)
            self.assertEqual(done.returncode, 1, arguments)
            self.assertIn(message, done.stderr)

    def test_model_info_counts_triangles(self):
        square = self.write("a.obj", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n")
        facts = self.result("model", "info", square)
        self.assertEqual((facts["triangles"], facts["size"]), (2, [2, 1, 0]))
