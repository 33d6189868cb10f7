"""The real window's conclusions: they follow what the user states, and nothing that is hidden."""

import csv
import json
import shutil
import sys

from driver import EXAMPLES, SOURCE_DIR, WindowTest, main, pdf_text

sys.path.append(str(SOURCE_DIR / "tests" / "cli"))
from synthetic import futile, write, write_tree  # noqa: E402


class VerdictTest(WindowTest):
    def rows(self, app, name):
        with open(self.export_table(app, name), newline="") as file:
            return list(csv.DictReader(file))

    def write_run(self, name, seconds, ranks=4, day=1):
        write(self.folder / name, futile({"Convolutions": seconds}, ranks, day=day))

    def reload(self, app, until):
        app.action("reload")
        app.find(lambda name: name.startswith("Compare ") and until in name, "check")


class OverviewTest(VerdictTest):
    def test_a_hidden_routine_changes_no_finding(self):
        write_tree(self.folder / "tree.json",
                   [{"main": 1, "main;cluster": 2, "main;cluster;smooth": 6, "main;output": 1}])
        app = self.start(self.folder / "tree.json")
        app.go_to("tree")
        app.click(app.find("smooth", tables=True))
        app.key("Delete")
        app.find("Remove Filter “Hidden Routines: smooth”", "button")
        self.assertRegex(pdf_text(self.export_figure(app, "hidden.pdf")), "(?i)hidden.*smooth")

        app.show_view("summary")
        app.find_text("smooth takes the most by itself")
        app.show_view("tree")
        app.remove_filter("Hidden Routines: smooth")
        app.find("smooth", tables=True)

    def test_a_recording_reads_well(self):
        stacks = [(7, 1234567, "solve"), (7, 2000000, "MPI_Wait"), (8, 3234567, "solve")]
        write(self.folder / "perf.txt", "# cpudesc : Synthetic\n" + "".join(
            f"app {pid}/{pid} {second}.000000: {period} cycles: \n\t4a0 {name}+0x1 (/app)\n\n"
            for second in (1, 2) for pid, period, name in stacks))
        app = self.start(self.folder / "perf.txt")
        app.go_to("work")
        headline = [text for text in app.texts() if "is the slow one" in text][-1]
        self.assertRegex(headline, r"6\D+469\D+134")
        # A line may break at a bare thin space.
        self.assertNotRegex(headline,
                            "\\d\u2009\\d")
        app.key("F9")
        app.find("CPU", "label")

    def test_the_kind_of_scaling_is_asked_for_and_shared(self):
        for ranks, seconds in [(1, 100), (8, 110), (64, 125)]:
            self.write_run(f"runs/time-{ranks}.yaml", seconds, ranks)
        app = self.start(self.folder / "runs")
        app.find("No verdict")
        app.press("Weak", "push button")
        app.find_text("efficiency is 80% of that on 1 core")
        app.show_view("scaling")
        self.assertEqual(self.rows(app, "weak.csv")[-1]["efficiency"], "0.8")

        app.choose(app.find_last("Scaling", "combo"), 1)
        app.show_view("summary")
        app.find("Strong Scaling")

    def test_a_switch_on_another_page_loses_no_finding(self):
        app = self.start(EXAMPLES / "bigdft-scaling")
        app.go_to("scaling")
        app.click(app.find("By Routine", "button"))
        app.find("transpose_orbitals", tables=True)
        app.show_view("summary")
        app.find_text("Scaling breaks down at 128 cores")

    def test_findings_follow_the_selected_run(self):
        for ranks, classes in [(1, {"Convolutions": 80, "Potential": 20}),
                               (4, {"Convolutions": 10, "Potential": 20})]:
            write(self.folder / "runs" / f"time-{ranks}.yaml", futile(classes, ranks, day=1))
        app = self.start(self.folder / "runs")
        for run, part in [("4-1", "Potential"), ("1-1", "Convolutions")]:
            app.point_at(app.find(f"Compare {run}", "check"), dx=60)
            app.click()
            app.find_text(f"{part} takes the largest part")


