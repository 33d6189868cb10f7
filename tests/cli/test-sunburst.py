"""The figures and the further columns of call trees. The profiles are synthetic."""

import json
import re
import unittest

from harness import CommandTest
from synthetic import write, write_tree


class SunburstTest(CommandTest):
    def setUp(self):
        super().setUp()
        write_tree(self.folder / "before.json",
                   [{"main": 35, "main;solve": 10, "main;solve;fft": 45, "main;io": 10}])
        write_tree(self.folder / "after.json",
                   [{"main": 3, "main;solve": 4, "main;solve;fft": 7, "main;io": 26,
                     "main;pack": 12, "main;pack;zip": 6}])
        write(self.folder / "two.json", json.dumps([
            {"frame": {"name": "main"}, "metrics": {"time": 2, "visits": 1}, "children": [
                {"frame": {"name": "fft"}, "metrics": {"time": 8, "visits": 40}}]}]))

    def fills(self, *arguments):
        self.cli(*arguments, "--legend", "none", "-o", "figure.svg")
        figure = (self.folder / "figure.svg").read_text()
        return set(re.findall(r'fill[=:]"?(rgb\([^)]*\))', figure))

    def test_self_time_is_named_with_its_share(self):
        self.assertRegex(self.figure_text("tree", "before.json", "--size", "180mm"),
                         r"main \(self\).*35\.0%")

    def test_a_run_with_more_routines_keeps_all_colours(self):
        before, after = self.fills("tree", "before.json"), self.fills("tree", "after.json")
        self.assertGreaterEqual(len(before), 6)
        self.assertLess(before, after)

    def test_side_by_side_has_each_total_and_one_zoom(self):
        pair = ["diff", "before.json", "after.json", "--chart", "side-by-side"]
        for root, texts in [("main", ["100 s", "58 s"]), ("solve", ["55 s", "11 s"]),
                            ("pack", ["Not in this run", "18 s"])]:
            figure = self.figure_text(*pair, "--root", root)
            for text in texts:
                self.assertIn(text, figure)

    def test_self_time_that_grew_has_room_where_the_total_fell(self):
        write_tree(self.folder / "a.json", [{"main": 1, "main;fft": 60}])
        write_tree(self.folder / "b.json", [{"main": 40, "main;fft": 10}])
        flame = ["diff", "a.json", "b.json", "--chart", "flame", "--x-range"]
        self.assertIn("fft", self.figure_text(*flame, "55:59"))
        self.assertNotIn("fft", self.figure_text(*flame, "61:100"))

    def test_changes_are_searched(self):
        rows = self.rows("diff", "before.json", "after.json", "--search", "/fft|zip/")
        self.assertEqual([(row["path"], row["change"]) for row in rows],
                         [("main;solve;fft", "-38"), ("main;pack;zip", "6")])

    def test_a_root_holds_for_another_job(self):
        write(self.folder / "job.folded", 'main(id="b");solve;fft 5\nmain(id="b");io 1\n')
        rows = self.rows("tree", "job.folded", "--root", 'main(id="a");solve')
        self.assertEqual([row["path"].split(";")[-1] for row in rows], ["solve", "fft"])
        self.cli("tree", "job.folded", "--root", 'main(id="a");solver', status=2)

    def test_more_metrics_follow_the_other_columns(self):
        also = ["two.json", "--metric", "time", "--also-metric", "visits"]
        for command, added, numbers in [
            ("tree", ["inclusive_visits", "unit_visits"], ["41", "40"]),
            ("flat", ["inclusive_visits", "exclusive_visits", "unit_visits"], ["40", "1"]),
        ]:
            rows = self.rows(command, *also)
            self.assertEqual(list(rows[0]), [*self.rows(command, *also[:3])[0], *added])
            self.assertEqual([row[added[-2]] for row in rows], numbers)
        self.assertIn("visits", self.cli("tree", "two.json", "--also-metric", "x", status=2)[1])
        self.assertIn("flat", self.cli("tree", *also, "--invert", status=2)[1])


if __name__ == "__main__":
    unittest.main()
