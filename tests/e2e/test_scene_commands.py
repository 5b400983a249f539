"""hover simulate, hover model info and the sandbox with no window."""

import csv
import math
import signal
import subprocess

from harness import HOVER, ProgramTest, wait_until

BALL = "[body ball]\nshape = sphere\nradius = 0.5\nvelocity = 3 0 0\n"


class Scenes(ProgramTest):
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

    def test_a_student_gets_the_same_numbers_each_time_or_is_told_that_there_are_none(self):
        key = self.result("simulate", "atwood", "--student", "s1234")
        self.assertEqual(key["sliders"], {"light": 1.5, "extra": 0.86})
        tension = 2 * 9.81 * 1.5 * 2.36 / 3.86
        self.assertAlmostEqual(key["curves"][1]["measured"], tension, places=2)
        done = self.run_hover("simulate", "bounce", "--student", "s1234")
        self.assertEqual(done.returncode, 1)
        self.assertIn("personal = yes", done.stderr)

    def test_a_failed_write_is_a_failure(self):
        done = self.run_hover("simulate", "pendulum", "--trace", "/dev/full")
        self.assertEqual(done.returncode, 1)
        self.assertIn("/dev/full: cannot write", done.stderr)

    def test_a_hull_that_loses_corners_says_so(self):
        def prism(sides):
            angles = [2 * math.pi * i / sides for i in range(sides)]
            return self.write("prism.ini", "[body prism]\nshape = hull\n" + "".join(
                f"point = {math.cos(a):.6f} {y} {math.sin(a):.6f}\n"
                for a in angles for y in (0, 1)))

        done = self.run_hover("simulate", prism(100), "--seconds", "0.1")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"prism.ini:1: a hull keeps only 64 corners.* [\d.]+ mm")
        self.assertEqual(self.run_hover("simulate", prism(32), "--seconds", "0.1").stderr, "")

    def test_model_info_counts_triangles(self):
        square = self.write("a.obj", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n")
        facts = self.result("model", "info", square)
        self.assertEqual((facts["triangles"], facts["size"]), (2, [2, 1, 0]))
