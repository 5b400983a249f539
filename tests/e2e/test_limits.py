"""Just past each stated limit comes a clear refusal, within a cap on memory and time."""

import base64
import json
import math
import pathlib
import resource
import struct
import subprocess
import zlib

from harness import HOVER, ProgramTest

MAX_BYTES = 500_000_000
MAX_CPU_SECONDS = 5
BALL = "[body ball]\nshape = sphere\nradius = 0.5\n"
SAMPLE_REPLAY = pathlib.Path(__file__).parents[1] / "samples" / "race-1.replay"
REPLAY_HEADING = b"hover replay format 1\n"


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))


def repeated_triangles(triangles, copies):
    """A glTF model that places one mesh many times."""
    points = struct.pack("9f", 0, 0, 0, 1, 0, 0, 0, 1, 0) * triangles
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(copies))}],
        "nodes": [{"mesh": 0}] * copies,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3 * triangles,
                       "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(points)}],
        "buffers": [{"byteLength": len(points), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(points).decode()}]})


class Limits(ProgramTest):
    def assert_refused(self, arguments, cause, status=1):
        done = subprocess.run([HOVER, *map(str, arguments)], env=self.environment, text=True,
                              capture_output=True, preexec_fn=cap_memory_and_time)
        self.assertEqual(done.returncode, status, done.stderr)
        lines = [line for line in done.stderr.splitlines() if not line.startswith("simulated ")]
        self.assertIn(cause, lines[0])

    def assert_file_refused(self, name, contents, cause):
        path = self.write(name, contents)
        queries = self.write("queries.txt", "0 0 1 1\n")
        command = {".ini": ["simulate"], ".csv": ["track", "info"], ".track": ["track", "info"],
                   ".gltf": ["model", "info"], ".replay": ["replay", "--verify"],
                   }.get(path.suffix, ["nav", "path", "--queries", queries])
        self.assert_refused([*command, path], cause)

    def test_file_size(self):
        huge = self.write("huge", "")
        with huge.open("wb") as file:
            file.truncate(1 << 32)
        self.assert_refused(["simulate", huge], "limit of 64 MB")
        self.assert_refused(["track", "info", huge], "limit of 64 MB")
        self.assert_refused(["model", "info", huge], "limit of 256 MB")
        self.assert_refused(["replay", huge], "limit of 256 MB")
        self.assert_refused(["simulate", "/dev/zero"], "not a file")

    def test_lines(self):
        self.assert_file_refused("a.ini", "#" * 65537, "a.ini:1: the line is longer than the limit")
        self.assert_file_refused("a.ini", "\n" * 4_000_001, "more lines than the limit of 4000000")

    def test_coordinates(self):
        self.assert_file_refused("a.ini", BALL + "position = 100001 0 0\n", "a.ini:4: position")
        self.assert_file_refused("a.csv", "0,0,6,6\n9,9,6,6\n1.1e9,0,6,6\n", "a.csv:3: x_m")
        self.assert_file_refused("a.csv", "0,0,6,6\n1e8,0,6,6\n1e8,1e8,6,6\n", "100 km")
        self.assert_file_refused("a.mesh", "mesh\n3\n3 1\n0 0\n65537 0\n", "a.mesh:5: x")

    def test_points(self):
        self.assert_file_refused("a.csv", "0,0,6,6\n" * 1_000_001, "limit of 1000000")
        self.assert_file_refused("a.track", "[road]\n" + "point = 0 0 0 8 8\n" * 100_001,
                                 "limit of 100000")
        self.assert_file_refused("a.mesh", "mesh\n3\n500001 1\n", "500000")
        self.assert_file_refused("a.map", "height 4097\n", "4096")
        self.assert_file_refused("a.map", "height 2049\nwidth 2048\nmap\n", "limit of 4194304")

    def test_bodies(self):
        self.assert_file_refused("a.ini", BALL + "repeat = 200001 1 1\n", "200000")
        self.assert_file_refused("a.ini", BALL + "repeat = 200000 200000 9\n", "a.ini:4: more")

    def test_contacts(self):
        ground = "[body ground]\nshape = box\nsize = 90 1 90\nposition = 0 -9 0\nstatic = yes\n"
        heap = "repeat = {} 1 1\nspacing = 0 0 0\n".format
        part = "[part]\nshape = box\nsize = 1 1 1\nposition = {} 0 0\n".format
        mesh = ("[body]\nshape = mesh\npoint = 0 0 0\npoint = 99 0 0\npoint = 0 0 99\n"
                "triangle = 1 3 2\n")
        crowds = {
            "balls": BALL + heap(990),
            "many balls": BALL + heap(200_000 - 1),
            "plates": "[body]\nshape = box\nsize = 50 0.01 50\nrepeat = 40 1 40\n"
                      "spacing = 0.1 0 0.1\n",
            "compounds": "[body]\nshape = compound\n" + heap(300) + part(0) + part(1),
            "meshes": BALL + "repeat = 20 1 20\nspacing = 2 0 2\n" + mesh + heap(400),
            "fast balls": BALL + "repeat = 1 2000 1\nspacing = 0 1.5 0\nvelocity = 0 400 0\n"
                                 "[world]\nrate = 1\n"}
        for name, crowd in crowds.items():
            with self.subTest(name):
                self.assert_file_refused("a.ini", ground + crowd,
                                         "a.ini:6: the bodies start with more contacts")

    def test_bodies_that_crowd_together_later_stop_the_run(self):
        scene = "[world]\ngravity = 0 0 0\n"
        for i in range(2500):  # A Fibonacci sphere of 20 m; all reach its centre after 0.2 s.
            y = 1 - (2 * i + 1) / 2500
            ring, angle = math.sqrt(1 - y * y), i * math.pi * (3 - math.sqrt(5))
            way = (ring * math.cos(angle), y, ring * math.sin(angle))
            scene += ("[body]\nshape = sphere\nradius = 0.005\nposition = %f %f %f\n"
                      "velocity = %f %f %f\n" % (*(20 * x for x in way), *(-100 * x for x in way)))
        path = self.write("a.ini", scene)
        cause = "a.ini: at 0.200 s the bodies would have more contacts than the limit of 320000"
        for options in ([], ["--threads", 2]):
            with self.subTest(options):
                self.assert_refused(["simulate", path, *options], cause)

    def test_large_scenes_of_bodies_side_by_side_are_not_refused(self):
        block = "repeat = {}\nspacing = 1 1 1\n".format
        half = "[part]\nshape = box\nsize = 0.5 1 1\nposition = {} 0 0\n".format
        mesh = ("[body]\nshape = mesh\nposition = 0 -0.5 0\npoint = -999 0 -999\n"
                "point = 2999 0 -999\npoint = -999 0 2999\ntriangle = 1 3 2\n")
        scenes = {
            "balls": BALL + block("30 30 30"),
            "compounds": "[body]\nshape = compound\n" + block("16 16 16") + half(-.25) + half(.25),
            "balls on a mesh": mesh + BALL + "repeat = 200 1 200\nspacing = 2 0 2\n"}
        for name, scene in scenes.items():
            with self.subTest(name):
                done = self.run_hover("simulate", self.write("a.ini", scene), "--seconds", 0.01)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_most_crowded_scenes_that_load_also_run_within_the_cap(self):
        cube = "[body]\nshape = box\nsize = 1 1 1\n"
        for crowd in (BALL + "repeat = 707 1 1\nspacing = 0 0 0\n",  # 249,571 pairs
                      cube + "repeat = 22 22 22\nspacing = 1 1 1\n"):
            done = subprocess.run(
                [HOVER, "simulate", self.write("a.ini", crowd), "--seconds", "0.025"],
                env=self.environment, capture_output=True, preexec_fn=cap_memory_and_time)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_triangles(self):
        self.assert_file_refused("a.gltf", repeated_triangles(1000, 2001), "limit of 2000000")

    def test_craft_and_laps(self):
        self.assert_file_refused("a.ini", "[craft]\n" * 65, "a.ini:65: more craft")
        self.assert_refused(["race", "--opponents", 64], "63", status=2)
        self.assert_refused(["race", "--laps", 100], "99", status=2)

    def test_picture_size(self):
        self.assert_refused(["race", "--headless", "--size", "8193x100"], "8192", status=2)

    def test_replay_length(self):
        records = zlib.decompress(SAMPLE_REPLAY.read_bytes()[len(REPLAY_HEADING):])
        hash_record = b"\x06\0\0\0\0"
        six_hours = records[:-1] + hash_record * (6 * 3600 * 120)
        self.assert_file_refused("a.replay", REPLAY_HEADING + zlib.compress(six_hours, 1),
                                 "limit of 6 hours")

    def test_a_small_replay_that_unpacks_to_gigabytes(self):
        packer = zlib.compressobj()
        first, each = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
                       for _ in range(2))
        self.assert_file_refused("a.replay", REPLAY_HEADING + first + each * 4096,
                                 "unpacks to more than the limit of 256 MB")
