"""The main job, in the real window: open, hover, zoom, reset and export."""

import csv
import json
import shutil

from driver import EXAMPLES, WindowTest, cli, clipboard, main, pdf_text

# main calls solve (60 s, of which fft 45 s) and io (30 s): from the top, clockwise, solve covers
# 216 degrees, so the first ring is solve on the right of the centre and io on its left.
PROFILE = """\
# Synthetic.
---
 ALL:
   Classes:
     Solver: [60.0, 60.]
     Total: [60.0, 100.]
 Routines timing and number of calls:
 - main: [100., 1, ~*]
   Subroutines:
   - solve: [60.0, 7, 60.00%]
     Subroutines:
     - fft: [45.0, 21, 75.00%]
   - io: [30.0, 2, 30.00%]
 CPU parallelism:
   MPI tasks: 4
 Report timestamp: 2026-01-01 12:00:00.000
"""


class RoutinesTest(WindowTest):
    animations = True

    def setUp(self):
        super().setUp()
        self.job = self.folder / "job"
        self.job.mkdir()
        (self.job / "time.yaml").write_text(PROFILE)
        (self.job / "log.txt").write_text("Not a profile.\n")

    def point_at_first_ring(self, app, side):
        chart = app.chart()
        box = app.box(chart)
        app.point_at(chart, side * 0.22 * min(box.width, box.height))

    def test_totals_that_overlap_have_a_table_and_no_chart(self):
        flat = self.folder / "flat.json"
        flat.write_text(json.dumps([{"frame": {"name": name}, "metrics": {"time (inc)": total}}
                                    for name, total in [("main", 10), ("solve", 8)]]))
        app = self.start(flat)
        app.show_view("tree")
        app.find_text("There is no chart")
        app.click(app.find(lambda name: name.startswith("solve"), "row", tables=True))
        app.double_click()
        app.key("Escape")
        for mode in ["Flat List", "Callers"]:
            app.press(mode)
        self.assertFalse(app.is_enabled("export-figure"))
        app.open((self.job / "time.yaml").as_uri())
        app.show_view("tree")
        app.chart()

    def test_open_hover_zoom_reset_export(self):
        from PIL import Image, ImageChops
        app = self.start()
        app.key("ctrl+shift+o")
        app.choose_path("Open Folder", self.job)
        app.go_to("tree")
        app.key("F9")
        app.find("1 file skipped")
        app.key("F9")

        self.point_at_first_ring(app, -1)
        app.find("30 s", "label")
        self.point_at_first_ring(app, +1)
        app.find("60 s", "label")
        self.assertIsNone(app.search("solve", "button"))

        app.click()
        app.find("solve", "button")
        zoomed = pdf_text(self.export_figure(app, "zoomed.pdf"))
        self.assertIn("fft", zoomed)
        self.assertIn("60 s", zoomed)
        self.assertNotIn(">io<", self.export_figure(app, "zoomed.svg").read_text())

        app.click(app.chart(), button=3)
        app.wait_until_gone("solve", "button")
        whole = self.export_figure(app, "whole.svg").read_text()
        self.assertIn(">io<", whole)
        self.assertIn(">30 s<", whole)

        cli("tree", self.job, "-o", self.folder / "cli.png")
        with Image.open(self.export_figure(app, "whole.png")) as image, \
                Image.open(self.folder / "cli.png") as reference:
            self.assertEqual(image.width, 1004)  # 85 mm at 300 dpi
            self.assertEqual(image.size, reference.size)
            self.assertGreater(len(image.convert("RGB").getcolors(1 << 24)), 100)
            difference = ImageChops.difference(image.convert("RGB"), reference.convert("RGB"))
            self.assertIsNone(difference.getbbox())

    def test_keyboard_and_breadcrumb(self):
        app = self.start(self.job)
        app.go_to("tree")
        app.click(app.chart())  # The centre: selects the root, and there is nowhere to go up to.
        app.key("Down", "Down")
        app.wait(lambda: app.chart().description.startswith("fft"), "fft to be selected")
        app.key("Return")
        app.find("fft", "button")
        app.click(app.chart())
        app.wait_until_gone("fft", "button")
        app.find("solve", "button")
        app.key("Escape")
        app.wait_until_gone("solve", "button")

        app.key("Down", "Down", "Return")
        app.wait(lambda: app.search("solve", "button") is not None, "a zoom")
        app.press("main")
        app.wait_until_gone("solve", "button")

    def test_table_selects_in_chart_and_exports(self):
        app = self.start(self.job)
        app.go_to("tree")
        app.click(app.find("io", tables=True))
        app.wait(lambda: app.chart().description.startswith("io"), "io to be selected")

        app.press("Flat List")
        app.key("ctrl+shift+e")
        app.choose_path("Export Table", self.folder / "v1.9")
        # A portal grants only the very name that was chosen.
        app.wait((self.folder / "v1.9").exists, "the table")
        with open(self.folder / "v1.9", newline="") as file:
            rows = {row["name"]: float(row["exclusive"]) for row in csv.DictReader(file)}
        self.assertEqual(rows, {"fft": 45, "io": 30, "solve": 15, "main": 10})

        app.action("copy-image")
        app.wait(lambda: "image/png" in clipboard("TARGETS"), "the image")

    def test_failures_keep_what_is_open(self):
        app = self.start(EXAMPLES / "timemory-mpi")
        title = app.go_to("tree").name
        shutil.copy(self.job / "log.txt", self.folder / "<b>&.txt")
        app.action("open-uri", f"<'{(self.folder / '<b>&.txt').as_uri()}'>")
        app.find_text("<b>&.txt")
        app.answer("Could Not Open", "Escape")
        self.assertEqual(app.chart().name, title)

        app.key("ctrl+e")
        app.focus("Export Figure")
        app.key("alt+e")
        app.choose_path("Save Figure", "/proc/figure.pdf")
        app.find_text("/proc/figure.pdf")
        app.answer("Could Not Export", "Escape")


if __name__ == "__main__":
    main()
