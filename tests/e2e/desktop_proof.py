"""The game under a real window manager and a real sound server, each started for the test alone.

`make desktop-proof` runs this. `make test` does not, because installing PulseAudio may replace a
desktop's own sound server.
"""

import subprocess

from harness import PATIENCE, WindowTest, display, wait_until, x_tool

RACE = ("race", "--size", "320x180", "--opponents", 0, "--seed", 1)


class DesktopTest(WindowTest):
    def serve(self, *command):
        server = subprocess.Popen(command, env={**self.environment, "DISPLAY": display()},
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(lambda: (server.terminate(), server.wait()))
        return server


class WindowManager(DesktopTest):
    def test_f11_undoes_what_the_window_manager_did(self):
        for trace in "_NET_SUPPORTING_WM_CHECK", "_NET_SUPPORTED":  # Openbox leaves these behind.
            self.addCleanup(x_tool, "xprop", "-root", "-remove", trace)
        self.serve("openbox")
        wait_until(lambda: b"Openbox" in x_tool("wmctrl", "-m", check=False), "the window manager")
        game = self.start(*RACE)

        def wait_for_width(width):
            game.wait_until(lambda: f"Width: {width}\n".encode()
                            in x_tool("xwininfo", "-id", game.window), f"a width of {width}")

        x_tool("wmctrl", "-i", "-r", game.window, "-b", "add,fullscreen")
        wait_for_width(1280)
        game.press("F11")
        wait_for_width(320)
        game.press("F11")
        wait_for_width(1280)
        x_tool("wmctrl", "-i", "-r", game.window, "-b", "remove,fullscreen")
        wait_for_width(320)
        game.press("F11")
        wait_for_width(1280)
        self.assertEqual((game.close(), game.errors()), (0, ""))


class SoundServer(DesktopTest):
    def pactl(self, *words):
        return subprocess.run(["pactl", *words], env=self.environment, capture_output=True,
                              text=True, timeout=PATIENCE).stdout

    def start_server(self):
        server = self.serve(
            "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
            "-L", "module-null-sink sink_name=speakers sink_properties=device.description=Speakers",
            "-L", "module-null-sink sink_name=headset sink_properties=device.description=Headset",
            "-L", f"module-native-protocol-unix auth-anonymous=1 socket={self.folder}/socket")
        wait_until(lambda: self.pactl("info"), "the sound server")
        return server

    def outputs_in_use(self):
        sinks = dict(line.split()[:2] for line in self.pactl("list", "short", "sinks").splitlines())
        streams = self.pactl("list", "short", "sink-inputs").splitlines()
        return [sinks.get(line.split()[1]) for line in streams]

    def test_sound_follows_the_default_output_and_returns_with_the_server(self):
        self.environment.update(ALSOFT_DRIVERS="pulse", XDG_RUNTIME_DIR=str(self.folder),
                                PULSE_SERVER=f"unix:{self.folder}/socket")
        server = self.start_server()
        game = self.start(*RACE)
        for output in "speakers", "headset", "speakers":
            self.pactl("set-default-sink", output)
            game.wait_until(lambda: self.outputs_in_use() == [output], f"sound on the {output}")
        server.terminate()
        server.wait()
        self.start_server()
        game.wait_until(lambda: self.outputs_in_use() == ["speakers"], "the sound's return")
        self.assertEqual(game.close(), 0)
