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
        # A point is refused no line of sight, so its picture has no layer of blocked ones.
        version, names = layers(SAMPLE)
        self.assertEqual(layers(self.folder / "room.svg"), (version, names - {"blocked"}))
        self.assertLessEqual({"mesh", "opened", "taken", "path"}, names)

    def test_a_bad_query_stops_it_before_any_answer(self):
        done = self.ask("0 0 8 0\n0 0 eight 0\n")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("trips.txt:2:", done.stderr)
        self.assertEqual(self.run_hover("nav", "path", "room.map").returncode, 2)


# A floor 20 m square, and a ramp from x = 0 up to a deck 3 m high that covers x from 6 to 10.
QUADS = [[(-10, 0, -10), (-10, 0, 10), (10, 0, 10), (10, 0, -10)],
         [(0, 0, -1), (0, 0, 1), (6, 3, 1), (6, 3, -1)],
         [(6, 3, -5), (6, 3, 5), (10, 3, 5), (10, 3, -5)]]
UP_THE_RAMP = {"length": 13, "points": [[-5, 0, 0], [8, 3, 0]]}


class NavPathOnLevel(ProgramTest):
    def level(self, move=lambda x, y, z: (x, y, z)):
        (self.folder / "level.obj").write_text("".join(
            "".join("v %r %r %r\n" % move(*p) for p in quad) + "f -4 -3 -2 -1\n" for quad in QUADS))
        return self.folder / "level.obj"

    def ask(self, world, rows, *options):
        (self.folder / "trips.csv").write_text("sx,sy,sz,gx,gy,gz\n" + rows)
        return self.run_hover("nav", "path", world,
                              "--queries", self.folder / "trips.csv", *options)

    def answer(self, world, rows, *options):
        return json.loads(self.ask(world, rows, *options).stdout)

    def test_an_end_stands_on_the_floor_nearest_its_height(self):
        self.assertEqual(self.answer(self.level(), "-5,1,0,8,20,0"), UP_THE_RAMP)
        self.assertEqual(self.answer(self.level(), "9,1,4,9,1.4,-4")["points"],
                         [[9, 0, 4], [9, 0, -4]])
        self.assertIsNone(self.answer(self.level(), "-5,0,0,8,3,0", "--slope", 20)["length"])

    def test_a_model_may_have_another_up_axis_and_unit(self):
        level = self.level(lambda x, y, z: (100 * x, -100 * z, 100 * y))
        refused = self.ask(level, "-5,0,0,8,3,0")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("no walkable floor", refused.stderr)
        self.assertEqual(self.answer(level, "-5,0,0,8,3,0", "--up", "z", "--scale", 0.01),
                         UP_THE_RAMP)

    def test_a_level_may_lie_far_from_the_origin(self):
        level = self.level(lambda x, y, z: (x + 500000, y, z + 4000000))
        saved = self.folder / "level.navmesh"
        self.assertEqual(self.run_hover("nav", "path", level, "--save", saved).returncode, 0)
        for world in level, saved:
            self.assertEqual(self.answer(world, "499995.125,0,4000000,500008,3,4000000"),
                             {"length": 12.875,
                              "points": [[499995.125, 0, 4000000], [500008, 3, 4000000]]})

    def test_queries_that_all_miss_the_level_get_a_hint(self):
        for row in "-500,0,0,800,300,0", "-5,12,0,8,12,0":
            self.assertIn("up axis", self.ask(self.level(), row).stderr)

    def test_a_saved_level_and_the_sample_give_the_same_path(self):
        saved = self.folder / "level.navmesh"
        self.assertEqual(self.run_hover("nav", "path", self.level(), "--save", saved).returncode, 0)
        for world in saved, SAMPLE.with_name("format-1.navmesh"):
            self.assertEqual(self.answer(world, "-5,0,0,8,3,0", "--radius", 0.5), UP_THE_RAMP)
        self.assertEqual(self.ask(saved, "-5,0,0,8,3,0", "--climb", 1).returncode, 2)

    def test_a_scene_may_hold_the_level_as_a_mesh(self):
        self.level()
        (self.folder / "a.ini").write_text("[nav]\nbounds = -10 -10 10 10\n[body b]\n"
                                           "shape = mesh\nfile = level.obj\nstatic = yes\n")
        self.assertEqual(self.answer(self.folder / "a.ini", "-5,0,0,8,3,0"), UP_THE_RAMP)

    def test_the_sandbox_opens_a_model_as_a_level(self):
        done = self.run_hover("sandbox", self.level(), "--headless", "--json")
        self.assertEqual(json.loads(done.stdout)["bodies"], 1)

    def test_both_crowds_of_the_building_reach_their_storeys(self):
        done = self.run_hover("simulate", "building", "--json")
        self.assertEqual(json.loads(done.stdout)["curves"][0]["measured"], 16 + 6)
