"""The sunburst and its table in the real window: self time, menus, ranks, and two runs."""

import json
import sys

from driver import SOURCE_DIR, WindowTest, cli, clipboard, main

sys.path.append(str(SOURCE_DIR / "tests" / "cli"))
from synthetic import write_tree  # noqa: E402


def rank(solve, io):
    """Self times. With the ranks below, the mean gives solve the right half of the first ring, io
    the lower left, and main itself the upper left."""
    return {"main": 30, "main;solve": 10, "main;solve;fft": solve, "main;io": 5,
            "main;io;write": io}


class SunburstTest(WindowTest):
    animations = True

    def setUp(self):
        super().setUp()
        self.runs = self.folder / "runs"
        write_tree(self.runs / "a.json", [rank(30, 15), rank(50, 15)])
        write_tree(self.runs / "b.json", [rank(70, 2), rank(80, 2)])

    def open(self, path):
        app = self.start(path)
        app.resize(1280, 800)
        app.go_to("tree")
        return app

    def row(self, app, name):
        return app.find(lambda text: text.split(",")[0] == name, "row", tables=True)

    def has_row(self, app, name):
        return app.search(lambda text: text.split(",")[0] == name, "row", tables=True) is not None

    def choose_for_row(self, app, name, item):
        app.click(self.row(app, name), button=3)
        app.choose_menu_item(item)

    def test_self_time_has_a_card_that_keeps_off(self):
        app = self.open(self.runs / "a.json")
        chart = app.chart()
        box = app.box(chart)
        size = min(box.width, box.height)
        app.point_at(chart, -0.17 * size, -0.17 * size)
        title = app.box(app.find("main (self)", "label"))
        app.find("30.0%", "label")
        # The nearest corner of the title lies beyond the first ring.
        x, y = box.x + box.width / 2, box.y + box.height / 2
        dx = max(title.x - x, x - title.x - title.width, 0)
        dy = max(title.y - y, y - title.y - title.height, 0)
        self.assertGreater((dx * dx + dy * dy) ** 0.5, 0.33 * size)

    def test_menu_of_a_row(self):
        app = self.open(self.runs / "a.json")
        self.choose_for_row(app, "io", "Copy Path")
        app.wait(lambda: clipboard() == "main;io", "the path")
        self.choose_for_row(app, "io", "Copy Row")
        app.wait(lambda: clipboard().startswith("io\t20 s\t"), "the row")

        app.click(self.row(app, "solve"))
        app.key("Menu")
        app.choose_menu_item("Zoom Here")
        app.find("solve", "button")
        self.choose_for_row(app, "fft", "Show Callers")
        callers = cli("callers", self.runs / "a.json", "--routine", "fft", "--format", "csv")
        self.assertEqual(self.export_table(app, "callers.csv").read_text(), callers)
        app.press("Call Tree")
        self.choose_for_row(app, "fft", "Hide")
        app.wait(lambda: not self.has_row(app, "fft"), "fft to go")

    def test_spread_leads_to_a_rank_and_rows_stay(self):
        app = self.open(self.runs)
        app.click(self.row(app, "io"))
        app.key("Right")
        app.click(self.row(app, "solve"))
        app.key("Left")
        app.find("40 s to 60 s, with a mean of 50 s\nHighest on rank 1")

        strip = app.find("Chart: solve by rank")
        app.point_at(strip, app.box(strip).width / 4)
        app.find("Rank 1\n60 s")
        app.click()
        app.wait(lambda: app.action("copy-command") or "--rank=1" in clipboard(), "the rank")
        self.assertEqual((self.has_row(app, "write"), self.has_row(app, "fft")), (True, False))

        app.point_at(app.find(lambda name: name.startswith("Compare b"), "check"), dx=60)
        app.click()
        app.find("80 s to 90 s, with a mean of 85 s\nHighest on rank 1")
        self.assertEqual((self.has_row(app, "write"), self.has_row(app, "fft")), (True, False))

    def test_more_columns(self):
        profile = self.folder / "two.json"
        profile.write_text(json.dumps([
            {"frame": {"name": "main"}, "metrics": {"time": 2, "visits": 1}, "children": [
                {"frame": {"name": "fft"}, "metrics": {"time": 8, "visits": 40}}]}]))
        app = self.open(profile)
        app.press("More Options")
        app.tab_to("button", "More Columns")
        app.key("space")
        app.tab_to("", "visits")
        app.key("space", "Escape", "Escape")
        cell = app.box(app.find("41", tables=True))
        self.assertLess(cell.x + cell.width, 1280)

    def test_changes_keep_the_zoom_and_the_search(self):
        app = self.open(self.runs)
        self.choose_for_row(app, "solve", "Zoom Here")
        app.key("ctrl+f")
        app.type("f")
        app.find_text("“f”: 1 match")
        app.type("ft")  # The search of the hidden page has left the focus here.
        app.find_text("“fft”: 1 match, 40 s")
        app.show_view("diff")
        app.find("1 match")
        app.choose(app.find_last("Over Ranks", "combo"), 1)
        app.find("1 match")
        app.action("copy-command")
        self.assertRegex(clipboard(), "diff .*--reduce=sum .*--search=fft --root='main;solve'")

    def test_back_and_undo_move_the_page(self):
        app = self.open(self.runs / "a.json")
        self.choose_for_row(app, "solve", "Zoom Here")
        app.wait(lambda: not self.has_row(app, "io"), "the zoom")
        app.key("alt+Left")
        app.wait_until_gone("solve", "button")
        self.choose_for_row(app, "io", "Hide")
        app.wait(lambda: not self.has_row(app, "io"), "io to go")
        app.key("ctrl+z")
        self.row(app, "io")

    def test_side_by_side_hovers_and_zooms_as_one(self):
        app = self.open(self.runs)
        app.show_view("diff")
        app.click(app.find_last("Chart", "combo"))
        app.key("End", "Return")
        box = app.box(app.chart())
        reach = 0.18 * min(box.width / 2, box.height)
        x, y = box.x + 3 * box.width / 4, box.y + box.height / 2
        solve, other = (x + reach, y), (x - 0.7 * reach, y - 0.5 * reach)
        app.move(2, 2)
        at_rest = app.screenshot()

        app.move(solve[0] - box.width / 2, solve[1])
        app.find("Change in total", "label")
        hovered = app.screenshot()
        self.assertEqual(hovered.getpixel(solve), at_rest.getpixel(solve))
        self.assertNotEqual(hovered.getpixel(other), at_rest.getpixel(other))
        app.click()
        app.action("copy-command")
        self.assertRegex(clipboard(), "--chart=side-by-side .*--root='main;solve'")


if __name__ == "__main__":
    main()
