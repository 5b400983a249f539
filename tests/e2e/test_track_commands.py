"""hover track info and hover track line."""

import json
import math

from harness import ProgramTest

EAST, NORTH = 512000, 5412000


class TrackCommands(ProgramTest):
    def ring(self, scale=1):
        """A circle of 100 m radius, 12 m wide, in survey coordinates."""
        angles = [2 * math.pi * i / 120 for i in range(120)]
        rows = [(EAST + 100 * math.cos(a), NORTH + 100 * math.sin(a), 6, 6) for a in angles]
        path = self.folder / "ring road.csv"
        path.write_text("".join(",".join(f"{v * scale:.5f}" for v in row) + "\n" for row in rows))
        return path

    def test_info_measures_the_circuit(self):
        facts = json.loads(self.run_hover("track", "info", self.ring(), "--json").stdout)
        self.assertAlmostEqual(facts["length"], 240 * 100 * math.sin(math.pi / 120), places=2)
        self.assertEqual((facts["min_width"], facts["max_width"], facts["crossings"]), (12, 12, 0))

    def test_the_line_is_in_the_files_own_coordinates(self):
        done = self.run_hover("track", "line", self.ring(0.1), "--scale", 10, "--margin", 1)
        heading, *rows = done.stdout.splitlines()
        self.assertEqual(heading, "# x_m,y_m")
        points = [tuple(10 * float(cell) for cell in row.split(",")) for row in rows]
        for point in points:
            self.assertAlmostEqual(math.dist(point, (EAST, NORTH)), 105, delta=0.1)
        self.assertAlmostEqual(points[0][1], NORTH, delta=0.1)
        self.assertGreater(points[1][1], points[0][1])

    def test_many_laps_become_one_with_a_message(self):
        laps = self.write("laps.csv", self.ring().read_text() * 150)
        done = self.run_hover("track", "info", laps, "--json")
        self.assertAlmostEqual(json.loads(done.stdout)["length"], 628.25, places=1)
        self.assertIn("laps.csv:1: kept one lap of 628 m", done.stderr)

    def test_a_circuit_in_degrees_takes_a_width_and_is_never_written_over(self):
        corners = [(0, 0), (0.003, 0), (0.003, 0.003), (0, 0.003)]
        points = "".join(f'<trkpt lon="{x}" lat="{y}"/>' for x, y in corners)
        files = {"a.gpx": f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>",
                 "a.geojson": json.dumps({"type": "LineString", "coordinates": corners}),
                 "a.csv": "lon,lat\n" + "".join(f"{x},{y}\n" for x, y in corners)}
        for name, text in files.items():
            path = self.write(name, text)
            done = self.run_hover("track", "info", path, "--width", 20, "--json")
            self.assertEqual((json.loads(done.stdout)["min_width"], done.stderr), (20, ""))
            for words in [(path, "--force", "--trace", path), ("--trace", path)]:
                done = self.run_hover("race", "--headless", "--seconds", 1, *words)
                self.assertNotEqual(done.returncode, 0)
                self.assertEqual(path.read_text(), text)

    def test_refusals_say_what_to_do(self):
        half_a_lap = self.write("half.csv", "\n".join(self.ring().read_text().split()[:60]))
        for words, advice in [(("info", self.ring(0.1)), "--scale 10"),
                              (("info", half_a_lap), "half.csv:60: the line ends"),
                              (("info", "aurra"), '"aurora"'),
                              (("line", "aurora", "--margin", 15), "narrows to")]:
            done = self.run_hover("track", *words)
            self.assertEqual(done.returncode, 1)
            self.assertIn(advice, done.stderr)
