"""hover nav path."""

import json
import math
import pathlib
from xml.etree import ElementTree

from harness import ProgramTest

SAMPLE = pathlib.Path(__file__).parent.parent / "samples" / "format-1.navigation.svg"
ROOM = "type octile\nheight 6\nwidth 8\nmap\n" + "...@@...\n" * 4 + "........\n" * 2


def layers(path):
    picture = ElementTree.parse(path).getroot()
    return picture.get("data-hover-format"), {e.get("id") for e in picture if e.get("id")}


class NavPath(ProgramTest):
    def ask(self, rows, *options):
        (self.folder / "room.map").write_text(ROOM)
        (self.folder / "trips.txt").write_text(rows)
        return self.run_hover("nav", "path", self.folder / "room.map",
                              "--queries", self.folder / "trips.txt", *options)

    def answers(self, rows, *options):
        return [json.loads(line) for line in self.ask(rows, *options).stdout.splitlines()]

    def test_each_query_gets_a_line(self):
        found = {"length": 12, "points": [[0, 0], [3, 4], [5, 4], [8, 0]]}
        for method in "shortest", "funnel", "dijkstra":
            self.assertEqual(self.answers("0 0 8 0\n0 0 4 1\n" * 30, "--method", method),
                             [found, {"length": None}] * 30)

    def test_a_wide_unit_is_refused_the_gap(self):
        trip = "1.5 1.5 6.5 1.5\n"
        self.assertIsNotNone(self.answers(trip, "--radius", 0.99)[0]["length"])
        self.assertIsNone(self.answers(trip, "--radius", 1.01)[0]["length"])

    def length_in_scene(self, bodies, trip):
        scene = "".join(f"[body b{i}]\nstatic = yes\n{body}\n" for i, body in enumerate(bodies))
        (self.folder / "yard.ini").write_text(scene + "[nav]\nbounds = -60 -60 60 60\n")
        (self.folder / "trip.txt").write_text(trip)
        done = self.run_hover("nav", "path", self.folder / "yard.ini",
                              "--queries", self.folder / "trip.txt")
        return json.loads(done.stdout)["length"]

    def test_the_way_round_a_great_ball_is_two_tangents_and_an_arc(self):
        length = self.length_in_scene(["shape = sphere\nradius = 25"], "-50 0 50 0\n")
        self.assertAlmostEqual(length, 2 * 25 * 3 ** 0.5 + 25 * math.pi / 3, delta=0.01)

    def test_slanted_hulls_that_touch_leave_no_crack(self):
        def hull(*corners):
            return "shape = hull\n" + "".join(f"point = {x} {y} {z}\n"
                                              for x, z in corners for y in (0, 1))
        # The second's tip lies on the first's side, which runs along z = 0.3 x + c.
        for c in 0.08, 0.2, 0.32:
            wall = [hull((-90, c - 27), (90, c + 27), (0, -90)),
                    hull((3 + c, 0.3 * (3 + c) + c), (-9, 70), (9, 70))]
            self.assertIsNone(self.length_in_scene(wall, "-30 30 30 30\n"))

    def test_a_partial_path_is_marked(self):
        self.assertEqual(self.answers("0 1 3.5 1\n", "--partial"),
                         [{"length": 3, "points": [[0, 1], [3, 1]], "partial": True}])

    def test_the_picture_has_the_layers_of_its_format(self):
        self.ask("0 0 8 0\n", "--svg", self.folder / "room.svg")
        self.assertEqual(layers(self.folder / "room.svg"), layers(SAMPLE))
        self.assertLessEqual({"mesh", "opened", "taken", "path"}, layers(SAMPLE)[1])

    def test_a_bad_query_stops_it_before_any_answer(self):
        done = self.ask("0 0 8 0\n0 0 eight 0\n")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("trips.txt:2:", done.stderr)
        self.assertEqual(self.run_hover("nav", "path", "room.map").returncode, 2)
