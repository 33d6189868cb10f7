"""Exploring a call tree, and making the work repeatable, in the real window."""

import csv
import json
import os
import shutil
import subprocess

from driver import BUILD_DIR, EXAMPLES, WindowTest, cli, clipboard, main, run


def same_picture(first, second):
    from PIL import Image, ImageChops
    with Image.open(first) as a, Image.open(second) as b:
        difference = ImageChops.difference(a.convert("RGB"), b.convert("RGB"))
        return a.size == b.size and difference.getbbox() is None


class ExploreTest(WindowTest):
    def setUp(self):
        super().setUp()
        # A name that a shell would misread, were it not quoted.
        self.project = self.folder / "project"
        self.runs = self.project / "it's $HOME; `runs`"
        shutil.copytree(EXAMPLES / "bigdft-scaling", self.runs)

    def check_command(self, app, name):
        """Runs what Copy as Command gives, and compares its figure with the window's."""
        exported = self.export_figure(app, f"{name}.png")
        app.action("copy-command")
        command = app.wait(lambda: f"gnomon-cli {name}" in (text := clipboard()) and text, name)
        path = f"{BUILD_DIR / 'src' / 'cli'}:{os.environ['PATH']}"
        subprocess.run(["sh", "-c", f"{command} -o command.png"], cwd=self.folder, check=True,
                       env={**os.environ, "PATH": path})
        self.assertTrue(same_picture(exported, self.folder / "command.png"), command)

    def test_search_hot_path_and_command(self):
        app = self.start(self.runs)
        app.go_to("tree")
        app.key("h")
        app.wait(lambda: app.chart().description.startswith("optimize_orbitals"), "the hot path")

        app.key("ctrl+f")
        app.type("fft_*")
        app.find_text("2 matches")
        app.key("Return", "Return")
        app.wait(lambda: app.chart().description.startswith("fft_backward"), "the second match")
        app.click(app.find("Selected Routine"))
        app.choose_menu_item(lambda name: "Path" in name)
        app.wait(lambda: "fft" in clipboard(), "the path")
        self.assertEqual(clipboard(), "Main_program;optimize_orbitals;solve_poisson;fft_backward")

        app.choose("Chart", 1)
        app.click(app.find("time-32.yaml", "label"))
        self.check_command(app, "tree")
        app.click(app.find("Compare 16-1", "check"))
        app.show_view("breakdown")
        self.check_command(app, "breakdown")

    def test_flat_list_is_whole_and_keeps_its_selection(self):
        children = [{"frame": {"name": f"f{n}"}, "metrics": {"time": n, "visits": 1000 - n}}
                    for n in range(1, 600)]
        profile = self.folder / "wide.json"
        profile.write_text(json.dumps([{"frame": {"name": "main"}, "children": children,
                                        "metrics": {"time": 700, "visits": 700}}]))
        app = self.start(profile)
        app.go_to("tree")
        app.press("Flat List")
        app.click(app.find("f599", "row", tables=True))
        app.key("End")
        app.key("ctrl+c")
        app.wait(lambda: clipboard() == "f1", "the last routine")

        app.choose("Metric", 1)
        app.wait(lambda: app.action("copy-command") or "visits" in clipboard(), "the metric")
        self.assertTrue(app.find("f1", "row", tables=True).is_selected)
        self.assertFalse(app.find("f2", "row", tables=True).is_selected)

    def test_analysis_survives_a_move(self):
        app = self.start(self.runs)
        app.go_to("tree")
        app.click(app.find("time-64.yaml", "label"))
        app.key("F2")
        app.focus("Rename Run")
        app.type("tuned")
        app.answer("Rename Run", "Return")
        app.click(app.find("Compare 16-1", "check"))
        app.click(app.find("Bottom-Up", "button"))
        app.show_view("breakdown")
        app.click(app.find("Percent", "button"))
        app.key("ctrl+s")
        app.choose_path("Save Analysis", self.project / "study.gnomon")
        app.wait((self.project / "study.gnomon").exists, "the analysis")
        before = self.export_figure(app, "before.png")

        moved = self.project.rename(self.folder / "moved")
        study = moved / "study.gnomon"
        self.assertEqual(json.loads(study.read_text())["inputs"][0]["path"], self.runs.name)
        cli("breakdown", study, "-o", self.folder / "cli.png")
        self.assertTrue(same_picture(before, self.folder / "cli.png"))
        roots = csv.DictReader(cli("tree", study, "--depth", 1, "--format", "csv").splitlines())
        self.assertIn("magic_filter", [row["path"] for row in roots])

        app.action("close-all")
        app.action("open-uri", f"<'{study.as_uri()}'>")
        app.find("tuned", "label")
        self.assertTrue(same_picture(before, self.export_figure(app, "after.png")))

        (moved / self.runs.name / "time-8.yaml").unlink()
        app.action("open-uri", f"<'{study.as_uri()}'>")
        app.find_text("1 run of the analysis is no longer there")
        app.answer("Profiles Have Changed", "Escape")
        app.find("tuned", "label")

    def test_overview_leads_to_its_views(self):
        app = self.start(self.runs)
        app.find_text("The heaviest calls lead to optimize_orbitals")
        app.click(app.find_text("with one problem size"))
        app.find(lambda name: name.startswith("Chart: ") and "scaling" in name.lower())

        app.action("export-report")
        app.choose_path("Export Report", self.folder / "report.pdf")
        app.wait((self.folder / "report.pdf").exists, "the report")
        text = run("pdftotext", self.folder / "report.pdf", "-")
        for heading in ("Findings", "efficiency", "Routines", "Categories", "Balance"):
            self.assertIn(heading, text)


if __name__ == "__main__":
    main()
