"""make install and make uninstall, and what they put in place."""

import os
import pathlib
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
        self.assertEqual([path for path in self.prefix.rglob("*") if not path.is_dir()], [])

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
