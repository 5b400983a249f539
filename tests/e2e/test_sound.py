"""What the real program plays, through the OpenAL driver that writes a WAV file."""

import array

from harness import WindowTest, display

RACE = ("race", "--size", "320x180", "--opponents", 0, "--seed", 1)
HEADER_SIZE = 68  # Bytes.
TAIL_SIZE = 16384  # Bytes: about a tenth of a second.


class Sound(WindowTest):
    def setUp(self):
        super().setUp()
        self.wav = self.folder / "heard.wav"
        settings = self.folder / "alsoft.conf"
        settings.write_text(f"channels=stereo\nsample-type=int16\n[wave]\nfile={self.wav}\n")
        self.environment.update(ALSOFT_DRIVERS="wave", ALSOFT_CONF=str(settings))

    def latest_peak(self):
        data = self.wav.read_bytes()[HEADER_SIZE:] if self.wav.exists() else b""
        samples = array.array("h", data[:len(data) // 2 * 2][-TAIL_SIZE:])
        return max(map(abs, samples), default=0)

    def test_a_race_sounds_and_rests_in_a_pause(self):
        self.config.mkdir(parents=True)
        (self.config / "settings.ini").write_text(
            "# hover settings format 1\n[settings]\nmusic_volume = 0\n")
        game = self.start(*RACE)
        game.wait_until(lambda: self.latest_peak() > 1000, "the engine")
        game.press("Escape")
        game.wait_until(lambda: self.latest_peak() < 10, "silence")
        game.press("Escape")
        game.wait_until(lambda: self.latest_peak() > 1000, "the engine again")
        self.assertEqual(game.close(), 0)
        self.assertEqual(game.errors(), "")

    def test_with_no_device_it_says_so_once(self):
        result = self.run_hover(*RACE, "--seconds", 0, DISPLAY=display(), ALSOFT_DRIVERS="alsa",
                                ALSA_CONFIG_PATH=str(self.folder / "missing"))
        self.assertEqual(result.returncode, 0)
        self.assertEqual(result.stderr, "no sound device could be opened, so the game is silent\n")

    def test_headless_opens_no_device(self):
        result = self.run_hover(*RACE, "--seconds", 0, "--headless",
                                "--screenshot", self.folder / "race.png")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertFalse(self.wav.exists())
