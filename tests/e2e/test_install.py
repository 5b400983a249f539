"""make install and make uninstall, and what they put in place."""

import hashlib
import os
import pathlib
import shutil
import subprocess

from harness import HOVER, ProgramTest

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]


class Install(ProgramTest):
    def run_tool(self, *words):
        done = subprocess.run(words, cwd=self.folder, env=self.environment, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def make(self, target):
        build = os.path.relpath(pathlib.Path(HOVER).parent, CHECKOUT)
        self.run_tool("make", "-C", CHECKOUT, target, f"BUILD={build}", "PREFIX=/opt/my games",
                      f"DESTDIR={self.folder}/stage")

    def complete(self, *words):
        script = 'source "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _hover "$1"; ' \
                 'echo "${COMPREPLY[@]}"'
        return self.run_tool("bash", "-c", script, "-",
                             self.prefix / "share/bash-completion/completions/hover",
                             self.prefix / "bin/hover", *words).split()

    def test_an_installed_copy_stands_alone_and_is_removed_whole(self):
        self.prefix = self.folder / "stage/opt/my games"
        self.make("install")
        self.uses_its_own_data()
        self.describes_every_command()
        self.completes()
        self.make("uninstall")
        self.assertEqual(list(self.files()), ["share/hover/models/tracks/only-here.track"])

    def files(self):
        return {str(path.relative_to(self.prefix)): path.read_bytes()
                for path in self.prefix.rglob("*") if not path.is_dir()}

    def put(self, files):
        for name, contents in files.items():
            (self.prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (self.prefix / name).write_bytes(contents)

    def test_the_users_files_outlast_installing_and_uninstalling(self):
        self.prefix = self.folder / "stage/opt/my games"
        own = dict.fromkeys(["share/hover/records.ini", "share/hover/tracks/my own.track",
                             "share/hover/models/craft/mine.obj", "share/doc/hover/notes.md",
                             "include/hover/mine.h", "lib/libhover-nav.so.copy"], b"mine")
        self.put(own)
        self.make("install")
        table, track = "share/hover/models/tables/craft.csv", "share/hover/models/tracks/rime.track"
        self.put({table: b"edited"})
        self.make("install")
        self.assertEqual(self.files()[table], (CHECKOUT / "models/tables/craft.csv").read_bytes())
        self.put({track: b"edited"})
        self.make("uninstall")
        self.assertEqual(self.files(), {**own, f"{table}.~1~": b"edited", track: b"edited"})

    def test_files_that_an_earlier_release_installed_are_removed(self):
        # A copy of the tool, so that the first release's list can name a file that is now gone.
        tool = shutil.copy(CHECKOUT / "src/packaging/install-tree", self.folder)
        self.write("first-release.sha256", f"{hashlib.sha256(b'old').hexdigest()}  a/first\n")
        self.prefix = self.folder / "tree"
        self.put({"a/first": b"old", "records.ini": b"mine"})
        for name in ("second", "third"):
            self.write(name, name)
            self.run_tool(tool, self.prefix, name)
            self.assertEqual(set(self.files()), {".installed", "records.ini", name})
        self.assertFalse((self.prefix / "a").exists())

    def test_installing_after_make_writes_nothing_in_the_build_folder(self):
        """What it wrote there under sudo would be root's."""
        def times():
            return {path: path.stat().st_mtime_ns for path in pathlib.Path(HOVER).parent.glob("*")
                    if path.name.startswith(("hover.", "libhover"))}
        self.make("all")
        before = times()
        self.assertTrue(any(path.name.startswith("libhover-nav.so") for path in before))
        self.make("install")
        self.assertEqual(times(), before)

    def uses_its_own_data(self):
        tracks = self.prefix / "share/hover/models/tracks"
        (tracks / "only-here.track").write_bytes((CHECKOUT / "tests/e2e/ring.track").read_bytes())
        (self.folder / "link").symlink_to(self.prefix / "bin/hover")
        result = self.run_tool("./link", "race", "only-here", "--headless", "--seconds", "0",
                               "--size", "64x36", "--screenshot", "start.png")
        self.assertIn("Ring", result)
        self.assertIn('Exec="/opt/my games/bin/hover"',
                      (self.prefix / "share/applications/hover.desktop").read_text())

    def describes_every_command(self):
        page = (self.prefix / "share/man/man6/hover.6").read_text().replace("\\-", "-")
        self.assertIn(self.run_hover("--version").stdout.split()[1], page)
        headings = [line.split()[2:] for line in page.splitlines() if line.startswith(".SS")]
        self.assertEqual({words[0] for words in headings}, set(self.complete("")))
        for words in headings:
            examples = self.run_hover(*words, "--help").stdout.split("examples:\n")[1]
            self.assertIn(examples.splitlines()[0].strip(), page)

    def completes(self):
        self.assertEqual(self.complete("track", ""), ["info", "line"])
        self.assertEqual(self.complete("track", "info", "only"), ["only-here"])
        self.assertEqual(self.complete("race", "--la"), ["--laps"])
        self.assertEqual(self.complete("race", "--difficulty", "e"), ["easy", "expert"])
        self.assertEqual(self.complete("race", "--trace", ""), [])
        self.assertEqual(self.complete("list", "s"), ["scenes"])
