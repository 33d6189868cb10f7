"""Error bars, measured in the SVG against Python's statistics. All data is synthetic."""

import re
import statistics
import unittest
import xml.etree.ElementTree as ElementTree

from harness import CommandTest
from synthetic import kernel_totals, write, write_tree

SVG = "{http://www.w3.org/2000/svg}"


def spread(*values):
    mean, deviation = statistics.mean(values), statistics.stdev(values)
    return mean - deviation, mean + deviation


class ErrorBarsTest(CommandTest):
    def measure(self, *arguments):
        """Returns the ends of the error bars from the top, on the scale of the labelled ticks."""
        self.cli(*arguments, "--repeats", "auto", "--size", "180x120mm", "-o", "bars.svg")
        root = ElementTree.parse(self.folder / "bars.svg").getroot()
        self.words = [text.text for text in root.iter(SVG + "text")]
        ticks = [(float(text.get("x")), float(text.text)) for text in root.iter(SVG + "text")
                 if re.fullmatch(r"[\d.]+", text.text) and text.get("text-anchor") == "middle"]
        (left, low), (right, high) = ticks[0], ticks[-1]
        bars = []
        for path in root.iter(SVG + "path"):
            if re.sub(r"[^A-Z]", "", path.get("d")) == "MLMLML":
                x1, y1, x2, y2 = map(float, re.findall(r"[-\d.]+", path.get("d"))[4:8])
                if y1 == y2:
                    bars.append((y1, *(low + (x - left) * (high - low) / (right - left)
                                       for x in (x1, x2))))
        return [ends for _, *ends in sorted(bars)]

    def check(self, arguments, expected):
        found = self.measure(*arguments)
        self.assertEqual(len(found), len(expected), found)
        for ends, wanted in zip(found, expected):
            for end, value in zip(ends, wanted):
                self.assertAlmostEqual(end, value, delta=0.02)

    def write_trees(self):
        for repeat, (fft, io) in enumerate([(40, 12), (44, 15), (54, None), (46, 13)]):
            times = {"main": 1, "main;fft": fft, **({"main;io": io} if io else {})}
            write_tree(self.folder / f"run{repeat}" / "wall.json", [times])

    def test_flat_counts_a_missing_routine_as_zero(self):
        self.write_trees()
        self.check(["flat", "."], [spread(40, 44, 54, 46), spread(12, 15, 0, 13)])
        self.assertIn("±1 SD of 4 repeats", self.words)

    def test_flat_hides_routines_in_each_repeat(self):
        self.write_trees()
        self.check(["flat", ".", "--hide-routine", "io"],
                   [spread(40, 44, 54, 46), spread(13, 16, 1, 14)])

    def test_callers(self):
        self.write_trees()
        self.check(["callers", ".", "--routine", "main"],
                   [spread(53, 60, 55, 60), spread(40, 44, 54, 46), spread(12, 15, 0, 13)])
        self.check(["callers", ".", "--routine", "io"], [spread(12, 15, 0, 13)] * 2)

    def test_kernels(self):
        for side, times in {"a": (20, 22, 27), "b": (9, 13)}.items():
            for repeat, seconds in enumerate(times):
                write(self.folder / side / f"run{repeat}" / "kernels.csv",
                      kernel_totals({"gemm": seconds}))
        self.check(["kernels", "a"], [spread(20, 22, 27)])
        self.check(["kernels", "a", "b", "--all-runs"], [spread(20, 22, 27), spread(9, 13)])

    def test_a_lone_run_has_none(self):
        self.write_trees()
        self.check(["flat", "run0"], [])
        self.assertFalse([word for word in self.words if "SD" in word])


if __name__ == "__main__":
    unittest.main()
