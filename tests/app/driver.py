"""Drives the real window as a user does: xdotool for the hands, AT-SPI for the eyes."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SKIPPED = 77
TIMEOUT_S = int(os.environ.get("GNOMON_TEST_TIMEOUT", 60))
TOOLS = ["xvfb-run", "dbus-run-session", "xdotool", "xclip", "pdftotext"]
SOURCE_DIR = Path(__file__).resolve().parents[2]
EXAMPLES = SOURCE_DIR / "data" / "examples"
FIXTURES = SOURCE_DIR / "tests" / "fixtures"
BUILD_DIR = Path(os.environ.get("GNOMON_BUILD_DIR", SOURCE_DIR / "build")).resolve()


def enter_session():
    """Starts this script again on a display and a bus of its own, with an empty home."""
    if "GNOMON_TEST_SESSION" in os.environ:
        return
    missing = [tool for tool in TOOLS if shutil.which(tool) is None]
    probe = [sys.executable, "-c", "import PIL, gi; gi.require_version('Atspi', '2.0')"]
    if subprocess.run(probe, capture_output=True).returncode:
        missing.append("PIL, PyGObject or the AT-SPI typelib")
    if missing:
        print("Skipped, for lack of", ", ".join(missing))
        sys.exit(SKIPPED)

    with tempfile.TemporaryDirectory(prefix="gnomon-e2e-") as home:
        env = {k: v for k, v in os.environ.items()
               if not k.startswith(("XDG_", "WAYLAND_", "AT_SPI_", "GTK_")) and k != "G_DEBUG"}
        env.update(
            GNOMON_TEST_SESSION="1", HOME=home, XDG_RUNTIME_DIR=home, LC_ALL="C.UTF-8",
            GDK_BACKEND="x11", GSK_RENDERER="cairo", GSETTINGS_BACKEND="memory",
            GIO_USE_VFS="local", PYTHONDONTWRITEBYTECODE="1",
        )
        command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24 -noreset",
                   "dbus-run-session", "--"]
        status = subprocess.run([*command, sys.executable, *sys.argv], env=env).returncode
    sys.exit(status)


def use_desktop_font():
    """GNOME's font, which a bare X server does not choose."""
    settings = Path.home() / ".config" / "gtk-4.0" / "settings.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[Settings]\ngtk-font-name=Cantarell 11\n")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True,
                          timeout=TIMEOUT_S, **options).stdout


def cli(*arguments):
    return run(BUILD_DIR / "src" / "cli" / "gnomon-cli", *arguments, stderr=subprocess.DEVNULL)


def clipboard(target="UTF8_STRING"):
    return subprocess.run(["xclip", "-o", "-selection", "clipboard", "-t", target],
                          capture_output=True, text=True, timeout=TIMEOUT_S).stdout


def pdf_text(path):
    return run("pdftotext", "-raw", path, "-")


