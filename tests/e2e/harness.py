"""Runs the real program in a real window, under Xvfb, with real key presses from xdotool.

    class Driving(WindowTest):
        def test_thrust(self):
            game = self.start("race", "--trace", "/dev/stdout")
            game.hold("Up")
            game.wait_for_row(lambda row: row["thrust"] > 0)
            self.assertEqual(game.close(), 0)

Machines differ in speed, so wait for what should happen, never for a time.
"""

import atexit
import ctypes
import functools
import json
import os
import pathlib
import signal
import subprocess
import tempfile
import threading
import time
import unittest

HOVER = str(pathlib.Path(os.environ.get("HOVER", "build/hover")).resolve())
PATIENCE = 90  # Seconds; only a failing test waits this long.
SCREEN = "1280x800x24"


def wait_until(condition, what):
    """Returns the first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return value


@functools.cache
def display():
    """The name of an X server of our own, which all the tests share."""
    reading, writing = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(writing), "-screen", "0", SCREEN, "-nolisten", "tcp",
         "-noreset"],
        pass_fds=[writing], stderr=subprocess.DEVNULL)
    atexit.register(lambda: (server.terminate(), server.wait()))
    os.close(writing)
    with os.fdopen(reading) as pipe:
        return ":" + pipe.readline().strip()


def x_tool(*command, check=True):
    environment = {**os.environ, "DISPLAY": display()}
    return subprocess.run([str(word) for word in command], env=environment, check=check,
                          capture_output=True, timeout=PATIENCE).stdout


def xdotool(*words, check=True):
    return x_tool("xdotool", *words, check=check).decode().strip()


class ClientMessage(ctypes.Structure):
    _fields_ = [("type", ctypes.c_int), ("serial", ctypes.c_ulong), ("sent", ctypes.c_int),
                ("display", ctypes.c_void_p), ("window", ctypes.c_ulong),
                ("message_type", ctypes.c_ulong), ("format", ctypes.c_int),
                ("data", ctypes.c_long * 24)]


def ask_to_close(window):
    """Sends what a window manager's close button sends, which xdotool cannot."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xlib.XOpenDisplay(display().encode()))
    message = ClientMessage(type=33, window=int(window), format=32,
                            message_type=xlib.XInternAtom(connection, b"WM_PROTOCOLS", 0))
    message.data[0] = xlib.XInternAtom(connection, b"WM_DELETE_WINDOW", 0)
    xlib.XSendEvent(connection, ctypes.c_ulong(int(window)), 0, ctypes.c_long(0),
                    ctypes.byref(message))
    xlib.XCloseDisplay(connection)


