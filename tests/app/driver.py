"""Drives the real window as a user does: xdotool for the hands, AT-SPI for the eyes."""

import contextlib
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
POLL_S = 0.01
# GTK sleeps for up to a frame between being told to draw and drawing.
TWO_FRAMES_S = 2 / 60
# Longer than GTK shows a button as pressed by a key, before it acts.
BUTTON_S = 0.4
WHEEL_UP, WHEEL_DOWN = 4, 5
QUESTION = "Save Changes?"
TOOLS = ["xvfb-run", "dbus-run-session", "xdotool", "xclip", "pdftotext"]
SOURCE_DIR = Path(__file__).resolve().parents[2]
EXAMPLES = SOURCE_DIR / "data" / "examples"
FIXTURES = SOURCE_DIR / "tests" / "fixtures"
BUILD_DIR = Path(os.environ.get("GNOMON_BUILD_DIR", SOURCE_DIR / "build")).resolve()


def enter_session(tools=()):
    """Starts this script again on a display and a bus of its own, with an empty home."""
    if "GNOMON_TEST_SESSION" in os.environ:
        return
    missing = [tool for tool in [*TOOLS, *tools] if shutil.which(tool) is None]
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
            XDG_CONFIG_DIRS=f"{home}/desktop", GIO_USE_VFS="local", PYTHONDONTWRITEBYTECODE="1",
        )
        # Tests that start together would otherwise find the same display free.
        command = ["xvfb-run", "-n", str(100 + os.getpid() % 10000), "-a",
                   "-s", "-screen 0 1400x1000x24 -noreset", "dbus-run-session", "--"]
        status = subprocess.run([*command, sys.executable, *sys.argv], env=env).returncode
    sys.exit(status)


def set_up_gtk(**settings):
    """A blinking cursor would never let the window come to rest."""
    path = Path(os.environ["XDG_CONFIG_DIRS"], "gtk-4.0", "settings.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("[Settings]\ngtk-cursor-blink=false\n" + "".join(
        f"gtk-{name.replace('_', '-')}={value}\n" for name, value in settings.items()))