class BaseTest(VerdictTest):
    def test_dates_choose_the_base_and_a_click_swaps_it(self):
        self.write_run("pair/before.yaml", 100, day=1)
        self.write_run("pair/after.yaml", 200, day=2)
        app = self.start(self.folder / "pair")
        app.find_text("goes from 100 s to 200 s")
        app.show_view("diff")
        self.assertEqual(self.rows(app, "forth.csv")[0]["change"], "100")
        # GTK 4.8 now and then loses an instant click that follows a file chooser.
        app.find_last("Swap the Runs", "button").activate()
        app.find("4-1 (after.yaml) → 4-1 (before.yaml)")
        self.assertEqual(self.rows(app, "back.csv")[0]["change"], "-100")
        app.show_view("summary")
        app.find_text("goes from 200 s to 100 s")

    def test_a_new_file_does_not_move_the_baseline_of_scaling(self):
        for ranks in (2, 4, 8):
            self.write_run(f"runs/time-{ranks}.yaml", 80 / ranks, ranks)
        write(self.folder / "study.gnomon",
              json.dumps({"gnomon-analysis": 1, "inputs": [{"path": "runs"}], "shown": "scaling",
                          "views": {"scaling": {"baseline": ["1"]}}}))
        app = self.start(self.folder / "study.gnomon")
        app.find_text("relative to 4 cores")
        self.write_run("runs/time-1.yaml", 80, 1)
        self.reload(app, "1-1")
        speedups = {row["cores"]: row["speedup"] for row in self.rows(app, "scaling.csv")}
        self.assertEqual(speedups, {"1": "0.25", "2": "0.5", "4": "1", "8": "2"})

    def test_a_new_workload_does_not_move_the_baseline_of_counters(self):
        def find_base(name):
            rows = self.rows(app, name)
            return {row["run"] for row in rows} - {row["run"] for row in rows if row["difference"]}

        runs = shutil.copytree(EXAMPLES / "amd-workloads", self.folder / "runs")
        app = self.start(runs)
        app.go_to("metrics")
        self.assertEqual(find_base("listed.csv"), {"0"})
        app.click(app.find_last("Swap the Runs", "button"))
        self.assertEqual(find_base("swapped.csv"), {"1"})

        shutil.copytree(runs / "after", runs / "a-new-one")
        self.reload(app, "a-new-one")
        self.assertEqual(find_base("reloaded.csv"), {"2"})


class ReloadTest(VerdictTest):
    def test_a_file_and_its_folder_give_its_run_once(self):
        self.write_run("job/a.yaml", 10, ranks=1)
        self.write_run("job/b.yaml", 5, ranks=2)
        app = self.start(self.folder / "job" / "a.yaml")
        app.go_to("breakdown")
        app.action("add-folder")
        app.choose_path("Add Folder", self.folder / "job")
        app.find("Compare 2-1", "check")
        self.write_run("job/c.yaml", 3, ranks=4)
        self.reload(app, "4-1")
        self.assertEqual([name for name in app.texts() if name.startswith("Compare ")],
                         ["Compare 1-1", "Compare 2-1", "Compare 4-1"])

    def test_balance_with_a_selected_mark(self):
        """Any CRITICAL ends the program."""
        runs = shutil.copytree(EXAMPLES / "bigdft-scaling", self.folder / "runs")
        app = self.start(runs)
        for ranks, view in [(2, "work"), (4, "imbalance")]:
            chart = app.go_to(view)
            app.key("F6", "Right")
            app.wait(lambda: chart.description, "a selection")
            self.write_run(f"runs/time-{ranks}.yaml", 80, ranks)
            app.key("ctrl+r")
            app.find(f"Compare {ranks}-1", "check")
            app.find_text("Rank 5 on node02")


if __name__ == "__main__":
    main()