class App:
    """One running gnomon, in which every GTK warning is fatal."""

    def __init__(self, *arguments, env=None):
        self.log = tempfile.TemporaryFile("w+")
        env = {
            **os.environ, "G_DEBUG": "fatal-warnings", "GDK_DISABLE": "gl,vulkan",
            "GDK_DEBUG": os.environ.get("GDK_DEBUG", "gl-disable"),
            # GTK's own file chooser leaks.
            "ASAN_OPTIONS": "detect_leaks=0", **(env or {}),
        }
        program = os.environ.get("GNOMON_PROGRAM", BUILD_DIR / "src" / "app" / "gnomon")
        self.process = subprocess.Popen([program, *map(str, arguments)], env=env, stderr=self.log)
        self.window = self.wait(lambda: self._find_window(), "the window")
        self.focus()

    def stderr(self):
        self.log.seek(0)
        return self.log.read()

    def wait(self, probe, what):
        """Returns the first true value that probe() gives."""
        deadline = time.monotonic() + TIMEOUT_S
        while not (value := probe()):
            assert self.process.poll() is None, f"gnomon ended before {what}:\n{self.stderr()}"
            assert time.monotonic() < deadline, f"waited in vain for {what}; saw {self.texts()}"
            time.sleep(0.1)
        return value

    def close(self):
        """Quits as a user does, and checks that nothing was complained of."""
        if self.log.closed:
            return
        try:
            if self.process.poll() is None:
                self.focus()
                self.key("ctrl+q")
            status = self.process.wait(TIMEOUT_S)
        finally:
            self.process.kill()
        with self.log:
            assert (status, self.stderr()) == (0, ""), f"exit status {status}:\n{self.stderr()}"

    # Eyes

    def _find_window(self, title=None):
        """The window of that title, or the first that was made."""
        pattern = "^" + title.replace("?", "[?]") + "$" if title else "."
        found = subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--all", "--pid", str(self.process.pid),
             "--name", pattern], capture_output=True, text=True).stdout.split()
        return min(found, key=int, default=None)

    def newest_window(self):
        return max(run("xdotool", "search", "--onlyvisible", "--pid", self.process.pid).split(),
                   key=int)

    def _owner(self):
        import accessible
        return accessible.find_owner(self.process.pid)

    def nodes(self, tables=False):
        """Every widget, parents first."""
        import accessible
        owner = self._owner()
        if owner is None:
            return []
        return list(accessible.read(owner, lambda node: tables or "table" not in node.role).walk())

    def search(self, name, role=None, tables=False):
        """The first widget whose name is `name`, or satisfies it if it is a function."""
        matches = name if callable(name) else name.__eq__
        return next((node for node in self.nodes(tables)
                     if matches(node.name) and (role or "") in node.role), None)

    def find(self, name, role=None, tables=False):
        return self.wait(lambda: self.search(name, role, tables), repr(name))

    def find_text(self, part, tables=False):
        return self.find(lambda name: part in name, tables=tables)

    def wait_until_gone(self, name, role=None):
        self.wait(lambda: self.search(name, role) is None, f"{name!r} to go")

    def texts(self, tables=False):
        return [node.name for node in self.nodes(tables) if node.name]

    def chart(self):
        return self.find(lambda name: name.startswith("Chart: "))

    def wait_for_selection(self, chart, start):
        """Returns what a screen reader is told of the chart's selection, once it starts so."""
        return self.wait(lambda: (text := chart.description).startswith(start) and text,
                         f"{start!r} to be selected")

    def box(self, widget):
        """Where a widget of the main window is, in that window."""
        return self.wait(lambda: (box := widget.box).width and box, "a size")

    def screenshot(self, path=None):
        from PIL import ImageGrab
        geometry = dict(line.split("=") for line in
                        run("xdotool", "getwindowgeometry", "--shell", self.window).split())
        x, y, width, height = (int(geometry[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        image = ImageGrab.grab((x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"])
        if path is not None:
            image.save(path, optimize=True)
        return image

    def find_colour(self, colour):
        """The places in the chart that have exactly this colour."""
        box = self.box(self.chart())
        pixels = self.screenshot().convert("RGB").load()
        return [(x, y) for x in range(box.x, box.x + box.width)
                for y in range(box.y, box.y + box.height) if pixels[x, y] == colour]

    def settle(self):
        """Waits until the picture stands still."""
        previous = None

        def is_still():
            nonlocal previous
            time.sleep(0.25)
            before, previous = previous, self.screenshot().tobytes()
            return before == previous
        self.wait(is_still, "the window to settle")

    # Hands

    def focus(self, title=None):
        window = self.wait(lambda: self._find_window(title), title) if title else self.window
        run("xdotool", "windowfocus", "--sync", window)
        time.sleep(0.3)

    def resize(self, width, height):
        run("xdotool", "windowsize", "--sync", self.window, width, height)

    def key(self, *keys):
        run("xdotool", "key", "--delay", "60", *keys)

    def focus_by(self, key, what):
        """Presses a key that moves the focus, and returns what a screen reader is told has it."""
        import accessible
        with accessible.watch_focus(self._owner()) as get_focus:
            self.key(key)
            return self.wait(get_focus, what)

    def tab_to(self, role, name, key="Tab"):
        met = []
        while len(met) < 60:
            widget = self.focus_by(key, f"the focus to move on from {met}")
            met.append(widget.name)
            if role in widget.role and widget.name == name:
                return
        raise AssertionError(f"{key} never reaches {name!r}, only {met}")

    def type(self, text):
        run("xdotool", "type", "--delay", "0", text)

    def move(self, x, y):
        run("xdotool", "mousemove", "--window", self.window, int(x), int(y))

    def point_at(self, widget, dx=0, dy=0):
        box = self.box(widget)
        self.move(box.x + box.width / 2 + dx, box.y + box.height / 2 + dy)

    def click(self, widget=None, button=1):
        if widget is not None:
            self.point_at(widget)
        run("xdotool", "click", button)

    def click_in_dialog(self, title, widget):
        box = self.box(widget)
        run("xdotool", "mousemove", "--window", self._find_window(title),
            box.x + box.width // 2, box.y + box.height // 2, "click", 1)

    def choose_menu_item(self, name):
        self.find(name, "menu item").activate()

    def click_first_menu_item(self, name):
        """Of a context menu, which opens at the pointer."""
        self.find(name, "menu item")
        self.settle()
        run("xdotool", "mousemove_relative", 40, 20)
        self.settle()
        self.click()

    def double_click(self):
        run("xdotool", "click", "--repeat", 2, "--delay", 60, 1)

    def press(self, name, role="button"):
        self.find(name, role).activate()

    def choose(self, name, steps, dialog=None):
        """Picks the item that many below the first in a drop-down, or in the one of that name."""
        def count_surfaces():
            return subprocess.run(["xdotool", "search", "--onlyvisible", "--pid",
                                   str(self.process.pid)], capture_output=True).stdout.count(b"\n")
        drop_down = self.find(name, "combo") if isinstance(name, str) else name
        n_closed = count_surfaces()
        if dialog is None:
            self.click(drop_down)
        else:
            self.click_in_dialog(dialog, drop_down)
        self.wait(lambda: count_surfaces() > n_closed, f"the list of {name}")
        time.sleep(0.6)
        self.key("Home", *["Down"] * steps, "Return")
        time.sleep(0.4)

    def _call(self, window, method, *arguments):
        path = "/org/gnomon/Gnomon" + (f"/window/{window}" if window else "")
        return run("gdbus", "call", "--session", "-d", "org.gnomon.Gnomon", "-o", path,
                   "-m", "org.gtk.Actions." + method, *arguments)

    def action(self, name, parameter="", window=1):
        """Windows count from 1, and 0 is the application itself."""
        self._call(window, "Activate", name, f"[{parameter}]", "{}")

    def describe(self, action, window=1):
        return self._call(window, "Describe", action)

    def is_enabled(self, action, window=1):
        return self.describe(action, window).startswith("((true")

    def open(self, uri):
        self.action("open-uri", f"<'{uri}'>")
        self.wait(lambda: not self.is_enabled("cancel-load"), "the load to end")

    def show_view(self, command):
        self.action("show-view", f"<'{command}'>")
        self.settle()

    def go_to(self, view):
        """From the overview on which the window opens. Returns the chart of that view."""
        self.wait(lambda: self.is_enabled("export-report"), "the overview")
        self.show_view(view)
        return self.chart()

    def choose_path(self, title, path):
        """Fills in the file chooser of that title. Slower typing would race its completion."""
        self.focus(title)
        time.sleep(0.5)
        self.key("ctrl+l" if title.startswith(("Open", "Add")) else "ctrl+a")
        self.type(path)

        def confirm():
            time.sleep(0.7)
            if self._find_window(title) is None:
                return True
            self.key("Return")
            time.sleep(0.7)
        self.wait(confirm, f"{title} to close")
        self.focus()


class WindowTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *arguments, env=None):
        app = App(*arguments, env=env)
        self.addCleanup(app.close)
        return app

    def export_figure(self, app, name):
        app.key("ctrl+e")
        app.focus("Export Figure")
        app.key("alt+e")
        app.choose_path("Save Figure", self.folder / name)
        app.wait((self.folder / name).exists, name)
        return self.folder / name

    def export_table(self, app, name):
        app.key("ctrl+shift+e")
        app.choose_path("Export Table", self.folder / name)
        app.wait((self.folder / name).exists, name)
        return self.folder / name


def main():
    enter_session()
    unittest.main(verbosity=2, warnings="ignore")