def wait_for(probe, process, explain):
    """Returns the first true value that probe() gives while that process lives."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := probe()):
        assert process.poll() is None and time.monotonic() < deadline, explain()
        time.sleep(POLL_S)
    return value


def count_sleeps(pids):
    """How often each thread of these processes has gone to sleep, or None unless all are asleep.
    One that waits for a processor is awake, so the load of the machine does not matter."""
    counts = {}
    for pid in pids:
        for path in Path(f"/proc/{pid}/task").glob("*/status"):
            try:
                status = path.read_text()
            except OSError:  # The thread has just ended.
                return None
            if "State:\tS" not in status and "State:\tZ" not in status:
                return None
            counts[path] = status[status.index("voluntary_ctxt_switches"):]
    return counts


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

    def __init__(self, *arguments, env=None, helpers=(), **popen_options):
        import accessible
        accessible.connect()
        self.log = tempfile.TemporaryFile("w+")
        env = {
            **os.environ, "G_DEBUG": "fatal-warnings", "GDK_DISABLE": "gl,vulkan",
            "GDK_DEBUG": os.environ.get("GDK_DEBUG", "gl-disable"),
            # GTK's own file chooser leaks.
            "ASAN_OPTIONS": "detect_leaks=0", **(env or {}),
        }
        program = os.environ.get("GNOMON_PROGRAM", BUILD_DIR / "src" / "app" / "gnomon")
        self.process = subprocess.Popen([program, *map(str, arguments)], env=env, stderr=self.log,
                                        **popen_options)
        x_server = int(Path(f"/tmp/.X{os.environ['DISPLAY'][1:]}-lock").read_text())
        self.pids = [self.process.pid, x_server, *helpers]
        self.settles = True
        self.window = self.wait(self._find_window, "the window")
        self.focus()

    def stderr(self):
        self.log.seek(0)
        return self.log.read()

    def wait(self, probe, what):
        def explain():
            if self.process.poll() is not None:
                return f"gnomon ended before {what}:\n{self.stderr()}"
            return f"waited in vain for {what}; saw {self.texts()}"
        return wait_for(probe, self.process, explain)

    def sleeps_for(self, seconds):
        """Whether the program and its display sleep that long. Returns as soon as one wakes."""
        before, end = count_sleeps(self.pids), time.monotonic() + seconds
        while before is not None:
            time.sleep(POLL_S)
            is_over = time.monotonic() >= end
            if count_sleeps(self.pids) != before:
                break
            if is_over:
                return True
        return False

    def settle(self):
        """Waits until the program has dealt with all input, and has nothing left to compute, move
        or draw. Every gesture ends with this."""
        if self.settles:
            self.wait(lambda: self.sleeps_for(TWO_FRAMES_S), "the window to come to rest")

    @contextlib.contextmanager
    def in_a_hurry(self):
        """Gestures do not wait for the program, which may be busy or about to end."""
        self.settles = False
        try:
            yield
        finally:
            self.settles = True

    def close(self):
        """Quits as a user does, without saving, and checks that nothing was complained of."""
        if self.log.closed:
            return
        try:
            if self.process.poll() is None:
                with self.in_a_hurry():
                    self.focus()
                    self.key("ctrl+q")
                    wait_until = time.monotonic() + TIMEOUT_S
                    while self.process.poll() is None and time.monotonic() < wait_until:
                        self._discard_if_asked()
                        time.sleep(POLL_S)
            status = self.process.wait(TIMEOUT_S)
        finally:
            self.process.kill()
            self.process.wait()
        with self.log:
            assert (status, self.stderr()) == (0, ""), f"exit status {status}:\n{self.stderr()}"

    def _discard_if_asked(self):
        """The window may be gone at any moment."""
        if question := self._find_window(QUESTION):
            subprocess.run(["xdotool", "windowfocus", question, "key", "alt+d"],
                           capture_output=True, timeout=TIMEOUT_S)
            time.sleep(BUTTON_S)

    def kill(self):
        """As the system does when memory runs out."""
        self.process.kill()
        self.process.wait()
        self.log.close()

    # Eyes

    def _find_window(self, title=None):
        """The window of that title, or the first that was made."""
        pattern = "^" + title.replace("?", "[?]") + "$" if title else "."
        found = subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--all", "--pid", str(self.process.pid),
             "--name", pattern], capture_output=True, text=True).stdout.split()
        return min(found, key=int, default=None)

    def _list_surfaces(self):
        return set(run("xdotool", "search", "--onlyvisible", "--pid", self.process.pid).split())

    def title(self):
        return run("xdotool", "getwindowname", self.window).strip()

    def wait_until_closed(self, title):
        self.wait(lambda: self._find_window(title) is None, f"{title} to close")
        self.focus()

    def _owner(self):
        import accessible
        return accessible.find_owner(self.process.pid)

    def nodes(self, tables=False):
        """Every widget, parents first."""
        import accessible
        owner = self._owner()
        if owner is None:
            return []
        # The insides of the tabs would be a third of the reading.
        return list(accessible.read(owner, lambda node: node.role != "page tab"
                                    and (tables or "table" not in node.role)).walk())

    def search(self, name, role=None, tables=False):
        """The first widget whose name is `name`, or satisfies it if it is a function."""
        matches = name if callable(name) else name.__eq__
        return next((node for node in self.nodes(tables)
                     if matches(node.name) and (role or "") in node.role), None)

    def find(self, name, role=None, tables=False):
        return self.wait(lambda: self.search(name, role, tables), repr(name))

    def find_last(self, name, role):
        """GTK 4.8 also lists the hidden overview, which comes first."""
        self.find(name, role)
        return [node for node in self.nodes() if node.name == name and role in node.role][-1]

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

    # Hands

    def _do(self, *command):
        run("xdotool", *command)
        self.settle()

    def focus(self, title=None):
        window = self.wait(lambda: self._find_window(title), title) if title else self.window
        self._do("windowfocus", "--sync", window)

    def resize(self, width, height):
        self._do("windowsize", "--sync", self.window, width, height)

    def key(self, *keys):
        for key in keys:
            self._do("key", "--delay", 0, key)

    def focus_by(self, key, what):
        """Presses a key that moves the focus, and returns what a screen reader is told has it."""
        import accessible
        with accessible.watch_focus(self._owner()) as get_focus:
            self.key(key)
            return self.wait(get_focus, what)

    def tab_to(self, role, name, key="Tab"):
        """The name may go on with a value, after a comma."""
        met = []
        while len(met) < 60:
            widget = self.focus_by(key, f"the focus to move on from {met}")
            met.append(widget.name)
            if role in widget.role and f"{widget.name}, ".startswith(f"{name}, "):
                return
        raise AssertionError(f"{key} never reaches {name!r}, only {met}")

    def type(self, text):
        self._do("type", "--delay", 0, text)

    def move(self, x, y):
        self._do("mousemove", "--window", self.window, int(x), int(y))

    def point_at(self, widget, dx=0, dy=0):
        box = self.box(widget)
        self.move(box.x + box.width / 2 + dx, box.y + box.height / 2 + dy)

    def click(self, widget=None, button=1):
        if widget is not None:
            self.point_at(widget)
        self._do("click", "--delay", 0, button)

    def click_for(self, widget, text):
        """Clicks until that text appears. A click that finds a popover or a file chooser still
        closing only dismisses it, so it is repeated, but only once the program is idle."""
        def is_done():
            return self.search(lambda name: text in name)

        def click():
            self.click(widget)
            self.wait(lambda: self.sleeps_for(BUTTON_S), repr(text))
            return is_done()
        self.wait(click, repr(text))

    def choose_menu_item(self, name):
        self.find(name, "menu item").activate()
        self.settle()

    def click_first_menu_item(self, name):
        """Of a context menu, which opens at the pointer."""
        self.find(name, "menu item")
        self._do("mousemove_relative", 40, 20)
        self.click()

    def drag(self, start, end):
        self.move(*start)
        self._do("mousedown", 1)
        self.move((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.move(*end)
        self._do("mouseup", 1)

    def double_click(self):
        self._do("click", "--repeat", 2, "--delay", 1, 1)

    def press(self, name, role="button"):
        self.click(self.find(name, role))

    def remove_filter(self, text):
        """Its button is smaller than what GTK 4.22 misstates its place by."""
        name = f"Remove Filter “{text}”"
        self.find(name, "button").activate()
        self.wait_until_gone(name, "button")

    def choose(self, name, steps):
        """Picks the item that many below the first in a drop-down, or in the one of that name."""
        self.click(self.find(name, "combo") if isinstance(name, str) else name)
        self.key("Home", *["Down"] * steps, "Return")

    def choose_by_keys(self, name, steps):
        self.tab_to("button", name)
        self.key("space", "Home", *["Down"] * steps, "Return")

    def answer(self, title, key):
        """Closes the dialog of that title with a key."""
        self.focus(title)
        self.key(key)
        self.wait_until_closed(title)

    def dismiss(self, title):
        """Closes a dialog in which a toast may take the first Escape."""
        def press():
            self.focus(title)
            self.key("Escape")
            return self._find_window(title) is None
        self.wait(press, f"{title} to close")
        self.focus()

    def _call(self, window, method, *arguments):
        path = "/org/gnomon/Gnomon" + (f"/window/{window}" if window else "")
        return run("gdbus", "call", "--session", "-d", "org.gnomon.Gnomon", "-o", path,
                   "-m", "org.gtk.Actions." + method, *arguments)

    def action(self, name, parameter="", window=1):
        """Windows count from 1, and 0 is the application itself."""
        self._call(window, "Activate", name, f"[{parameter}]", "{}")
        self.settle()

    def describe(self, action, window=1):
        return self._call(window, "Describe", action)

    def is_enabled(self, action, window=1):
        return self.describe(action, window).startswith("((true")

    def open(self, uri):
        self.action("open-uri", f"<'{uri}'>")
        if self._find_window(QUESTION):
            self.answer(QUESTION, "alt+d")
        self.wait(lambda: not self.is_enabled("cancel-load"), "the load to end")

    def show_view(self, command):
        self.action("show-view", f"<'{command}'>")

    def go_to(self, view):
        """From the overview on which the window opens. Returns the chart of that view."""
        self.wait(lambda: self.is_enabled("export-report"), "the overview")
        self.show_view(view)
        return self.chart()

    def enter_path(self, title, path):
        """Fills in the file chooser of that title, by pasting: typing would race its completion."""
        self.focus(title)
        self.key("ctrl+l" if title.startswith(("Open", "Add", "Export to")) else "ctrl+a")
        surfaces = self._list_surfaces()
        with self._offer(str(path)):
            run("xdotool", "key", "ctrl+v")
            # GTK 4.8 may never come to rest while it shows completions.
            self.wait(lambda: self.sleeps_for(TWO_FRAMES_S) or self._list_surfaces() - surfaces,
                      "the path")

    @contextlib.contextmanager
    def _offer(self, text):
        with subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard"], text=True,
                              stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
            self.pids.append(owner.pid)
            try:
                with owner.stdin:
                    owner.stdin.write(text)
                self.wait(lambda: clipboard() == text, "the clipboard")
                yield
            finally:
                self.pids.remove(owner.pid)
                owner.terminate()

    def confirm(self, is_done, what):
        """A file chooser ignores Return until it has looked the path up. The key is pressed again
        only once the program is idle, or it might reach the next window."""
        def press():
            run("xdotool", "key", "Return")
            self.wait(lambda: is_done() or self.sleeps_for(BUTTON_S), what)
            return is_done()
        self.wait(press, what)

    def choose_path(self, title, path):
        self.enter_path(title, path)
        self.confirm(lambda: self._find_window(title) is None, f"{title} to close")
        self.focus()


class WindowTest(unittest.TestCase):
    # Waiting for them is most of a test's time.
    animations = False

    def setUp(self):
        set_up_gtk(enable_animations=int(self.animations))
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *arguments, env=None):
        app = App(*arguments, env=env)
        self.addCleanup(app.close)
        return app

    def open_editor(self, app):
        app.key("ctrl+e")
        app.focus("Export Figure")
        app.find("Width", "spin")

    def export_figure(self, app, name):
        self.open_editor(app)
        return self.export_from_editor(app, name)

    def export_from_editor(self, app, name):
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


def main(tools=()):
    enter_session(tools)
    unittest.main(verbosity=2, warnings="ignore")
