"""The baseline, the changes against it, and groups of repeats in the real window."""

import csv

from driver import QUESTION, WindowTest, cli, main

MORE = (0xD5, 0x5E, 0x00)
# Synthetic folded stacks: the samples in "fft", by file.
FFT = {"a.folded": 40, "b.folded": 42, "c.folded": 90}


class CompareTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.runs = self.folder / "runs"
        self.runs.mkdir()
        for name, fft in FFT.items():
            (self.runs / name).write_text(f"main;io 30\nmain;solve 10\nmain;solve;fft {fft}\n")
        self.app = self.start(self.runs)
        self.app.go_to("tree")

    def rows(self, name):
        with open(self.export_table(self.app, name), newline="") as file:
            return list(csv.DictReader(file))

    def click_run(self, label, button=1):
        """By way of its tick, since the drop-down of runs has labels of the same names."""
        self.app.point_at(self.app.find(f"Compare {label}", "check"), dx=60)
        self.app.click(button=button)

    def choose_for_run(self, label, item):
        self.click_run(label, button=3)
        self.app.choose_menu_item(item)
        self.app.wait_until_gone("Move Up", "menu item")

    def group_all(self):
        self.app.click(self.app.find("Arrange Runs"))
        self.app.choose_menu_item("Group All Repeats")

    def test_baseline_and_zoom(self):
        app = self.app
        self.click_run("b.folded", button=3)
        app.click_first_menu_item("Mark as Baseline")
        app.find("base", "label")
        self.click_run("c.folded")
        app.find("b.folded → c.folded")
        self.assertEqual(self.export_table(app, "diff.csv").read_text(),
                         cli("diff", self.runs, "--baseline", 1, "--format", "csv"))

        app.click(app.find("Self", "button"))
        first = self.rows("self.csv")[0]
        self.assertEqual((first["path"], first["self_change"]), ("main;solve;fft", "48"))

        pixels = app.find_colour(MORE)
        app.move(*sorted(pixels)[len(pixels) // 2])
        app.click()
        self.assertEqual([row["path"] for row in self.rows("zoom.csv")], ["main;solve;fft"])

    def test_a_menu_answered_without_the_pointer_loses_no_click(self):
        self.click_run("a.folded", button=3)
        self.app.choose_menu_item("Mark as Baseline")
        self.click_run("b.folded")  # It lies where the menu was.
        self.app.find("a.folded → b.folded")

    def test_group_reload_and_ungroup(self):
        app = self.app
        app.show_view("diff")
        app.find("a.folded → c.folded")
        app.click(app.find("Compare c.folded", "check"))
        self.choose_for_run("a.folded", "Group Ticked as Repeats")
        app.find("a.folded, mean of 2 → c.folded")
        self.assertEqual(self.rows("group.csv")[0]["base"], "81")

        (self.runs / "b.folded").write_text("main;io 30\nmain;solve 10\nmain;solve;fft 50\n")
        app.action("reload")
        app.find_text("85 ±")

        saved = self.folder / "work.gnomon"
        self.choose_for_run("c.folded", "Mark as Baseline")
        app.key("ctrl+s")
        app.choose_path("Save Analysis", saved)
        app.wait(saved.exists, "the analysis")
        self.assertIn("\nmain,130,85,-45,", cli("diff", saved, "--format", "csv"))

        self.choose_for_run("a.folded, mean of 2", "Ungroup")
        app.find("Compare b.folded", "check")

        app.action("close-all")
        app.answer(QUESTION, "alt+d")
        app.action("open-uri", f"<'{saved.as_uri()}'>")
        app.find("c.folded → a.folded, mean of 2")

    def test_group_all_repeats_in_one_edit(self):
        app = self.app
        self.group_all()
        app.answer("No Repeats Found", "Return")

        for name in ("old-1", "old-2", "new-1", "new-2", "new-3"):
            (self.runs / f"{name}.folded").write_text(f"main;io 30\nmain;fft 4{name[-1]}\n")
        app.action("reload")
        app.find("Compare new-3.folded", "check")
        self.group_all()
        app.find_text("Grouped 5 runs into 2 sets of repeats")
        app.find("Compare new-1.folded, mean of 3", "check")
        app.find("Compare old-1.folded, mean of 2", "check")

        app.action("undo")
        app.find("Compare new-3.folded", "check")
        app.find("Compare old-2.folded", "check")


if __name__ == "__main__":
    main()
