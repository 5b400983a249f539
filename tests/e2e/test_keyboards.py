"""German, French and Russian keyboards. Keys are pressed by X's key codes, as fingers find them."""

import configparser

from harness import WindowTest, x_tool, xdotool

# Named for what a US keyboard has there. xdotool would take a lone 9 for the digit.
CODES = {"1": 10, "8": 17, "q": 24, "w": 25, "e": 26, "y": 29, "[": 34, "a": 38, "s": 39, "z": 52,
         "Shift": 50, "Ctrl": 37, "AltGr": 108, "Enter": 36, "Esc": "09",
         "Up": 111, "Down": 116}
SMALL = ("--size", "320x180")
RACE = ("race", *SMALL, "--opponents", 0, "--items", "off", "--trace", "/dev/stdout", "--every", 1)
SCENE = "[body ground]\nshape = box\nsize = 400 1 400\nposition = 0 -0.5 0\nstatic = yes\n"


def tap(*chords):
    """A chord is written as "Ctrl s"."""
    words = []
    for chord in chords:
        codes = [CODES[name] for name in chord.split()]
        words += ["keydown", *codes, "keyup", *reversed(codes)]
    xdotool(*words)


class Layouts(WindowTest):
    def use(self, layout):
        self.addCleanup(x_tool, "setxkbmap", "us")
        x_tool("setxkbmap", layout)

    def test_driving_keys_stay_in_place_as_the_layout_changes(self):
        game = self.start(*RACE)
        for layout in "fr", "ru", "de":
            self.use(layout)
            game.hold(CODES["w"], CODES["a"])
            game.wait_for_row(lambda row: row["thrust"] == 1 and row["steer"] < 0, layout)
            game.release(CODES["w"], CODES["a"])
            game.wait_for_row(lambda row: row["thrust"] == row["steer"] == 0, "a coast")
        self.assertEqual((game.close(), game.errors()), (0, ""))

    def test_keys_chosen_in_the_first_release_stay_the_same_keys(self):
        self.use("fr")
        settings = self.write(self.config / "settings.ini", "# hover settings format 1\n"
                              "[keys One player]\nThrust = Up, Z\nNose down = W, I\nBoost = é\n")
        game = self.start(*SMALL)
        tap("Up", "Up", "Enter", "Enter", "Down", "Enter", "[", "Esc", "Esc", "Esc", "Enter")
        self.assertEqual(game.wait(), 0)
        for line in "format 2", "Thrust = [, W", "Nose down = Z, I", "Boost = 2, None":
            self.assertIn(line + "\n", settings.read_text().replace('"', ""))

    def open_sandbox(self, layout):
        self.use(layout)
        self.scene = self.write("scene.ini", SCENE)
        self.game = self.start("sandbox", self.scene, "--size", "512x360")
        self.game.point(256, 200)

    def saved_shapes(self):
        tap("Ctrl s")
        self.game.wait_until(lambda: self.scene.read_text() != SCENE, "the save")
        scene = configparser.ConfigParser(strict=False)
        scene.read(self.scene)
        return [body["shape"] for body in scene.values() if "shape" in body]

    def test_a_german_bracket_adds_no_wall_and_undo_is_on_z(self):
        self.open_sandbox("de")
        tap("AltGr 8", "1", "8", "Ctrl y")
        self.assertEqual(self.saved_shapes(), ["box", "sphere"])

    def test_french_digits_and_dead_keys(self):
        self.open_sandbox("fr")
        tap("Shift 1")
        self.assertEqual(self.saved_shapes(), ["box", "sphere"])
        tap("Ctrl Shift s", "Ctrl q", "q", "[", "e", "Enter")
        self.game.wait_until(lambda: list(self.folder.rglob("aê.ini")), "the name aê")

    def test_russian_shortcuts_and_text(self):
        self.open_sandbox("ru")
        tap("1", "8", "Ctrl z")
        self.assertEqual(self.saved_shapes(), ["box", "sphere"])
        tap("Ctrl Shift s", "Ctrl a", "Shift w", "e", "Enter")
        self.game.wait_until(lambda: list(self.folder.rglob("Цу.ini")), "the name Цу")
