"""A save that goes wrong leaves the old file whole, and is never taken for a success."""

import ctypes
import os
import pathlib
import resource
import signal
import subprocess

from harness import HOVER, ProgramTest, wait_until

RING = pathlib.Path(__file__).with_name("ring.track")
RACE = ("race", RING, "--headless", "--opponents", 1)
ENDLESS = ("arena", "--mode", "survival", "--headless", "--opponents", 15, "--seed", 1)
OLD = b"what was saved before\n"


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))


def heed_permissions():
    """Root gives up its right to write anywhere. For anyone else this fails, and is not needed."""
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


class Faults(ProgramTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out"
        self.out.mkdir()
        self.trace, self.replay = self.write("out/a.csv", OLD), self.write("out/a.replay", OLD)

    def launch(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([HOVER, *map(str, arguments)], env=self.environment, text=True,
                                   **options)
        self.addCleanup(process.kill)
        return process

    def launch_until_saving(self):
        process = self.launch(*ENDLESS, "--trace", self.trace, "--record", self.replay, "--force")
        wait_until(lambda: sum(part.stat().st_size > 0 for part in self.out.glob(".*.part")) == 2,
                   "both saves to be under way")
        return process

    def writers(self):
        """Each command that writes a file, up to the file's name."""
        grid = self.write("a.map", "height 1\nwidth 2\nmap\n..\n")
        queries = self.write("queries.txt", "0.5 0.5 1.5 0.5\n")
        return [(*RACE, "--seconds", 1, "--trace"), (*RACE, "--seconds", 1, "--record"),
                (*RACE, "--seconds", 0, "--size", "64x36", "--screenshot"),
                ("simulate", "bounce", "--seconds", 1, "--trace"),
                ("nav", "path", grid, "--queries", queries, "--svg")]

    def assert_each_writer_fails(self, prepare, cause):
        self.environment["MESA_SHADER_CACHE_DISABLE"] = "true"
        for writer in self.writers():
            with self.subTest(writer[-1]):
                process = self.launch(*writer, self.trace, "--force", preexec_fn=prepare)
                self.assertIn(f"a.csv: cannot write: {cause}", process.communicate()[1])
                self.assertEqual(process.returncode, 1)
                self.assertEqual(self.trace.read_bytes(), OLD)
                self.assertEqual(sorted(self.out.iterdir()), [self.trace, self.replay])

    def test_killed_in_mid_save(self):
        process = self.launch_until_saving()
        process.kill()
        process.communicate()
        self.assertEqual((self.trace.read_bytes(), self.replay.read_bytes()), (OLD, OLD))

    def test_ctrl_c_finishes_the_trace_and_the_replay(self):
        process = self.launch_until_saving()
        process.send_signal(signal.SIGINT)
        process.communicate()
        result = self.result("replay", self.replay, "--verify")
        self.assertFalse(result["cut_short"])
        last_row = self.trace.read_text().splitlines(keepends=True)[-1]
        self.assertEqual((last_row.count(","), last_row[-1]), (12, "\n"))
        self.assertAlmostEqual(float(last_row.split(",")[0]), result["sim_seconds"], delta=0.05)

    def test_a_full_disk(self):
        self.assert_each_writer_fails(fill_the_disk, "")

    def test_a_read_only_folder(self):
        self.out.chmod(0o555)
        self.addCleanup(self.out.chmod, 0o755)
        self.assert_each_writer_fails(heed_permissions, "Permission denied")

    def test_two_copies_that_save_one_file_leave_one_whole_recording(self):
        copies = [self.launch(*RACE, "--seconds", 20, "--seed", seed, "--record", self.replay,
                              "--force")
                  for seed in (1, 2)]
        for copy in copies:
            self.assertEqual((copy.communicate()[1], copy.returncode), ("", 0))
        result = self.result("replay", self.replay, "--verify")
        self.assertEqual((result["verified"], result["cut_short"]), (True, False))

    def test_a_closed_pipe_is_a_failure(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        for words in [("--help",), ("--version",), ("list", "tracks"), ("track", "line", RING),
                      ("simulate", "bounce", "--json"), (*RACE, "--seconds", 1),
                      (*RACE, "--seconds", 1, "--trace", "/dev/stdout")]:
            with self.subTest(words):
                process = self.launch(*words, stdout=writing)
                self.assertIn("cannot write", process.communicate()[1])
                self.assertEqual(process.returncode, 1)
