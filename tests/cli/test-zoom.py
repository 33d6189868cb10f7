"""--x-range on each kind of figure. The profiles are synthetic."""

import unittest

from harness import EXAMPLES, CommandTest

SWEEP = "benchmark,core_mhz,time_s,power_w\n" + "".join(
    f"k,{mhz},{1000 / mhz},{watts}\n"
    for mhz, watts in [(500, 40), (600, 41), (700, 42), (800, 43), (900, 500), (1000, 900)])
# Of the whole width, "wide" has 0 to 60, "middle" 60 to 99.9, and the two in "speck" the rest.
STACKS = "main;wide 6000\nmain;middle 3990\nmain;speck;dust 6\nmain;speck;mote 4\n"


class Zoom(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "sweep.csv").write_text(SWEEP)
        (self.folder / "run.folded").write_text(STACKS)

    def words(self, *arguments):
        return set(self.figure_text(*arguments, "--title", "").split())

    def test_the_value_axis_refits(self):
        command = ["sweep", "sweep.csv", "--quantity", "power"]
        self.assertIn("1000", self.words(*command))
        numbers = [float(word) for word in self.words(*command, "--x-range", "600:800")
                   if word[0].isdigit()]
        self.assertEqual([n for n in numbers if not (41 <= n <= 43 or 600 <= n <= 800)], [])
        self.assertLessEqual({41, 43, 600, 800}, set(numbers))

    def test_bars_count_from_zero(self):
        words = self.words("flat", "run.folded", "--x-range", "2:3")
        self.assertEqual(words & {"wide", "middle", "dust", "mote"}, {"dust", "mote"})

    def test_a_flame_chart_shows_what_was_too_thin(self):
        command = ["tree", "run.folded", "--chart", "flame"]
        names = {"wide", "middle", "dust", "mote"}
        self.assertEqual(self.words(*command) & names, {"wide", "middle"})
        self.assertEqual(self.words(*command, "--x-range", "99.91:") & names, {"dust", "mote"})

    def test_a_deep_flame_chart_says_which_levels_it_has(self):
        (self.folder / "deep.folded").write_text(";".join(f"call{n}" for n in range(61)) + " 1\n")
        command = ["tree", "deep.folded", "--chart", "flame"]
        self.assertRegex(self.figure_text(*command, "--y-range", "1:"), r"Levels 1 to \d+ of 60")
        self.assertEqual({word for word in self.words(*command, "--y-range", "30:32")
                          if word.startswith("call")}, {"call30", "call31", "call32"})
        self.assertIn("call60", self.words(*command, "--y-range", "1e30:"))

    def test_the_table_stays_whole(self):
        self.assertEqual(len(self.rows("sweep", "sweep.csv", "--x-range", "600:800")), 6)

    def test_a_range_without_data_is_refused(self):
        for arguments, message in [
            (["sweep", "sweep.csv", "--x-range", "1:2"], "1:2 holds no data.* from 500 to 1000"),
            (["breakdown", EXAMPLES / "bigdft-scaling", "--x-range", "5:"], "from 0 to 4"),
            (["optimum", "sweep.csv", "--x-range", "1:1.01", "--y-range", "5:6"], "no data"),
            (["tree", "run.folded", "--chart", "flame", "--x-range", "100:200"], "no data"),
            (["tree", "run.folded", "--x-range", "0:50"], "no x axis"),
            (["sweep", "sweep.csv", "--x-range", "9:1"], "a lower and a higher"),
        ]:
            self.assertRegex(self.cli(*arguments, "-o", "none.pdf", status=2)[1], message)
            self.assertFalse((self.folder / "none.pdf").exists())


if __name__ == "__main__":
    unittest.main()
