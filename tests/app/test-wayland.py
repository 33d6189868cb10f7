"""The main job under Wayland, with Weston in a window of the virtual display."""

import os
import subprocess
from pathlib import Path

from driver import EXAMPLES, App, WindowTest, cli, main, pdf_text, wait_for

SOCKET = "wayland-test"
CONVOLUTIONS = (0x56, 0xB4, 0xE9)
WESTON = """\
[core]
idle-time=0
[shell]
panel-position=none
startup-animation=none
close-animation=none
"""
# Under Wayland, GTK takes the desktop's settings from here.
SETTINGS = """\
[org/gnome/desktop/interface]
cursor-blink=false
[org/gnomon/Gnomon]
export-folder='{folder}'
window-maximized=true
"""


class WaylandApp(App):
    """Maximized, so that its places are those of Weston's window, which fills the display."""

    def __init__(self, weston, folder):
        settings = folder / "glib-2.0" / "settings"
        settings.mkdir(parents=True)
        (settings / "keyfile").write_text(SETTINGS.format(folder=folder.as_uri()))
        super().__init__(helpers=[weston.pid], env={
            "GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": SOCKET, "DISPLAY": "",
            "GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(folder)})
        self.wait(lambda: self.box(self.find("Close")).x > 1280, "the window to be maximized")
        # Weston follows the pointer by its steps, from a start that it may have missed.
        self.move(1399, 999)
        self.move(0, 0)

    def _find_window(self, title=None):
        import accessible
        owner = self._owner()
        windows = accessible.read(owner, lambda node: node.parent is None).children if owner else []
        if not any(title in (None, window.name) for window in windows):
            return None
        return subprocess.run(["xdotool", "search", "--onlyvisible", "--class", "weston"],
                              capture_output=True, text=True).stdout.strip()

    def save(self, title):
        self.focus(title)
        self.confirm(lambda: self._find_window(title) is None, f"{title} to close")
        self.settle()


class WaylandTest(WindowTest):
    def setUp(self):
        super().setUp()
        (self.folder / "weston.ini").write_text(WESTON)
        weston = self.enterContext(subprocess.Popen(
            ["weston", "--backend=x11-backend.so", "--use-pixman", "--width=1400", "--height=1000",
             f"--socket={SOCKET}", f"--config={self.folder}/weston.ini",
             f"--log={self.folder}/weston.log"]))
        self.addCleanup(weston.terminate)
        wait_for(Path(os.environ["XDG_RUNTIME_DIR"], SOCKET).exists, weston,
                 (self.folder / "weston.log").read_text)
        self.app = WaylandApp(weston, self.folder)
        self.addCleanup(self.app.close)

    def find_export(self, pattern):
        return self.app.wait(lambda: next(self.folder.glob(pattern), None), pattern)

    def test_open_click_choose_export(self):
        app = self.app
        app.open("resource:///org/gnomon/Gnomon/examples/bigdft-scaling")
        app.press("Categories", "page tab")
        x, y = min(app.find_colour(CONVOLUTIONS))
        app.move(x + 8, y + 30)
        app.click()
        app.key("ctrl+e")
        app.focus("Export Figure")
        app.key("alt+e")
        app.save("Save Figure")
        figure = pdf_text(self.find_export("*.pdf"))
        self.assertIn("Precondition", figure)
        self.assertNotIn("Communications", figure)

        app.choose("Class", 0)
        app.key("ctrl+shift+e")
        app.save("Export Table")
        self.assertEqual(self.find_export("*.csv").read_text(),
                         cli("breakdown", EXAMPLES / "bigdft-scaling", "--format", "csv"))


if __name__ == "__main__":
    main(tools=["weston"])
