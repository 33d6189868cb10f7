"""`figures` writes again what was saved in an analysis, or says why it cannot."""

import json
import shutil
import unittest

from harness import EXAMPLES, CommandTest

PAPER = "paper.gnomon"


class SavedFigures(CommandTest):
    def setUp(self):
        super().setUp()
        self.runs = self.folder / "runs"
        shutil.copytree(str(EXAMPLES / "bigdft-scaling"), str(self.runs))

    def save(self, name, *command, status=0):
        return self.cli(*command, "--save-figure", name, "--analysis", PAPER, status=status)[1]

    def write(self, status=0):
        """Returns the files' names, and the messages."""
        shutil.rmtree(str(self.folder / "figs"), ignore_errors=True)
        errors = self.cli("figures", PAPER, "-o", "figs/", status=status)[1]
        return sorted(path.name for path in self.folder.glob("figs/*")), errors

    def assert_same(self, name, other):
        self.assertTrue((self.folder / name).read_bytes() == (self.folder / other).read_bytes(),
                        name)

    def edit(self, change):
        analysis = json.loads((self.folder / PAPER).read_text("utf-8"))
        change(analysis["saved-figures"])
        (self.folder / PAPER).write_text(json.dumps(analysis))

    def test_each_is_what_its_command_draws(self):
        commands = {
            "bars": ["breakdown", "--run", "3,1,2", "--label", "few", "--percent",
                     "--size", "9x7cm"],
            "speed": ["scaling", "--baseline", "2", "--title", ""],
            "rings": ["tree", "--run", "1", "--chart", "flame", "--x-range", "10:60"],
            "change": ["diff", "--run", "3,1"],
            "ranks": ["imbalance", "--run", "2"],
        }
        for name, (command, *options) in commands.items():
            self.save(name, command, "runs", *options, "-o", name + ".pdf", "-o", name + ".png")
        names, _ = self.write()
        self.assertEqual(names, sorted(name + end for name in commands for end in (".pdf", ".png")))
        for name in names:
            self.assert_same("figs/" + name, name)

    def test_it_follows_the_profiles(self):
        stacks = self.folder / "stacks"
        stacks.mkdir()
        for name, weight in ("a", 10), ("b", 30):
            (stacks / name).write_text("main;solve %d\nmain;io 20\n" % weight)
        self.save("mean", "tree", "stacks", "--repeats", "0,1", "--run", "0", "-o", "old.pdf")
        (stacks / "b").write_text("main;solve 90\nmain;io 20\n")
        self.write()
        self.cli("tree", "stacks", "--repeats", "0,1", "--run", "0", "-o", "new.pdf")
        self.assert_same("figs/mean.pdf", "new.pdf")
        self.assertRaises(AssertionError, self.assert_same, "old.pdf", "new.pdf")

    def test_a_new_run_joins_no_figure(self):
        spare = (self.runs / "time-128.yaml").read_bytes()
        (self.runs / "time-128.yaml").unlink()
        self.save("bars", "breakdown", "runs")
        (self.runs / "time-128.yaml").write_bytes(spare)
        self.write()
        self.cli("breakdown", "runs", "--run", "0-3", "-o", "four.pdf")
        self.assert_same("figs/bars.pdf", "four.pdf")

    def test_a_failure_costs_only_its_figure(self):
        self.save("all", "breakdown", "runs")
        self.save("first", "tree", "runs", "--run", "0")
        self.save("odd", "tree", "runs", "--run", "0")
        self.edit(lambda figures: figures[2]["options"].update(metric=["bogus"]))
        (self.runs / "time-64.yaml").unlink()
        names, errors = self.write(status=2)
        self.assertEqual(names, ["first.pdf"])
        self.assertIn("Figure “all”: its run runs/time-64.yaml is no longer there", errors)
        self.assertIn("Figure “odd”: --metric cannot be “bogus”", errors)

    def test_a_name_that_matches_nothing_is_told(self):
        options = ["breakdown", "runs", "--color", "Convolution=#ff0000"]
        self.assertIn("“Convolution=#ff0000” has no effect", self.cli(*options, "-o", "a.pdf")[1])
        self.save("bars", *options)
        self.assertIn("Figure “bars”: --color “Convolution=#ff0000” has no effect", self.write()[1])

    def test_workloads_side_by_side(self):
        workloads = [str(EXAMPLES / "amd-workloads" / name) for name in ("before", "after")]
        for command in (["kernels", "--all-runs"], ["metrics", "--block", "2"], ["roofline"],
                        ["limits"], ["memory", "--kernel", "0"]):
            self.save(command[0], *command, *workloads, "-o", command[0] + ".svg")
        for name in self.write()[0]:
            self.assert_same("figs/" + name, name)

    def test_a_sheet_keeps_the_gray_of_a_part(self):
        self.save("gray", "breakdown", "runs", "--grayscale", "--color", "Convolutions=#ff0000")
        self.save("color", "scaling", "runs", "--color", "Measured=#0000ff")
        self.edit(lambda figures: figures.append(
            {"name": "all", "formats": ["svg"], "sheet": ["gray", "color"]}))
        self.write()
        sheet = (self.folder / "figs" / "all.svg").read_text("utf-8").replace(" ", "")
        self.assertIn("rgb(0%,0%,100%)", sheet)
        self.assertNotIn("rgb(100%,0%,0%)", sheet)

    def test_a_sheet_whose_part_has_lost_its_zoom(self):
        self.save("bars", "breakdown", "runs")
        self.edit(lambda figures: figures.append({"name": "all", "sheet": ["bars", "bars"]}))
        self.assertEqual(self.write()[0], ["all.pdf", "bars.pdf"])
        self.edit(lambda figures: figures[0]["figure"].update({"x-range": ["50:60"]}))
        names, errors = self.write(status=2)
        self.assertEqual(names, [])
        self.assertIn("its part “bars”: the range 50:60 holds no data", errors)

    def test_other_profiles_join_the_analysis(self):
        self.save("bars", "breakdown", "runs")
        self.save("Fig. 2: clocks", "sweep", str(EXAMPLES / "gpu-sweep"), "-o", "clocks.svg")
        self.assertIn("Replaced", self.cli("scaling", PAPER, "--save-figure", "bars")[1])
        self.assertEqual([list(row.values()) for row in self.rows("figures", PAPER)],
                         [["bars", "scaling", "5", "bars.pdf", ""],
                          ["Fig. 2: clocks", "sweep", "1", "Fig-2-clocks.svg", ""]])
        self.cli("figures", PAPER, "--figure", "bars", "-o", "a/b")
        self.assertEqual([path.name for path in self.folder.glob("a/b/*")], ["bars.pdf"])

    def test_names_stay_in_the_folder_and_apart(self):
        self.save("../up", "breakdown", "runs")
        self.assertIn("same file", self.save("UP", "scaling", "runs", status=2))
        self.edit(lambda figures: figures.append({**figures[0], "name": "/up"}))
        self.assertEqual(self.write()[0], ["2-up.pdf", "up.pdf"])

    def test_no_input_is_replaced(self):
        profile = self.runs / "bars.pdf"
        (self.runs / "time-8.yaml").rename(profile)
        before = profile.read_bytes()
        self.save("bars", "breakdown", "runs")
        self.cli("figures", PAPER, "-o", "runs", status=2)
        self.cli("tree", "runs", "--save-figure", "a", "--analysis", "runs/bars.pdf", status=2)
        self.assertEqual(profile.read_bytes(), before)

        analysis = self.folder / "bars.pdf"
        (self.folder / PAPER).rename(analysis)
        self.cli("figures", "bars.pdf", "-o", ".", status=2)
        self.assertIn("saved-figures", analysis.read_text("utf-8"))

    def test_refusals(self):
        (self.folder / "empty.gnomon").write_text(
            '{"gnomon-analysis": 1, "inputs": [{"path": "runs"}]}')
        self.save("bars", "breakdown", "runs")
        for arguments, message in [
            (["figures", "empty.gnomon", "-o", "figs"], "--save-figure"),
            (["figures", "empty.gnomon"], "Ctrl+E"),
            (["figures", "runs"], "Name one analysis"),
            (["figures", "gone.gnomon"], "gone.gnomon"),
            (["figures", PAPER, "--figure", "pie"], "has: bars"),
            (["figures", PAPER, "--run", "1"], "--run"),
            (["figures", PAPER, "-o", "runs/time-8.yaml"], "time-8.yaml"),
            (["tree", "runs", "--save-figure", "a"], "--analysis"),
            (["tree", "runs", "--analysis", PAPER], "--save-figure"),
            (["tree", PAPER, "--run", "0,1", "--save-figure", "a"], "no figure"),
            (["diff", "runs", "--save-figure", "a", "--analysis", PAPER], "two runs"),
            (["tree", PAPER, "--encoding", "latin1", "--save-figure", "a"], "reading options"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.cli(*arguments, status=2)[1])
        self.assertFalse((self.folder / "figs").exists())


if __name__ == "__main__":
    unittest.main()
