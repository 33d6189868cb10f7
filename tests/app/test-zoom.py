"""Zooming, panning and the crosshair in the real window. The profiles are synthetic."""

import re
import shlex
import time

from driver import EXAMPLES, WHEEL_DOWN, WHEEL_UP, WindowTest, cli, clipboard, main, pdf_text, run

SWEEP = "benchmark,core_mhz,time_s,power_w\n" + "".join(
    f"{name},{mhz},{1000 / mhz},{idle + mhz / 10}\n"
    for name, idle in [("alpha", 10), ("beta", 100)] for mhz in range(500, 1001, 50))
STACKS = "main;wide;deep 60\nmain;middle 30\nmain;thin 10\n"
# Longer than the pause that ends one step of Back.
PAUSE_S = 1.5


class ZoomTest(WindowTest):
    def open(self, name, text, view):
        (self.folder / name).write_text(text)
        self.app = self.start(self.folder / name)
        self.app.go_to(view)
        return self.app

    def at(self, across, down):
        box = self.app.box(self.app.chart())
        return box.x + across * box.width, box.y + down * box.height

    def command(self):
        self.app.action("copy-command")
        return clipboard()

    def range(self, axis="x"):
        found = re.search(rf"--{axis}-range=([^: ]+):(\S+)", self.command())
        return found and tuple(map(float, found.groups()))

    def pixels(self):
        self.app.move(0, 0)
        box = self.app.box(self.app.chart())
        # The toast covers the foot of the chart.
        return self.app.screenshot().crop(
            (box.x + 4, box.y + 4, box.x + box.width - 4, box.y + box.height // 2)).tobytes()

    def wheel(self, button, key=None):
        if key:
            run("xdotool", "keydown", key)
        self.app.click(button=button)
        if key:
            run("xdotool", "keyup", key)

    def test_drag_pan_and_reset(self):
        app = self.open("sweep.csv", SWEEP, "sweep")
        whole = self.pixels()
        for reset in [lambda: app.key("Escape"), lambda: app.click(button=3),
                      lambda: app.press("Reset Zoom")]:
            app.drag(self.at(0.15, 0.3), self.at(0.25, 0.3))
            low, high = self.range()
            self.assertTrue(500 < low < high < 1000, (low, high))

            self.wheel(WHEEL_DOWN)
            panned = self.range()
            self.assertGreater(panned[0], low)
            self.assertAlmostEqual(panned[1] - panned[0], high - low, delta=(high - low) / 100)
            self.assertTrue(self.pixels() != whole)

            app.move(*self.at(0.2, 0.3))
            reset()
            self.assertIsNone(self.range())
            self.assertTrue(self.pixels() == whole)

    def test_wheel_and_keys(self):
        app = self.open("sweep.csv", SWEEP, "sweep")
        # Left of the plot, the lower end is what stays in place.
        app.move(*self.at(0.01, 0.5))
        self.wheel(WHEEL_UP, "ctrl")
        low, high = self.range()
        self.assertEqual(low, 500)
        self.assertAlmostEqual(high, 500 + 500 / 1.3, delta=1)
        self.wheel(WHEEL_DOWN, "ctrl")
        self.assertIsNone(self.range())

        app.key("F6", "plus")
        low, high = self.range()
        self.assertAlmostEqual(high - low, 500 / 1.6, delta=1)
        app.key(*["shift+Right"] * 3)
        self.assertEqual(self.range()[1], 1000)
        app.key("minus")
        self.assertIsNone(self.range())

    def test_a_box_is_exported_as_the_command_draws_it(self):
        app = self.open("sweep.csv", SWEEP, "optimum")
        app.drag(self.at(0.1, 0.1), self.at(0.6, 0.8))
        self.assertTrue(self.range("x") and self.range("y"))
        words = shlex.split(self.command())
        cli(*words[1:-1], self.folder / "command.pdf")
        cli("optimum", self.folder / "sweep.csv", "-o", self.folder / "whole.pdf")
        exported = self.export_figure(app, "window.pdf").read_bytes()
        self.assertTrue(exported == (self.folder / "command.pdf").read_bytes())
        self.assertTrue(exported != (self.folder / "whole.pdf").read_bytes())

    def test_crosshair_reads_all_series(self):
        app = self.open("power.csv", "timestamp, power.draw [W]\n" + "".join(
            f"2024/01/31 10:00:{second:02}.000, {watts} W\n"
            for second, watts in enumerate([100, 111, 122])), "power")
        app.move(*self.at(0.52, 0.75))
        app.find("Time: 1 s")
        app.find("111 W")

    def test_back_returns_to_a_zoom_that_another_root_left(self):
        app = self.open("run.folded", STACKS, "tree")
        app.choose("Chart", 1)
        app.drag(self.at(0.1, 0.6), self.at(0.8, 0.6))
        zoom, picture = self.range(), self.pixels()
        self.assertTrue(5 < zoom[0] < 15 and 75 < zoom[1] < 85, zoom)
        time.sleep(PAUSE_S)

        # A click still opens a routine, of whose width the range says nothing.
        box = app.box(app.chart())
        app.move(box.x + box.width / 4, box.y + 60)
        app.click()
        self.assertIn("wide", self.command())
        self.assertIsNone(self.range())

        app.key("alt+Left")
        self.assertEqual(self.range(), zoom)
        self.assertTrue(self.pixels() == picture)
        app.key("alt+Left")
        self.assertIsNone(self.range())

    def test_a_deep_flame_chart_scrolls(self):
        app = self.open("deep.folded", ";".join(f"call{n}" for n in range(61)) + " 1\n", "tree")
        app.choose("Chart", 1)
        self.assertFalse(app.is_enabled("undo"))
        app.move(*self.at(0.5, 0.5))
        self.wheel(WHEEL_DOWN)
        self.assertRegex(self.command(), "--y-range=[2-5]: ")

        app.key("F6", *["shift+Down"] * 15)
        self.export_figure(app, "end.pdf")
        words = pdf_text(self.folder / "end.pdf").split()
        self.assertNotIn("call10", words)
        self.assertIn("call45", words)
        app.key("F6", "Escape")
        self.assertNotIn("range", self.command())

    def test_stacked_bars_zoom_to_whole_bars(self):
        app = self.app = self.start(EXAMPLES / "bigdft-scaling")
        app.go_to("breakdown")
        app.drag(self.at(0.42, 0.5), self.at(0.99, 0.5))
        self.assertEqual(self.range(), (2, 4))
        self.assertNotIn("--part", self.command())


if __name__ == "__main__":
    main()