class Game:
    """One running copy of the program, with its window in focus. Keys have xdotool's names."""

    def __init__(self, arguments, environment):
        self.lines = []  # Of standard output, as they come.
        self.held = set()
        self.error_file = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [HOVER, *map(str, arguments)], env={**environment, "DISPLAY": display()}, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=self.error_file)
        self.reader = threading.Thread(target=self._read_output)
        self.reader.start()
        self.window = None

    def _read_output(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line)

    def wait_until(self, condition, what):
        """Like the function of that name, but fails at once if the program ends."""
        def check():
            ended = self.process.poll() is not None
            value = condition()
            assert value or not ended, f"hover ended before {what}: {self.errors()}"
            return value
        return wait_until(check, what)

    def wait_for_window(self):
        """Returns once the first frame is showing."""
        self.window = self.wait_until(
            lambda: xdotool("search", "--onlyvisible", "--name", "Hover", check=False),
            "its window").split()[-1]
        self.point(2, 2)
        self.focus()
        self.wait_until(lambda: any(self.pixels()), "its first frame")

    def focus(self):
        xdotool("windowfocus", self.window)

    def lose_focus(self):
        xdotool("windowfocus", xdotool("search", "--maxdepth", 0, "--name", "").split()[0])

    def press(self, *keys):
        """Taps each in turn. A chord is written as "ctrl+s"."""
        xdotool("key", *keys)

    def type(self, text):
        xdotool("type", "--", text)

    def hold(self, *keys):
        self.held.update(keys)
        xdotool("keydown", *keys)

    def release(self, *keys):
        self.held.difference_update(keys)
        xdotool("keyup", *keys)

    def point(self, x, y):
        """Pixels from the window's top left corner."""
        xdotool("mousemove", "--window", self.window, int(x), int(y))

    def click(self, x, y, button=1):
        self.point(x, y)
        xdotool("click", button)

    def drag(self, start, end, button=1):
        self.point(*start)
        xdotool("mousedown", button)
        self.point(*end)
        xdotool("mouseup", button)

    def resize(self, width, height):
        xdotool("windowsize", "--sync", self.window, width, height)

    def _capture(self, *conversion):
        dump = x_tool("xwd", "-silent", "-id", self.window, check=False)
        return subprocess.run(["convert", "xwd:-", *map(str, conversion)], input=dump,
                              capture_output=True, timeout=PATIENCE).stdout

    def screenshot(self, path):
        self._capture(path)

    def pixels(self, area=None):
        """Three bytes a pixel, of the whole window or of (x, y, width, height)."""
        crop = ["-crop", "{2}x{3}+{0}+{1}".format(*area)] if area else []
        return self._capture(*crop, "-depth", 8, "rgb:-")

    def wait_for_colour(self, x, y, colour, what):
        """Waits until a pixel is nearly this 0xRRGGBB."""
        def matches():
            pixel = self.pixels((x, y, 1, 1))
            return pixel and all(abs(a - b) < 12 for a, b in zip(pixel, colour.to_bytes(3, "big")))
        self.wait_until(matches, what)

    def wait_for_row(self, condition, what="a row of the trace"):
        """With `--trace /dev/stdout`: the first row from now on that meets the condition."""
        first = max(len(self.lines), 1)

        def find():
            lines = [line for line in self.lines[first:] if line[0] in "-0123456789"]
            names = next((line for line in self.lines if line.startswith("time,")), "").strip()
            rows = (dict(zip(names.split(","), map(float, line.split(",")))) for line in lines)
            return next(filter(condition, rows), None)
        return self.wait_until(find, what)

    def errors(self):
        self.error_file.seek(0)
        return self.error_file.read()

    def wait(self):
        """Returns the exit status, with all the output read."""
        status = self.process.wait(PATIENCE)
        self.reader.join()
        return status

    def close(self):
        ask_to_close(self.window)
        return self.wait()

    def destroy(self):
        xdotool("windowclose", self.window)
        return self.wait()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.wait()

    def clean_up(self):
        if self.held:
            self.release(*self.held)
        self.process.kill()
        self.wait()
        self.error_file.close()


class ProgramTest(unittest.TestCase):
    """Gives each test a scratch folder, and a home of its own within it."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.config = self.folder / "config" / "hover"
        self.data = self.folder / "data" / "hover"
        self.environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        self.environment.update(
            HOME=str(self.folder), XDG_CONFIG_HOME=str(self.config.parent),
            XDG_DATA_HOME=str(self.data.parent), XDG_STATE_HOME=str(self.folder / "state"),
            XDG_CACHE_HOME=os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache")),
            ALSOFT_DRIVERS="null")

    def run_hover(self, *arguments, **environment):
        """Runs the program to its end, with no display unless one is given."""
        return subprocess.run([HOVER, *map(str, arguments)], capture_output=True, text=True,
                              env={**self.environment, **environment}, timeout=PATIENCE)

    def result(self, *arguments):
        """The JSON that a run prints; the run must succeed."""
        done = self.run_hover(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def write(self, name, contents):
        """Writes text or bytes in the scratch folder, and returns the path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path


class WindowTest(ProgramTest):
    def start(self, *arguments):
        """Starts the program, and returns once its window shows a picture."""
        game = Game(arguments, self.environment)
        self.addCleanup(game.clean_up)
        game.wait_for_window()
        return game
